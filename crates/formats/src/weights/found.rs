//! What a weights file holds, before its names are resolved.

use crate::tree::Node;

/// The value of an export's `format` key.
pub const EXPORT_FORMAT: &str = "linesmith-weights";
/// The newest version of that format.
pub const EXPORT_VERSION: u32 = 1;

/// The most keys or cells that are searched for weights.
pub(super) const MAX_ENTRIES: usize = 20_000;

#[derive(Debug, Default)]
pub(super) struct Found {
    /// Empty for a bare list.
    pub(super) names: Vec<String>,
    pub(super) numbers: Vec<f64>,
    /// The tables of settings beside the weights.
    pub(super) rules: Option<Node>,
    pub(super) search: Option<Node>,
    pub(super) notes: Vec<String>,
}
