//! Tetris players, their search, and ways to measure them.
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

mod bot;
pub mod check;
mod error;
mod game;
mod games;
mod idle;
mod load;
mod measure;
mod monitor;
mod options;
mod plan;
mod player;
mod policy;
mod presets;
mod search;
mod situation;
mod skips;
mod turns;
mod usual;

pub use bot::{Bot, Explained, Explanation};
pub use error::{Error, LoadError, PlayerError};
pub use game::Game;
pub use games::{Games, Step};
pub use linesmith_sim::Move;
pub use load::Loaded;
pub use measure::{
    Allowance, DEFAULT_CAP, Danger, Done, Figure, Fitness, Judge, MAX_GAMES, Measurement, Method, Record, Task, Workers,
};
pub use measure::{BATCH_OF_SEVEN, LEVELS_PER_BIN, Resampler};
pub use monitor::Monitor;
pub use options::ReadOptions;
pub use plan::{Status, Unit};
pub use player::{Model, Player};
pub use policy::{Policy, SharedPolicy};
#[cfg(target_os = "unknown")]
pub use presets::READER_OF_NETS;
pub use presets::presets;
pub use search::{MAX_BEAM_DEPTH, MAX_BEAM_WIDTH, PathValue, SearchSettings, Style};
pub use situation::Situation;
pub use skips::Skips;
pub use turns::Turns;
pub use usual::usual_features;
