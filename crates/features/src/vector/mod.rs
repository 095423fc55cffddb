//! Features computed on many boards at once. Shared with `linesmith-play`, which supplies the
//! back ends and the boards; not part of the stable interface.
//!
//! A [`Tally`] folds a term over a board's columns, and a feature is a short function of tallies.
//! Because a fold can be split anywhere, a move need only redo the terms of the columns it touches.

pub(crate) mod definitions;
mod lanes;
mod plan;
mod tally;

pub use lanes::{Floats, Lanes};
pub(crate) use plan::Tallied;
pub use plan::{Motion, Outcomes, Plan, Values};
pub use tally::{Column, Fold, Tally, Visitor};

/// `value` times 2 to the power `exponent`, in two steps so that neither factor overflows.
pub fn scale(value: f64, exponent: i32) -> f64 {
    value * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}
