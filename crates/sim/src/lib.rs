//! The game of Tetris: boards, pieces, rules, move generation, and the one step that advances a game.
//!
//! ```
//! use linesmith_sim::{Move, Position, Purpose, Rules, StreamKey};
//!
//! let rules = Rules::default();
//! let mut pieces = StreamKey::new(1, Purpose::Evaluation).stream();
//! let mut position = Position::new(&rules, &mut pieces);
//! let piece = position.deal(&rules, &mut pieces).expect("uniform pieces never run out");
//! let first = position.board().placements(piece, &rules)[0];
//! let outcome = position.advance(Move::new(first), &rules, &mut pieces)?;
//! assert_eq!((position.board().cells(), outcome.lines, outcome.ending), (4, 0, None));
//! # Ok::<(), linesmith_sim::IllegalMove>(())
//! ```

mod approach;
mod board;
mod error;
pub mod keys;
mod moves;
mod notation;
mod painted;
mod piece;
mod position;
mod random;
mod rules;
mod setup;
mod size;
mod supply;
mod versus;

pub use board::{Board, Placement};
pub use error::Error;
pub use moves::{IllegalMove, Move};
pub use painted::{Paint, PaintedBoard};
pub use piece::{Piece, Shape};
pub use position::{Ending, Outcome, Position};
pub use random::{Purpose, Stream, StreamKey};
pub use rules::{
    Aim, AttackParts, FASTEST_LEVEL, HalfTurns, Kicks, KnownGame, MAX_LEVEL, Moves, Overflow, Pace, Pivot, Randomizer,
    Reach, Rising, RuleLayers, RuleSettings, Rules, Spins, Stage, TapGaps, TopOut,
};
pub use setup::{InvalidSetup, Setup};
pub use size::Size;
pub use supply::Supply;
pub use versus::{Chain, Clear, Fight, Incoming, KeyPresses, Spin, Tally, Waiting};
