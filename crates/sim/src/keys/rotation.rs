//! How pieces turn: by the Super Rotation System, inside a square box and then with a list of kicks, or as on the NES.

use std::sync::LazyLock;

use crate::{HalfTurns, Kicks, Moves, Piece, Rules, Shape, Spins};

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

    /// The states that one key turns a piece to: clockwise, anticlockwise, and where the rules allow it by half.
    pub(super) fn turned_to(self, piece: Piece, from: usize, rules: &Rules) -> impl Iterator<Item = usize> + use<> {
        let count = self.states(piece).len();
        let keys = if rules.half_turns() == HalfTurns::None { 2 } else { 3 };
        [1, count - 1, 2].into_iter().take(keys).map(move |steps| (from + steps) % count)
    }

    /// The moves of the shape's corner that a turn tries, in order. The NES has no kicks.
    pub(super) fn tries(
        self,
        piece: Piece,
        from: usize,
        to: usize,
        rules: &Rules,
    ) -> impl Iterator<Item = (i32, i32)> + use<> {
        let states = self.states(piece);
        let dx = states[to].1 - states[from].1;
        let dy = states[to].2 - states[from].2;
        let is_clockwise = to == (from + 1) % 4;
        let table = if piece == Piece::I { &I_KICKS } else { &KICKS };
        let (list, sign) = match (self, rules.kicks()) {
            (Self::Nes, _) | (_, Kicks::None) => (&[][..], 1),
            _ if to == (from + 2) % 4 => {
                let has_all = piece != Piece::I && rules.half_turns() == HalfTurns::Tetrio;
                (&HALF_KICKS[from][..if has_all { 5 } else { 1 }], 1)
            }
            (_, Kicks::Shifts) => (&SHIFTS[..], 1),
            (_, Kicks::SrsPlus) if piece == Piece::I => (&EVEN_I_KICKS[usize::from(!is_clockwise)][from][..], 1),
            _ if is_clockwise => (&table[from][..], 1),
            _ => (&table[to][..], -1),
        };
        [(0, 0)].iter().chain(list).map(move |(x, y)| (dx + sign * x, dy + sign * y))
    }

    /// The try of that turn, if any, that makes a T's mini a full spin.
    pub(super) fn promoting_try(from: usize, to: usize, rules: &Rules) -> Option<usize> {
        const FIFTH: usize = 4;
        let is_a_quarter = (from + to) % 2 == 1;
        (is_a_quarter && (from.is_multiple_of(2) || rules.spins() == Spins::OfTheT)).then_some(FIFTH)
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
/// TETR.IO's kicks of the I out of each state: clockwise, and then anticlockwise.
const EVEN_I_KICKS: [[[(i32, i32); 4]; 4]; 2] = [
    [
        [(1, 0), (-2, 0), (-2, -1), (1, 2)],
        [(-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    ],
    [
        [(-1, 0), (2, 0), (2, -1), (-1, 2)],
        [(-1, 0), (2, 0), (-1, -2), (2, 1)],
        [(-2, 0), (1, 0), (-2, 1), (1, -2)],
        [(1, 0), (-2, 0), (1, 2), (-2, -1)],
    ],
];
/// Kicks for a half turn out of each state. The I has only the first, as every piece has in Jstris.
const HALF_KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];
