//! The parts that a game is composed of. Settings choose them, and the game asks only for the part that it needs.

use super::attacks::Attacks;
use super::choices::{Moves, Overflow};
use super::settings::RuleValues;

/// Where a piece appears.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spawn {
    /// Clear of any stack.
    FarAbove,
    /// In the board's top rows.
    Inside,
    /// Across the board's top, or one row higher if the stack is in the way.
    AcrossTheTop,
}

impl Spawn {
    pub(crate) fn of(moves: Moves) -> Self {
        match moves {
            Moves::Drop => Self::FarAbove,
            Moves::Keys | Moves::Taps => Self::Inside,
            Moves::Guideline => Self::AcrossTheTop,
        }
    }
}

/// What becomes of a piece that locks above the top row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TopOut {
    /// It loses the game.
    Fatal,
    /// It loses unless the rows that it clears bring it inside.
    ClearFirst,
    /// Its cells up there are cut off, as on the NES.
    CutOff,
    /// It loses only if no part of it is inside.
    LockOut,
}

/// Which pieces a last turn can give a spin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spins {
    /// No piece.
    None,
    /// The T, by its corners.
    OfTheT,
}

/// The parts that go with a kind of moves.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Parts {
    pub(super) top_out: TopOut,
    pub(super) spins: Spins,
    /// Where clears send garbage.
    pub(super) attacks: Option<Attacks>,
}

impl Parts {
    pub(super) fn of(values: &RuleValues, attacks: Attacks) -> Self {
        if values.moves == Moves::Guideline {
            return Self { top_out: TopOut::LockOut, spins: Spins::OfTheT, attacks: Some(attacks) };
        }
        let top_out = match values.overflow {
            Overflow::Fatal => TopOut::Fatal,
            Overflow::ClearFirst => TopOut::ClearFirst,
            Overflow::Nes => TopOut::CutOff,
        };
        Self { top_out, spins: Spins::None, attacks: None }
    }
}
