//! Why a player chooses what it does.

use linesmith_engine::{Evaluator, first_best};
use linesmith_sim::{Board, Placement};

use super::styles;
use crate::{Player, Style};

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

/// `scores` are the evaluator's for `placements`, before the player's style is applied.
pub(super) fn explain(
    player: &Player,
    evaluator: &mut dyn Evaluator,
    board: &Board,
    placements: &[Placement],
    scores: &[f32],
) -> Explanation {
    let mut cautious = true;
    styles::update_mode(player, board, &mut cautious);
    let mut ranks = scores.to_vec();
    styles::rescore(player, board, cautious, placements, &mut ranks);

    let values = evaluator.term_values(board, placements);
    let explain = |(index, values): (usize, Vec<f64>)| {
        let placement = placements[index];
        let Some((_, lines)) = board.play(placement, player.rules()) else {
            return Explained { placement, fatal: true, lines: 0, score: 0.0, values: Vec::new() };
        };
        let score = match player.style() {
            Style::Staged => ranks[index].into(),
            _ => evaluator.scale().undo(scores[index].into()),
        };
        Explained { placement, fatal: false, lines, score, values }
    };
    Explanation { placements: values.into_iter().enumerate().map(explain).collect(), best: first_best(&ranks) }
}
