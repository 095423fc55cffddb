//! The rules that games differ in. `settings.rs` declares each of them.

mod choices;
mod points;
mod randomizer;
mod set;
mod settings;

pub use choices::{Aim, Kicks, Moves, Overflow};
pub use randomizer::Randomizer;
pub use set::Rules;
pub use settings::RuleSettings;
