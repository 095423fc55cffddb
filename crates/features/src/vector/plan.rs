//! Scoring: tallies, then feature values, then their weighted sum.
//!
//! Scoring is one straight run of code for the whole catalogue, in which a test skips each tally
//! and feature that the plan does not use. The tests go the same way every time, so they cost
//! next to nothing, and everything stays in registers.

use super::{Column, Floats, Fold, Lanes, Tally};
use crate::{Feature, Weights};

/// What the piece did, in each lane.
#[derive(Clone, Copy)]
pub struct Motion<L> {
    /// Its lowest row.
    pub row: L,
    /// The rows that it covers.
    pub piece_height: L,
    /// The rows that it cleared.
    pub rows_cleared: L,
    /// Its own cells in those rows.
    pub cells_cleared: L,
}

/// A vector of boards, each just after a move.
pub trait Outcomes<L: Lanes> {
    /// The boards' width.
    fn width(&self) -> usize;
    /// The moves.
    fn motion(&self) -> Motion<L>;
    /// One column.
    fn column(&self, x: usize) -> Column<L>;
    /// The fold `F` over all columns.
    fn fold<F: Fold>(&self) -> L;
}

/// Outcomes with their tallies, as a feature's definition sees them.
pub(crate) struct Tallied<'a, L, O> {
    outcomes: &'a O,
    tallies: [L; Tally::COUNT],
}

impl<L: Lanes, O: Outcomes<L>> Tallied<'_, L, O> {
    #[inline(always)]
    pub(crate) fn tally(&self, tally: Tally) -> L {
        self.tallies[tally as usize]
    }

    #[inline(always)]
    pub(crate) fn motion(&self) -> Motion<L> {
        self.outcomes.motion()
    }

    #[inline(always)]
    pub(crate) fn column(&self, x: usize) -> Column<L> {
        self.outcomes.column(x)
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.outcomes.width()
    }
}

impl<L: Lanes, O: Outcomes<L>> super::Visitor for Tallied<'_, L, O> {
    #[inline(always)]
    fn visit<F: Fold>(&mut self) {
        self.tallies[F::TALLY as usize] = self.outcomes.fold::<F>();
    }
}

/// Room for each feature's value, by [`Feature::index`].
pub type Values<L> = [Floats<L>; Feature::COUNT];

/// Weights compiled for scoring.
#[derive(Debug, Clone)]
pub struct Plan {
    /// A bit for each tally in use, and for each feature.
    tallies: u64,
    features: u128,
    weights: [f32; Feature::COUNT],
    /// The features whose values are needed after they are summed.
    kept: [bool; Feature::COUNT],
    /// Two features' indices, and a weight.
    products: Vec<(u8, u8, f32)>,
}

impl Plan {
    /// The plan for `weights` times 2 to the power `exponent`. Terms of weight 0 cost nothing.
    pub fn new(weights: &Weights, exponent: i32) -> Self {
        let scaled = weights.iter().map(|(term, weight)| (term, super::scale(weight, exponent) as f32));
        let mut terms: Vec<_> = scaled.filter(|(_, weight)| weight.is_normal()).collect();
        terms.sort_by_key(|&(term, _)| term);
        let mut plan = Self::measuring(terms.iter().flat_map(|(term, _)| term.factors()));
        plan.kept = [false; _];
        for (term, weight) in terms {
            match term.factors().map(Feature::index).collect::<Vec<_>>()[..] {
                [first, second] => {
                    (plan.kept[first], plan.kept[second]) = (true, true);
                    plan.products.push((first as u8, second as u8, weight));
                }
                ref single => plan.weights[single[0]] = weight,
            }
        }
        plan
    }

    /// A plan that computes `features` and scores nothing.
    pub fn measuring(features: impl IntoIterator<Item = Feature>) -> Self {
        let mut plan = Self { tallies: 0, features: 0, weights: [0.0; _], kept: [true; _], products: Vec::new() };
        for feature in features {
            plan.features |= 1 << feature.index();
            plan.tallies = feature.tallies().iter().fold(plan.tallies, |bits, &tally| bits | 1 << tally as u32);
        }
        plan
    }

    /// Calls `visitor` with the fold of each tally in use.
    #[inline(always)]
    pub fn visit_tallies(&self, visitor: &mut impl super::Visitor) {
        Tally::visit(self.tallies, visitor);
    }

    /// The weighted sum: in `f32`, in catalogue order with products last, and nothing fused.
    /// A measuring plan leaves its features' values in `values`.
    #[inline(always)]
    pub fn score<L: Lanes>(&self, outcomes: &impl Outcomes<L>, values: &mut Values<L>) -> Floats<L> {
        let mut tallied = Tallied { outcomes, tallies: [L::zero(); _] };
        self.visit_tallies(&mut tallied);
        let mut sum = Floats::splat(0.0);
        Feature::compute(
            self.features,
            &tallied,
            #[inline(always)]
            |index, value| {
                sum = sum + value * Floats::splat(self.weights[index]);
                if self.kept[index] {
                    values[index] = value;
                }
            },
        );
        for &(first, second, weight) in &self.products {
            sum = sum + values[usize::from(first)] * values[usize::from(second)] * Floats::splat(weight);
        }
        sum
    }
}
