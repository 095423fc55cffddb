//! Board features, from the catalogue or from users' formulas, and weights on them.
//!
//! ```
//! use linesmith_features::{Term, Weights};
//!
//! let weights = Weights::new([("holes".parse()?, -4.0), ("holes*max_height".parse()?, -0.1)])?;
//! assert_eq!(weights.get(&"Max Height * Holes".parse::<Term>()?), Some(-0.1));
//! # Ok::<(), linesmith_features::Error>(())
//! ```

mod built_in;
mod catalogue;
mod error;
mod formulas;
mod meanings;
mod names;
pub mod net;
mod notes;
mod parts;
mod rows;
mod sets;
pub mod syntax;
mod term;
mod versus_rows;
mod weights;

pub use catalogue::Feature;
pub use error::Error;
pub use formulas::Formulas;
pub use parts::{Counting, Part};
pub use rows::Sign;
pub use sets::{parse_terms, set_names};
pub use term::Term;
pub use weights::{MAX_TERMS, Weights};
