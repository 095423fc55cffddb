//! What a straight drop adds to the commonest tallies, worked out from the piece's outline.
//!
//! That costs far less than their terms for the columns that it touches. It rests on three things: the drop clears no
//! row, each column of a piece is unbroken, and so is each row.

use linesmith_sim::Shape;

use crate::catalogue::{Column, Fold, Tally};
use crate::lanes::Lanes;

/// The columns on each side of a piece that are read.
pub(super) const BESIDE: usize = 2;
/// More than any well is deep.
const NO_LIMIT: u32 = 64;

/// One row of a shape.
#[derive(Clone, Copy, Default)]
struct Run {
    /// Its first column and its last, from the shape's left edge.
    ends: [u8; 2],
    /// The most that the cell beside each end can be deep. It is less where the shape has a cell under that one.
    limits: [u32; 2],
}

/// A shape, by its columns and by its rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    pub(super) width: usize,
    pub(super) height: u32,
    /// For each column: its cells, the row of the lowest, the row above the highest, and their number.
    pub(super) cells: [u32; 4],
    pub(super) bottoms: [u32; 4],
    pub(super) tops: [u32; 4],
    counts: [u32; 4],
    runs: [Run; 4],
}

impl Outline {
    pub(super) fn of(shape: Shape) -> Self {
        let columns = shape.columns();
        let cells: [u32; 4] = std::array::from_fn(|i| columns.get(i).copied().unwrap_or(0));
        let tops = cells.map(|cells| u32::BITS - cells.leading_zeros());
        let run = |y: u32| {
            let has_it = |&cells: &u32| cells >> y & 1 == 1;
            let ends = [columns.iter().position(has_it)?, columns.iter().rposition(has_it)?];
            let limit = |x: usize| tops.get(x).filter(|top| (1..=y).contains(top)).map_or(NO_LIMIT, |top| y + 1 - top);
            Some(Run { ends: ends.map(|x| x as u8), limits: [ends[0].wrapping_sub(1), ends[1] + 1].map(limit) })
        };
        Self {
            width: shape.width(),
            height: shape.height(),
            cells,
            bottoms: cells.map(u32::trailing_zeros),
            tops,
            counts: cells.map(u32::count_ones),
            runs: [0, 1, 2, 3].map(|y| run(y).unwrap_or_default()),
        }
    }
}

/// The cells of a column that are in a well, or one cell short of it.
#[derive(Clone, Copy)]
pub(super) struct Wells<L> {
    /// The lowest cell of each run of empty ones.
    floors: L,
    /// The empty cells with a filled one on their left, and those with one on their right.
    walled: [L; 2],
}

impl<L: Lanes> Wells<L> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self { floors: L::zero(), walled: [L::zero(); 2] }
    }

    #[inline(always)]
    pub(super) fn of([left, own, right]: [&Column<L>; 3]) -> Self {
        let empty = !own.filled;
        Self { floors: empty & (own.filled.shl(1) | L::splat(1)), walled: [empty & left.filled, empty & right.filled] }
    }
}

/// A shape `N` wide at rest on a vector of boards.
pub(super) struct Landing<'a, L, const N: usize> {
    pub(super) outline: &'a Outline,
    /// The boards' columns without it, from [`BESIDE`] on its left.
    pub(super) columns: &'a [Column<L>; 4 + 2 * BESIDE],
    pub(super) wells: &'a [Wells<L>; 4 + 2 * BESIDE],
    pub(super) row: L,
    /// Its cells in each of its columns.
    pub(super) cells: [L; N],
}

/// Whether a [`Landing`] can give this tally.
pub(super) const fn is_known(tally: Tally) -> bool {
    use Tally::*;
    matches!(tally, RowTransitions | ColumnTransitions | Holes | CumulativeWells | HoleDepth | HoleRows)
}

