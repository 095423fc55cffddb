//! A training run in memory: its state, its generations and its loop. Nothing here opens a file.

mod checkpoint;
mod codec;
mod envelope;
mod generation;
mod observer;
mod training;

pub use checkpoint::{Checkpoint, Generation};
pub(crate) use envelope::MAX_CHECKPOINT_BYTES;
pub use observer::{Event, Observer};
pub use training::{Run, Stop};
