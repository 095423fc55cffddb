//! Charts of runs and of players: `content` is what a chart holds, `charts` and `averaged` fill it, `layout` places
//! its words, and `draw` says how it looks.

mod averaged;
mod charts;
mod content;
mod draw;
mod labels;
mod layout;
mod output;
mod scale;

pub use charts::{Axis, published_lines};
pub use content::Chart;
pub use labels::groups_of;
