//! Moves and scores in the Guideline's game.
//!
//! A search there needs the move's terms apart from the board's, and a board is changed before it is scored: its
//! T [`slots`] are filled. So every move is scored from scratch, a move to a lane, which also keeps the vectors full
//! in a narrow beam. The [`lister`] finds the moves, a board to a lane, and the [`scorer`] scores them.

mod children;
mod lister;
mod scorer;
mod slots;
mod spins;
mod versus_values;

pub use children::{Branch, Child, Expander, MOST_SLOTS_COUNTED, Scores};
pub use scorer::expander;
