//! A term of a column's whole numbers whose sum takes one instruction.

use super::code::{Id, Vertical};
use super::numbers::Number;

/// `factor` times `each` in the cells of `mask`, and 0 in the others.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) factor: Number,
    pub(super) mask: Id,
    pub(super) each: Each,
}

/// A number for each cell, whose sum over a mask is one instruction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Each {
    One,
    Row,
    /// The run of this mask's cells that starts there.
    Run(Vertical, Id),
    /// This mask's cells on that side.
    Count(Vertical, Id),
}

impl Part {
    pub(super) fn of(mask: Id) -> Self {
        Self { factor: Number::ONE, mask, each: Each::One }
    }
}
