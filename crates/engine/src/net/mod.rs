//! Playing by a net. A weighted sum makes a [`shortlist`] of placements, the formulas' machine finds the rows
//! that each of their boards picks ([`lookup`]), and [`forward`] turns those into a hazard.

mod chooser;
mod forward;
mod lookup;
mod player;
mod reader;
mod shortlist;

pub use chooser::Chooser;
pub use lookup::tables_for;
pub use player::net_scorer;
pub use reader::{Reader, reader};
