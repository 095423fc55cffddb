//! Folds over a board's columns: the part of each feature that looks at cells.

use linesmith_sim::Size;

use crate::lanes::Lanes;

/// Some tallies keep two numbers in a word, in its halves.
const HALF_BITS: u32 = 16;
pub(super) const LOW_HALF: u32 = (1 << HALF_BITS) - 1;
/// The width of each count in [`Tally::Steps`], and in [`Tally::Wells`].
pub(super) const STEP_COUNT_BITS: u32 = 4;
pub(super) const WELL_COUNT_BITS: u32 = 8;
/// The bits of [`Tally::StepKinds`] that mean something.
pub(super) const SMALL_STEPS: u32 = 0b11111;

#[inline(always)]
pub(super) fn low_half<L: Lanes>(word: L) -> L {
    word & L::splat(LOW_HALF)
}

#[inline(always)]
pub(super) fn high_half<L: Lanes>(word: L) -> L {
    word.shr(HALF_BITS)
}

/// One column of each board.
#[derive(Clone, Copy)]
pub struct Column<L> {
    /// The filled cells.
    pub filled: L,
    /// The row above the highest filled cell.
    pub height: L,
    /// The empty cells below that.
    pub holes: L,
}

impl<L: Lanes> Column<L> {
    /// The column with these cells filled.
    #[inline(always)]
    pub fn new(filled: L) -> Self {
        Self::with_height(filled, filled.bit_length())
    }

    /// The same, when the height is known.
    #[inline(always)]
    pub fn with_height(filled: L, height: L) -> Self {
        Self { filled, height, holes: height.rows_below() & !filled }
    }

    /// The same without its cells above the top row, but as high as it was.
    #[inline(always)]
    pub fn cut_to(self, size: Size) -> Self {
        let inside = L::splat(size.full_column());
        Self { filled: self.filled & inside, holes: self.holes & inside, ..self }
    }

    /// A wall: a column filled to the top row.
    #[inline(always)]
    pub fn wall(size: Size) -> Self {
        Self { filled: L::splat(size.full_column()), height: L::splat(size.height()), holes: L::zero() }
    }
}

/// A term for each column, and an associative way to join terms.
pub trait Fold {
    /// Its name.
    const TALLY: Tally;
    /// Whether a term reads the column to the left, and the one to the right.
    const READS: (bool, bool);
    /// The first column with a term, and the number after the last, counted from the board's
    /// width: `(0, 0)` is every column, and `(0, 1)` takes in the right wall.
    const COLUMNS: (usize, isize);

    /// The term for the middle column, which is column `x` of `width`.
    fn term<L: Lanes>(columns: [&Column<L>; 3], x: usize, width: usize) -> L;
    /// Joins two terms. Zero must be neutral.
    fn join<L: Lanes>(a: L, b: L) -> L;

    /// The tally, from all its terms joined.
    #[inline(always)]
    fn finish<L: Lanes>(joined: L) -> L {
        use Tally::*;
        let is_partial = const { matches!(Self::TALLY, RowTransitions | ColumnTransitions | Holes | HoleDepth) };
        if is_partial { joined.total_count() } else { joined }
    }

    /// The columns that have a term on a board this wide.
    #[inline(always)]
    fn columns(width: usize) -> std::ops::Range<usize> {
        Self::COLUMNS.0..width.wrapping_add_signed(Self::COLUMNS.1)
    }
}

/// Work that is compiled once for each [`Fold`].
pub(crate) trait Visitor {
    /// Does the work.
    fn visit<F: Fold>(&mut self);
}

