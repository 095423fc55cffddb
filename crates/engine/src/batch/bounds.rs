//! Bounds that hold anyway, put where the compiler can see them, so that it drops its checks on indices.

use linesmith_sim::Size;

/// `index`, which is below `length`. With a constant power of two for that, this costs one instruction.
#[inline(always)]
pub(super) fn bounded(index: usize, length: usize) -> usize {
    index % length
}

/// `width`, which is that of a board.
#[inline(always)]
pub(super) fn bounded_width(width: usize) -> usize {
    width.clamp(4, Size::MAX_WIDTH)
}
