//! Sums over the set bits of a column, for the instructions that take more than a step.

use super::code::Vertical;
use crate::catalogue::sum_runs_down;
use crate::lanes::Lanes;

/// For each of `cells`, the run of set bits in `of` that starts there.
#[inline(always)]
pub(super) fn sum_runs<L: Lanes>(direction: Vertical, cells: L, of: L) -> L {
    let mut cells = cells & of;
    if direction == Vertical::Down {
        return sum_runs_down(cells, of);
    }
    let mut sum = L::zero();
    while cells.any() {
        sum = sum + cells.count_ones();
        cells = cells.shl(1) & of;
    }
    sum
}

/// For each of `cells`, the set bits of `of` on one side of it.
#[inline(always)]
pub(super) fn sum_counts<L: Lanes>(direction: Vertical, mut cells: L, of: L) -> L {
    let mut sum = L::zero();
    loop {
        let rest = cells & (cells - L::splat(1));
        let lowest = cells ^ rest;
        // Both are 0 in a lane that has no cell left.
        let side = match direction {
            Vertical::Up => L::zero() - lowest - lowest,
            Vertical::Down => lowest - lowest.min(L::splat(1)),
        };
        sum = sum + (of & side).count_ones();
        if !rest.any() {
            return sum;
        }
        cells = rest;
    }
}
