//! A training run in memory: its state, its generations and its loop. Nothing here opens a file.
//!
//! A [`Checkpoint`] is plain data, which answers questions about itself. The `Trainer` takes it through one step
//! after another, and each step is a function in a file of its own.

mod attempts;
mod budget;
mod checkpoint;
mod codec;
mod discovery;
mod effort;
mod envelope;
mod evaluation;
mod examiner;
mod first_step;
mod generation;
mod interim;
mod net_evaluation;
mod net_run;
mod observer;
mod phase;
mod picked;
mod picking;
mod population;
mod progress;
mod ranking;
mod restart;
mod scanning;
mod scoring;
mod stall;
mod stop;
mod trainer;
mod training;
mod validation;
mod work;

pub use attempts::{Attempt, Cause};
pub use budget::FinalScore;
pub use checkpoint::Checkpoint;
pub use discovery::{Findings, Found};
pub(crate) use envelope::{MAGIC, MAX_CHECKPOINT_BYTES};
pub use observer::{Event, Observer};
pub use phase::Phase;
pub use picked::{Picked, Picking};
pub use population::Population;
pub use progress::Generation;
pub use ranking::RoughScores;
pub use stop::Stop;
pub use training::Run;
