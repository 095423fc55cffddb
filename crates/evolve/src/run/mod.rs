//! A training run in memory: its state, its generations and its loop. Nothing here opens a file.

mod attempts;
mod budget;
mod checkpoint;
mod codec;
mod effort;
mod envelope;
mod examiner;
mod finale;
mod first_step;
mod generation;
mod net_finale;
mod net_run;
mod observer;
mod phase;
mod picking;
mod ranking;
mod restart;
mod scoring;
mod stop;
mod trainer;
mod training;
mod validation;
mod work;

pub use attempts::{Attempt, Cause};
pub use budget::FinalScore;
pub use checkpoint::{Checkpoint, Generation};
pub(crate) use envelope::{MAGIC, MAX_CHECKPOINT_BYTES};
pub use finale::Picked;
pub use observer::{Event, Observer};
pub use phase::Phase;
pub use picking::Picking;
pub use ranking::RoughScores;
pub use stop::Stop;
pub use training::Run;
