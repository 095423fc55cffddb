//! An experiment: every setting of a run, declared, merged and resolved. Nothing here opens a file.

mod bounds;
mod constraints;
mod discovery;
mod idle;
mod low_boards;
mod merge;
mod net;
mod opponent;
mod options;
mod resolve;
mod resolved;
mod settings;
mod start;
mod upgrade;

pub use bounds::Bounds;
pub use low_boards::LowBoards;
pub(crate) use merge::Merged;
pub(crate) use opponent::{USUAL_OPPONENT, unusable};
pub use options::Options;
pub(crate) use resolve::{from_saved, resolve};
pub use resolved::Experiment;
pub use settings::{Limits, RunSettings, ScoringSettings, is_a_limit};
pub(crate) use start::Origin;
pub(crate) use upgrade::upgrade;
