//! The files in `files/`. The release wrote those in `runs/` and `exports/`; `experiments/` are as users write them.

mod experiments;
mod exports;
mod going_on;
mod runs;

use linesmith_play::Player;
use linesmith_sim::RuleSettings;
use serde_json::{Value, json};

/// A player under the keys that an export has.
fn described(player: &Player) -> Value {
    let weights: Value = player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
    json!({ "weights": weights, "rules": RuleSettings::from(player.rules()), "search": player.search_settings() })
}
