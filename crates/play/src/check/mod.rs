//! Replaying a log of another bot's moves, to see whether a player chooses as that bot does.

mod boards;
mod chance;
mod fit;
mod log;
pub mod objects;
mod referee;
mod replay;
mod variants;

pub use fit::ImpossibleMove;
pub use log::{Log, LoggedMove, read_log};
pub use referee::{Side, TOLERANCE};
pub use replay::{Difference, Finding, Replay, Report};
pub use variants::{Variant, best_variant, open_settings};
