//! A piece in the air, and the keys that move it.

use linesmith_settings::choice;

use super::rotation::System;
use crate::rules::Spawn;
use crate::{Board, Chain, Overflow, Piece, Placement, Rules, Shape, Size, Spin, Spins};

choice! {
    /// A key press.
    pub enum Key as "key" {
        /// One column to the left.
        Left = "left",
        /// One column to the right.
        Right = "right",
        /// A quarter turn clockwise.
        Clockwise = "cw",
        /// A quarter turn anticlockwise.
        Anticlockwise = "ccw",
        /// A half turn, where the rules have one.
        HalfTurn = "180",
        /// One row down. Gravity does the same.
        SoftDrop = "down",
        /// Down as far as it goes, and lock.
        HardDrop = "drop",
    }
}

/// A piece in the air.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Falling {
    pub(super) piece: Piece,
    pub(super) system: System,
    /// Its place among the piece's states.
    pub(super) turns: usize,
    /// The lower left corner of its shape.
    pub(super) x: i32,
    pub(super) y: i32,
    /// That of its last key, under the Guideline's moves.
    spin: Spin,
}

impl Falling {
    /// The piece as it appears: flat side down and centred, rounding left. `None` if that is blocked.
    ///
    /// With moves by keys it appears in the board's top rows. With straight drops it appears
    /// above the board, where every drop is within reach. With moves by taps it appears as on the NES.
    /// With the Guideline's its lowest cells are in the top row, or if that is blocked in the row above. With
    /// `spawn_above` they are in the second row above the board.
    /// Under the NES's top-out nothing blocks it, so it need not [fit](Self::fits).
    pub fn spawn(piece: Piece, board: &Board, rules: &Rules) -> Option<Self> {
        Self::spawn_after(Chain::NONE, piece, board, rules)
    }

    /// The same after `chain`. Where that allows a clutch, it appears as much higher as it needs.
    pub fn spawn_after(chain: Chain, piece: Piece, board: &Board, rules: &Rules) -> Option<Self> {
        let board = if rules.overflow() == Overflow::Nes { &Board::EMPTY } else { board };
        let (moves, size) = (rules.moves(), rules.size());
        let system = System::of(moves);
        let (shape, left_of_centre, _) = system.states(piece)[0];
        let x = match system {
            System::Srs => (size.width() - shape.width()) as i32 / 2,
            System::Nes => size.width() as i32 / 2 + left_of_centre,
        };
        let spawn = Spawn::of(&rules.values);
        let y = match spawn {
            Spawn::FarAbove => size.height() + 2,
            Spawn::Inside => size.height() - shape.height(),
            Spawn::AcrossTheTop => size.height() - 1,
            Spawn::JustAbove => size.height() + 1,
        };
        let falling = Self { piece, system, turns: 0, x, y: y as i32, spin: Spin::None };
        let highest = if rules.clutches(chain) { SKY } else { falling.y + i32::from(spawn == Spawn::AcrossTheTop) };
        (falling.y..=highest).map(|y| Self { y, ..falling }).find(|tried| tried.fits(board, size))
    }

    /// The fewest turns and shifts that take a piece from its spawn to the shape and the column of `placement`.
    pub fn presses_over(placement: Placement, size: Size) -> u32 {
        let states = System::Srs.states(placement.shape().piece());
        let left_of_the_box = (size.width() - states[0].0.width()) as i32 / 2 - states[0].1;
        let presses = |(turns, &(shape, dx, _)): (usize, &(Shape, i32, i32))| {
            let shifts = (left_of_the_box + dx).abs_diff(placement.column() as i32);
            (shape == placement.shape()).then_some(turns.min(states.len() - turns) as u32 + shifts)
        };
        states.iter().enumerate().filter_map(presses).min().unwrap_or(0)
    }

    /// The row of its corner in another of its states, where turns have no kicks.
    pub(super) fn row_when_turned(self, turns: usize) -> u32 {
        let states = self.system.states(self.piece);
        (self.y + states[turns].2 - states[self.turns].2) as u32
    }

