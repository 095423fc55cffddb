//! What the terminal and the report both show of a comparison.

use linesmith_play::Figure;

use crate::text::table;

/// One comparison of the groups, in words.
pub struct Table {
    /// What it compares, where there are two tables.
    pub caption: Option<String>,
    /// The heading, and a row for each group.
    pub rows: Vec<Vec<String>>,
    /// Each group's mean with its interval, unless that is only a lower bound.
    pub figures: Vec<Option<Figure>>,
    /// A sentence about the differences, and under it those that are real.
    pub findings: Option<(String, Vec<String>)>,
}

impl Table {
    /// That of its columns.
    pub const ALIGNMENT: &'static str = "<>>>><";

    pub(super) fn to_text(&self) -> String {
        let mut parts = Vec::from_iter(self.caption.clone());
        parts.extend(self.findings.clone().map(|(sentence, real)| [vec![sentence], real].concat().join("\n  ")));
        parts.push(table(Self::ALIGNMENT, &self.rows));
        parts.join("\n\n")
    }
}
