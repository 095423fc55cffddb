//! How boards are scored fast: lanes, back ends and compiled evaluators. All of linesmith's `unsafe` is here.
//!
//! Search and measuring know only [`Evaluator`], and in the Guideline's game [`Expander`].
//! A solver with vector code of its own, as the contest's has, writes a [`Kernel`] over [`Lanes`],
//! finds its moves by a [`Flood`] and scores its [`Settled`] boards by a [`Plan`].

mod backend;
mod batch;
mod catalogue;
mod evaluator;
mod formula;
mod lanes;
mod moves;
mod net;
mod scale;
mod versus;

pub use backend::{Backend, Kernel, NoSuchBackend};
pub use batch::{Settled, clear_rows, transpose, weighted_sum};
pub use catalogue::{Motion, Outcomes, Plan, Values};
pub use evaluator::{
    DEAD, Evaluator, FATAL, Listed, Moved, Outlook, ScoredMove, WeightedSum, can_play_drops, first_best,
};
pub use lanes::{Floats, Lanes};
pub use moves::Flood;
pub use net::{Chooser, Reader, net_evaluator, reader, tables_for};
pub use scale::Scale;
pub use versus::{Branch, Child, Expander, MOST_SLOTS_COUNTED, Scores, expander};
