//! Optimizers: vectors out, scores in. They know nothing of Tetris, threads or files.
//!
//! ```
//! use linesmith_evolve::optimizer::{Kind, Optimizer, Recipe};
//!
//! let mut optimizer = Optimizer::new(&Recipe::new(Kind::CmaEs), &[0.0, 0.0], 1)?;
//! for _ in 0..40 {
//!     let scores: Vec<f64> = optimizer.ask().iter().map(|x| -(x[0] - 3.0).hypot(x[1] + 7.0)).collect();
//!     optimizer.tell(&scores)?;
//! }
//! assert!((optimizer.mean()[0] - 3.0).abs() < 0.01);
//! # Ok::<(), linesmith_evolve::optimizer::OptimizerError>(())
//! ```

mod algorithms;
mod ask_and_tell;
mod cma_es;
mod cross_entropy;
mod eigen;
mod gaussian;
mod genetic;
mod population;

pub(crate) use algorithms::State;
pub use algorithms::{Kind, OptimizerSettings, Recipe};
pub use ask_and_tell::{Optimizer, OptimizerError};
pub use cross_entropy::{Covariance, CrossEntropySettings, Noise};
pub use genetic::{Crossover, GeneticSettings};
pub use population::MAX_POPULATION;
pub(crate) use population::rank;
