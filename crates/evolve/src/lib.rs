//! Optimizers, and a training loop with checkpoints, plots and export, for any objective.
//!
//! ```
//! use linesmith_evolve::{Experiment, Monitor, Run, objective_fn};
//!
//! let experiment = Experiment::parse(
//!     "objective = 'bowl'\n features = 'x, y'\n optimizer = 'cma-es'\n generations = 40\n seed = 1",
//! )?;
//! let bowl = objective_fn(|weights, _seed| -(weights[0] - 3.0).powi(2) - (weights[1] + 7.0).powi(2));
//!
//! let folder = tempfile::tempdir()?;
//! let mut run = Run::create(folder.path(), experiment, &bowl)?;
//! run.train(&bowl, &Monitor::default(), |_| {})?;
//! let best = run.checkpoint().champion().unwrap();
//! assert!((best[0] - 3.0).abs() < 0.01 && (best[1] + 7.0).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod experiment;
mod export;
mod objective;
mod optimizer;
mod players;
mod plot;
mod run;

pub use error::Error;
pub use experiment::{Experiment, Limits, MAX_POPULATION, Overrides};
pub use export::{Export, Format};
pub use linesmith_play::{Figure, Monitor};
pub use objective::{Evaluator, Objective, Round, Score, Tetris, Verdict, objective_fn};
pub use players::load_player;
pub use plot::{Axis, Chart};
pub use run::{Checkpoint, Generation, Run, Stop};

/// What linesmith's other crates need of this one. Not part of the stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::experiment::{Keys, parse_named, read_named};
    pub use crate::plot::short_number;
    pub use crate::run::{CHECKPOINT, write_atomically};
}
