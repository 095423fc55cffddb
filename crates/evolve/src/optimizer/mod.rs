//! Optimizers: vectors out, scores in. They know nothing of Tetris, threads or files.
//!
//! Start with [`Optimizer`]. docs/guides/rust.md has an example.

mod algorithms;
mod ask_and_tell;
mod cma_es;
mod cross_entropy;
mod eigen;
mod gaussian;
mod genetic;
mod normal;
mod operators;
mod population;
mod scan;
mod spread;

pub use algorithms::{Kind, OptimizerSettings, Recipe};
pub(crate) use algorithms::{SPREADS, State};
pub use ask_and_tell::{Optimizer, OptimizerError};
pub use cross_entropy::{Covariance, CrossEntropySettings, Noise};
pub use genetic::{Crossover, GeneticSettings, Mutation, Selection};
pub use operators::{Cross, Mutate, Operators, Select};
pub use population::MAX_POPULATION;
pub(crate) use population::{USUAL_SPREAD, length};
pub(crate) use scan::{POINTS_PER_AXIS, along_a_line, along_each_axis};
pub(crate) use spread::{SpreadSearch, random_steps};

/// Up to this many weights are soon learnt from nothing, and often have several peaks.
pub(crate) const FEW_WEIGHTS: usize = 6;
