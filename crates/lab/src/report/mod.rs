//! One web page about a run, several runs or a sweep. It holds all that it needs, so it works offline.
//!
//! The text and the tables are written here. The scripts in the folder `page` draw the charts and play the games.

mod budget;
mod downloads;
mod evolution;
mod file;
mod findings;
mod game;
mod groups;
mod html;
mod page;
pub mod parts;
mod recording;
mod repeat;
mod result;
mod rivals;
mod weights;

pub use budget::Trigger;
pub use file::{FILE_NAME, is_current_in, write_beside};
pub use page::page;
pub use repeat::{as_flags, command_to_repeat};
