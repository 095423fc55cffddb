//! What the Guideline's game adds to a move: spins, attack, garbage and the time that it takes.

mod chain;
mod effort;
mod fight;
mod garbage;
mod spin;

pub use chain::{Chain, Clear};
pub use effort::Effort;
pub use fight::{Fight, Tally};
pub use spin::Spin;
