//! From the user's units to a move scorer's, and back.

use linesmith_features::net::Shortlist;
use linesmith_features::{Term, Weights};

/// A power of two that scores are multiplied by. Any other factor would round the weights and move ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    exponent: i32,
}

impl Scale {
    /// Scores in the user's own units.
    pub const ONE: Self = Self { exponent: 0 };

    /// The scale that brings the largest weight near 1, so that weights of any size suit `f32`.
    pub fn of(weights: &Weights) -> Self {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        const BIAS: i32 = f64::MAX_EXP - 1;
        let largest = weights.iter().fold(0.0, |largest, (_, weight)| weight.abs().max(largest));
        if largest == 0.0 { Self::ONE } else { Self { exponent: BIAS - (largest.to_bits() >> FRACTION_BITS) as i32 } }
    }

    /// A value in the user's units as a score. It takes two steps, so that neither factor overflows.
    pub fn apply(self, value: f64) -> f64 {
        let half = self.exponent / 2;
        value * 2f64.powi(half) * 2f64.powi(self.exponent - half)
    }

    /// The terms that count, in the order of summing, each with its weight at this scale.
    pub fn terms_of(self, weights: &Weights) -> Vec<(Term, f32)> {
        let scaled = weights.iter().map(|(term, weight)| (term, self.apply(weight) as f32));
        let mut terms: Vec<_> = scaled.filter(|(_, weight)| weight.is_normal()).collect();
        terms.sort_by(|(first, _), (second, _)| first.cmp(second));
        terms
    }

    /// The margin of `shortlist` as a score.
    pub fn margin(self, shortlist: Shortlist) -> Option<f32> {
        shortlist.margin.map(|margin| (self.apply(margin) as f32).min(f32::MAX))
    }

    /// A score in the user's units.
    pub fn undo(self, score: f64) -> f64 {
        Self { exponent: -self.exponent }.apply(score)
    }
}
