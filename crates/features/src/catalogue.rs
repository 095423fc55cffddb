//! Every feature's name, definition and usual sign. The order here is the order of summing, which
//! exports depend on: add new features at the end. The engine has the function that computes each.

use std::fmt;

use linesmith_sim::Size;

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
    ($($name:ident $sign:ident $definition:literal)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(non_camel_case_types)]
        enum Kind {
            $($name,)+
            height(u8),
            step(u8),
        }

        impl Feature {
            const NAMED: &[Self] = &[$(Self(Kind::$name)),+];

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
    landing_height Negative "the piece's bottom row (from 0) + (its height - 1) / 2, before clearing"
    eroded_cells Positive "rows cleared times the piece's own cells in those rows"
    row_transitions Negative
        "filled/empty changes along every row of the board; walls are filled, so an empty row gives 2"
    column_transitions Negative
        "filled/empty changes up every column; the floor is filled, and above the top row is empty"
    holes Negative "empty cells with a filled cell anywhere above"
    cumulative_wells Negative
        "for each empty cell between two filled cells or walls, covered or not: 1 + the run of empty cells directly below it"
    hole_depth Negative "filled cells with a hole anywhere below, each counted once"
    rows_with_holes Negative "rows that hold a hole"
    pattern_diversity Positive "distinct values from -2 to 2 among the height differences of adjacent columns"
    triangular_wells Negative
        "d(d+1)/2 for each vertical run of empty cells, d being the cells from its highest one between two filled cells or walls to its bottom"
    rows_cleared Positive "rows that the move clears"
    aggregate_height Negative "the sum of the column heights"
    mean_height Negative "the mean column height"
    max_height Negative "the greatest column height"
    bumpiness Negative "the sum of the absolute height differences of adjacent columns"
    has_flat Positive "1 if some adjacent columns are level, else 0"
    flat_pairs Positive "pairs of level adjacent columns, counted up to 2"
    unit_step_kinds Positive "how many of +1 and -1 occur as height differences of adjacent columns"
    double_step_kinds Either "how many of +2 and -2 occur as height differences of adjacent columns"
    steps_of_1 Either "pairs of adjacent columns whose heights differ by 1"
    steps_of_2 Either "pairs of adjacent columns whose heights differ by 2"
    steps_of_3_or_more Negative "pairs of adjacent columns whose heights differ by 3 or more"
    snakes_without_fit Negative "how many of S and Z have no drop that rests without leaving a hole"
    edge_dips Either "how far the first and last columns lie below their neighbours, summed"
    edge_rises Either "how far the first and last columns stand above their neighbours, summed"
    edges_over_centre Positive
        "heights of the two outer columns on each side, minus those of the four from column floor(width / 2) - 2 (from 0)"
    wells_of_2 Negative "columns exactly 2 below their lower neighbour; a wall is never the lower"
    deep_wells Negative "columns 3 or more below their lower neighbour; a wall is never the lower"
    extra_deep_wells Negative "columns 3 or more below their lower neighbour, less one, but at least 0"
    hole_columns Negative "columns that hold a hole"
    top_hole_height Either "the highest hole's row, from 1; 0 if there is none"
    top_hole_cover Negative
        "for each hole in the highest row that has one: its column's height minus that row (from 1), summed"
    second_lowest_gap Either "the second-lowest column height minus the lowest"
    deep_well_depth Negative
        "the summed depths of columns more than 2 below their lower neighbour; a wall is never the lower"
    inner_well_depth Either
        "the summed depths of columns below their lower neighbour, leaving out the first column and the last two"
    row_gaps Negative "empty cells with a filled cell somewhere to the left and somewhere to the right in their row"
}

impl Feature {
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
