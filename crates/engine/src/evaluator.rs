//! The one interface between players and whatever scores their placements.

use linesmith_sim::{Board, Piece, Placement, Rules};

use crate::scale::Scale;

/// The score of a fatal placement.
pub const FATAL: f32 = f32::NEG_INFINITY;
/// In place of the rows cleared, when no placement survives.
pub const DEAD: u32 = u32::MAX;
/// A board is calm if it has no hole and is at most this high.
pub(crate) const CALM_HEIGHT: u32 = 4;

/// How a player pictures the board after a placement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outlook {
    /// Whether full rows are removed before it is scored. If not, the boards that are given may
    /// have full rows, and the features of the move count them all.
    pub clears_rows: bool,
    /// Whether a fatal placement scores [`FATAL`]. If not, only one does that reaches above the
    /// largest board and fills no row, and the boards that are given may be as high as the largest.
    pub avoids_fatal: bool,
}

impl Outlook {
    /// The board as the rules leave it.
    pub const USUAL: Self = Self { clears_rows: true, avoids_fatal: true };
}

/// Scores placements under one set of rules. The greatest score is the best.
///
/// Callers do not know what computes the scores. Every method appends to its output, and `picks`
/// are indices into `boards`.
pub trait Evaluator: Send {
    /// Scores any placements on one board.
    fn score_placements(&mut self, board: &Board, placements: &[Placement], scores: &mut Vec<f32>);

    /// Scores every straight drop of `piece` on each picked board, board by board.
    fn score_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], scores: &mut Vec<f32>);

    /// Plays the first best straight drop of `piece` on each picked board, by the rules whatever the outlook.
    ///
    /// This is a fast path around `Position::advance`, for the rules that [`can_play_drops`] accepts.
    fn play_best_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved);

    /// Scores boards as they stand, and says which are calm: without a hole, and at most 4 high.
    /// Only for features with tuned code.
    fn score_boards(&mut self, boards: &[Board], scores: &mut Vec<f32>, calm: &mut Vec<bool>);

    /// For each placement, the value of each term that its score is made of.
    fn term_values(&mut self, board: &Board, placements: &[Placement]) -> Vec<Vec<f64>>;

    /// The scale of its scores.
    fn scale(&self) -> Scale;

    /// Sets what is added to the score of a placement that clears a row.
    fn set_clear_bonus(&mut self, bonus: f32);
}

/// Whether [`Evaluator::play_best_drops`] does to a board all that a move does under `rules`.
/// The caller still deals the pieces, counts the points and ends a game at its length.
pub fn can_play_drops(rules: &Rules) -> bool {
    rules.change_only(&["board", "overflow", "pieces", "odds", "sequence", "preview", "aim", "points", "length"])
}

/// Boards after a move.
#[derive(Debug, Default)]
pub struct Moved {
    /// The boards. One whose move was fatal is unspecified.
    pub boards: Vec<Board>,
    /// The rows that each move cleared, or [`DEAD`].
    pub lines: Vec<u32>,
}

impl Moved {
    /// Empties both lists.
    #[inline]
    pub fn clear(&mut self) {
        self.boards.clear();
        self.lines.clear();
    }
}

/// The index of the first greatest score, unless all are fatal.
#[inline(always)]
pub fn first_best(scores: &[f32]) -> Option<usize> {
    let best = scores.iter().fold(FATAL, |best, &score| if score > best { score } else { best });
    scores.iter().position(|&score| score == best).filter(|_| best > FATAL)
}
