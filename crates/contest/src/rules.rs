//! The contest's pieces, moves and scoring, on linesmith's boards, whose rows count upwards.

use std::sync::LazyLock;

use linesmith_sim::keys::{Steering, SteeringState, Turn};
use linesmith_sim::{Board, Piece, Placement, Rules, Shape, Size};

/// The number of pieces. The last one scores nothing.
pub const PIECES: usize = 10_000;
pub(crate) const WIDTH: usize = 10;
/// The rows that a piece may lock in. The spawn row lies just above them.
pub(crate) const ROWS: u32 = 19;
/// What the cells on the board are multiplied by, for 0 to 4 full rows.
pub(crate) const MULTIPLIERS: [u32; 5] = [0, 1, 3, 6, 10];

pub(crate) fn size() -> Size {
    Size::new(WIDTH, ROWS).expect("within the limits")
}

/// The piece with this number, from 0, or `None` past the last.
pub fn piece(index: usize) -> Option<Piece> {
    static SEQUENCE: LazyLock<Vec<Piece>> = LazyLock::new(|| {
        let states = std::iter::successors(Some(12_358u32), |state| Some((27_073 * state + 17_713) % 32_749));
        let piece = |state: u32| match state % 29 {
            0..=1 => Piece::I,
            2..=4 => Piece::L,
            5..=7 => Piece::J,
            8..=11 => Piece::T,
            12..=16 => Piece::O,
            17..=22 => Piece::S,
            _ => Piece::Z,
        };
        states.skip(1).take(PIECES).map(piece).collect()
    });
    SEQUENCE.get(index).copied()
}

/// A rotation state: its shape, and its lower left corner relative to the centre.
pub(crate) type State = (Shape, i32, i32);

/// The piece's distinct states, in the order that it turns through them.
pub(crate) fn states(piece: Piece) -> &'static [State] {
    static STATES: LazyLock<[Vec<State>; 7]> = LazyLock::new(|| {
        Piece::ALL.map(|piece| {
            // State 0 as the contest gives it, with y downwards. Each next one is a quarter turn on,
            // but S and Z turn the other way and, like I, alternate between two.
            let (offsets, count): ([(i32, i32); 3], usize) = match piece {
                Piece::I => ([(0, -1), (0, -2), (0, 1)], 2),
                Piece::L => ([(0, -1), (0, -2), (1, 0)], 4),
                Piece::J => ([(0, -1), (0, -2), (-1, 0)], 4),
                Piece::T => ([(1, 0), (0, 1), (-1, 0)], 4),
                Piece::O => ([(0, -1), (1, -1), (1, 0)], 1),
                Piece::S => ([(0, -1), (1, -1), (-1, 0)], 2),
                Piece::Z => ([(0, -1), (1, 0), (-1, -1)], 2),
            };
            let turn = |(x, y): (i32, i32)| if matches!(piece, Piece::S | Piece::Z) { (y, -x) } else { (-y, x) };
            let state = |[a, b, c]: [(i32, i32); 3]| {
                Shape::of_cells([(0, 0), a, b, c].map(|(x, y)| (x, -y))).expect("a tetromino")
            };
            std::iter::successors(Some(offsets), |offsets| Some(offsets.map(turn))).take(count).map(state).collect()
        })
    });
    &STATES[piece as usize]
}

/// One step of a piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Turn,
    Left,
    Right,
    Down,
}

impl Step {
    pub(crate) const ALL: [Self; 4] = [Self::Turn, Self::Left, Self::Right, Self::Down];

    pub(crate) fn letter(self) -> char {
        ['C', 'L', 'R', 'D'][self as usize]
    }
}

/// A piece in play, by its centre.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Active {
    piece: Piece,
    pub(crate) state: usize,
    x: i32,
    y: i32,
}

impl Active {
    /// Piece `index` as it spawns, or `None` if it is blocked or there is no such piece.
    pub(crate) fn spawn(index: usize, board: &Board) -> Option<Self> {
        let piece = piece(index)?;
        Some(Self { piece, state: index % states(piece).len(), x: 4, y: ROWS as i32 })
            .filter(|active| active.fits(board))
    }

    /// How it is steered from here, for the engine's move generator.
    pub(crate) fn steering(self) -> Steering {
        let all = states(self.piece);
        let state = |(from, &(shape, x, y)): (usize, &State)| {
            let to = (from + 1) % all.len();
            let turn =
                (to != from).then(|| Turn { to, promoting_try: None, tries: vec![(all[to].1 - x, all[to].2 - y)] });
            SteeringState { shape, turns: turn.into_iter().collect() }
        };
        Steering { states: all.iter().enumerate().map(state).collect(), first: self.state, spawn: self.placement() }
    }

    /// `None` if the step is blocked.
    pub(crate) fn after(self, step: Step, board: &Board) -> Option<Self> {
        let moved = match step {
            Step::Turn => Self { state: (self.state + 1) % states(self.piece).len(), ..self },
            Step::Left => Self { x: self.x - 1, ..self },
            Step::Right => Self { x: self.x + 1, ..self },
            Step::Down => Self { y: self.y - 1, ..self },
        };
        moved.fits(board).then_some(moved)
    }

    fn fits(self, board: &Board) -> bool {
        let (shape, dx, dy) = states(self.piece)[self.state];
        let x = self.x + dx;
        let y = self.y + dy;
        let clear = |(bits, column): (&u32, &u32)| bits << y & column == 0;
        x >= 0
            && y >= 0
            && x as usize + shape.width() <= WIDTH
            && shape.columns().iter().zip(&board.columns()[x as usize..]).all(clear)
    }

    pub(crate) fn placement(self) -> Placement {
        let (shape, dx, dy) = states(self.piece)[self.state];
        Placement::new(shape, (self.x + dx) as usize, (self.y + dy) as u32)
    }
}

/// The game between two pieces.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) score: u32,
}

impl Position {
    /// The score, plus what the cells on the board can be expected to earn.
    pub(crate) fn worth(&self) -> f64 {
        f64::from(self.score) + CELL_VALUE * f64::from(self.board.cells())
    }

    /// The position after a lock and the rows cleared, or `None` if the lock is too high.
    pub(crate) fn lock(&self, placement: Placement) -> Option<(Self, u32)> {
        static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::reference(size()));
        let (board, lines) = self.board.play(placement, &RULES)?;
        let score = self.score + (self.board.cells() + 4) * MULTIPLIERS[lines as usize];
        Some((Self { board, score }, lines))
    }
}

/// About what a cell earns by the time that it is cleared, in a good game.
const CELL_VALUE: f64 = 35.0;
