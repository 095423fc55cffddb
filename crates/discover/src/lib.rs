//! Searches formulas for the features of a player. docs/explanation/discover.md has the method.
//!
//! A teacher says what every placement is worth, so a formula is judged on stored positions in microseconds.
//! Nothing here plays a game for a score: the caller measures the players that come of it.
//!
//! It opens no file, and all that it computes is the same on any back end and any number of threads.

mod algebra;
mod breeding;
mod candidate;
mod course;
mod example;
mod exchange;
mod fit;
mod formula;
mod loss;
mod polish;
mod positions;
mod sampling;
mod screen;
mod search;
mod settings;
mod teacher;
#[cfg(test)]
mod tests;

pub use candidate::{formula_of, ingredients_of, sentence_for};
pub use course::{Course, Positions};
pub use example::Example;
pub use polish::Polish;
pub use search::Search;
pub use settings::{DiscoverSettings, DiscoverValues, MOST_TERMS};
pub use teacher::{shipped_teacher, train_a_teacher};
