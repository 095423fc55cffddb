//! A sweep: a run for each seed and each combination of settings.

mod equal_work;
mod groups;
mod plan;
mod request;
mod runs;
mod saved;

pub use plan::SweepPlan;
pub use request::Request;
pub use runs::train_all;
