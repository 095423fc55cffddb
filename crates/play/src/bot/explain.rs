//! Why a player chooses what it does.

use linesmith_features::Feature;
use linesmith_features::vector::{Plan, scale};
use linesmith_sim::{Board, Piece, Placement};

use super::{Bot, styles};
use crate::Style;
use crate::engine::first_best;

/// Every placement of a piece, as a player sees it without looking ahead.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The placements, in the order that breaks ties.
    pub placements: Vec<Explained>,
    /// The index of the player's choice, unless all are fatal.
    pub best: Option<usize>,
}

/// One placement. A fatal one has no lines, score or values.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explained {
    /// Where the piece locks.
    pub placement: Placement,
    /// Whether it loses the game.
    pub fatal: bool,
    /// The rows that it clears.
    pub lines: u32,
    /// Its weighted sum, with any clear bonus; for the style `staged`, its rank.
    pub score: f64,
    /// The value of each of the player's terms, in the order of its weights.
    pub values: Vec<f64>,
}

impl Bot {
    /// The feature values and the score of every placement of `piece`.
    pub fn explain(&mut self, board: &Board, piece: Piece) -> Explanation {
        let (placements, weights) = (self.placements(board, piece), self.player.weights());
        let features: Vec<Feature> = weights.iter().flat_map(|(term, _)| term.factors()).collect();
        let mut measurer = self.backend.engine(Plan::measuring(features.iter().copied()), self.player.rules());
        let values = measurer.values(board, &placements, &features);

        let mut sums = Vec::new();
        self.engine.set_clear_bonus(self.bonus);
        self.engine.score(board, &placements, &mut sums);
        let (mut ranks, mut cautious) = (sums.clone(), true);
        styles::update_mode(&self.player, board, &mut cautious);
        styles::rescore(&self.player, board, cautious, placements.iter().copied(), &mut ranks);

        let explain = |(index, &placement): (usize, &Placement)| {
            let Some((_, lines)) = board.play(placement, self.player.rules()) else {
                return Explained { placement, fatal: true, lines: 0, score: 0.0, values: Vec::new() };
            };
            let score = match self.player.style() {
                Style::Staged => ranks[index].into(),
                _ => scale(sums[index].into(), -weights.exponent()),
            };
            let mut factors = values[index].iter();
            let values = weights.iter().map(|(term, _)| factors.by_ref().take(term.factors().count()).product::<f32>());
            Explained { placement, fatal: false, lines, score, values: values.map(f64::from).collect() }
        };
        Explanation { placements: placements.iter().enumerate().map(explain).collect(), best: first_best(&ranks) }
    }
}
