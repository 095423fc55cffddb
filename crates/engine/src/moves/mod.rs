//! Where a steered piece can come to rest, on a vector of boards at once.
//!
//! With no limit on time, as by keys and in the contest, that is a [`flood`] of the places where the piece fits.
//! By taps it is followed through its [`frames`].

mod flood;
mod frames;
mod generator;

pub use flood::Flood;
pub(crate) use flood::{MOST_STATES, raised};
pub(crate) use generator::{Generator, SPAWN_ROWS};
