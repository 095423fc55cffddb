//! The files that people keep weights in.
//!
//! Every format becomes one kind of tree (`document`, `tidy`). The sets of weights in it are found (`locate`), one is
//! chosen (`pick`), what stands beside it is taken or noted (`surroundings`), and its names become features (`resolve`).
//! A bare list gets its names from `--features` (`listed`). What could make the player another than the file means is
//! refused (`doubts`, `unapplied`, `signs`).

mod choices;
mod document;
mod doubts;
mod file;
mod listed;
mod locate;
mod mdptetris;
mod named;
mod notebook;
mod npy;
mod pasted;
mod pick;
mod resolve;
mod set;
mod settings;
mod signs;
mod surroundings;
mod tidy;
mod unapplied;
mod vocabulary;

pub use choices::{Choices, NEGATE_NONE, Pick, SKIPPED_NUMBER};
pub use file::{ReadWeights, WeightsFile};
pub use mdptetris::to_mdptetris;
pub use named::parse_named;
