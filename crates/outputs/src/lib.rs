//! The one rule for every file that linesmith writes: it replaces only its own output of the same kind, unedited.
//!
//! A flat JSON file, a CSV file or a contest record has no room for a mark that its readers would ignore, and a
//! changed digit leaves it well formed. So no file is marked. Each folder has a hidden list of checksums instead.

mod checksums;
mod output;

pub use output::{EARLIER_FILES, Output};
