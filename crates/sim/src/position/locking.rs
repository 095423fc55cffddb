//! What a move does to the cells.

use crate::{Board, Placement, Rules, Size, TopOut};

/// The board with the piece locked and its full rows gone, and a bit for each of those. `None` if that is fatal.
#[inline(always)]
pub(super) fn lock(board: &Board, placement: Placement, rules: &Rules) -> Option<(Board, u32)> {
    if rules.top_out() == TopOut::CutOff {
        let locked = board.with(placement).cut_to(rules.size());
        let full = locked.full_rows(rules.size());
        return Some((locked.without_rows(full), full));
    }
    let locked = board.with(placement);
    let full = board.full_rows_with(placement, rules.size());
    let top = placement.row() + placement.shape().height();
    let (counted, limit) = match rules.top_out() {
        TopOut::ClearFirst => (top, rules.size().height() + full.count_ones()),
        // A lock-out asks only that a part of the piece is inside.
        TopOut::LockOut => (placement.row() + 1, rules.size().height()),
        TopOut::BlockOut => (top, Size::MAX_HEIGHT),
        _ => (top, rules.size().height()),
    };
    (counted <= limit).then(|| (locked.without_rows(full), full))
}

impl Board {
    /// The board after a move and the number of rows cleared, or `None` if the move is fatal.
    /// This is the part of [`Position::advance`](crate::Position::advance) that concerns the cells.
    #[inline]
    pub fn play(&self, placement: Placement, rules: &Rules) -> Option<(Self, u32)> {
        lock(self, placement, rules).map(|(board, cleared_rows)| (board, cleared_rows.count_ones()))
    }
}
