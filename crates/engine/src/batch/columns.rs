//! The columns of a vector of boards.

use linesmith_sim::Board;

use crate::lanes::Lanes;

/// Takes the rows in `full` out of the columns.
#[inline(always)]
pub fn clear_rows<L: Lanes>(columns: &mut [L], mut full: L) {
    while full.any() {
        // All ones in a lane with no full row left, which then stays as it is.
        let below = (full - L::splat(1)) & !full;
        for column in &mut *columns {
            *column = *column & below | column.shr(1) & !below;
        }
        full = (full & (full - L::splat(1))).shr(1);
    }
}

/// Up to a vector of boards, with the last repeated to fill it.
#[inline(always)]
pub fn transpose<L: Lanes>(boards: &[Board], width: usize) -> [L; 16] {
    let mut lanes = [&boards[boards.len() - 1]; 16];
    for (lane, board) in lanes.iter_mut().zip(boards) {
        *lane = board;
    }
    L::transpose(&lanes, width)
}
