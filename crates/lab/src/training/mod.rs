//! Training a run while telling the user how it goes, and how it ended.

mod commentary;
mod discovery;
mod drive;
mod forecast;
mod limits;
mod own_code;
mod prefilter;
mod resumption;
mod scoring;
mod settings;
mod summary;

pub use drive::{Trained, Training};
pub use limits::check_room_to_train;
pub use own_code::{Callback, OwnCode};
pub use scoring::{PickingSettings, SCORE_HEADING, ScoreSettings};
pub use settings::{LIMITS_HEADING, Layers, TrainingOptions};
