//! The parts that formulas are made of. Each row has a part's formula, its words and its name.
//!
//! No row adds two numbers. A sum of features would be several terms under one name.

/// What a part of a formula stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// One number for the board.
    Number,
    /// A number for each column.
    Value,
    /// Some of the columns, the rows or the cells.
    Columns,
    Rows,
    Cells,
    /// A small whole number.
    Constant,
}

/// One way to make a part. In its texts `{0}` stands for the first operand. In its words `[0]` does too, and puts
/// brackets around an operand that has operands of its own.
pub(super) struct Rule {
    pub(super) kind: Kind,
    pub(super) operands: &'static [Kind],
    pub(super) formula: &'static str,
    pub(super) words: &'static str,
    pub(super) name: &'static str,
}

macro_rules! rules {
    ($($kind:ident: $([$($operand:ident)*] $formula:literal $words:literal $name:literal)+;)+) => {
        &[$($(Rule {
            kind: Kind::$kind,
            operands: &[$(Kind::$operand),*],
            formula: $formula,
            words: $words,
            name: $name,
        },)+)+]
    };
}

/// A text is read by the first row that fits it. So a part that has a word of its own stands before those that spell it out.
#[rustfmt::skip]
pub(super) const RULES: &[Rule] = rules! {
    Number:
    [Cells] "sum({0})" "the number of {0}" "{0}"
    [Rows] "sum({0})" "the number of {0}" "{0}"
    [Columns] "sum({0})" "the number of {0}" "{0}"
    [Value] "sum({0})" "each column's [0], summed" "total_{0}"
    [Value] "max({0})" "the greatest [0] of any column" "greatest_{0}"
    [Value] "min({0})" "the least [0] of any column" "least_{0}"
    [Columns] "max({0})" "1 if there are any {0}, else 0" "has_{0}"
    [Cells] "sum({0} * (y + 1))" "the sum of the rows, from 1, of the {0}" "height_of_{0}"
    [Rows] "sum({0} * (y + 1))" "the sum of the numbers, from 1, of the {0}" "height_of_{0}"
    [Cells] "max(top({0}))" "the highest row, from 1, that has {0}" "highest_{0}"
    [Cells] "sum({0} * run_below(empty))" "for each of the [0], the run of empty cells from it downwards, summed" "depth_of_{0}"
    [Cells Cells] "sum({0} * count_above({1}))" "for each of the [0], the [1] above it, summed" "{1}_over_{0}"
    [Cells] "regions({0})" "the number of connected groups of {0}" "groups_of_{0}"
    [Number Number] "{0} * {1}" "[0] times [1]" "{0}_by_{1}"
    [Number Number Constant] "{0} * ({1} + {2})" "[0] times ([1] plus {2})" "{0}_by_{1}"
    [Number Number Constant] "{0} / ({1} + {2})" "[0] divided by ([1] plus {2})" "{0}_per_{1}"
    [Number Constant] "min({0}, {1})" "[0], but at most {1}" "capped_{0}"
    [Number Constant] "max({0} - {1}, 0)" "[0] minus {1}, but at least 0" "excess_{0}"
    [Number Constant] "{0} >= {1}" "1 if [0] is at least {1}, else 0" "much_{0}"
    [Number] "sqrt({0})" "the square root of [0]" "root_{0}"
    [Number] "{0} ** 2" "the square of [0]" "{0}_squared"
    [Number Number] "max({0} - {1}, 0)" "[0] minus [1], but at least 0" "{0}_over_{1}"
    [Number Number] "min({0}, {1})" "the lesser of [0] and [1]" "capped_{0}"
    [Number Number] "max({0}, {1})" "the greater of [0] and [1]" "{0}_or_{1}";

    Value:
    [] "h" "height" "height"
    [] "x" "number from the left" "place"
    [] "min(x, W - 1 - x)" "distance from the nearer wall" "inwardness"
    [] "abs(h - left(h))" "step from the left neighbour" "step"
    [] "max(min(left(h, H), right(h, H)) - h, 0)" "depth below the lower neighbour" "well"
    [] "max(max(left(h), right(h)) - h, 0)" "depth below the higher neighbour" "dip"
    [] "max(h - max(left(h, 0), right(h, 0)), 0)" "height above the higher neighbour" "peak"
    [] "max(h - min(left(h), right(h)), 0)" "height above the lower neighbour" "cliff"
    [] "abs(left(h) - right(h))" "difference between the two neighbours" "slope"
    [] "abs(left(h) + right(h) - 2 * h)" "change of slope" "bend"
    [] "h - min(h)" "height above the lowest column" "rise"
    [] "max(h) - h" "depth below the highest column" "drop"
    [] "max(h - top_hole_height, 0)" "height above the board's highest hole" "lid"
    [] "column_sum(filled and y >= top(hole) > 0)" "count of cells over its top hole" "cover"
    [Cells] "column_sum({0})" "count of {0}" "{0}"
    [Cells] "top({0})" "highest row, from 1, with {0}" "top_{0}"
    [Value Constant] "min({0}, {1})" "[0], but at most {1}" "capped_{0}"
    [Value Constant] "max({0} - {1}, 0)" "[0] beyond {1}" "excess_{0}"
    [Value Constant] "abs({0} - {1})" "distance of the [0] from {1}" "{0}_off_{1}"
    [Value] "{0} ** 2" "squared [0]" "{0}_squared"
    [Value] "sqrt({0})" "square root of the {0}" "root_{0}"
    [Value] "abs({0} - left({0}))" "difference in [0] from the left neighbour" "{0}_change"
    [Value] "min(left({0}), right({0}))" "lesser of the two neighbours' {0}" "side_{0}"
    [Value] "max(left({0}), right({0}))" "greater of the two neighbours' {0}" "side_{0}"
    [Value Columns] "{0} * {1}" "[0] in [1]" "{0}_in_{1}"
    [Value Value] "{0} * {1}" "[0] times the [1]" "{0}_by_{1}"
    [Value Value Constant] "{0} * ({1} + {2})" "[0] times ([1] plus {2})" "{0}_by_{1}"
    [Value Value] "min({0}, {1})" "lesser of the [0] and the [1]" "capped_{0}"
    [Value Value] "max({0}, {1})" "greater of the [0] and the [1]" "{0}_or_{1}"
    [Value Value] "max({0} - {1}, 0)" "[0] beyond the [1]" "{0}_over_{1}"
    [Value Value] "abs({0} - {1})" "difference between the [0] and the [1]" "{0}_off_{1}"
    [Value Number] "max({0} - {1}, 0)" "[0] beyond [1]" "{0}_over_{1}"
    [Value Number] "abs({0} - {1})" "distance of the [0] from [1]" "{0}_off_{1}";

    Columns:
    [] "0 < x < W - 1" "inner columns" "inner_columns"
    [] "x % (W - 1) == 0" "outer columns" "edges"
    [] "h == left(h, -1)" "columns that are level with their left neighbour" "flats"
    [] "h == min(h)" "lowest columns" "lowest"
    [] "top(hole) > 0" "columns with a hole" "holed_columns"
    [] "0 < top(hole) == top_hole_height" "columns with one of the highest holes" "top_holes"
    [Constant] "h - left(h) == {0}" "columns that are {0} above their left neighbour" "steps_up"
    [Constant] "left(h) - h == {0}" "columns that are {0} below their left neighbour" "steps_down"
    [Value] "{0} == 0" "columns whose [0] is 0" "no_{0}"
    [Value Constant] "{0} == {1}" "columns whose [0] is {1}" "{0}_of_{1}"
    [Value Constant] "{0} >= {1}" "columns whose [0] is at least {1}" "{0}_from_{1}"
    [Value Constant] "{0} <= {1}" "columns whose [0] is at most {1}" "{0}_to_{1}"
    [Value Value] "{0} > {1}" "columns whose [0] is more than their [1]" "{0}_over_{1}"
    [Columns] "left({0}, 0) or right({0}, 0)" "columns beside {0}" "beside_{0}"
    [Columns Columns] "{0} and left({1}, 0)" "[0] just right of [1]" "{0}_after_{1}"
    [Columns Columns] "{0} and not {1}" "[0] other than [1]" "{0}_not_{1}"
    [Columns Columns] "{0} and {1}" "[0] among the [1]" "{0}_and_{1}"
    [Columns Columns] "{0} or {1}" "[0] or [1]" "{0}_or_{1}";

    Rows:
    [] "y >= min(h)" "rows above the lowest column" "open_rows"
    [] "y < min(h)" "rows that the lowest column reaches" "closed_rows"
    [] "y >= top_hole_height" "rows above the highest hole" "upper_rows"
    [] "y == top_hole_height - 1" "rows with the highest hole" "top_hole_row"
    [Constant] "y >= {0}" "rows above the first {0}" "high_rows"
    [Constant] "y >= max(h) - {0}" "rows from the stack's top {0} upwards" "top_rows"
    [Constant] "y < min(h) + {0}" "rows up to {0} above the lowest column" "low_rows"
    [Cells] "row_sum({0}) > 0" "rows with {0}" "rows_with_{0}"
    [Cells Constant] "row_sum({0}) >= {1}" "rows with {1} or more {0}" "rows_with_{0}"
    [Cells Constant] "row_sum({0}) == {1}" "rows with exactly {1} of the {0}" "rows_with_{0}"
    [Rows] "below({0}, 0)" "rows directly above {0}" "over_{0}"
    [Rows] "above({0}, 0)" "rows directly below {0}" "under_{0}"
    [Rows] "count_below({0}) > 0" "rows somewhere above {0}" "above_{0}"
    [Rows] "count_above({0}) > 0" "rows somewhere below {0}" "below_{0}"
    [Rows Rows] "{0} and not {1}" "[0] other than [1]" "{0}_not_{1}"
    [Rows Rows] "{0} and {1}" "[0] among the [1]" "{0}_and_{1}"
    [Rows Rows] "{0} or {1}" "[0] or [1]" "{0}_or_{1}";

    Cells:
    [] "hole" "holes" "holes"
    [] "filled" "filled cells" "blocks"
    [] "empty" "empty cells" "gaps"
    [] "piece" "cells of the piece" "piece"
    [] "y >= h" "cells that are open to the sky" "open_cells"
    [] "y == h - 1" "top cells of columns" "tops"
    [] "filled and count_below(hole) > 0" "filled cells over holes" "cover"
    [] "empty and left(filled, 1) and right(filled, 1)" "well cells" "well_cells"
    [] "filled != left(filled, 1)" "cells unlike their left neighbour" "row_changes"
    [] "filled != below(filled, 1)" "cells unlike the one below" "column_changes"
    [Cells Cells] "{0} and count_below({1}) > 0" "[0] somewhere above [1]" "{0}_above_{1}"
    [Cells Cells] "{0} and count_above({1}) > 0" "[0] somewhere below [1]" "{0}_below_{1}"
    [Cells Cells Constant] "{0} and count_above({1}) >= {2}" "[0] below {2} or more [1]" "{0}_below_{1}"
    [Cells Cells] "{0} and below({1}, 0)" "[0] directly above [1]" "{0}_on_{1}"
    [Cells Cells] "{0} and above({1}, 0)" "[0] directly below [1]" "{0}_under_{1}"
    [Cells Cells] "{0} and (left({1}, 0) or right({1}, 0))" "[0] beside [1]" "{0}_beside_{1}"
    [Cells Cells] "{0} and left({1}, 1) and right({1}, 1)" "[0] between walls or [1]" "{0}_between_{1}"
    [Cells Constant] "{0} and y < h - {1}" "[0] below the top {1} cells of their column" "deep_{0}"
    [Cells Constant] "{0} and y >= h - {1}" "[0] from the top {1} cells of their column upwards" "shallow_{0}"
    [Cells Rows] "{0} and not {1}" "[0] outside [1]" "{0}_outside_{1}"
    [Cells Rows] "{0} and {1}" "[0] in [1]" "{0}_in_{1}"
    [Cells Columns] "{0} and {1}" "[0] in [1]" "{0}_in_{1}"
    [Cells Cells] "{0} and not {1}" "[0] other than [1]" "{0}_not_{1}"
    [Cells Cells] "{0} and {1}" "[0] among the [1]" "{0}_and_{1}"
    [Cells Cells] "{0} or {1}" "[0] or [1]" "{0}_or_{1}";
};

/// A stretch of one of a rule's texts.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Text(&'static str),
    Operand { index: usize, is_bracketed: bool },
}

pub(super) fn parts(mut text: &'static str) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Some(start) = text.find(['{', '[']) {
        let [opening, digit] = [0, 1].map(|offset| text.as_bytes()[start + offset]);
        parts.push(Part::Text(&text[..start]));
        parts.push(Part::Operand { index: usize::from(digit - b'0'), is_bracketed: opening == b'[' });
        text = &text[start + "{0}".len()..];
    }
    parts.push(Part::Text(text));
    parts
}
