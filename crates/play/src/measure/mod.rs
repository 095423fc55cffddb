//! Measuring a player, by whole games or by the splitting estimate.

mod allowance;
mod batches;
mod cost;
mod danger;
mod dispatch;
mod duels;
mod ensemble;
mod estimate;
mod fitness;
mod flow;
mod game_batch;
mod judge;
mod matches;
mod measurement;
mod pool;
mod resample;
mod stage;
mod statistics;
mod survey;
mod task;
mod totals;
mod whole;

pub use allowance::Allowance;
pub use danger::Danger;
pub use duels::Record;
pub use fitness::Fitness;
pub use judge::{DEFAULT_CAP, Judge, MAX_GAMES};
pub use measurement::{Measurement, Method};
pub use resample::{BATCH_OF_SEVEN, LEVELS_PER_BIN, Resampler};
pub use statistics::Figure;
pub use task::{Done, Task, Workers};
