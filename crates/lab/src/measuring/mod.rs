//! Measuring players for `eval`, `compare` and `export`.

pub mod duels;
mod figures;
mod method;
pub mod own_game;

pub use figures::Figures;
pub(crate) use method::Measuring;
pub use method::{MethodSettings, USUAL_TIME, begin, for_a_figure};