impl<L: Lanes, const N: usize> Landing<'_, L, N> {
    /// A tally that [is known](is_known), from what it was without the shape. The tests are `const`, so that only one
    /// way is compiled for each.
    #[inline(always)]
    pub(super) fn tally<F: Fold>(&self, before: L) -> L {
        if const { matches!(F::TALLY, Tally::RowTransitions) } {
            self.row_transitions(before)
        } else if const { matches!(F::TALLY, Tally::ColumnTransitions) } {
            self.column_transitions(before)
        } else if const { matches!(F::TALLY, Tally::Holes) } {
            self.holes(before)
        } else if const { matches!(F::TALLY, Tally::CumulativeWells) } {
            self.cumulative_wells(before)
        } else if const { matches!(F::TALLY, Tally::HoleDepth) } {
            self.hole_depth(before)
        } else {
            self.hole_rows(before)
        }
    }

    #[inline(always)]
    fn under(&self, i: usize) -> &Column<L> {
        &self.columns[BESIDE + i]
    }

    /// The empty cells between each of its columns and the stack.
    #[inline(always)]
    fn gap(&self, i: usize) -> L {
        self.row - (self.under(i).height - L::splat(self.outline.bottoms[i]))
    }

    #[inline(always)]
    fn holes(&self, mut total: L) -> L {
        for i in 0..N {
            total = total + self.gap(i);
        }
        total
    }

    /// A gap adds a change under it and one over it.
    #[inline(always)]
    fn column_transitions(&self, total: L) -> L {
        let mut gaps = L::zero();
        for i in 0..N {
            gaps = gaps + self.gap(i).min(L::splat(1));
        }
        total + gaps + gaps
    }

    #[inline(always)]
    fn hole_depth(&self, mut total: L) -> L {
        for i in 0..N {
            let is_solid = (self.gap(i) | self.under(i).holes).equals(L::zero());
            total = total + (L::splat(self.outline.counts[i]) & !is_solid);
        }
        total
    }

    #[inline(always)]
    fn hole_rows(&self, mut rows: L) -> L {
        for i in 0..N {
            // Taking 1 sets the bits under the lowest cell. Those above it that stay set are the piece's own.
            rows = rows | (self.cells[i] - L::splat(1)) & !(self.cells[i] | self.under(i).filled);
        }
        rows
    }

    /// Each of its rows adds a change at both ends, unless it touches a filled cell there and so takes one away.
    #[inline(always)]
    fn row_transitions(&self, total: L) -> L {
        let [mut on_left, mut on_right] = [L::zero(); 2];
        for i in 0..N {
            on_left = on_left | self.cells[i] & self.columns[BESIDE + i - 1].filled;
            on_right = on_right | self.cells[i] & self.columns[BESIDE + i + 1].filled;
        }
        let added = L::splat(self.outline.height) - L::count_both_near(on_left, on_right, self.row);
        total + added + added
    }

    /// The cell beside each end of each of its rows may become a well cell. A row of one cell may fill one.
    /// A row's bit is at least any depth in that row, so the lesser of the two is the depth, or 0 without the bit.
    #[inline(always)]
    fn cumulative_wells(&self, mut total: L) -> L {
        let mut own_row = L::splat(1).shl_each(self.row);
        let mut up_to_it = own_row + own_row - L::splat(1);
        let mut top = self.row + L::splat(1);
        for &Run { ends, limits } in self.outline.runs.iter().take(self.outline.height as usize) {
            let [first, last] = [usize::from(ends[0] % 4), usize::from(ends[1] % 4)];
            for (side, x) in [BESIDE + first - 1, BESIDE + last + 1].into_iter().enumerate() {
                let Wells { floors, walled } = &self.wells[x];
                let depth = (top - (*floors & up_to_it).highest_lone_bit()).min(L::splat(limits[side]));
                total = total + depth.min(walled[side] & own_row);
            }
            if first == last {
                let [on_left, on_right] = self.wells[BESIDE + first].walled;
                let depth = top - self.under(first).height;
                total = total - depth.min(on_left & on_right & own_row);
            }
            own_row = own_row + own_row;
            up_to_it = up_to_it | own_row;
            top = top + L::splat(1);
        }
        if const { N == 1 } {
            // The well goes on above an upright I, and is four less deep there. No well reaches above a wider shape.
            let [on_left, on_right] = self.wells[BESIDE].walled;
            total = total - (on_left & on_right & (L::zero() - own_row)).count_ones().shl(2);
        }
        total
    }
}
