//! What measuring a player gives.

use linesmith_settings::choice;
use linesmith_sim::{Aim, Rules};

use super::statistics::Figure;
use super::totals::Totals;

choice! {
    /// How a player is measured.
    pub enum Method as "method", failing with linesmith_sim::Error {
        /// By playing whole games.
        Games = "games",
        /// By the splitting estimate.
        Estimate = "estimate",
    }
}

/// How well a player does.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// How it was measured.
    pub method: Method,
    /// Mean lines a game: a lower bound if games were capped, and `None` if unresolved.
    pub lines: Option<Figure>,
    /// Mean points a game, under that aim.
    pub points: Option<Figure>,
    /// Why the estimate cannot be trusted, if so.
    pub unresolved: Option<String>,
    /// The games played, or the estimate's replicas.
    pub samples: u64,
    /// The pieces simulated in all.
    pub pieces: u64,
    /// The games that were cut short.
    pub capped: u64,
    /// The clears of 1 to 4 rows, in all the games.
    pub clears: Option<[u64; 4]>,
}

impl Measurement {
    /// The figure that the player is judged by: points under that aim, else lines.
    pub fn score(&self) -> Option<Figure> {
        self.points.or(self.lines)
    }

    pub(super) fn of_games(totals: &Totals, rules: &Rules) -> Self {
        Self {
            method: Method::Games,
            lines: Some(totals.lines()),
            points: (rules.aim() == Aim::Points).then(|| totals.points()),
            unresolved: None,
            samples: totals.games,
            pieces: totals.pieces,
            capped: totals.capped,
            clears: Some(totals.clears),
        }
    }
}
