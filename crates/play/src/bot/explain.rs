//! Why a player chooses what it does.

use linesmith_engine::{FATAL, MoveScorer, first_best};
use linesmith_sim::{Board, Move, Placement, Spin};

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
    /// The strongest spin that takes it there, under the Guideline's moves.
    pub spin: Spin,
    /// Whether it loses the game.
    pub fatal: bool,
    /// The rows that it clears.
    pub lines: u32,
    /// Whether a net leaves it off its shortlist, and so does not choose it whatever its score.
    pub passed_over: bool,
    /// Its weighted sum, with any clear bonus; for the style `staged`, its rank; for a net, minus its board's hazard.
    pub score: f64,
    /// The value of each of the player's terms, in the order of its weights.
    pub values: Vec<f64>,
}

impl Explained {
    /// Whether it has a score and values.
    pub fn is_scored(&self) -> bool {
        !self.values.is_empty()
    }

    /// Whether the player may choose it: it has a score, and no net leaves it off its shortlist.
    pub fn is_in_the_running(&self) -> bool {
        self.is_scored() && !self.passed_over
    }
}

/// `scores` are the move scorer's for `moves`, before the player's style is applied, and `values` their terms'.
pub(super) fn explain(
    player: &Player,
    move_scorer: &mut dyn MoveScorer,
    board: &Board,
    moves: &[Move],
    scores: &[f32],
    values: Vec<Vec<f64>>,
) -> Explanation {
    let placements: Vec<Placement> = moves.iter().map(|chosen| chosen.placement).collect();
    let mut cautious = true;
    styles::update_mode(player, board, &mut cautious);
    let mut ranks = scores.to_vec();
    styles::rescore(player, board, cautious, &placements, &mut ranks);

    let explain = |(index, values): (usize, Vec<f64>)| {
        let Move { placement, spin, .. } = moves[index];
        let outcome = board.play(placement, player.rules());
        let fatal = outcome.is_none();
        let passed_over = player.has_net() && !fatal && scores[index] == FATAL;
        let score = match (player.style(), outcome) {
            (Style::Staged, _) => ranks[index].into(),
            (_, Some((after, _))) if passed_over => {
                let mut score = Vec::new();
                move_scorer.score_boards(&[after], &mut score, &mut Vec::new());
                score[0].into()
            }
            _ => move_scorer.scale().undo(scores[index].into()),
        };
        if fatal && score == f64::from(FATAL) {
            return Explained { placement, spin, fatal, passed_over, lines: 0, score: 0.0, values: Vec::new() };
        }
        Explained { placement, spin, fatal, passed_over, lines: outcome.map_or(0, |(_, lines)| lines), score, values }
    };
    Explanation { placements: values.into_iter().enumerate().map(explain).collect(), best: first_best(&ranks) }
}
