//! The features of the Guideline's game, and then any that are newer. They follow those of `rows.rs` in the order of summing.

use crate::rows::{Row, Sign, rows};

/// Where the formula is the feature's own name, the game gives its value: see [`VersusValue`](crate::syntax::VersusValue).
pub(crate) const VERSUS: &[Row] = rows! {
    attack Positive
        "rows that the move sends, with those that cancel garbage"
        "attack"
    t_spin Positive
        "1 if the move is a full T-spin, whether or not it clears, else 0"
        "t_spin"
    mini_spin Either
        "1 if the move is a mini spin, whether or not it clears, else 0"
        "mini_spin"
    combo Positive
        "if the move clears, the clearing pieces directly before it, else 0"
        "combo"
    back_to_back_clear Positive
        "1 if the move clears four rows or by a spin, and so did the last clear, else 0"
        "back_to_back_clear"
    perfect_clear Positive
        "1 if the move leaves the board empty, else 0"
        "perfect_clear"
    t_played Either
        "1 if the move places a T, else 0"
        "t_played"
    key_presses Negative
        "the fewest turns and shifts from the spawn to over the piece's place, and 1 more for a tuck or a spin"
        "key_presses"
    soft_drop_rows Negative
        "for a tuck or a spin, the rows from the board's top row down to the piece's lowest, else 0"
        "soft_drop_rows"
    back_to_back Positive
        "1 if the latest clear, this move's included, was of four rows or by a spin, else 0"
        "back_to_back"
    incoming_rows Negative
        "rows of garbage that wait to rise, less the attack of the search's moves so far"
        "incoming_rows"
    holds_t Positive
        "1 if a T is in hold after the move, else 0"
        "holds_t"
    holds_i Positive
        "1 if an I is in hold after the move, else 0"
        "holds_i"
    t_slots_0 Positive
        "T slots in which a spin would clear no row"
        "t_slots_0"
    t_slots_1 Positive
        "T slots in which a spin would clear one row"
        "t_slots_1"
    t_slots_2 Positive
        "T slots in which a spin would clear two rows"
        "t_slots_2"
    t_slots_3 Positive
        "T slots in which a spin would clear three rows"
        "t_slots_3"
    plain_single Negative
        "1 if the move clears one row without a spin, else 0"
        "rows_cleared == 1 and not t_spin + mini_spin"
    plain_double Negative
        "1 if the move clears two rows without a spin, else 0"
        "rows_cleared == 2 and not t_spin + mini_spin"
    plain_triple Negative
        "1 if the move clears three rows without a spin, else 0"
        "rows_cleared == 3 and not t_spin + mini_spin"
    mini_single Either
        "1 if the move is a mini that clears one row, else 0"
        "mini_spin * (rows_cleared == 1)"
    mini_double Either
        "1 if the move is a mini that clears two rows, else 0"
        "mini_spin * (rows_cleared == 2)"
    t_spin_single Positive
        "1 if the move is a full T-spin that clears one row, else 0"
        "t_spin * (rows_cleared == 1)"
    t_spin_double Positive
        "1 if the move is a full T-spin that clears two rows, else 0"
        "t_spin * (rows_cleared == 2)"
    t_spin_triple Positive
        "1 if the move is a full T-spin that clears three rows, else 0"
        "t_spin * (rows_cleared == 3)"
    combo_pairs Positive
        "half of combo, rounded down"
        "combo // 2"
    wasted_t Negative
        "1 if the move places a T, unless by a full spin that clears two rows or more, else 0"
        "t_played - t_spin * (rows_cleared >= 2)"
    capped_hole_cover Negative
        "for each hole, its column's height minus its row (from 0), but at most 6, summed"
        "2 * holes + sum(hole and y < h - 2) + sum(hole and y < h - 3) + sum(hole and y < h - 4) + sum(hole and y < h - 5)"
    open_holes Either
        "holes beside a cell that is open to the sky"
        "sum(hole and (left(empty and not hole, 0) or right(empty and not hole, 0)))"
    well_rows Positive
        "rows that are full but for one cell, which is open to the sky"
        "sum(row_sum(empty) == 1 and y >= min(h))"
    height_over_half Negative
        "how far the greatest column height is above half the board's, rounded down"
        "max(max(h) - H // 2, 0)"
    height_over_three_quarters Negative
        "how far the greatest column height is above three quarters of the board's, rounded down"
        "max(max(h) - 3 * H // 4, 0)"
    centre_height Negative
        "the greatest height of the four columns in the middle, where pieces appear"
        "max(h * (W // 2 - 2 <= x < W // 2 + 2))"
    keys Negative
        "the fewest keys that make the move, without hold and the hard drop; a soft drop of any length is one"
        "keys"
    garbage_cleared Positive
        "rows of garbage that the move clears"
        "garbage_cleared"
    difficult_clears Positive
        "clears in a row that could be back-to-back, this move's included; at most 1 in a game without a surge"
        "difficult_clears"
    surge_rows Positive
        "rows that a surge would send if the next clear ended back-to-back"
        "surge_rows"
    garbage_rows Negative
        "rows of garbage on the board"
        "garbage_rows"
    risen_rows Negative
        "those of incoming_rows that have risen by now, in a search that expects garbage; the board does not show them"
        "risen_rows"
    mini_triple Either
        "1 if the move is a mini that clears three rows, else 0"
        "mini_spin * (rows_cleared == 3)"
    threat Negative
        "how far the greatest column height, with incoming_rows under it, is above half the board's"
        "max(max(h) + incoming_rows - H // 2, 0)"
    centre_threat Negative
        "how far centre_height, with incoming_rows under it, is above three quarters of the board's"
        "max(centre_height + incoming_rows - 3 * H // 4, 0)"
    // A new feature of any game goes here, at the end, so that the others keep their order of summing.
};
