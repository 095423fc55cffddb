//! What is being optimized.

mod evaluator;
mod interface;
mod tetris;
mod variation;

pub use evaluator::Evaluator;
pub use interface::{Objective, Round, Score, Verdict, objective_fn};
pub use tetris::Tetris;
