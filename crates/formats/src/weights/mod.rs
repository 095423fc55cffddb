//! The files that people keep weights in.
//!
//! Every format becomes one kind of tree (`document`). The sets of weights in it are found (`locate`), one is
//! chosen (`pick`), what stands beside it is taken or noted (`surroundings`), and its names become features (`resolve`).

mod choices;
mod document;
mod file;
mod locate;
mod mdptetris;
mod named;
mod npy;
mod pasted;
mod pick;
mod resolve;
mod set;
mod settings;
mod surroundings;
mod vocabulary;

pub use choices::{Choices, Pick, SKIPPED_NUMBER};
pub use document::{EXPORT_FORMAT, EXPORT_VERSION};
pub use file::{ReadWeights, WeightsFile};
pub use mdptetris::to_mdptetris;
pub use named::parse_named;
