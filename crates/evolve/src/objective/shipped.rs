//! The scores that ship with their players, and those that papers give.

use std::collections::HashMap;

use linesmith_play::Player;
use linesmith_sim::Rules;

use super::score::Verdict;

/// For each preset that linesmith trained, the verdict of its run in `checkpoints/`, or its figure in the manual.
const SCORES: &str = include_str!("shipped.json");

impl Verdict {
    /// The score that ships for `player`, if it is one of linesmith's own presets under its own rules.
    pub fn shipped(player: &Player) -> Option<Self> {
        let mut scores: HashMap<String, Self> = serde_json::from_str(SCORES).ok()?;
        scores.remove(player.preset_name()?)
    }
}

/// Published mean lines under the reference rules (Scherrer and others, JMLR 2015).
pub fn published_lines(rules: &Rules) -> Vec<(&'static str, f64)> {
    match (*rules == Rules::reference(rules.size()), rules.size().width(), rules.size().height()) {
        (true, 10, 20) => vec![("BCTS", 31e6), ("DT-20", 51e6)],
        (true, 10, 10) => vec![("BCTS", 3800.0), ("DT-10", 5000.0)],
        _ => Vec::new(),
    }
}
