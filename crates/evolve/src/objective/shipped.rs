//! The scores that ship with their players.

use std::collections::HashMap;

use linesmith_play::Player;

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
