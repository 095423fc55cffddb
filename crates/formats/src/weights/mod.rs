//! The files that people keep weights in.

mod choices;
mod file;
mod found;
mod locate;
mod mdptetris;
mod named;
mod number;
mod table;

pub use choices::{Choices, Pick, SKIPPED_NUMBER};
pub use file::WeightsFile;
pub use found::{EXPORT_FORMAT, EXPORT_VERSION};
pub use mdptetris::to_mdptetris;
pub use named::parse_named;
