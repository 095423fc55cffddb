//! Scoring: tallies, then feature values, then their weighted sum.

use super::{Column, Floats, Fold, Lanes, Tally, Visitor};
use crate::{Feature, Term, Weights};

/// The most vectors of outcomes that are scored at once: one for each column.
pub const SPOTS: usize = 16;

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

/// Boards after a move: up to [`SPOTS`] vectors of them.
pub trait Outcomes<L: Lanes> {
    /// The number of vectors.
    fn spots(&self) -> usize;
    /// The boards' width.
    fn width(&self) -> usize;
    /// The move that led to a vector of boards.
    fn motion(&self, spot: usize) -> Motion<L>;
    /// A column of a vector of boards.
    fn column(&self, spot: usize, x: usize) -> &Column<L>;
    /// Writes each vector's `tally`, whose fold is `F`.
    fn fold<F: Fold>(&self, tally: Tally, totals: &mut [L; SPOTS]);
}

/// One vector of outcomes, as a feature's definition sees it.
pub(crate) struct Spot<'a, L, O> {
    outcomes: &'a O,
    tallies: &'a [[L; SPOTS]; Tally::COUNT],
    index: usize,
}

impl<L, O> Clone for Spot<'_, L, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L, O> Copy for Spot<'_, L, O> {}

impl<'a, L: Lanes, O: Outcomes<L>> Spot<'a, L, O> {
    #[inline(always)]
    pub(crate) fn tally(self, tally: Tally) -> L {
        self.tallies[tally as usize][self.index]
    }

    #[inline(always)]
    pub(crate) fn motion(self) -> Motion<L> {
        self.outcomes.motion(self.index)
    }

    #[inline(always)]
    pub(crate) fn column(self, x: usize) -> &'a Column<L> {
        self.outcomes.column(self.index, x)
    }

    #[inline(always)]
    pub(crate) fn width(self) -> usize {
        self.outcomes.width()
    }

    /// Writes `value` of this and every later spot.
    #[inline(always)]
    pub(crate) fn fill(self, row: &mut [Floats<L>; SPOTS], value: impl Fn(Self) -> Floats<L>) {
        for (index, slot) in row.iter_mut().enumerate().take(self.outcomes.spots()) {
            *slot = value(Self { index, ..self });
        }
    }
}

/// Weights compiled into the least work that scores them.
#[derive(Debug, Clone)]
pub struct Plan {
    tallies: Vec<Tally>,
    features: Vec<Feature>,
    /// An index into `features`, and a weight.
    singles: Vec<(usize, f32)>,
    products: Vec<(usize, usize, f32)>,
}

impl Plan {
    /// The plan for `weights` times 2 to the power `exponent`. Terms of weight 0 cost nothing.
    pub fn new(weights: &Weights, exponent: i32) -> Self {
        let scaled = weights.iter().map(|(term, weight)| (term, super::scale(weight, exponent) as f32));
        let mut terms: Vec<(Term, f32)> = scaled.filter(|(_, weight)| weight.is_normal()).collect();
        terms.sort_by_key(|&(term, _)| term);
        let mut plan = Self::measuring(terms.iter().flat_map(|(term, _)| term.factors()));
        for (term, weight) in terms {
            match term.factors().map(|feature| plan.index(feature)).collect::<Vec<_>>()[..] {
                [first, second] => plan.products.push((first, second, weight)),
                ref single => plan.singles.push((single[0], weight)),
            }
        }
        plan
    }

    /// A plan that computes `features` and scores nothing.
    pub fn measuring(features: impl IntoIterator<Item = Feature>) -> Self {
        let mut features: Vec<Feature> = features.into_iter().collect();
        features.sort_unstable();
        features.dedup();
        let mut tallies: Vec<Tally> = features.iter().flat_map(|feature| feature.tallies()).copied().collect();
        tallies.sort_unstable();
        tallies.dedup();
        Self { tallies, features, singles: Vec::new(), products: Vec::new() }
    }

    /// The tallies that it needs.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    fn index(&self, feature: Feature) -> usize {
        self.features.partition_point(|&other| other < feature)
    }
}

/// A [`Plan`] with the memory to carry it out.
pub struct Sheet<L> {
    plan: Plan,
    tallies: Box<[[L; SPOTS]; Tally::COUNT]>,
    values: Vec<[Floats<L>; SPOTS]>,
}

impl<L: Lanes> Sheet<L> {
    /// An empty sheet.
    pub fn new(plan: Plan) -> Self {
        let values = vec![[Floats::splat(0.0); SPOTS]; plan.features.len()];
        Self { plan, tallies: Box::new([[L::zero(); SPOTS]; Tally::COUNT]), values }
    }

    /// Its plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Computes the plan's features for `outcomes`.
    #[inline(always)]
    pub fn fill<O: Outcomes<L>>(&mut self, outcomes: &O) {
        for &tally in &self.plan.tallies {
            tally.accept(Folding { outcomes, tally, totals: &mut self.tallies[tally as usize] });
        }
        let first = Spot { outcomes, tallies: &self.tallies, index: 0 };
        for (feature, row) in self.plan.features.iter().zip(&mut self.values) {
            feature.compute(first, row);
        }
    }

    /// The weighted sum for one filled spot: `f32`, in catalogue order, products last, nothing fused.
    #[inline(always)]
    pub fn score(&self, spot: usize) -> Floats<L> {
        let mut sum = Floats::splat(0.0);
        for &(feature, weight) in &self.plan.singles {
            sum = sum + self.values[feature][spot] * Floats::splat(weight);
        }
        for &(first, second, weight) in &self.plan.products {
            sum = sum + self.values[first][spot] * self.values[second][spot] * Floats::splat(weight);
        }
        sum
    }

    /// The value of one of the plan's features.
    #[inline(always)]
    pub fn value(&self, feature: Feature, spot: usize) -> Floats<L> {
        self.values[self.plan.index(feature)][spot]
    }

    /// One of the plan's tallies.
    #[inline(always)]
    pub fn tally(&self, tally: Tally, spot: usize) -> L {
        self.tallies[tally as usize][spot]
    }
}

struct Folding<'a, L, O> {
    outcomes: &'a O,
    tally: Tally,
    totals: &'a mut [L; SPOTS],
}

impl<L: Lanes, O: Outcomes<L>> Visitor for Folding<'_, L, O> {
    #[inline(always)]
    fn visit<F: Fold>(self) {
        self.outcomes.fold::<F>(self.tally, self.totals);
    }
}
