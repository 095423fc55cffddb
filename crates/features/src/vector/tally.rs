//! Folds over a board's columns: the part of each feature that looks at cells.

use linesmith_sim::Size;

use super::Lanes;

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

    /// A wall: a column filled to the top row.
    #[inline(always)]
    pub fn wall(size: Size) -> Self {
        Self { filled: L::splat(size.full_column()), height: L::splat(size.height()), holes: L::zero() }
    }
}

/// A term for each column, and an associative way to join terms.
pub trait Fold {
    /// Whether a term reads the column to the left, and the one to the right.
    const READS: (bool, bool);
    /// The first column with a term, and the number after the last, counted from the board's
    /// width: `(0, 0)` is every column, and `(0, 1)` takes in the right wall.
    const COLUMNS: (usize, isize);

    /// The term for the middle column.
    fn term<L: Lanes>(left: Column<L>, own: Column<L>, right: Column<L>) -> L;
    /// Joins two terms. Zero must be neutral.
    fn join<L: Lanes>(a: L, b: L) -> L;

    /// The columns that have a term on a board this wide.
    #[inline(always)]
    fn columns(width: usize) -> std::ops::Range<usize> {
        Self::COLUMNS.0..width.wrapping_add_signed(Self::COLUMNS.1)
    }
}

/// Work that is compiled once for each [`Fold`].
pub trait Visitor {
    /// Does the work.
    fn visit<F: Fold>(self);
}

macro_rules! tallies {
    ($($(#[$doc:meta])* $name:ident: $join:ident over $columns:expr, reads $reads:expr,
        |$left:pat_param, $own:pat_param, $right:pat_param| $term:expr;)+) => {
        /// A quantity that is folded over the columns, and shared by the features that need it.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Tally {
            $($(#[$doc])* $name,)+
        }

        $(struct $name;

        impl Fold for $name {
            const READS: (bool, bool) = $reads;
            const COLUMNS: (usize, isize) = $columns;

            #[inline(always)]
            fn term<L: Lanes>($left: Column<L>, $own: Column<L>, $right: Column<L>) -> L {
                $term
            }

            #[inline(always)]
            fn join<L: Lanes>(a: L, b: L) -> L {
                a.$join(b)
            }
        })+

        impl Tally {
            /// The number of tallies.
            pub const COUNT: usize = [$(Self::$name),+].len();

            /// Calls `visitor` with this tally's fold.
            #[inline(always)]
            pub fn accept(self, visitor: impl Visitor) {
                match self {
                    $(Self::$name => visitor.visit::<$name>(),)+
                }
            }
        }
    };
}

const OWN: (bool, bool) = (false, false);
const LEFT: (bool, bool) = (true, false);
const BOTH: (bool, bool) = (true, true);
const ALL: (usize, isize) = (0, 0);
const STEPS: (usize, isize) = (1, 0);

tallies! {
    /// Changes between a column and its left neighbour, walls included.
    RowTransitions: add over (0, 1), reads LEFT, |left, own, _| (left.filled ^ own.filled).count_ones();
    /// Changes between a cell and the one below, the floor included.
    ColumnTransitions: add over ALL, reads OWN,
        |_, own, _| (own.filled ^ (own.filled.shl(1) | L::splat(1))).count_ones();
    /// Holes.
    Holes: add over ALL, reads OWN, |_, own, _| own.holes.count_ones();
    /// Well cells, each with the empty cells directly below it.
    CumulativeWells: add over ALL, reads BOTH, |left, own, right| cumulative_wells(left, own, right);
    /// Filled cells above the lowest empty one: adding 1 carries through the solid base and erases it.
    HoleDepth: add over ALL, reads OWN, |_, own, _| (own.filled & (own.filled + L::splat(1))).count_ones();
    /// A bit for each row that holds a hole.
    HoleRows: bitor over ALL, reads OWN, |_, own, _| own.holes;
    /// Triangular numbers of the wells' depths.
    TriangularWells: add over ALL, reads BOTH, |left, own, right| triangular_wells(left, own, right);
    /// Seven 4-bit counts: steps of −3 or less, of −2, and so on to +3 or more.
    Steps: add over STEPS, reads LEFT, |left, own, _| {
        let class = (own.height - left.height + L::splat(3)).max(L::zero()).min(L::splat(6));
        L::splat(1).shl_each(class.shl(2))
    };
    /// The sizes of the steps.
    Bumpiness: add over STEPS, reads LEFT, |left, own, _| (own.height - left.height).abs();
    /// The heights.
    HeightSum: add over ALL, reads OWN, |_, own, _| own.height;
    /// The greatest height.
    MaxHeight: max over ALL, reads OWN, |_, own, _| own.height;
    /// Bit 0 if a lying S fits somewhere, and bit 1 if a lying Z does.
    LyingSnakes: bitor over (1, -1), reads BOTH, |left, own, right| {
        let raised = own.height + L::splat(1);
        let s = left.height.equals(own.height) & right.height.equals(raised);
        let z = left.height.equals(raised) & right.height.equals(own.height);
        s & L::splat(1) | z & L::splat(2)
    };
    /// Four 8-bit counts: columns with no well, and wells of depth 1, 2, and 3 or more.
    Wells: add over ALL, reads BOTH,
        |left, own, right| L::splat(1).shl_each(well_depth(left, own, right).min(L::splat(3)).shl(3));
    /// Well depths above 2.
    DeepWellDepth: add over ALL, reads BOTH, |left, own, right| {
        let depth = well_depth(left, own, right);
        depth & depth.exceeds(L::splat(2))
    };
    /// Well depths, but for the first column and the last two.
    InnerWellDepth: add over (1, -2), reads BOTH, |left, own, right| well_depth(left, own, right);
    /// Columns that hold a hole.
    HoleColumns: add over ALL, reads OWN, |_, own, _| own.holes.min(L::splat(1));
}

/// How far the column lies below its lower neighbour, or 0.
#[inline(always)]
fn well_depth<L: Lanes>(left: Column<L>, own: Column<L>, right: Column<L>) -> L {
    (left.height.min(right.height) - own.height).max(L::zero())
}

/// Lets every well cell fall a row at a time, counting it until it meets a filled cell.
#[inline(always)]
fn cumulative_wells<L: Lanes>(left: Column<L>, own: Column<L>, right: Column<L>) -> L {
    let mut falling = left.filled & right.filled & !own.filled;
    let mut sum = L::zero();
    loop {
        for _ in 0..4 {
            sum = sum + falling.count_ones();
            falling = falling.shr(1) & !own.filled;
        }
        if !falling.any() {
            return sum;
        }
    }
}

/// Takes the runs of empty cells that hold a well cell, from the top down.
#[inline(always)]
fn triangular_wells<L: Lanes>(left: Column<L>, own: Column<L>, right: Column<L>) -> L {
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
