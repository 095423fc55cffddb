//! The keys that a move is taken to need.

use super::spin::Spin;
use crate::keys::Falling;
use crate::{Board, Move, Rules};

/// The keys of a move, counted without searching for its shortest way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyPresses {
    /// The fewest turns and shifts that take the piece over its place, and one more for a tuck or a spin.
    pub presses: u32,
    /// For a tuck or a spin, the rows from the spawn down to its place. Any other move is a hard drop.
    pub soft_rows: u32,
}

impl KeyPresses {
    /// That of `chosen` on `board`.
    pub fn of(chosen: Move, board: &Board, rules: &Rules) -> Self {
        let placement = chosen.placement;
        let presses = Falling::presses_over(placement, rules.size());
        let is_a_drop =
            chosen.spin == Spin::None && board.drop_shape(placement.shape(), placement.column()) == placement;
        if is_a_drop { Self::of_a_drop(presses) } else { Self::of_a_tuck(presses, placement.row(), rules) }
    }

    /// That of a hard drop after these presses.
    #[inline]
    pub fn of_a_drop(presses: u32) -> Self {
        Self { presses, soft_rows: 0 }
    }

    /// That of a tuck or a spin into `row`, under a place that takes these presses.
    #[inline]
    pub fn of_a_tuck(presses: u32, row: u32, rules: &Rules) -> Self {
        Self { presses: presses + 1, soft_rows: (rules.size().height() - 1).saturating_sub(row) }
    }
}
