//! Charts of runs and of players: `content` is what a chart holds, `charts` fills it, and `draw` says how it looks.

mod charts;
mod content;
mod draw;
mod scale;

pub use charts::Axis;
pub use content::Chart;
