//! Boards just after a move, as features see them.

use super::tally::{Column, Fold, Tally, Visitor};
use crate::lanes::Lanes;

/// What the piece did, in each lane.
#[derive(Clone, Copy)]
pub struct Motion<L> {
    /// Its lowest row.
    pub row: L,
    /// The rows that it covers.
    pub piece_height: L,
    /// The rows that it cleared.
    pub rows_cleared: L,
    /// Its own cells in those rows.
    pub cells_cleared: L,
}

/// A vector of boards, each just after a move.
pub trait Outcomes<L: Lanes> {
    /// The boards' width.
    fn width(&self) -> usize;
    /// The moves.
    fn motion(&self) -> Motion<L>;
    /// One column.
    fn column(&self, x: usize) -> Column<L>;
    /// The fold `F` over all columns.
    fn fold<F: Fold>(&self) -> L;
}

/// Outcomes with their tallies, as a feature's definition sees them.
pub(super) struct Tallied<'a, L, O> {
    outcomes: &'a O,
    tallies: [L; Tally::COUNT],
}

impl<'a, L: Lanes, O: Outcomes<L>> Tallied<'a, L, O> {
    /// With no tally folded yet. Each that it is given as a [`Visitor`] is filled in.
    #[inline(always)]
    pub(super) fn new(outcomes: &'a O) -> Self {
        Self { outcomes, tallies: [L::zero(); _] }
    }

    #[inline(always)]
    pub(super) fn tally(&self, tally: Tally) -> L {
        self.tallies[tally as usize]
    }

    #[inline(always)]
    pub(super) fn motion(&self) -> Motion<L> {
        self.outcomes.motion()
    }

    #[inline(always)]
    pub(super) fn column(&self, x: usize) -> Column<L> {
        self.outcomes.column(x)
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.outcomes.width()
    }
}

impl<L: Lanes, O: Outcomes<L>> Visitor for Tallied<'_, L, O> {
    #[inline(always)]
    fn visit<F: Fold>(&mut self) {
        self.tallies[F::TALLY as usize] = self.outcomes.fold::<F>();
    }
}
