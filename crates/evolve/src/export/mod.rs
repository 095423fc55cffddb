//! Weights in the formats that other programs read.

mod json;
mod made_up;
mod net;
mod positions;
mod spins;
mod weights;

pub use weights::{Export, Format};
