//! Training a run while telling the user how it goes, and how it ended.

mod commentary;
mod drive;
mod flags;
mod forecast;
mod limits;
mod resumption;
mod screen;
mod settings;
mod summary;

pub use drive::Training;
pub use flags::{PickingFlag, ScoreFlags};
pub use limits::check_room_to_train;
pub use settings::{Layers, TrainFlags};
