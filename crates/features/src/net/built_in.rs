//! The inputs that a net has unless others are chosen. A saved net carries its own copies, so these may change.
//!
//! Each is a small whole number, which picks a row. One that tells of several things counts them in mixed radix.

/// Each built-in input's name, what it tells, and its formula.
pub fn built_in_inputs() -> &'static [(&'static str, &'static str, &'static str)] {
    BUILT_IN
}

pub(super) const BUILT_IN: &[(&str, &str, &str)] = &[
    ("stack_size", "the sum of the columns' heights", "min(sum(h), W * H)"),
    ("own_height", "each column's height", "min(h, H)"),
    ("above_lowest", "how far each column is above the lowest", "min(max(h - min(h), 0), 10)"),
    (
        "neighbours",
        "the steps on both sides of each column, to 4 up or down",
        "9 * left(min(max(right(h) - h, -4), 4), 0) + min(max(right(h) - h, -4), 4)",
    ),
    (
        "window",
        "the three steps in each four columns, to 2, 3 and 2 up or down",
        "(x < W - 3) * (35 * min(max(right(h) - h, -2), 2) + right(5 * min(max(right(h) - h, -3), 3) + \
         right(min(max(right(h) - h, -2), 2))))",
    ),
    (
        "column_hole",
        "each column's top hole: its depth, the rows with holes above it, an open side, a hole below",
        "min(top(hole), 1) * (16 * min(max(h - top(hole), 1), 4) - 15 + 4 * min(column_sum(y >= top(hole) and \
         row_sum(hole) > 0), 3) + 2 * (min(left(h, H), right(h, H)) < top(hole)) + (top(hole and below(hole, 0)) \
         == top(hole)))",
    ),
    ("hole_row_0", "the filled cells in the top hole's row", "min(sum(filled and y == top_hole_height - 1), W)"),
    ("hole_row_1", "the same in the row above it", "min(sum(filled and y == top_hole_height), W)"),
    ("hole_row_2", "the same two rows above it", "min(sum(filled and y == top_hole_height + 1), W)"),
    ("hole_row_3", "the same three rows above it", "min(sum(filled and y == top_hole_height + 2), W)"),
    (
        "low_row_0",
        "the filled cells in the row that the lowest column lacks next, and whether it has a hole",
        "2 * min(sum(filled and y == min(h)), W) + min(sum(hole and y == min(h)), 1)",
    ),
    (
        "low_row_1",
        "the same in the row above it",
        "2 * min(sum(filled and y == min(h) + 1), W) + min(sum(hole and y == min(h) + 1), 1)",
    ),
    (
        "low_row_2",
        "the same two rows above it",
        "2 * min(sum(filled and y == min(h) + 2), W) + min(sum(hole and y == min(h) + 2), 1)",
    ),
    ("highest", "the highest column's height", "min(max(h), H)"),
    ("lowest", "the lowest column's height", "min(min(h), H)"),
    ("hole_level", "the top hole's height", "top_hole_height"),
    (
        "hole_over_lowest",
        "how far the top hole is above the lowest column",
        "min(max(top_hole_height - min(h), -10), 10)",
    ),
    ("capped_cover", "top_hole_cover, to 20", "min(max(top_hole_cover, 0), 20)"),
    (
        "capped_row_transitions",
        "row_transitions beyond an empty board's, to 70",
        "min(max(row_transitions - 2 * H, 0), 70)",
    ),
    (
        "capped_column_transitions",
        "column_transitions beyond an empty board's, to 60",
        "min(max(column_transitions - W, 0), 60)",
    ),
    ("capped_holes", "holes, to 40", "min(holes, 40)"),
    ("capped_wells", "cumulative_wells, to 60", "min(cumulative_wells, 60)"),
    ("capped_hole_rows", "rows_with_holes", "min(rows_with_holes, H)"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Formulas;

    #[test]
    fn no_built_in_input_hides_a_feature_or_an_alias() {
        let definitions: Vec<_> = BUILT_IN.iter().map(|&(name, _, formula)| (name.into(), formula.into())).collect();
        assert_eq!(Formulas::of_inputs(&definitions).unwrap().notes(), []);
    }
}
