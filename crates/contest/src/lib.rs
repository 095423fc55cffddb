//! The 2021 Tencent Geek Challenge Tetris contest: an exact replay, and a solver.
//!
//! ```
//! use linesmith_contest::Record;
//!
//! let record: Record = "N,R3,D19,N,L1,D19,R1,N,L4,D19,N,R5,D18,N,C1,L2,D18".parse()?;
//! assert_eq!(record.replay().finish().score, 20);
//! # Ok::<(), linesmith_contest::InvalidRecord>(())
//! ```

mod line;
mod record;
mod replay;
mod rules;
mod solver;
mod tuning;

pub use line::play;
pub use record::{InvalidRecord, Record};
pub use replay::{Ending, GameState, Replay};
pub use rules::{PIECES, piece};
pub use solver::{Evaluation, MAX_WIDTH, Progress, SearchSize, Solver};
pub use tuning::Tuning;
