//! What is being optimized.

mod duels;
mod evaluator;
mod interface;
mod shipped;
mod tetris;
mod variation;

pub use evaluator::{Evaluator, Program};
pub(crate) use interface::{FEWEST_ROUNDS, TEST_ROUNDS};
pub use interface::{Objective, Round, Score, Verdict, objective_fn};
pub use tetris::Tetris;
