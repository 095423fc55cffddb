//! What the Guideline's game adds to a move: spins, attack, garbage and the time that it takes.

mod chain;
mod fight;
mod garbage;
mod key_presses;
mod spin;

pub use chain::{Chain, Clear};
pub use fight::{Fight, Tally};
pub use key_presses::KeyPresses;
pub use spin::Spin;
