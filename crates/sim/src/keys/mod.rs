//! Key-level play: a falling piece, the keys that move it, and the placements that they reach.

mod ceiling;
mod counts;
mod das;
mod falling;
mod openings;
mod reach;
mod rotation;
mod steering;
mod tapping;
mod taps;

pub use ceiling::drops_under_the_ceiling;
pub use counts::KeyCounts;
pub use das::{DasEnd, FIRST_DAS_DELAY, das_ends};
pub use falling::{Falling, Key};
pub use openings::{MOST_TARGETS, Opening, openings};
pub use reach::{plain_paths, reachable, reachable_with_spins, shortest_path, shortest_spin};
pub(crate) use rotation::states_in_a_box;
pub use steering::{Steering, SteeringState, Turn};
pub use tapping::{Hold, Tap, Tapping};
pub use taps::{keys_of, tapped_placements, taps_to};
