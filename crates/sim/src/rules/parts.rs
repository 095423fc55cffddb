//! The parts that a game is composed of. Settings choose them, and the game asks only for the part that it needs.

use super::attacks::Attacks;
use super::choices::{Moves, Overflow};
use super::settings::RuleValues;
use crate::Piece;

/// Where a piece appears.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spawn {
    /// Clear of any stack.
    FarAbove,
    /// In the board's top rows.
    Inside,
    /// Across the board's top, or one row higher if the stack is in the way.
    AcrossTheTop,
    /// In the second row above the board.
    JustAbove,
}

impl Spawn {
    pub(crate) fn of(values: &RuleValues) -> Self {
        match values.moves {
            Moves::Drop => Self::FarAbove,
            Moves::Keys | Moves::Taps => Self::Inside,
            Moves::Guideline if values.spawn_above.is_some() => Self::JustAbove,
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
    /// It loses only by blocking a later spawn, or by passing the highest board.
    BlockOut,
}

/// Which pieces a last turn can give a spin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spins {
    /// No piece.
    None,
    /// The T, by its corners.
    OfTheT,
    /// That, and any piece that cannot move.
    OfAll,
}

impl Spins {
    /// Whether `piece` can spin. An O never kicks, so it can always go back the way that it came.
    #[inline]
    pub fn apply_to(self, piece: Piece) -> bool {
        match self {
            Self::None => false,
            Self::OfTheT => piece == Piece::T,
            Self::OfAll => piece != Piece::O,
        }
    }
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
            let top_out = if values.spawn_above.is_some() { TopOut::BlockOut } else { TopOut::LockOut };
            let spins = if values.all_spins.is_some() { Spins::OfAll } else { Spins::OfTheT };
            return Self { top_out, spins, attacks: Some(attacks) };
        }
        let top_out = match values.overflow {
            Overflow::Fatal => TopOut::Fatal,
            Overflow::ClearFirst => TopOut::ClearFirst,
            Overflow::Nes => TopOut::CutOff,
        };
        Self { top_out, spins: Spins::None, attacks: None }
    }
}
