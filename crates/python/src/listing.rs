//! One piece's placements, which Python turns into objects only if they are asked for.

use linesmith_sim::{Board, Move, Placement, Rules, Size};
use numpy::PyReadwriteArray3;
use pyo3::prelude::*;

/// A shape, a column, a row, and whether hold is used.
pub type PlainMove = (String, usize, u32, bool);

pub fn as_move(placement: Placement, hold: bool) -> PlainMove {
    (placement.shape().to_string(), placement.column(), placement.row(), hold)
}

/// Writes 1 for each filled cell and 0 for the others, row by row from the top.
pub fn write_cells(board: &Board, size: Size, cells: &mut [u8]) {
    for (row, y) in cells.chunks_exact_mut(size.width()).zip((0..size.height()).rev()) {
        row.iter_mut().zip(board.columns()).for_each(|(cell, column)| *cell = (column >> y & 1) as u8);
    }
}

/// The board that a move which does not lose leaves, and the rows that it clears.
pub fn after(board: &Board, chosen: Move, rules: &Rules) -> (Board, u32) {
    board.play(chosen.placement, rules).unwrap_or((*board, 0))
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Listing {
    pub rules: Rules,
    pub board: Box<Board>,
    pub moves: Vec<Move>,
    /// The letters of the piece to play and of the previews.
    #[pyo3(get)]
    pub queue: String,
    #[pyo3(get)]
    pub held: Option<char>,
    /// The action of each move.
    #[pyo3(get)]
    pub actions: Vec<usize>,
}

#[pymethods]
impl Listing {
    /// Each with its spin.
    fn moves(&self) -> Vec<(PlainMove, String)> {
        self.moves.iter().map(|one| (as_move(one.placement, one.hold), one.spin.to_string())).collect()
    }

    fn lines(&self) -> Vec<u32> {
        self.moves.iter().map(|&one| after(&self.board, one, &self.rules).1).collect()
    }

    /// The height and the width.
    fn shape(&self) -> (u32, usize) {
        (self.rules.size().height(), self.rules.size().width())
    }

    /// Writes the board before the moves, and then the board after each.
    fn write_boards(&self, mut boards: PyReadwriteArray3<u8>) -> PyResult<()> {
        let size = self.rules.size();
        let all = [*self.board].into_iter().chain(self.moves.iter().map(|&one| after(&self.board, one, &self.rules).0));
        let grids = boards.as_slice_mut()?.chunks_exact_mut(size.width() * size.height() as usize);
        all.zip(grids).for_each(|(board, cells)| write_cells(&board, size, cells));
        Ok(())
    }
}
