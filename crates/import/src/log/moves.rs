//! The move that leads from one board to another.

use linesmith_sim::{Board, Piece, Placement, Shape, Size};

pub(crate) const CELLS_IN_A_PIECE: u32 = 4;
/// The most rows of garbage that are looked for under one move.
const MOST_GARBAGE: usize = 8;

/// The board without its full rows.
pub(crate) fn cleared(board: &Board, size: Size) -> Board {
    board.without_rows(board.full_rows(size))
}

/// The cells that `after` has besides those of `before`, if it has all of those.
pub(crate) fn added(before: &Board, after: &Board) -> Option<Board> {
    let keeps_all = before.columns().iter().zip(after.columns()).all(|(before, after)| before & !after == 0);
    keeps_all.then(|| Board::from_columns(std::array::from_fn(|x| after.columns()[x] ^ before.columns()[x])))
}

fn as_a_piece(cells: &Board) -> Option<Placement> {
    let of_a_column =
        |(x, &bits): (usize, &u32)| (0..32).filter(move |y| bits >> y & 1 == 1).map(move |y| (x as i32, y));
    let cells: Vec<(i32, i32)> =
        cells.columns().iter().enumerate().filter(|(_, bits)| **bits != 0).flat_map(of_a_column).collect();
    let (shape, column, row) = Shape::of_cells(cells.try_into().ok()?)?;
    Some(Placement::new(shape, column as usize, row as u32))
}

fn fits(board: &Board, placement: Placement) -> bool {
    placement.cells().all(|(x, y)| !board.is_filled(x, y))
}

/// Whether the piece lies on the floor or on the stack.
pub(crate) fn rests(board: &Board, placement: Placement) -> bool {
    placement.row() == 0 || !fits(board, placement.in_row(placement.row() - 1))
}

/// Every placement that turns `before` into `after`, whose full rows may be gone or not. Straight drops rule out others.
pub(crate) fn placements_between(before: &Board, after: &Board, size: Size) -> Vec<Placement> {
    match (before.cells() + CELLS_IN_A_PIECE).checked_sub(after.cells()) {
        Some(0) => return added(before, after).and_then(|cells| as_a_piece(&cells)).into_iter().collect(),
        Some(gone) if gone.is_multiple_of(size.width() as u32) && gone / size.width() as u32 <= CELLS_IN_A_PIECE => {}
        _ => return Vec::new(),
    }
    let gives_it = |placement: &Placement| cleared(&before.with(*placement), size) == *after;
    let drops = || Piece::ALL.into_iter().flat_map(|piece| before.drops(piece, size));
    let found: Vec<Placement> = drops().filter(gives_it).collect();
    if !found.is_empty() {
        return found;
    }
    let lower = drops().flat_map(|drop| (0..drop.row()).map(move |row| drop.in_row(row)));
    lower.filter(|&placement| fits(before, placement) && rests(before, placement)).filter(gives_it).collect()
}

/// The same where rows of garbage have risen under `after`.
pub(super) fn placements_under_garbage(before: &Board, after: &Board, size: Size) -> Vec<Placement> {
    let lowered = |board: &Board| {
        let gaps = (0..size.width()).filter(|&x| !board.is_filled(x, 0)).count();
        (2 * gaps <= size.width()).then(|| board.without_rows(1))
    };
    let without_garbage = std::iter::successors(lowered(after), lowered).take(MOST_GARBAGE);
    without_garbage
        .map(|after| placements_between(before, &after, size))
        .find(|all| !all.is_empty())
        .unwrap_or_default()
}
