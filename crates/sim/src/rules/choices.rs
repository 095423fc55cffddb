//! The rules that are picked by name.

use linesmith_settings::choice;

use crate::Error;

choice! {
    /// Which placements a player may use.
    pub enum Moves as "moves", failing with Error {
        /// Straight drops from above the board, as in the papers.
        Drop = "drop",
        /// Whatever the keys can reach from the spawn point.
        Keys = "keys",
    }
}

choice! {
    /// What a blocked rotation tries.
    pub enum Kicks as "kicks", failing with Error {
        /// The Super Rotation System's kicks.
        Srs = "srs",
        /// Nothing.
        None = "none",
        /// Shifts of +1, −2, +2 and −1 columns.
        Shifts = "shifts",
    }
}

choice! {
    /// What happens to a piece that locks above the top row.
    pub enum Overflow as "overflow", failing with Error {
        /// It is fatal and clears nothing, as in the papers.
        Fatal = "fatal",
        /// Rows clear first, and it is fatal only if it still sticks out.
        ClearFirst = "clear-first",
    }
}

choice! {
    /// What a player is judged by.
    pub enum Aim as "aim", failing with Error {
        /// Lines before topping out.
        Lines = "lines",
        /// Points in a fixed number of pieces.
        Points = "points",
    }
}
