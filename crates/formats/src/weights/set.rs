//! One set of weights in a file's tree, with what surrounds it.

use crate::tree::{Entry, Node};

/// An object on the way from the root to a set.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) entries: &'a [Entry],
    /// The index of the entry that leads to the set, or none if the weights are among these entries.
    pub(super) inner: Option<usize>,
}

#[derive(Default)]
pub(super) struct Set<'a> {
    /// Each weight, unchecked, with its name. Those of a bare list have empty names.
    pub(super) weights: Vec<(&'a str, &'a Node)>,
    pub(super) is_bare: bool,
    /// The records that the weights stand in, if each has one with its name.
    pub(super) records: &'a [Node],
    /// From the inside out.
    pub(super) scopes: Vec<Scope<'a>>,
    /// The numbers beside it that may be its score.
    pub(super) scores: Vec<(&'a str, f64)>,
    /// Whether a feature's name, or a key such as `weights`, shows that these are weights.
    pub(super) is_marked: bool,
    /// Whether it is in a list of several.
    pub(super) is_listed: bool,
}

impl<'a> Set<'a> {
    pub(super) fn bare(items: impl IntoIterator<Item = &'a Node>) -> Self {
        Self { weights: items.into_iter().map(|item| ("", item)).collect(), is_bare: true, ..Self::default() }
    }
}
