//! What the charts of runs and of players hold. `linesmith-chart` draws them.

mod averaged;
mod files;
mod labels;
mod own_curves;
mod runs;
mod sizes;

pub use averaged::{averaged, of_groups};
pub(crate) use files::contents;
pub use files::{check_path, write};
pub use labels::groups_of;
pub use linesmith_chart::Chart;
pub use own_curves::with_curves;
pub use runs::{Axis, comparison, comparison_of_scores, fitness, of_intervals, on_rows, weights};
pub use sizes::sizes;

pub use crate::objective::published_lines;
