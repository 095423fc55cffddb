//! The Super Rotation System: each piece turns inside a square box, then tries a list of kicks.

use std::sync::LazyLock;

use crate::{Kicks, Piece, Shape};

/// For each piece and number of turns: the shape, and its lower left corner within the box.
static STATES: LazyLock<[[(Shape, i32, i32); 4]; 7]> = LazyLock::new(|| {
    Piece::ALL.map(|piece| {
        let (side, mut cells) = match piece {
            Piece::I => (4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
            Piece::O => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            Piece::T => (3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
            Piece::Z => (3, [(0, 2), (1, 2), (1, 1), (2, 1)]),
            Piece::S => (3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
            Piece::J => (3, [(0, 1), (1, 1), (2, 1), (0, 2)]),
            Piece::L => (3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
        };
        [(); 4].map(|()| {
            let state = Shape::of_cells(cells).expect("a turned tetromino is a tetromino");
            cells = cells.map(|(x, y)| (y, side - 1 - x));
            state
        })
    })
});

/// Kicks for a clockwise turn out of each state. Turning back uses their opposites.
const KICKS: [[(i32, i32); 4]; 4] = [
    [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(1, 0), (1, -1), (0, 2), (1, 2)],
    [(1, 0), (1, 1), (0, -2), (1, -2)],
    [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[(i32, i32); 4]; 4] = [
    [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const SHIFTS: [(i32, i32); 4] = [(1, 0), (-2, 0), (2, 0), (-1, 0)];

pub(super) fn shape(piece: Piece, turns: usize) -> Shape {
    STATES[piece as usize][turns].0
}

/// The shape, and its lower left corner within the box that it turns in.
pub(super) fn in_box(piece: Piece, turns: usize) -> (Shape, i32, i32) {
    STATES[piece as usize][turns]
}

/// The moves of the shape's corner that a quarter turn tries, in order.
pub(super) fn tries(piece: Piece, from: usize, to: usize, kicks: Kicks) -> impl Iterator<Item = (i32, i32)> {
    let states = &STATES[piece as usize];
    let dx = states[to].1 - states[from].1;
    let dy = states[to].2 - states[from].2;
    let table = if piece == Piece::I { &I_KICKS } else { &KICKS };
    let (list, sign) = match kicks {
        Kicks::None => (&[][..], 1),
        Kicks::Shifts => (&SHIFTS[..], 1),
        Kicks::Srs if to == (from + 1) % 4 => (&table[from][..], 1),
        Kicks::Srs => (&table[to][..], -1),
    };
    [(0, 0)].iter().chain(list).map(move |(x, y)| (dx + sign * x, dy + sign * y))
}
