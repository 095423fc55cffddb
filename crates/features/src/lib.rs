//! The catalogue of board features, and weights on them.
//!
//! ```
//! use linesmith_features::{Term, Weights};
//!
//! let weights = Weights::new([("holes".parse()?, -4.0), ("holes*max_height".parse()?, -0.1)])?;
//! assert_eq!(weights.get("Max Height * Holes".parse::<Term>()?), Some(-0.1));
//! # Ok::<(), linesmith_features::Error>(())
//! ```

mod catalogue;
mod error;
mod names;
mod sets;
mod term;
mod weights;

pub use catalogue::{Feature, Sign};
pub use error::Error;
pub use sets::{parse_terms, set_names};
pub use term::Term;
pub use weights::{MAX_TERMS, Weights};
