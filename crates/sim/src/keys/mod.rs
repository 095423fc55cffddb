//! Key-level play: a falling piece, the keys that move it, and the placements that they reach.

mod falling;
mod reach;
mod rotation;

pub use falling::{Falling, Key};
pub use reach::{plain_paths, reachable, shortest_path};
