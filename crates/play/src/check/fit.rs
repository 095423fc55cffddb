//! Which moves give a logged board, and what went wrong if none does.

use linesmith_sim::{Board, Move, Piece, Placement, Rules, Size};

use super::log::LoggedMove;

/// The likely reason that no allowed move gives a logged board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Misfit {
    /// The two boards are the same.
    Unchanged,
    /// It is a move's board before its full rows are gone.
    FullRowsLeftIn,
    /// It is a move's board if both are read from the bottom.
    UpsideDown,
    /// The piece fits there, but the rules' moves do not take it there.
    OutOfReach,
    /// It is a move of the held piece, and the rules have no hold.
    HeldPiece,
    /// It is a move of another piece.
    OtherPiece {
        /// The piece that the log names.
        named: Piece,
        /// The piece that gives the board.
        played: Piece,
    },
    /// It is a move's board without the cells that stick out of a lower board, of this size.
    CutOff(Size),
    /// None of these.
    Unknown,
}

/// Every move that the rules allow and that gives the logged board. Several may, once rows are cleared.
pub(super) fn fitting_moves(logged: &LoggedMove, rules: &Rules) -> Vec<Move> {
    let fitting = |piece| fitting_placements(&logged.board, piece, &logged.after, logged.level, rules);
    let held = logged.held.filter(|&held| rules.hold() && held != logged.piece);
    fitting(logged.piece).map(Move::new).chain(held.into_iter().flat_map(fitting).map(Move::holding)).collect()
}

fn fitting_placements(
    board: &Board,
    piece: Piece,
    after: &Board,
    level: Option<u32>,
    rules: &Rules,
) -> impl Iterator<Item = Placement> {
    board
        .placements_at(level.unwrap_or(rules.level_after(0)), piece, rules)
        .into_iter()
        .filter(move |&placement| gives(board, placement, after, rules))
}

/// A game that is being lost may have no room for the cells that stick out, so those may be missing.
fn gives(board: &Board, placement: Placement, after: &Board, rules: &Rules) -> bool {
    let rows = after.max_height().max(rules.size().height());
    let kept = u32::MAX >> (u32::BITS - rows);
    let result = board.suppose(placement, rules, true);
    result.columns().map(|column| column & kept) == *after.columns() && (result == *after || after != board)
}

/// Why [`fitting_moves`] finds none.
pub(super) fn misfit(logged: &LoggedMove, rules: &Rules) -> Misfit {
    let LoggedMove { board, piece, after, .. } = logged;
    let size = rules.size();
    let fits = |board: &Board, piece: Piece, after: &Board| {
        fitting_placements(board, piece, after, logged.level, rules).next().is_some()
    };
    let fits_a_piece_at_hand =
        |board: &Board, after: &Board| [*piece].into_iter().chain(logged.held).any(|piece| fits(board, piece, after));
    if board == after {
        return Misfit::Unchanged;
    }
    if logged.held.is_some_and(|held| fits(board, held, after)) {
        return Misfit::HeldPiece;
    }
    if fits_a_piece_at_hand(board, &after.without_rows(after.full_rows(size))) {
        return Misfit::FullRowsLeftIn;
    }
    let as_written = if free_placements(board, *piece, size).any(|placement| gives(board, placement, after, rules)) {
        Some(Misfit::OutOfReach)
    } else {
        Piece::ALL
            .into_iter()
            .find(|&other| fits(board, other, after))
            .map(|played| Misfit::OtherPiece { named: *piece, played })
    };
    // Upside down, a tuck along the floor is a drop and an S is a Z. The stack with fewer holes is the likelier.
    let holes = |board: &Board| (0..size.width()).map(|x| board.holes(x)).sum::<u32>();
    let turned = upside_down(after);
    if fits_a_piece_at_hand(&upside_down(board), &turned) && (as_written.is_none() || holes(&turned) < holes(after)) {
        return Misfit::UpsideDown;
    }
    as_written.or_else(|| cut_off(logged, size)).unwrap_or(Misfit::Unknown)
}

fn cut_off(logged: &LoggedMove, size: Size) -> Option<Misfit> {
    let height = logged.after.max_height();
    let lower = Size::new(size.width(), height).ok().filter(|_| height as usize <= logged.written_rows)?;
    let mut fitting = logged.board.drops(logged.piece, lower);
    let rules = Rules::reference(lower);
    fitting.any(|placement| gives(&logged.board, placement, &logged.after, &rules)).then_some(Misfit::CutOff(lower))
}

fn upside_down(board: &Board) -> Board {
    let empty_rows = u32::BITS - board.max_height();
    Board::from_columns(board.columns().map(|column| column.reverse_bits().checked_shr(empty_rows).unwrap_or(0)))
}

/// Everywhere that the piece covers no filled cell, up to the top of the stack.
fn free_placements(board: &Board, piece: Piece, size: Size) -> impl Iterator<Item = Placement> {
    let at_every_row = |on_floor: Placement| {
        (0..=board.max_height()).map(move |row| Placement::new(on_floor.shape(), on_floor.column(), row))
    };
    let all = Board::EMPTY.drops(piece, size).flat_map(at_every_row);
    all.filter(|placement| placement.cells().all(|(x, y)| !board.is_filled(x, y)))
}
