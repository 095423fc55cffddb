//! A player as one file of Python, JavaScript, C or Java, which makes the same moves as linesmith.
//!
//! The game, the search and the command line are written once for each language, in `templates/`.
//! The features are translated from their formulas.

mod added_feature;
mod bot_language;
mod code;
mod drop_in;
mod features;
mod file_name;
mod formula;
mod grid;
mod heading;
mod language;
mod net;
mod page;
mod positions;
mod program;
mod search;
mod statements;
mod tables;
mod taps;
mod template;
mod text;

pub use added_feature::AddedFeature;
pub use bot_language::BotLanguage;
pub use drop_in::DropIn;
pub use grid::{Grid, Lines};
pub use language::Language;
pub use page::ForAPage;
pub use program::generate;
pub use search::shortfalls;
