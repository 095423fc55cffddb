//! The one interface between players and whatever scores their placements.

use linesmith_settings::keys;
use linesmith_sim::{Board, Piece, Placement, RuleSettings, Rules, Stage};

use crate::scale::Scale;

/// The score of a fatal placement.
pub const FATAL: f32 = f32::NEG_INFINITY;
/// In place of the rows cleared, when no placement survives.
pub const DEAD: u32 = u32::MAX;
/// A board is calm if it has no hole and is at most this high.
pub(crate) const CALM_HEIGHT: u32 = 4;

/// How a player pictures the board after a placement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AfterstateRules {
    /// Whether full rows are removed before it is scored. If not, the boards that are given may
    /// have full rows, and the features of the move count them all.
    pub clears_rows: bool,
    /// Whether a fatal placement scores [`FATAL`]. If not, only one does that reaches above the
    /// largest board and fills no row, and the boards that are given may be as high as the largest.
    pub avoids_fatal: bool,
}

impl AfterstateRules {
    /// The board as the rules leave it.
    pub const USUAL: Self = Self { clears_rows: true, avoids_fatal: true };
}

/// Scores placements under one set of rules. The greatest score is the best.
///
/// Callers do not know what computes the scores. Every method appends to a list that it is given, and `picks`
/// are indices into `boards`.
pub trait MoveScorer: Send {
    /// Scores any placements on one board.
    fn score_placements(&mut self, board: &Board, placements: &[Placement], scores: &mut Vec<f32>);

    /// Lists the moves of `piece` that the rules allow on each picked board, but for those that score [`FATAL`].
    fn score_moves(&mut self, piece: Piece, boards: &[Board], picks: &[u32], listed: &mut Listed);

    /// Finds the first best of those for each picked board. Where there is none, its score is [`FATAL`].
    fn best_moves(&mut self, piece: Piece, boards: &[Board], picks: &[u32], best: &mut Vec<ScoredMove>);

    /// Plays the first best straight drop of `piece` on each picked board, by the rules whatever the afterstate rules.
    ///
    /// This is a fast path around `Position::advance`, for the rules that [`can_play_drops`] accepts.
    fn play_best_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved);

    /// Scores boards as they stand, and says which are calm: without a hole, and at most 4 high.
    /// Only for features with tuned code.
    fn score_boards(&mut self, boards: &[Board], scores: &mut Vec<f32>, calm: &mut Vec<bool>);

    /// For each placement, the value of each term that its score is made of.
    fn term_values(&mut self, board: &Board, placements: &[Placement]) -> Vec<Vec<f64>>;

    /// The same for moves on many boards. `table` has a number for each term in each of its rows, and each move's
    /// values go into its own row.
    fn tabulate(&mut self, boards: &[Board], moves: &[Tabulated], table: &mut [f32]);

    /// The scale of its scores.
    fn scale(&self) -> Scale;

    /// Sets what is added to the score of a placement that clears a row.
    fn set_clear_bonus(&mut self, bonus: f32);

    /// Sets the stage that moves are made at. At first it is the one that a game starts at.
    fn set_stage(&mut self, stage: Stage);
}

/// The move scorer of a weighted sum, which can also make a net's shortlist.
pub trait WeightedSum: MoveScorer {
    /// Scores every straight drop of `piece` on each picked board, board by board. The rules' moves must be those.
    fn score_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], scores: &mut Vec<f32>);
}

/// A move whose terms' values are wanted in a table.
#[derive(Debug, Clone, Copy)]
pub struct Tabulated {
    /// An index into the boards.
    pub board: u32,
    /// Where the piece locks.
    pub placement: Placement,
    /// An index into the table's rows.
    pub row: u32,
}

/// A placement with its score.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct ScoredMove {
    pub score: f32,
    pub placement: Placement,
}

impl ScoredMove {
    /// What stands for the best move where there is none. Only its score has a meaning.
    fn none() -> Self {
        let shape = Piece::O.shapes().next().expect("every piece has a shape");
        Self { score: FATAL, placement: Placement::new(shape, 0, 0) }
    }

    /// The one with the greater score, and of equals the one that comes first.
    #[inline]
    #[must_use]
    pub fn or_better(self, other: Self) -> Self {
        let is_better = other.score > self.score || (other.score == self.score && other.placement < self.placement);
        if is_better { other } else { self }
    }
}

/// The moves on some boards, board by board and in the order that breaks ties.
#[derive(Debug, Default)]
pub struct Listed {
    /// The moves.
    pub moves: Vec<ScoredMove>,
    /// For each board, where its moves end.
    ends: Vec<usize>,
}

impl Listed {
    /// Forgets all.
    pub fn clear(&mut self) {
        self.moves.clear();
        self.ends.clear();
    }

    /// Adds those of `moves` that are not ruled out to the board that is being listed.
    #[inline(always)]
    pub fn add(&mut self, moves: impl Iterator<Item = ScoredMove>) {
        self.moves.extend(moves.filter(|scored| scored.score > FATAL));
    }

    /// Keeps only the moves that `is_kept` accepts, of the boards from `first` on. It is told which of those has each.
    pub fn retain(&mut self, first: usize, is_kept: &mut dyn FnMut(usize, Placement) -> bool) {
        let mut read = self.start_of(first);
        let mut written = read;
        for (board, end) in self.ends[first..].iter_mut().enumerate() {
            for index in read..*end {
                self.moves[written] = self.moves[index];
                written += usize::from(is_kept(board, self.moves[index].placement));
            }
            read = std::mem::replace(end, written);
        }
        self.moves.truncate(written);
    }

    #[inline]
    fn start_of(&self, board: usize) -> usize {
        board.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// Goes on to the next board.
    #[inline]
    pub fn end_board(&mut self) {
        self.ends.push(self.moves.len());
    }

    /// The number of boards.
    #[inline]
    pub fn boards(&self) -> usize {
        self.ends.len()
    }

    /// The moves on one of them.
    #[inline]
    pub fn of(&self, board: usize) -> &[ScoredMove] {
        &self.moves[self.start_of(board)..self.ends[board]]
    }

    /// The first best of those.
    pub fn best_of(&self, board: usize) -> ScoredMove {
        self.of(board).iter().copied().fold(ScoredMove::none(), ScoredMove::or_better)
    }
}

/// Whether the best straight drop is all that the engine has to find for a move under `rules`.
///
/// The caller still deals the pieces, counts the points and ends a game at its length. Where the rules
/// [block out](Rules::blocks_out), it also makes the move itself, since the piece may not arrive.
pub fn can_play_drops(rules: &Rules) -> bool {
    rules.change_only(keys!(RuleSettings:
        board, overflow, pieces, odds, sequence, preview, aim, points, length, block_out, reach, spawn_row,
        spawn_column, spawn_flipped, pivot, fall
    ))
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
