//! Tetris players on a vector engine, the files that hold them, and ways to measure them.
//!
//! ```
//! use linesmith_play::{DEFAULT_CAP, Judge, Player};
//! use linesmith_sim::{Purpose, Rules, StreamKey};
//!
//! let player = Player::preset("dellacherie").unwrap().under(&Rules::reference("4x4".parse()?))?;
//! let key = StreamKey::new(1, Purpose::Evaluation);
//! let lines = Judge::default().games(&player, key, 10_000, DEFAULT_CAP)?.lines.unwrap();
//! assert!((lines.mean - 5.54).abs() < 0.2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod bot;
mod engine;
mod error;
mod files;
mod game;
mod measure;
mod monitor;
mod player;
mod presets;

pub use backend::Backend;
pub use bot::{Bot, Explained, Explanation};
pub use error::Error;
pub use files::{Loaded, ReadOptions};
pub use game::{Game, Move};
pub use measure::{DEFAULT_CAP, Figure, Fitness, Judge, MAX_GAMES, Measurement, Method};
pub use monitor::Monitor;
pub use player::{MAX_BEAM_DEPTH, MAX_BEAM_WIDTH, Player, SearchSettings, Style};
pub use presets::presets;

/// What linesmith's other crates need of this one. Not part of the stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::backend::Kernel;
    pub use crate::engine::{Settled, clear_rows, transpose};
    pub use crate::files::{FORMAT, FORMAT_VERSION, Node, to_mdptetris};
    pub use crate::measure::{Done, Task, Workers};
    use linesmith_sim::{Board, Piece};

    /// The engine's raw scores for every drop on each board, for tests to hold against the definitions.
    pub fn score_drops(bot: &mut crate::Bot, piece: Piece, boards: &[Board]) -> Vec<f32> {
        let (mut scores, picks) = (Vec::new(), Vec::from_iter(0..boards.len() as u32));
        bot.engine.score_drops(piece, boards, &picks, &mut scores);
        scores
    }
}
