//! A training run in memory: its state, its generations and its loop. Nothing here opens a file.

mod checkpoint;
mod codec;
mod envelope;
mod examiner;
mod finale;
mod generation;
mod net_finale;
mod net_run;
mod observer;
mod phase;
mod ranking;
mod stop;
mod training;
mod work;

pub use checkpoint::{Checkpoint, Generation};
pub(crate) use envelope::{MAGIC, MAX_CHECKPOINT_BYTES};
pub use finale::FinalScore;
pub use observer::{Event, Observer};
pub use phase::Phase;
pub use ranking::RoughScores;
pub use stop::Stop;
pub use training::Run;
