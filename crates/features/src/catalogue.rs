//! Every feature's name, definition and usual sign. The order here is the order of summing, which
//! exports depend on: add new features at the end.

use std::fmt;

use linesmith_sim::Size;

use crate::vector::{Floats, Lanes, Outcomes, Tallied, Tally, definitions};

/// The sign that a feature's weight usually has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sign {
    /// A reward.
    Positive,
    /// A penalty.
    Negative,
    /// It depends on the other features.
    Either,
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Positive => "+",
            Self::Negative => "-",
            Self::Either => "±",
        })
    }
}

/// A number that describes a move, or the board after it. Parse one from its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(Kind);

macro_rules! catalogue {
    ($($name:ident $sign:ident [$($tally:ident),*] $definition:literal)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(non_camel_case_types)]
        enum Kind {
            $($name,)+
            height(u8),
            step(u8),
        }

        #[allow(non_camel_case_types)]
        enum Index {
            $($name,)+
        }

        impl Feature {
            const NAMED: &[Self] = &[$(Self(Kind::$name)),+];

            /// Its place in the catalogue.
            #[doc(hidden)]
            pub fn index(self) -> usize {
                match self.0 {
                    $(Kind::$name => Index::$name as usize,)+
                    Kind::height(x) => Self::NAMED.len() + usize::from(x),
                    Kind::step(x) => Self::NAMED.len() + Size::MAX_WIDTH + usize::from(x),
                }
            }

            /// What it counts, in one line.
            pub fn definition(self) -> String {
                match self.0 {
                    $(Kind::$name => $definition.to_owned(),)+
                    Kind::height(x) => format!("the height of column {}, from 1 at the left", x + 1),
                    Kind::step(x) => format!("the absolute height difference of columns {} and {}, from 1", x + 1, x + 2),
                }
            }

            /// The sign that its weight usually has.
            pub fn usual_sign(self) -> Sign {
                match self.0 {
                    $(Kind::$name => Sign::$sign,)+
                    Kind::height(_) => Sign::Either,
                    Kind::step(_) => Sign::Negative,
                }
            }

            pub(crate) fn tallies(self) -> &'static [Tally] {
                match self.0 {
                    $(Kind::$name => &[$(Tally::$tally),*],)+
                    Kind::height(_) | Kind::step(_) => &[],
                }
            }

            /// Calls `take` with the index and value of each feature whose bit is set in `wanted`.
            #[inline(always)]
            pub(crate) fn compute<L: Lanes>(wanted: u128, at: &Tallied<L, impl Outcomes<L>>, mut take: impl FnMut(usize, Floats<L>)) {
                let mut per_column = (wanted >> Self::NAMED.len()) as u32;
                let named = wanted as u64 | u64::from(per_column != 0) << 63;
                $(if named & 1 << Index::$name as u32 != 0 {
                    take(Index::$name as usize, definitions::$name(at));
                } else if named >> Index::$name as u32 == 0 {
                    return;
                })+
                while per_column != 0 {
                    let bit = per_column.trailing_zeros() as usize;
                    let x = bit % Size::MAX_WIDTH;
                    take(Self::NAMED.len() + bit, if bit == x { definitions::height(at, x) } else { definitions::step(at, x) });
                    per_column &= per_column - 1;
                }
            }
        }

        impl fmt::Display for Feature {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.0 {
                    $(Kind::$name => f.pad(stringify!($name)),)+
                    Kind::height(x) => f.pad(&format!("height_{}", x + 1)),
                    Kind::step(x) => f.pad(&format!("step_{}", x + 1)),
                }
            }
        }
    };
}

