//! What the Guideline's game adds to a move: spins, attack, garbage and the time that it takes.

mod chain;
mod chaining;
mod fight;
mod garbage;
mod incoming;
mod key_presses;
mod spin;

pub use chain::{Chain, Clear};
pub use fight::{Fight, Tally};
pub use garbage::Waiting;
pub use incoming::Incoming;
pub use key_presses::KeyPresses;
pub use spin::Spin;
