//! One turn of a log, and what came of it.

use linesmith_sim::{Board, Piece, Placement, Size};

use super::moves::{CELLS_IN_A_PIECE, placements_between, placements_under_garbage};

/// A board that the bot had to move on.
#[derive(Debug, Clone)]
pub(crate) struct Turn {
    /// Its line in the file, from 1.
    pub(crate) line: usize,
    /// It has no full row.
    pub(crate) board: Board,
    /// The boards that the bot scored, as they were logged, with their scores.
    pub(crate) options: Vec<(Board, f64)>,
    /// The move that was made. Several may give one board once rows are cleared, and none is known if this is empty.
    pub(crate) played: Vec<Placement>,
    pub(crate) sequel: Sequel,
}

/// How the next turn follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    /// By the move.
    Move,
    /// By the move, and rows of garbage.
    Garbage,
    NewGame,
    /// In no way that is known.
    Break,
    EndOfLog,
}

impl Turn {
    pub(super) fn new(line: usize, board: Board) -> Self {
        Self { line, board, options: Vec::new(), played: Vec::new(), sequel: Sequel::EndOfLog }
    }

    /// Works out the move from the next turn's board, unless the move was logged.
    pub(super) fn lead_to(&mut self, next: &Board, size: Size) {
        let is_much_lower =
            next.cells() <= CELLS_IN_A_PIECE || next.max_height() + CELLS_IN_A_PIECE < self.board.max_height();
        let mut played = placements_between(&self.board, next, size);
        self.sequel = Sequel::Move;
        if played.is_empty() {
            played = placements_under_garbage(&self.board, next, size);
            self.sequel = match played.is_empty() {
                false => Sequel::Garbage,
                true if is_much_lower => Sequel::NewGame,
                true => Sequel::Break,
            };
        }
        if self.played.is_empty() {
            self.played = played;
        }
    }

    /// The piece that was played, if only one can have been.
    pub(crate) fn piece(&self) -> Option<Piece> {
        let piece = self.played.first()?.shape().piece();
        self.played.iter().all(|placement| placement.shape().piece() == piece).then_some(piece)
    }

    /// Whether the next turn is the next of the same game.
    pub(crate) fn goes_on(&self) -> bool {
        matches!(self.sequel, Sequel::Move | Sequel::Garbage)
    }

    /// The rows that its move cleared.
    pub(super) fn lines(&self, size: Size) -> u32 {
        self.played.first().map_or(0, |&placement| self.board.with(placement).full_rows(size).count_ones())
    }
}
