//! What a search remembers of its paths.

use std::cmp::Ordering;

use linesmith_sim::{Board, Move, Placement};

/// The moves so far of one path in the beam.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// What it adds to the score of its next move.
    pub(super) carried: f32,
    pub(super) first: Option<Move>,
}

/// A path made one move longer.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) value: f32,
    pub(super) parent: u32,
    pub(super) hold: bool,
    /// For a straight drop the row is found only if the step is kept.
    pub(super) placement: Placement,
}

impl Step {
    /// The better comes first, and of equals the one with the better parent.
    #[inline]
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let by_value = other.value.partial_cmp(&self.value).unwrap_or(Ordering::Equal);
        by_value
            .then_with(|| (self.parent, self.hold, self.placement).cmp(&(other.parent, other.hold, other.placement)))
    }
}

/// A path as far as the search went.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// At the evaluator's scale.
    pub(crate) value: f32,
    pub(crate) first: Move,
    /// Its last placement, and the board that this was made on.
    pub(crate) last: Placement,
    pub(crate) before_last: Board,
}
