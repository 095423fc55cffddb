//! Boards in a vector with their full rows cleared, whose tallies are folded from scratch.

use linesmith_sim::{Board, Size};

use super::bounds::bounded_width;
use crate::catalogue::{Column, Fold, Motion, Outcomes};
use crate::lanes::Lanes;
use crate::move_scorer::CALM_HEIGHT;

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

/// A vector of boards, ready to be scored.
pub struct Settled<L> {
    width: usize,
    /// Between two walls, and one more for the right wall's term to read.
    columns: [Column<L>; Size::MAX_WIDTH + 3],
    /// The moves that led to them.
    pub motion: Motion<L>,
}

impl<L: Lanes> Settled<L> {
    /// Room for boards of this size.
    pub fn new(size: Size) -> Self {
        let motion =
            Motion { row: L::zero(), piece_height: L::zero(), rows_cleared: L::zero(), cells_cleared: L::zero() };
        Self { width: size.width(), columns: [Column::wall(size); _], motion }
    }

    /// Sets the boards' columns.
    #[inline(always)]
    pub fn set(&mut self, filled: &[L]) {
        let width = self.width();
        for (column, &filled) in self.columns[1..].iter_mut().zip(&filled[..width]) {
            *column = Column::new(filled);
        }
    }

    /// Leaves out the cells that stick out above the top row.
    #[inline(always)]
    pub(crate) fn cut_to(&mut self, size: Size) {
        for column in &mut self.columns[1..][..bounded_width(self.width)] {
            *column = column.cut_to(size);
        }
    }

    /// A bit for each row with a hole or with a cell above [`CALM_HEIGHT`], so zero for a calm board.
    #[inline(always)]
    pub(super) fn troubled_rows(&self) -> L {
        let mut rows = L::zero();
        for column in &self.columns[1..][..self.width()] {
            rows = rows | column.holes | column.filled & L::splat(!0 << CALM_HEIGHT);
        }
        rows
    }
}

impl<L: Lanes> Outcomes<L> for Settled<L> {
    #[inline(always)]
    fn width(&self) -> usize {
        bounded_width(self.width)
    }

    #[inline(always)]
    fn motion(&self) -> Motion<L> {
        self.motion
    }

    #[inline(always)]
    fn column(&self, x: usize) -> Column<L> {
        self.columns[x + 1]
    }

    #[inline(always)]
    fn fold<F: Fold>(&self) -> L {
        let mut total = L::zero();
        for x in F::columns(self.width()) {
            total = F::join(total, F::term(self.columns[x..].as_chunks().0[0].each_ref(), x, self.width()));
        }
        F::finish(total)
    }
}
