//! Runs that are looked at together, in groups that differ only in their seeds.

mod gather;
mod groups;
mod manifest;
mod results;
mod statistics;

pub use gather::{gather, read_sweep};
pub use groups::{Group, Member, Study};
pub use manifest::{Manifest, Seeds, Varied, holds_a_sweep};
pub use results::Results;
