//! What is being optimized.

mod calls;
mod duels;
mod evaluator;
mod interface;
mod round;
mod shipped;
mod tetris;
mod variation;

pub(crate) use calls::{Calls, FinishedCall};
pub use evaluator::{Evaluator, Program};
pub use interface::{Objective, Score, Verdict, objective_fn};
pub use round::Round;
pub(crate) use round::{FEWEST_ROUNDS, TEST_ROUNDS};
pub use tetris::Tetris;
