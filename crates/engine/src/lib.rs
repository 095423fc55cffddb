//! How boards are scored fast: lanes, back ends and compiled move scorers. All the `unsafe` for speed is here.
//!
//! Search and measuring know only [`MoveScorer`], and in the Guideline's game [`Expander`].
//! A solver with vector code of its own, as the contest's has, writes a [`Kernel`] over [`Lanes`],
//! finds its moves by a [`Flood`] and scores its [`Settled`] boards by a [`CompiledWeights`].

mod backend;
mod batch;
mod catalogue;
mod formula;
mod lanes;
mod move_scorer;
mod moves;
mod net;
mod scale;
mod vector;
mod versus;

pub use backend::{Backend, Kernel, NoSuchBackend};
pub use batch::{Afterstate, Meter, Settled, clear_rows, meter, running_cost, transpose, weighted_sum};
pub use catalogue::{CompiledWeights, Motion, Outcomes, Values};
pub use lanes::{Floats, Lanes};
pub use move_scorer::{
    AfterstateRules, DEAD, FATAL, Listed, MoveScorer, Moved, ScoredMove, Tabulated, WeightedSum, can_play_drops,
    first_best,
};
pub use moves::Flood;
pub use net::{Chooser, Reader, net_scorer, reader, tables_for};
pub use scale::Scale;
pub use vector::Vector;
pub use versus::{Branch, Child, Expander, MOST_SLOTS_COUNTED, Scores, expander};
