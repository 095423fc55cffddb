//! A request for each thing that a user can ask for. Each has a method `run`.

mod bench;
mod check;
mod compare;
pub mod contest;
mod discover;
mod eval;
mod explain;
mod export;
mod identify;
mod lists;
mod load;
mod plot;
mod report;
mod resume;
mod sweep;
mod train;
mod tune;

pub use bench::{Bench, Timings};
pub use check::{Check, Checked, Replayed};
pub use compare::{Compare, Comparison};
pub use discover::{Discover, Discovery};
pub use eval::{Evaluate, Evaluated, Evaluation};
pub use explain::{Explain, Scored};
pub use export::Export;
pub use identify::Identify;
pub use lists::{Catalogue, Preset, features, logger, presets};
pub use load::Load;
pub use plot::Plot;
pub use report::Report;
pub use resume::Resume;
pub use sweep::Sweep;
pub use train::{Keeping, Train};
pub use tune::{Tune, Tuning};

pub use crate::findings::SizeRow;
pub use crate::measuring::{Figures, MethodSettings};
pub use crate::sources::read_run;
pub use crate::study::{SweepResult, read_sweep};
pub use crate::training::Trained;
pub use crate::tuning::Identification;
