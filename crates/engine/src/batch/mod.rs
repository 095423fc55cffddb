//! Filling vectors with boards, and scoring them.
//!
//! Many boards that face the same piece go a board to a lane, and only the columns that a drop
//! touches are looked at again ([`drops`]). The few drops that clear rows, and placements on too
//! few boards to fill a vector, are packed together ([`queue`]) and scored from scratch ([`settled`]).
//! Either way, the terms without tuned code are then added by [`formulas`]. Where the piece is steered, the drops
//! that it cannot reach are ruled out, and its [`tucks`] are scored from scratch too.

mod bounds;
mod changes;
mod clearing;
mod columns;
mod drops;
mod formulas;
mod meter;
mod queue;
mod scorer;
mod settled;
mod tabulator;
mod tucks;
mod weighted_sum;

pub use columns::{clear_rows, transpose};
pub(crate) use formulas::Formulas;
pub use meter::{Afterstate, Meter, meter, running_cost};
pub(crate) use queue::{CAPACITY, Queue, Stamp, heights_of};
pub use settled::Settled;
pub use weighted_sum::weighted_sum;
