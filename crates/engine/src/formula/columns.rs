//! The instructions on columns' bits that take more than a step.

use linesmith_sim::Size;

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

/// The connected regions of set bits, which it takes out of `columns` one at a time. No column has bit 31 set.
#[inline(always)]
pub(super) fn count_regions<L: Lanes>(columns: &mut [L]) -> L {
    let mut count = L::zero();
    loop {
        // Each lane's region starts at the lowest cell of its first column that has any.
        let mut region = [L::zero(); Size::MAX_WIDTH + 2];
        let mut has_none = !L::zero();
        for (seed, &cells) in region[1..].iter_mut().zip(&*columns) {
            *seed = cells & (L::zero() - cells) & has_none;
            has_none = has_none & cells.equals(L::zero());
        }
        if !(!has_none).any() {
            return count;
        }
        count = count + (L::splat(1) & !has_none);
        loop {
            let mut added = L::zero();
            for (x, &cells) in columns.iter().enumerate() {
                let own = region[x + 1];
                let touched = (region[x] | own | own.shr(1) | region[x + 2]) & cells;
                // The carry of an addition runs up to the end of each run of cells.
                region[x + 1] = touched | cells & !(cells + touched);
                added = added | region[x + 1] ^ own;
            }
            if !added.any() {
                break;
            }
        }
        for (cells, &taken) in columns.iter_mut().zip(&region[1..]) {
            *cells = *cells & !taken;
        }
    }
}
