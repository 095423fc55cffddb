//! Every built-in feature's name, usual sign, definition and formula. The order here is the order of
//! summing, which exports depend on: add a new feature at the end of `versus_rows.rs`.

use std::fmt;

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

pub(crate) struct Row {
    pub(crate) name: &'static str,
    pub(crate) sign: Sign,
    pub(crate) definition: &'static str,
    pub(crate) formula: &'static str,
}

macro_rules! rows {
    ($($name:ident $sign:ident $definition:literal $formula:literal)+) => {
        &[$(Row { name: stringify!($name), sign: Sign::$sign, definition: $definition, formula: $formula }),+]
    };
}
pub(crate) use rows;

/// The features that the engine has tuned code for.
pub(crate) const TUNED: &[Row] = rows! {
    landing_height Negative
        "the piece's bottom row (from 0) + (its height - 1) / 2, before clearing"
        "uncleared(max(top(piece)) - (sum(row_sum(piece) > 0) + 1) / 2)"
    eroded_cells Positive
        "rows cleared times the piece's own cells in those rows"
        "rows_cleared * uncleared(sum(piece and row_sum(filled) == W))"
    row_transitions Negative
        "filled/empty changes along every row of the board; walls are filled, so an empty row gives 2"
        "sum(filled != left(filled, 1)) + sum(empty and x == W - 1)"
    column_transitions Negative
        "filled/empty changes up every column; the floor is filled, and above the top row is empty"
        "sum(filled != below(filled, 1)) + sum(filled and y == H - 1)"
    holes Negative
        "empty cells with a filled cell anywhere above"
        "sum(hole)"
    cumulative_wells Negative
        "for each empty cell between two filled cells or walls, covered or not: 1 + the run of empty cells directly below it"
        "sum((empty and left(filled, 1) and right(filled, 1)) * run_below(empty))"
    hole_depth Negative
        "filled cells with a hole anywhere below, each counted once"
        "sum(filled and count_below(hole) > 0)"
    rows_with_holes Negative
        "rows that hold a hole"
        "sum(row_sum(hole) > 0)"
    pattern_diversity Positive
        "distinct values from -2 to 2 among the height differences of adjacent columns"
        "has_flat + unit_step_kinds + double_step_kinds"
    triangular_wells Negative
        "d(d+1)/2 for each vertical run of empty cells, d being the cells from its highest one between two filled cells or walls to its bottom"
        "sum((run_above(empty and not (left(filled, 1) and right(filled, 1))) < run_above(empty)) * run_below(empty))"
    rows_cleared Positive
        "rows that the move clears"
        "uncleared(sum(row_sum(filled) == W))"
    aggregate_height Negative
        "the sum of the column heights"
        "sum(h)"
    mean_height Negative
        "the mean column height"
        "mean(h)"
    max_height Negative
        "the greatest column height"
        "max(h)"
    bumpiness Negative
        "the sum of the absolute height differences of adjacent columns"
        "sum(abs(h - left(h)))"
    has_flat Positive
        "1 if some adjacent columns are level, else 0"
        "max(h == left(h, -1))"
    flat_pairs Positive
        "pairs of level adjacent columns, counted up to 2"
        "min(sum(h == left(h, -1)), 2)"
    unit_step_kinds Positive
        "how many of +1 and -1 occur as height differences of adjacent columns"
        "max(h - left(h) == 1) + max(h - left(h) == -1)"
    double_step_kinds Either
        "how many of +2 and -2 occur as height differences of adjacent columns"
        "max(h - left(h) == 2) + max(h - left(h) == -2)"
    steps_of_1 Either
        "pairs of adjacent columns whose heights differ by 1"
        "sum(abs(h - left(h)) == 1)"
    steps_of_2 Either
        "pairs of adjacent columns whose heights differ by 2"
        "sum(abs(h - left(h)) == 2)"
    steps_of_3_or_more Negative
        "pairs of adjacent columns whose heights differ by 3 or more"
        "sum(abs(h - left(h)) >= 3)"
    snakes_without_fit Negative
        "how many of S and Z have no drop that rests without leaving a hole"
        "2 - max(h - left(h) == -1 or left(h, -1) == h == right(h) - 1) - max(h - left(h) == 1 or left(h) - 1 == h == right(h, -1))"
    edge_dips Either
        "how far the first and last columns lie below their neighbours, summed"
        "max(h[1] - h[0], 0) + max(h[-2] - h[-1], 0)"
    edge_rises Either
        "how far the first and last columns stand above their neighbours, summed"
        "max(h[0] - h[1], 0) + max(h[-1] - h[-2], 0)"
    edges_over_centre Positive
        "heights of the two outer columns on each side, minus those of the four from column floor(width / 2) - 2 (from 0)"
        "h[0] + h[1] + h[-2] + h[-1] - sum(h * (W // 2 - 2 <= x < W // 2 + 2))"
    wells_of_2 Negative
        "columns exactly 2 below their lower neighbour; a wall is never the lower"
        "sum(min(left(h, H), right(h, H)) - h == 2)"
    deep_wells Negative
        "columns 3 or more below their lower neighbour; a wall is never the lower"
        "sum(min(left(h, H), right(h, H)) - h >= 3)"
    extra_deep_wells Negative
        "columns 3 or more below their lower neighbour, less one, but at least 0"
        "max(deep_wells - 1, 0)"
    hole_columns Negative
        "columns that hold a hole"
        "sum(top(hole) > 0)"
    top_hole_height Either
        "the highest hole's row, from 1; 0 if there is none"
        "max(top(hole))"
    top_hole_cover Negative
        "for each hole in the highest row that has one: its column's height minus that row (from 1), summed"
        "sum((0 < top(hole) == top_hole_height) * (h - top_hole_height))"
    second_lowest_gap Either
        "the second-lowest column height minus the lowest"
        "sorted(h)[1] - sorted(h)[0]"
    deep_well_depth Negative
        "the summed depths of columns more than 2 below their lower neighbour; a wall is never the lower"
        "sum((min(left(h, H), right(h, H)) - h > 2) * (min(left(h, H), right(h, H)) - h))"
    inner_well_depth Either
        "the summed depths of columns below their lower neighbour, leaving out the first column and the last two"
        "sum((0 < x < W - 2) * max(min(left(h), right(h)) - h, 0))"
    row_gaps Negative
        "empty cells with a filled cell somewhere to the left and somewhere to the right in their row"
        "sum(empty and count_left(filled) > 0 and count_right(filled) > 0)"
};