catalogue! {
    landing_height Negative [] "the piece's bottom row (from 0) + (its height - 1) / 2, before clearing"
    eroded_cells Positive [] "rows cleared times the piece's own cells in those rows"
    row_transitions Negative [RowTransitions]
        "filled/empty changes along every row of the board; walls are filled, so an empty row gives 2"
    column_transitions Negative [ColumnTransitions]
        "filled/empty changes up every column; the floor is filled, and above the top row is empty"
    holes Negative [Holes] "empty cells with a filled cell anywhere above"
    cumulative_wells Negative [CumulativeWells]
        "for each empty cell between two filled cells or walls, covered or not: 1 + the run of empty cells directly below it"
    hole_depth Negative [HoleDepth] "filled cells with a hole anywhere below, each counted once"
    rows_with_holes Negative [HoleRows] "rows that hold a hole"
    pattern_diversity Positive [StepKinds] "distinct values from -2 to 2 among the height differences of adjacent columns"
    triangular_wells Negative [TriangularWells]
        "d(d+1)/2 for each vertical run of empty cells, d being the cells from its highest one between two filled cells or walls to its bottom"
    rows_cleared Positive [] "rows that the move clears"
    aggregate_height Negative [HeightSum] "the sum of the column heights"
    mean_height Negative [HeightSum] "the mean column height"
    max_height Negative [MaxHeight] "the greatest column height"
    bumpiness Negative [Bumpiness] "the sum of the absolute height differences of adjacent columns"
    has_flat Positive [StepKinds] "1 if some adjacent columns are level, else 0"
    flat_pairs Positive [Steps] "pairs of level adjacent columns, counted up to 2"
    unit_step_kinds Positive [StepKinds] "how many of +1 and -1 occur as height differences of adjacent columns"
    double_step_kinds Either [StepKinds] "how many of +2 and -2 occur as height differences of adjacent columns"
    steps_of_1 Either [Steps] "pairs of adjacent columns whose heights differ by 1"
    steps_of_2 Either [Steps] "pairs of adjacent columns whose heights differ by 2"
    steps_of_3_or_more Negative [Steps] "pairs of adjacent columns whose heights differ by 3 or more"
    snakes_without_fit Negative [StepKinds, LyingSnakes] "how many of S and Z have no drop that rests without leaving a hole"
    edge_dips Either [Edges] "how far the first and last columns lie below their neighbours, summed"
    edge_rises Either [Edges] "how far the first and last columns stand above their neighbours, summed"
    edges_over_centre Positive [EdgesOverCentre]
        "heights of the two outer columns on each side, minus those of the four from column floor(width / 2) - 2 (from 0)"
    wells_of_2 Negative [Wells] "columns exactly 2 below their lower neighbour; a wall is never the lower"
    deep_wells Negative [Wells] "columns 3 or more below their lower neighbour; a wall is never the lower"
    extra_deep_wells Negative [Wells] "columns 3 or more below their lower neighbour, less one, but at least 0"
    hole_columns Negative [HoleColumns] "columns that hold a hole"
    top_hole_height Either [HoleRows] "the highest hole's row, from 1; 0 if there is none"
    top_hole_cover Negative [TopHoles]
        "for each hole in the highest row that has one: its column's height minus that row (from 1), summed"
    second_lowest_gap Either [TwoLowest] "the second-lowest column height minus the lowest"
    deep_well_depth Negative [DeepWellDepth]
        "the summed depths of columns more than 2 below their lower neighbour; a wall is never the lower"
    inner_well_depth Either [InnerWellDepth]
        "the summed depths of columns below their lower neighbour, leaving out the first column and the last two"
    row_gaps Negative [] "empty cells with a filled cell somewhere to the left and somewhere to the right in their row"
}

const _: () = assert!(Feature::NAMED.len() < 64, "`compute` tests the named features in one word");

impl Feature {
    pub(crate) const COUNT: usize = Self::NAMED.len() + 2 * Size::MAX_WIDTH;

    /// Every feature that exists on a board of this size, in catalogue order.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        Self::NAMED.iter().copied().chain(Self::per_column(size))
    }

    /// Each column's height, then each step.
    pub(crate) fn per_column(size: Size) -> impl Iterator<Item = Self> {
        let width = size.width() as u8;
        (0..width).map(Kind::height).chain((0..width - 1).map(Kind::step)).map(Self)
    }

    /// The number of columns that a board needs for this feature to exist.
    pub(crate) fn columns_needed(self) -> usize {
        match self.0 {
            Kind::height(x) => usize::from(x) + 1,
            Kind::step(x) => usize::from(x) + 2,
            _ => 0,
        }
    }
}
