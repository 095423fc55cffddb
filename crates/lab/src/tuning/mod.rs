//! Learning a user's bot from its log, and making it better.

mod account;
mod addition;
mod diff;
mod drop_in;
mod files;
mod known_bot;
mod memory;
mod prediction;
mod summary;
mod training;
mod weights;

pub use account::account;
pub use addition::addition;
pub use drop_in::offer;
pub use files::{Added, Files, export_of};
pub use known_bot::{Identification, KnownBot};
pub use memory::MemoryFiles;
pub use prediction::Predictor;
pub use summary::{NONE_IS_BETTER, Outcome, summary, why_not_tuned};
pub use training::TuningLimits;
pub use weights::{Change, tune_weights};
