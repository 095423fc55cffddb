//! Why a player chooses what it does.

use linesmith_engine::{Evaluator, FATAL, first_best};
use linesmith_sim::{Board, Placement};

use super::styles;
use crate::{Player, Style};

/// Every placement of a piece, as a player sees it without looking ahead.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The placements, in the order that breaks ties.
    pub placements: Vec<Explained>,
    /// The index of the player's choice, unless all are ruled out as fatal.
    pub best: Option<usize>,
}

/// One placement. A fatal one has no lines, and no score or values unless `avoid_fatal` is off.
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

impl Explained {
    /// Whether it has a score and values.
    pub fn is_scored(&self) -> bool {
        !self.values.is_empty()
    }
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
        let lines = board.play(placement, player.rules()).map(|(_, lines)| lines);
        let fatal = lines.is_none();
        let score = match player.style() {
            Style::Staged => ranks[index].into(),
            _ => evaluator.scale().undo(scores[index].into()),
        };
        if fatal && score == f64::from(FATAL) {
            return Explained { placement, fatal, lines: 0, score: 0.0, values: Vec::new() };
        }
        Explained { placement, fatal, lines: lines.unwrap_or(0), score, values }
    };
    Explanation { placements: values.into_iter().enumerate().map(explain).collect(), best: first_best(&ranks) }
}