/// The features that are computed from their formulas.
pub(crate) const WRITTEN: &[Row] = rows! {
    height_range Negative
        "the greatest column height minus the least"
        "max(h) - min(h)"
    height_variance Negative
        "the mean squared difference of the column heights from their mean"
        "mean((h - mean(h)) ** 2)"
    height_deviation Negative
        "the summed absolute differences of the column heights from their mean"
        "sum(abs(h - mean(h)))"
    plain_well_depth Negative
        "the summed depths of columns below their lower neighbour; a wall is never the lower"
        "sum(max(min(left(h, H), right(h, H)) - h, 0))"
    flanked_cells Negative
        "empty cells between two filled cells or walls"
        "sum(empty and left(filled, 1) and right(filled, 1))"
    cover_over_holes Negative
        "for each hole, the filled cells above it, summed"
        "sum(hole * count_above(filled))"
    holes_below_top Negative
        "for each hole, its column's height minus its row (from 0), summed"
        "sum(hole * (h - y))"
    block_contacts Positive
        "sides of the piece's cells that touch a block to the left, to the right or below, before clearing"
        "uncleared(sum(piece * (left(filled and not piece, 0) + right(filled and not piece, 0) + below(filled and not piece, 0))))"
    wall_contacts Positive
        "the piece's cells beside a wall, before clearing"
        "uncleared(sum(piece and (x == 0 or x == W - 1)))"
    floor_contacts Positive
        "the piece's cells on the floor, before clearing"
        "uncleared(sum(piece and y == 0))"
    weighted_cells Negative
        "the rows (from 1) of all filled cells, summed"
        "sum(filled * (y + 1))"
    inner_row_transitions Negative
        "filled/empty changes along every row, without the walls"
        "sum(filled != left(filled))"
    inner_column_transitions Negative
        "filled/empty changes up every column, without the floor or the space above the top row"
        "sum(filled != below(filled))"
    single_clear Either
        "1 if the move clears exactly one row, else 0"
        "rows_cleared == 1"
    double_clear Either
        "1 if it clears exactly two, else 0"
        "rows_cleared == 2"
    triple_clear Either
        "1 if it clears exactly three, else 0"
        "rows_cleared == 3"
    tetris_clear Positive
        "1 if it clears exactly four, else 0"
        "rows_cleared == 4"
    burnt_rows Negative
        "rows that the move clears, unless it clears four"
        "rows_cleared * (rows_cleared < 4)"
    digging_burns Positive
        "rows that the move clears, unless it clears four or the board had no hole before it"
        "burnt_rows * before(holes > 0)"
    last_height Negative
        "the height of the last column, which is the well for tetrises"
        "h[-1]"
    last_column_cells Negative
        "filled cells in the last column"
        "sum(filled and x == W - 1)"
    tetris_rows Positive
        "of the four rows on top of the last column, those that are full but for it"
        "sum(row_sum(empty and x < W - 1) == 0 and h[-1] <= y < h[-1] + 4)"
    tetris_ready Positive
        "1 if an I in the last column would clear four rows, else 0"
        "tetris_rows == 4"
    rim_height Either
        "the height of the last column but one, which is the rim of the well"
        "h[-2]"
    rim_rise Either
        "how far the last column but one stands above its left neighbour"
        "max(h[-2] - h[-3], 0)"
    stack_floor Either
        "the least column height, leaving out the last column"
        "min(where(x < W - 1, h, H))"
    left_dip Negative
        "how far the first column lies below the higher of the next two"
        "max(max(h[1], h[2]) - h[0], 0)"
    reach_deficit Either
        "how far the left reach is below half the board's height, rounded down; the same for every move"
        "max(H // 2 - left_reach, 0)"
    floor_excess Negative
        "how far the least column height but the last, plus 4, is above the left reach"
        "max(stack_floor + 4 - left_reach, 0)"
    left_excess Negative
        "how far the highest column of the left half but the first, plus 2, is above the left reach"
        "max(max(h * (0 < x < W / 2)) + 2 - left_reach, 0)"
    right_excess Negative
        "how far the highest column of the right half but the last, plus 4, is above the right reach"
        "max(max(h * (W / 2 <= x < W - 1)) + 4 - right_reach, 0)"
    rim_excess Negative
        "how far the last column but one, plus 3, is above the right reach"
        "max(h[-2] + 3 - right_reach, 0)"
    left_barrier Negative
        "how far the higher of the second and third columns is above the left reach, if the first is below the second"
        "max(max(h[1], h[2]) - left_reach, 0) * (h[0] < h[1])"
    right_barrier Negative
        "how far the higher of the two columns before the last is above the right reach"
        "max(max(h[-2], h[-3]) - right_reach, 0)"
    left_blocked Negative
        "1 if the second column is above the left reach and the first is lower, else 0"
        "h[1] > left_reach and h[0] < h[1]"
    right_blocked Negative
        "1 if the last column but one is above the right reach, else 0"
        "h[-2] > right_reach"
};