    /// The spin that it would lock with, where it is.
    pub fn spin(self) -> Spin {
        self.spin
    }

    /// Which piece it is.
    pub fn piece(self) -> Piece {
        self.piece
    }

    /// Its cells as (column, row). They may lie above the board.
    pub fn cells(self) -> impl Iterator<Item = (usize, u32)> {
        self.shape().cells().map(move |(x, y)| (self.x as usize + x, self.y as u32 + y))
    }

    /// The piece after a key press, or `None` if the key is blocked. A hard drop never is.
    pub fn press(self, key: Key, board: &Board, rules: &Rules) -> Option<Self> {
        let fitting = |moved: &Self| moved.fits(board, rules.size());
        let moved = |dx: i32, dy: i32| Self { x: self.x + dx, y: self.y + dy, spin: Spin::None, ..self };
        let turned = |key: usize| {
            let turns = self.system.turned_to(self.piece, self.turns, rules).nth(key)?;
            let tries = self.system.tries(self.piece, self.turns, turns, rules);
            let (kick, turned) =
                tries.map(|(dx, dy)| Self { turns, ..moved(dx, dy) }).enumerate().find(|(_, tried)| fitting(tried))?;
            Some(turned.spun(System::promoting_try(self.turns, turns, rules) == Some(kick), board, rules))
        };
        match key {
            Key::Left => Some(moved(-1, 0)).filter(fitting),
            Key::Right => Some(moved(1, 0)).filter(fitting),
            Key::SoftDrop => Some(moved(0, -1)).filter(fitting),
            Key::HardDrop => (1..).map(|rows| moved(0, -rows)).take_while(fitting).last().or(Some(self)),
            Key::Clockwise => turned(0),
            Key::Anticlockwise => turned(1),
            Key::HalfTurn => turned(2),
        }
    }

    /// The same with the spin of a turn that has just ended here.
    pub(super) fn spun(self, is_promoted: bool, board: &Board, rules: &Rules) -> Self {
        if !rules.spins().apply_to(self.piece) {
            return self;
        }
        let size = rules.size();
        let by_corners = match self.piece {
            Piece::T => Spin::by_corners(self.shape(), (self.x, self.y), is_promoted, board, size),
            _ => Spin::None,
        };
        let can_move = |(dx, dy): (i32, i32)| Self { x: self.x + dx, y: self.y + dy, ..self }.fits(board, size);
        let is_stuck = rules.spins() == Spins::OfAll && ![(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().any(can_move);
        Self { spin: by_corners.max(if is_stuck { Spin::Mini } else { Spin::None }), ..self }
    }

    /// Where a hard drop would lock it.
    pub fn landing(self, board: &Board, rules: &Rules) -> Placement {
        let rest = self.press(Key::HardDrop, board, rules).unwrap_or(self);
        Placement::new(rest.shape(), rest.x as usize, rest.y as u32)
    }

    /// The same piece in another state and place, with no spin.
    pub(super) fn at(self, turns: usize, x: usize, y: u32) -> Self {
        Self { turns, x: x as i32, y: y as i32, spin: Spin::None, ..self }
    }

    fn shape(self) -> Shape {
        self.system.states(self.piece)[self.turns].0
    }

    /// Whether it lies between the walls and covers no filled cell.
    pub fn fits(self, board: &Board, size: Size) -> bool {
        let shape = self.shape();
        let inside = self.x >= 0 && self.x as usize + shape.width() <= size.width() && (0..SKY).contains(&self.y);
        let clear = |(&bits, &column): (&u32, &u32)| u64::from(bits) << self.y & u64::from(column) == 0;
        inside && shape.columns().iter().zip(&board.columns()[self.x as usize..]).all(clear)
    }
}

/// A row that no spawn or kick reaches.
pub(super) const SKY: i32 = 48;
