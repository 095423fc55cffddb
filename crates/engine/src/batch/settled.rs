//! Boards in a vector with their full rows cleared, whose tallies are folded from scratch.

use linesmith_sim::Size;

use super::bounds::bounded_width;
use super::columns::clear_rows;
use super::queue::Locked;
use crate::catalogue::{Column, CompiledWeights, Fold, Motion, Outcomes, Values};
use crate::lanes::{Floats, Lanes};
use crate::move_scorer::{AfterstateRules, CALM_HEIGHT};

/// A vector of boards, ready to be scored.
pub struct Settled<L> {
    size: Size,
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
        Self { size, columns: [Column::wall(size); _], motion }
    }

    /// Scores the boards. It takes a scorer's parts as arguments, so that the compiler knows that they do not overlap.
    pub(crate) fn score(&self, plan: &CompiledWeights, values: &mut Values<L>) -> Floats<L> {
        L::enabled(
            #[inline(always)]
            || plan.score(self, values),
        )
    }

    /// Sets the boards' columns.
    #[inline(always)]
    pub fn set(&mut self, filled: &[L]) {
        let width = self.width();
        for (column, &filled) in self.columns[1..].iter_mut().zip(&filled[..width]) {
            *column = Column::new(filled);
        }
    }

    /// Sets the boards and their moves, as a player with these afterstate rules pictures them.
    #[inline(always)]
    pub(super) fn settle(&mut self, mut locked: Locked<L>, afterstate_rules: AfterstateRules) {
        if afterstate_rules.clears_rows {
            clear_rows(&mut locked.filled[..self.width()], locked.full);
        }
        self.set(&locked.filled);
        if afterstate_rules != AfterstateRules::USUAL {
            self.cut_to_size();
        }
        self.motion = locked.motion;
    }

    /// Leaves out the cells that stick out above the top row.
    #[inline(always)]
    pub(crate) fn cut_to_size(&mut self) {
        let size = self.size;
        for column in &mut self.columns[1..][..bounded_width(size.width())] {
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
        bounded_width(self.size.width())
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
