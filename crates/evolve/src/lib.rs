//! Optimizers, and a training loop with checkpoints, plots and export, for any objective.
//!
//! ```
//! use linesmith_evolve::optimizer::{Kind, OptimizerSettings};
//! use linesmith_evolve::{Experiment, Limits, Monitor, Run, RunSettings, objective_fn};
//!
//! let experiment = Experiment::builder()
//!     .with(&RunSettings::default().objective("bowl".into()).seed(1))
//!     .with(&OptimizerSettings::default().optimizer(Kind::CmaEs))
//!     .with(&Limits::default().generations(40))
//!     .start(&[("x", 0.0), ("y", 0.0)])
//!     .build()?;
//! let bowl = objective_fn(|weights, _seed| -(weights[0] - 3.0).powi(2) - (weights[1] + 7.0).powi(2));
//!
//! // `Run::create` would keep it in a folder, with checkpoints and plots.
//! let mut run = Run::in_memory(experiment, &bowl)?;
//! run.train(&bowl, &Monitor::default(), |_| {})?;
//! let best = run.checkpoint().champion().unwrap();
//! assert!((best[0] - 3.0).abs() < 0.01 && (best[1] + 7.0).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
pub mod charts;
mod error;
mod experiment;
mod export;
mod folder;
mod objective;
pub mod optimizer;
mod players;
mod run;

pub use builder::ExperimentBuilder;
pub use error::{ChartError, CheckpointError, Error, ExperimentError, ExportError, Fault, FindError, RunError};
pub use experiment::{Bounds, Experiment, Limits, LowBoards, Options, RunSettings, ScoringSettings, is_a_limit};
pub use export::{Export, Format};
pub use linesmith_discover::DiscoverSettings;
pub use linesmith_hazard::HazardSettings;
pub use linesmith_play::Monitor;
pub use objective::{Evaluator, Objective, Program, Round, Score, Tetris, Verdict, objective_fn};
pub use players::{find_player, find_weights, names_a_preset, names_a_run, note_on_a_hidden_preset};
pub use run::{
    Attempt, Cause, Checkpoint, Event, FinalScore, Findings, Found, Generation, Observer, Phase, Picked, Picking,
    Population, RoughScores, Run, Stop,
};
