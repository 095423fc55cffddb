//! Other people's bots: learning one from its log, and writing new weights into its source.
//!
//! [`Log::read`] turns text into turns, [`identify`] finds the player that made them, and a [`Source`] is rewritten
//! with other weights. docs/explanation/identify.md has the method.

mod error;
mod identify;
mod log;
mod source;

pub use error::Error;
pub use identify::{Fit, Identified, Puzzle, Scores, Tried, Weight, identify, library};
pub use log::{Games, Layout, Lines, Log};
pub use source::{Literal, Source};
