//! The protocol's way to name a place: a piece's centre, and the way that it points.

use linesmith_sim::{Piece, Placement, Shape};

/// In clockwise order, from the spawn's.
pub const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Location {
    pub piece: Piece,
    /// An index into [`ORIENTATIONS`].
    pub turns: usize,
    pub x: i32,
    pub y: i32,
}

impl Location {
    /// The first orientation that has the cells of `placement`.
    pub fn of(placement: Placement) -> Self {
        let piece = placement.shape().piece();
        let matching = |turns| {
            let (shape, left, bottom) = Shape::of_cells(Self { piece, turns, x: 0, y: 0 }.cells())?;
            let x = placement.column() as i32 - left;
            let y = placement.row() as i32 - bottom;
            (shape == placement.shape()).then_some(Self { piece, turns, x, y })
        };
        (0..ORIENTATIONS.len()).find_map(matching).expect("every shape is one of its piece's orientations")
    }

    /// Its cells as (column, row), which may lie off the board.
    pub fn cells(self) -> [(i32, i32); 4] {
        let north = match self.piece {
            Piece::I => [(-1, 0), (0, 0), (1, 0), (2, 0)],
            Piece::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Piece::T => [(-1, 0), (0, 0), (1, 0), (0, 1)],
            Piece::Z => [(-1, 1), (0, 1), (0, 0), (1, 0)],
            Piece::S => [(-1, 0), (0, 0), (0, 1), (1, 1)],
            Piece::J => [(-1, 1), (-1, 0), (0, 0), (1, 0)],
            Piece::L => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        };
        let turned = north.map(|cell| (0..self.turns).fold(cell, |(x, y), _| (y, -x)));
        turned.map(|(x, y)| (self.x.saturating_add(x), self.y.saturating_add(y)))
    }
}
