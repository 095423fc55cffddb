//! A sweep: a run for each seed and each combination of settings.

mod plan;
mod runs;

pub use plan::Plan;
pub use runs::train_all;
