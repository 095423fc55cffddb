//! What is being optimized.

mod calls;
mod duels;
mod evaluator;
mod interface;
mod round;
mod score;
mod shipped;
mod tetris;
mod variation;

pub(crate) use calls::{Calls, FinishedCall};
pub use evaluator::{Evaluator, Program};
pub use interface::{Objective, objective_fn};
pub use round::Round;
pub(crate) use round::{FEWEST_ROUNDS, TEST_ROUNDS};
pub use score::{Score, Verdict};
pub use shipped::published_lines;
pub use tetris::Tetris;
