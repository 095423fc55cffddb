//! T slots: places that a T could be spun into. docs/reference/versus.md draws the two kinds.

use linesmith_sim::Size;

use crate::batch::clear_rows;
use crate::lanes::Lanes;

/// A slot is filled if that clears this many rows or more.
const LEAST_ROWS_TO_FILL: u32 = 2;

/// Counts up to `most` slots on each board, by the rows from 0 to 3 that they would clear.
///
/// The leftmost slot comes first. If it clears two rows or more it is filled, and the next is sought on the
/// board that is left. `columns` keep that board if `is_kept`.
#[inline(always)]
pub(super) fn count<L: Lanes>(columns: &mut [L], mut most: L, is_kept: bool) -> [L; 4] {
    let mut counts = [L::zero(); 4];
    let mut copy = [L::zero(); Size::MAX_WIDTH];
    let columns = if is_kept {
        columns
    } else {
        copy[..columns.len()].copy_from_slice(columns);
        &mut copy[..columns.len()]
    };
    while most.any() {
        let (piece, found) = leftmost(columns, most.exceeds(L::zero()));
        if !found.any() {
            break;
        }
        let mut full = L::splat(!0);
        for (&column, &cells) in columns.iter().zip(&piece) {
            full = full & (column | cells);
        }
        let rows = full.count_ones();
        for (cleared, count) in (0..).zip(&mut counts) {
            *count = *count + (found & rows.equals(L::splat(cleared)) & L::splat(1));
        }
        let is_filled = rows.exceeds(L::splat(LEAST_ROWS_TO_FILL - 1));
        for (column, &cells) in columns.iter_mut().zip(&piece) {
            *column = *column | cells & is_filled;
        }
        clear_rows(columns, full & is_filled);
        most = (most - L::splat(1)) & is_filled;
    }
    counts
}

/// One column, as masks of rows.
#[derive(Clone, Copy)]
struct Outline<L> {
    filled: L,
    /// The rows above its highest cell.
    sky: L,
    /// The lowest of those.
    surface: L,
}

/// The cells of a T in the leftmost slot of each board that is `sought`, and where there is one.
#[inline(always)]
fn leftmost<L: Lanes>(columns: &[L], sought: L) -> ([L; Size::MAX_WIDTH], L) {
    let wall = Outline { filled: L::splat(!0), sky: L::zero(), surface: L::zero() };
    let mut outlines = [wall; Size::MAX_WIDTH + 4];
    for (outline, &filled) in outlines[2..].iter_mut().zip(columns) {
        let surface = L::splat(1).shl_each(filled.bit_length());
        *outline = Outline { filled, sky: L::zero() - surface, surface };
    }
    // With a column to spare on each side.
    let mut piece = [L::zero(); Size::MAX_WIDTH + 2];
    let mut open = sought;
    for x in 0..columns.len().min(Size::MAX_WIDTH) {
        let [far_left, left, own, right, far_right] = outlines[x..].as_chunks().0[0];
        let flat = [flat_slot(left, own, right), flat_slot(right, own, left)];
        let upright = [upright_slot(far_left, left, own, right), upright_slot(far_right, right, own, left)];
        if !((flat[0] | flat[1] | upright[0] | upright[1]) & open).any() {
            continue;
        }
        // Each with whether the T has a cell on the left of its centre, above it, and on the right.
        let kinds = [
            (flat[0], [true, false, true]),
            (flat[1], [true, false, true]),
            (upright[0], [true, true, false]),
            (upright[1], [false, true, true]),
        ];
        for (centre, [has_left, has_top, has_right]) in kinds {
            let centre = centre & open;
            open = open & centre.equals(L::zero());
            let only_if = |has: bool| L::splat(if has { !0 } else { 0 });
            piece[x] = piece[x] | centre & only_if(has_left);
            piece[x + 1] = piece[x + 1] | centre | centre.shr(1) | centre.shl(1) & only_if(has_top);
            piece[x + 2] = piece[x + 2] | centre & only_if(has_right);
        }
    }
    (piece[1..].as_chunks().0[0], sought & !open)
}

/// The row of the centre of a T that points down into the column `own`, with one arm on `open` and one under `roofed`.
#[inline(always)]
fn flat_slot<L: Lanes>(open: Outline<L>, own: Outline<L>, roofed: Outline<L>) -> L {
    open.surface & own.sky.shl(1) & roofed.filled.shl(1) & !roofed.filled & roofed.filled.shr(1)
}

/// The row of the centre of a T that stands in the column `own` and points into `notched`. It slides in over `outer`
/// and `notched`, under a roof in `own`, and gets there by the last kick.
#[inline(always)]
fn upright_slot<L: Lanes>(outer: Outline<L>, notched: Outline<L>, own: Outline<L>, back: Outline<L>) -> L {
    let notch = (notched.surface & outer.sky).shr(2) & !notched.filled & notched.filled.shl(1);
    let shaft = !(own.filled.shl(1) | own.filled | own.filled.shr(1) | own.filled.shr(2)) & own.filled.shr(3);
    notch & shaft & (back.filled.shl(1) | back.filled.shr(1))
}