macro_rules! tallies {
    ($($(#[$doc:meta])* $name:ident: $join:path, over $columns:expr, reads $reads:expr,
        |$left:pat_param, $own:pat_param, $right:pat_param $(, $x:ident, $width:ident)?| $term:expr;)+) => {
        /// A quantity that is folded over the columns, and shared by the features that need it.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Tally {
            $($(#[$doc])* $name,)+
        }

        $(struct $name;

        impl Fold for $name {
            const TALLY: Tally = Tally::$name;
            const READS: (bool, bool) = $reads;
            const COLUMNS: (usize, isize) = $columns;

            #[inline(always)]
            fn term<L: Lanes>([$left, $own, $right]: [&Column<L>; 3], _x: usize, _width: usize) -> L {
                $(let ($x, $width) = (_x, _width);)?
                $term
            }

            #[inline(always)]
            fn join<L: Lanes>(a: L, b: L) -> L {
                $join(a, b)
            }
        })+

        impl Tally {
            /// The number of tallies.
            pub const COUNT: usize = [$(Self::$name),+].len();

            /// Calls `visitor` with the fold of each tally whose bit is set in `wanted`.
            #[inline(always)]
            pub(crate) fn visit(wanted: u64, visitor: &mut impl Visitor) {
                $(if wanted & 1 << Self::$name as u32 != 0 {
                    visitor.visit::<$name>();
                } else if wanted >> Self::$name as u32 == 0 {
                    return;
                })+
            }
        }
    };
}

impl Tally {
    /// Calls `visitor` with the folds of the [classic](super::definitions::CLASSIC) features.
    #[inline(always)]
    pub(super) fn visit_classic(visitor: &mut impl Visitor) {
        visitor.visit::<RowTransitions>();
        visitor.visit::<ColumnTransitions>();
        visitor.visit::<Holes>();
        visitor.visit::<CumulativeWells>();
        visitor.visit::<HoleDepth>();
        visitor.visit::<HoleRows>();
    }
}

const OWN: (bool, bool) = (false, false);
const LEFT: (bool, bool) = (true, false);
const BOTH: (bool, bool) = (true, true);
const ALL: (usize, isize) = (0, 0);
const STEPS: (usize, isize) = (1, 0);

tallies! {
    /// Changes between a column and its left neighbour, walls included.
    RowTransitions: L::add, over (0, 1), reads LEFT, |left, own, _| (left.filled ^ own.filled).partial_count();
    /// Changes between a cell and the one below, the floor included.
    ColumnTransitions: L::add, over ALL, reads OWN,
        |_, own, _| (own.filled ^ (own.filled.shl(1) | L::splat(1))).partial_count();
    /// Holes.
    Holes: L::add, over ALL, reads OWN, |_, own, _| own.holes.partial_count();
    /// Well cells, each with the empty cells directly below it.
    CumulativeWells: L::add, over ALL, reads BOTH,
        |left, own, right| sum_runs_down(left.filled & right.filled & !own.filled, !own.filled);
    /// Filled cells above the lowest empty one. Adding 1 erases the solid base.
    HoleDepth: L::add, over ALL, reads OWN, |_, own, _| (own.filled & (own.filled + L::splat(1))).partial_count();
    /// A bit for each row that holds a hole.
    HoleRows: L::bitor, over ALL, reads OWN, |_, own, _| own.holes;
    /// Triangular numbers of the wells' depths.
    TriangularWells: L::add, over ALL, reads BOTH, |left, own, right| triangular_wells(left, own, right);
    /// Seven 4-bit counts: steps of −3 or less, of −2, and so on to +3 or more.
    Steps: L::add, over STEPS, reads LEFT, |left, own, _| {
        let class = (own.height - left.height + L::splat(3)).max(L::zero()).min(L::splat(6));
        L::splat(1).shl_each(class.shl(STEP_COUNT_BITS.ilog2()))
    };
    /// The sizes of the steps.
    Bumpiness: L::add, over STEPS, reads LEFT, |left, own, _| (own.height - left.height).abs();
    /// The heights.
    HeightSum: L::add, over ALL, reads OWN, |_, own, _| own.height;
    /// The greatest height.
    MaxHeight: L::max, over ALL, reads OWN, |_, own, _| own.height;
    /// Bits 0 to 4 for whether steps of −2 to +2 occur. The other bits mean nothing.
    StepKinds: L::bitor, over STEPS, reads LEFT, |left, own, _| L::splat(1).shl_each(own.height - left.height + L::splat(2));
    /// Bit 0 if a lying Z fits somewhere, and bit 1 if a lying S does. The other bits mean nothing.
    /// Z needs steps of −1 then 0, and S of 0 then +1.
    LyingSnakes: L::bitor, over (1, -1), reads BOTH, |left, own, right| {
        let wanted = own.height - left.height + L::splat(1);
        (right.height - own.height).equals(wanted).select(L::splat(1).shl_each(wanted), L::zero())
    };
    /// The outer columns' dips below their neighbours in the low half, and their rises in the high half.
    Edges: L::add, over STEPS, reads LEFT, |left, own, _, x, width| {
        let packed = |dip: L| dip.max((L::zero() - dip).shl(HALF_BITS));
        if x == 1 { packed(own.height - left.height) } else if x == width - 1 { packed(left.height - own.height) } else { L::zero() }
    };
    /// The heights of the four outer columns, less those of the four in the centre.
    EdgesOverCentre: L::add, over ALL, reads OWN, |_, own, _, x, width| {
        let outer = 0b11 | 0b11 << (width - 2);
        let centre = 0b1111 << (width / 2 - 2);
        own.height * L::splat((outer >> x & 1u32).wrapping_sub(centre >> x & 1))
    };
    /// Four 8-bit counts: columns with no well, and wells of depth 1, 2, and 3 or more.
    Wells: L::add, over ALL, reads BOTH,
        |left, own, right| L::splat(1).shl_each(well_depth(left, own, right).min(L::splat(3)).shl(WELL_COUNT_BITS.ilog2()));
    /// Well depths above 2.
    DeepWellDepth: L::add, over ALL, reads BOTH, |left, own, right| {
        let depth = well_depth(left, own, right);
        depth & depth.exceeds(L::splat(2))
    };
    /// Well depths, but for the first column and the last two.
    InnerWellDepth: L::add, over (1, -2), reads BOTH, |left, own, right| well_depth(left, own, right);
    /// Columns that hold a hole.
    HoleColumns: L::add, over ALL, reads OWN, |_, own, _| own.holes.min(L::splat(1));
    /// In the high half, the highest hole's row from 1. In the low half, the cells above the holes in that row.
    TopHoles: join_top_holes, over ALL, reads OWN, |_, own, _| {
        let top = own.holes.bit_length();
        top.shl(HALF_BITS) | (own.height - top)
    };
    /// The two lowest heights, each taken from 32, with the lowest in the high half.
    TwoLowest: join_two_lowest, over ALL, reads OWN, |_, own, _| (L::splat(32) - own.height).shl(HALF_BITS);
}

#[inline(always)]
fn join_top_holes<L: Lanes>(a: L, b: L) -> L {
    let same_row = L::splat(1 << HALF_BITS).exceeds(a ^ b);
    same_row.select(a + low_half(b), a.max(b))
}

#[inline(always)]
fn join_two_lowest<L: Lanes>(a: L, b: L) -> L {
    let winner = a.max(b);
    let loser = a.min(b);
    winner.max(winner & L::splat(!LOW_HALF) | high_half(loser))
}

/// How far the column lies below its lower neighbour, or 0.
#[inline(always)]
fn well_depth<L: Lanes>(left: &Column<L>, own: &Column<L>, right: &Column<L>) -> L {
    (left.height.min(right.height) - own.height).max(L::zero())
}

/// Sums the depth of each of `cells`, which are among `empty`: 1 + the empty cells directly below it.
///
/// Following the cells down a row at a time would mispredict a branch in most columns. So the
/// depths of all empty cells are found at once, a mask for each binary digit, up to 7.
#[inline(always)]
pub(crate) fn sum_runs_down<L: Lanes>(mut cells: L, empty: L) -> L {
    let even_rows = L::splat(0x5555_5555);
    let at_least_2 = empty & empty.shl(1);
    let at_least_4 = at_least_2 & at_least_2.shl(2);
    let at_least_8 = at_least_4 & at_least_4.shl(4);
    let twos = at_least_2 & !at_least_4 | at_least_4 & at_least_2.shl(4);
    // Adding a run's lowest bit carries through the run and erases it: here, the runs that start on even rows.
    let ones = (empty + (empty & !empty.shl(1) & even_rows)) ^ even_rows;

    let mut sum = L::zero();
    loop {
        let shallow = cells & !at_least_8;
        let deep = cells & at_least_8;
        let counts = (shallow & twos).partial_count() + (shallow & at_least_4).partial_count().shl(1);
        sum = sum + ((shallow & ones).partial_count() + counts.shl(1)).total_count();
        if !deep.any() {
            return sum;
        }
        sum = sum + deep.count_ones().shl(3);
        cells = deep.shr(8) & empty;
    }
}

/// Takes the runs of empty cells that hold a well cell, from the top down.
#[inline(always)]
fn triangular_wells<L: Lanes>(left: &Column<L>, own: &Column<L>, right: &Column<L>) -> L {
    // Fatal lanes may hold bit 31, for which the loop would not end.
    let mut cells = left.filled & right.filled & !own.filled & L::splat(!0 >> 1);
    let mut sum = L::zero();
    loop {
        let top = cells.bit_length();
        let bottom = (own.filled & top.rows_below()).bit_length();
        let depth = top - bottom;
        sum = sum + (depth * (depth + L::splat(1))).shr(1);
        cells = cells & bottom.rows_below();
        if !cells.any() {
            return sum;
        }
    }
}
