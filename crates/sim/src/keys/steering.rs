//! How a piece spawns and turns, as a plain table for the engine's move generator.

use super::falling::Falling;
use super::rotation::System;
use crate::{Board, Piece, Placement, Rules, Shape, Size};

/// The states that a piece can be turned to, and where it appears.
#[derive(Debug, Clone)]
pub struct Steering {
    /// Several may have the same shape.
    pub states: Vec<SteeringState>,
    /// The state that it appears in.
    pub first: usize,
    /// Its place there.
    pub spawn: Placement,
}

/// One way that a piece can face.
#[derive(Debug, Clone)]
pub struct SteeringState {
    /// Its cells.
    pub shape: Shape,
    /// The turns out of it.
    pub turns: Vec<Turn>,
}

/// A turn by one key.
#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    /// The state that it leads to.
    pub to: usize,
    /// The moves of the shape's lower left corner that it tries, to the right and up. The first that fits is taken.
    pub tries: Vec<(i32, i32)>,
    /// The one among them, if any, that makes a T's mini a full spin.
    pub promoting_try: Option<usize>,
}

impl Steering {
    /// How `piece` is steered under `rules`.
    pub fn of(piece: Piece, rules: &Rules) -> Self {
        let start = Falling::spawn(piece, &Board::EMPTY, rules).expect("nothing blocks it on the empty board");
        let shapes = start.system.states(piece);
        let spawn = Placement::new(shapes[0].0, start.x as usize, start.y as u32);
        // An O is the same however it is turned.
        if piece == Piece::O {
            return Self { states: vec![SteeringState { shape: spawn.shape(), turns: Vec::new() }], first: 0, spawn };
        }
        let state = |from: usize| {
            let turn = |to| Turn {
                to,
                tries: start.system.tries(piece, from, to, rules).collect(),
                promoting_try: System::promoting_try(from, to, rules).filter(|_| rules.has_spins()),
            };
            let mut turns: Vec<Turn> = start.system.turned_to(piece, from, rules).map(turn).collect();
            turns.dedup();
            SteeringState { shape: shapes[from].0, turns }
        };
        Self { states: (0..shapes.len()).map(state).collect(), first: 0, spawn }
    }

    /// For each state, the column and the row of its corner once the piece has been turned to it at its spawn,
    /// without kicks.
    pub fn corners(&self) -> impl Iterator<Item = (i32, i32)> {
        self.states.iter().scan((self.spawn.column() as i32, self.spawn.row() as i32), |corner, state| {
            let (dx, dy) = state.turns.first().map_or((0, 0), |clockwise| clockwise.tries[0]);
            Some(std::mem::replace(corner, (corner.0 + dx, corner.1 + dy)))
        })
    }

    /// For each state, the place of its leftmost drop among the piece's straight drops.
    pub fn first_drops(&self, size: Size) -> Vec<usize> {
        let drops = || Board::EMPTY.drops(self.spawn.shape().piece(), size);
        let first_of = |shape| drops().position(|drop| drop.shape() == shape).expect("every shape has a drop");
        self.states.iter().map(|state| first_of(state.shape)).collect()
    }
}
