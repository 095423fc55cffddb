//! Sums over whole games. They are whole numbers, so the order of adding cannot change them.

use linesmith_sim::{Randomizer, Rules};
use serde::{Deserialize, Serialize};

use super::statistics::{Figure, t_quantile};
use crate::game::{total_lines, total_points};

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Totals {
    pub(super) games: u64,
    pub(super) capped: u64,
    /// Fatal ones included.
    pub(super) pieces: u64,
    pub(super) clears: [u64; 4],
    lines_squared: u128,
    points_squared: u128,
}

impl Totals {
    pub(super) fn add_game(&mut self, rules: &Rules, placed: u64, clears: [u64; 4], topped_out: bool) {
        let ran_out = matches!(rules.randomizer(), Randomizer::Sequence(all) if placed + u64::from(rules.hold()) >= all.len() as u64);
        let capped = !(topped_out || ran_out || rules.length() == Some(placed));
        self.add(&Self {
            games: 1,
            capped: capped.into(),
            pieces: placed + u64::from(topped_out),
            clears,
            lines_squared: u128::from(total_lines(clears)).pow(2),
            points_squared: u128::from(total_points(clears, rules)).pow(2),
        });
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.capped += other.capped;
        self.pieces += other.pieces;
        self.clears = std::array::from_fn(|size| self.clears[size] + other.clears[size]);
        self.lines_squared += other.lines_squared;
        self.points_squared = self.points_squared.saturating_add(other.points_squared);
    }

    pub(super) fn lines(&self) -> Figure {
        self.figure(total_lines(self.clears), self.lines_squared)
    }

    pub(super) fn points(&self, rules: &Rules) -> Figure {
        self.figure(total_points(self.clears, rules), self.points_squared)
    }

    /// A t-interval on the logarithm of the mean, which suits the long right tail of game lengths.
    fn figure(&self, sum: u64, squares: u128) -> Figure {
        let (count, mean) = (self.games as f64, sum as f64 / self.games as f64);
        if self.games == 1 {
            // One game shows no spread, so take its length as exponential.
            return Figure { mean, interval: [mean / -0.025f64.ln(), mean / -0.975f64.ln()] };
        }
        let variance = (squares as f64 - count * mean * mean).max(0.0) / (count - 1.0);
        let reach = if sum == 0 { 0.0 } else { t_quantile(self.games - 1) * (variance / count).sqrt() / mean };
        Figure { mean, interval: [mean / reach.exp(), mean * reach.exp()] }
    }
}
