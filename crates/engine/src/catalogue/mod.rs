//! The catalogue's features, computed on many boards at once.
//!
//! A [`Tally`] folds a term over a board's columns, and a feature is a short function of tallies.
//! Because a fold can be split anywhere, a move need only redo the terms of the columns it touches.

mod definitions;
mod outcomes;
mod plan;
mod tally;

pub(crate) use definitions::slot_named;
pub use outcomes::{Motion, Outcomes};
pub use plan::{CompiledWeights, Values};
pub(crate) use tally::{Column, Fold, Tally, Visitor, sum_runs_down};
