//! The rules that games differ in. `settings.rs` declares each of them.

mod attacks;
mod choices;
mod clock;
mod description;
mod layers;
mod levels;
mod pace;
mod parts;
mod points;
mod randomizer;
mod set;
mod settings;
mod stage;

pub use attacks::AttackParts;
pub use choices::{Aim, HalfTurns, Kicks, KnownGame, Moves, Overflow, Pivot, Reach, Rising, TapGaps};
pub use layers::RuleLayers;
pub use levels::MAX_LEVEL;
pub use pace::Pace;
pub(crate) use parts::Spawn;
pub use parts::{Spins, TopOut};
pub use randomizer::Randomizer;
pub use set::Rules;
pub use settings::{FASTEST_LEVEL, RuleSettings};
pub use stage::Stage;
