//! Runs that are looked at together, in groups that differ only in their seeds.

mod equal_work;
mod gather;
mod labels;
mod manifest;
mod record;
mod results;
mod statistics;
mod work;

pub use gather::{gather, gather_for_a_plot, read_sweep};
pub use labels::labels_of;
pub use manifest::{Manifest, Seeds, Varied};
pub use record::{Record, holds_a_sweep};
pub use results::{Results, SweepResult, Table};
pub use work::WorkUnit;
