//! The game of Tetris: boards, pieces, rules, piece streams and key movement.
//!
//! ```
//! use linesmith_sim::{Board, Piece, Rules};
//!
//! let rules = Rules::default();
//! let board = Board::EMPTY;
//! let first = board.drops(Piece::T, rules.size()).next().unwrap();
//! let (after, lines) = board.play(first, &rules).expect("the piece fits");
//! assert_eq!((after.cells(), lines), (4, 0));
//! ```

mod board;
mod error;
pub mod keys;
mod piece;
mod random;
mod rules;
mod size;
mod supply;
#[doc(hidden)]
pub mod text;

pub use board::{Board, Placement};
pub use error::Error;
pub use piece::{Piece, Shape};
pub use random::{Purpose, Stream, StreamKey};
pub use rules::{Aim, Kicks, Moves, Overflow, Randomizer, RuleSettings, Rules};
pub use size::Size;
pub use supply::Supply;
