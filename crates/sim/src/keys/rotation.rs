//! How pieces turn: by the Super Rotation System, inside a square box and then with a list of kicks, or as on the NES.

use std::sync::LazyLock;

use crate::{Kicks, Moves, Piece, Shape};

/// A shape, and its lower left corner relative to a point that stays put as it turns.
type State = (Shape, i32, i32);

/// A way of turning pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum System {
    Srs,
    Nes,
}

impl System {
    pub(super) fn of(moves: Moves) -> Self {
        if moves == Moves::Taps { Self::Nes } else { Self::Srs }
    }

    /// The piece's states, from the one that it spawns in and then clockwise.
    pub(super) fn states(self, piece: Piece) -> &'static [State] {
        match self {
            Self::Srs => &IN_A_BOX[piece as usize],
            Self::Nes => &ABOUT_A_CENTRE[piece as usize],
        }
    }

    /// The moves of the shape's corner that a quarter turn tries, in order. The NES has no kicks.
    pub(super) fn tries(self, piece: Piece, from: usize, to: usize, kicks: Kicks) -> impl Iterator<Item = (i32, i32)> {
        let states = self.states(piece);
        let dx = states[to].1 - states[from].1;
        let dy = states[to].2 - states[from].2;
        let table = if piece == Piece::I { &I_KICKS } else { &KICKS };
        let (list, sign) = match (self, kicks) {
            (Self::Nes, _) | (_, Kicks::None) => (&[][..], 1),
            (_, Kicks::Shifts) => (&SHIFTS[..], 1),
            (_, Kicks::Srs) if to == (from + 1) % 4 => (&table[from][..], 1),
            (_, Kicks::Srs) => (&table[to][..], -1),
        };
        [(0, 0)].iter().chain(list).map(move |(x, y)| (dx + sign * x, dy + sign * y))
    }
}

/// A piece's shapes, from the one that it spawns in and then clockwise, each with its lower left corner in its box.
pub(crate) fn states_in_a_box(piece: Piece) -> &'static [State] {
    System::Srs.states(piece)
}

/// The NES's states. I, S and Z have only two, and S and Z get to their second by turning the other way.
static ABOUT_A_CENTRE: LazyLock<[Vec<State>; 7]> = LazyLock::new(|| {
    Piece::ALL.map(|piece| {
        let (count, spawned) = match piece {
            Piece::I => (2, [(-2, 0), (-1, 0), (0, 0), (1, 0)]),
            Piece::O => (1, [(-1, 0), (0, 0), (-1, -1), (0, -1)]),
            Piece::T => (4, [(-1, 0), (0, 0), (1, 0), (0, -1)]),
            Piece::Z => (2, [(-1, 0), (0, 0), (0, -1), (1, -1)]),
            Piece::S => (2, [(0, 0), (1, 0), (-1, -1), (0, -1)]),
            Piece::J => (4, [(-1, 0), (0, 0), (1, 0), (1, -1)]),
            Piece::L => (4, [(-1, 0), (0, 0), (1, 0), (-1, -1)]),
        };
        let turn = |(x, y): (i32, i32)| if matches!(piece, Piece::S | Piece::Z) { (-y, x) } else { (y, -x) };
        let turned = std::iter::successors(Some(spawned), |cells| Some(cells.map(turn)));
        turned.take(count).map(|cells| Shape::of_cells(cells).expect("a turned tetromino is a tetromino")).collect()
    })
});

/// The Super Rotation System's states, relative to the lower left corner of the box.
static IN_A_BOX: LazyLock<[[State; 4]; 7]> = LazyLock::new(|| {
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
