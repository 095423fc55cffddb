//! Scoring: tallies, then feature values, then their weighted sum.
//!
//! Scoring is one straight run of code for the whole catalogue, in which a test skips each tally
//! and feature that the plan does not use. The tests go the same way every time, so they cost
//! next to nothing, and everything stays in registers.

use linesmith_features::{Feature, Weights};

use super::definitions::{self, CLASSIC, SLOTS};
use super::outcomes::{Outcomes, Tallied};
use super::tally::{Tally, Visitor};
use crate::lanes::{Floats, Lanes};
use crate::scale::Scale;

/// With this many of the classic features, it is faster to compute them all than to test for each.
const LEAST_CLASSIC: u32 = 5;

/// The most vectors of boards whose values are recorded at once. A piece has fewer drops.
const MOST_RECORDED: usize = 64;

/// Room for each feature's value.
pub struct Values<L> {
    latest: [Floats<L>; SLOTS],
    /// For each slot that formulas name, its whole number on several vectors of boards.
    recorded: Vec<(usize, [L; MOST_RECORDED])>,
}

impl<L: Lanes> Values<L> {
    /// Room that also records the features in these slots.
    pub(crate) fn recording(slots: &[usize]) -> Self {
        Self { latest: [Floats::splat(0.0); _], recorded: slots.iter().map(|&slot| (slot, [L::zero(); _])).collect() }
    }

    /// Where [`at`](Self::at) finds a feature.
    pub(crate) fn slot_of(feature: &Feature) -> usize {
        definitions::slot(feature)
    }

    /// The value of a feature that the last plan to score was measuring.
    #[inline(always)]
    pub(crate) fn at(&self, slot: usize) -> Floats<L> {
        self.latest[slot]
    }

    /// Records the latest values as those of the vector with this index.
    #[inline(always)]
    pub(crate) fn record(&mut self, vector: usize) {
        // Beside this an `f32` counts in ones, so its lowest bits then hold the whole number.
        let ones = Floats::<L>::splat((3 << 22) as f32);
        for (slot, wholes) in &mut self.recorded {
            wholes[vector % MOST_RECORDED] = (self.latest[*slot] + ones).0 - ones.0;
        }
    }

    /// What has been recorded of one slot.
    #[inline(always)]
    pub(crate) fn recorded(&self, slot: usize) -> &[L] {
        &self.recorded.iter().find(|(own, _)| *own == slot).expect("the slot is recorded").1
    }
}

impl<L: Lanes> Default for Values<L> {
    fn default() -> Self {
        Self::recording(&[])
    }
}

/// A weight on the product of the features in two slots.
#[derive(Debug, Clone, Copy)]
struct Product {
    first: u8,
    second: u8,
    weight: f32,
}

/// Weights compiled for scoring.
#[derive(Debug, Clone)]
pub struct CompiledWeights {
    /// A bit for each tally in use.
    tallies: u64,
    /// A bit for the slot of each feature in use.
    features: u128,
    weights: [f32; SLOTS],
    /// The features whose values are needed after they are summed.
    kept: [bool; SLOTS],
    products: Vec<Product>,
    /// Whether it can be [scored as the classic features](Self::classic_score).
    pub(crate) is_classic: bool,
}

impl CompiledWeights {
    /// The plan for those of `weights` that have tuned code, at `scale`. Terms of weight 0 cost nothing.
    pub fn new(weights: &Weights, scale: Scale) -> Self {
        let mut terms = scale.terms_of(weights);
        terms.retain(|(term, _)| term.is_tuned());
        let mut plan = Self::measuring(&terms.iter().flat_map(|(term, _)| term.factors()).cloned().collect::<Vec<_>>());
        plan.kept = [false; _];
        for (term, weight) in terms {
            match term.factors().map(definitions::slot).collect::<Vec<_>>()[..] {
                [first, second] => {
                    plan.kept[first] = true;
                    plan.kept[second] = true;
                    plan.products.push(Product { first: first as u8, second: second as u8, weight });
                }
                ref single => plan.weights[single[0]] = weight,
            }
        }
        plan.is_classic =
            plan.products.is_empty() && plan.features >> CLASSIC == 0 && plan.features.count_ones() >= LEAST_CLASSIC;
        if plan.is_classic {
            (0..CLASSIC).flat_map(definitions::tallies).for_each(|&tally| plan.tallies |= 1 << tally as u32);
        }
        plan
    }

    /// A plan that computes `features` and scores nothing.
    pub fn measuring(features: &[Feature]) -> Self {
        let mut plan = Self {
            tallies: 0,
            features: 0,
            weights: [0.0; _],
            kept: [true; _],
            products: Vec::new(),
            is_classic: false,
        };
        plan.keep(features.iter().map(definitions::slot));
        plan
    }

    /// Has it compute the features in these slots too, and leave their values.
    pub(crate) fn keep(&mut self, slots: impl IntoIterator<Item = usize>) {
        for slot in slots {
            self.features |= 1 << slot;
            self.kept[slot] = true;
            self.is_classic = false;
            for &tally in definitions::tallies(slot) {
                self.tallies |= 1 << tally as u32;
            }
        }
    }

    /// Calls `visitor` with the fold of each tally in use.
    #[inline(always)]
    pub(crate) fn visit_tallies(&self, visitor: &mut impl Visitor) {
        Tally::visit(self.tallies, visitor);
    }

    /// The same as [`score`](Self::score) for a classic plan, without its tests. The compiler can then share work
    /// between the features, and keep the weights in registers. A weight of 0 changes no sum.
    #[inline(always)]
    pub(crate) fn classic_score<L: Lanes>(&self, outcomes: &impl Outcomes<L>) -> Floats<L> {
        let mut tallied = Tallied::new(outcomes);
        Tally::visit_classic(&mut tallied);
        let mut sum = Floats::splat(0.0);
        for (value, &weight) in definitions::classic(&tallied).into_iter().zip(&self.weights) {
            sum = sum + value * Floats::splat(weight);
        }
        sum
    }

    /// The weighted sum: in `f32`, in catalogue order with products last, and nothing fused.
    /// A measuring plan leaves its features' values in `values`.
    #[inline(always)]
    pub fn score<L: Lanes>(
        &self,
        outcomes: &impl Outcomes<L>,
        Values { latest: values, .. }: &mut Values<L>,
    ) -> Floats<L> {
        let mut tallied = Tallied::new(outcomes);
        self.visit_tallies(&mut tallied);
        let mut sum = Floats::splat(0.0);
        definitions::compute(
            self.features,
            &tallied,
            #[inline(always)]
            |slot, value| {
                sum = sum + value * Floats::splat(self.weights[slot]);
                if self.kept[slot] {
                    values[slot] = value;
                }
            },
        );
        for &Product { first, second, weight } in &self.products {
            sum = sum + values[usize::from(first)] * values[usize::from(second)] * Floats::splat(weight);
        }
        sum
    }
}
