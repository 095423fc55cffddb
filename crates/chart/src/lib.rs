//! One model of a chart, for every place that shows one.
//!
//! `content` is what a chart holds, and what a page's script gets as JSON. For a file, `layout` places its words, and
//! `draw` says how it looks.

mod content;
mod draw;
mod layout;
mod scale;

pub use content::{Chart, Estimate, Mark, Point, Series};
pub use draw::{png, svg};
pub use scale::extent;
