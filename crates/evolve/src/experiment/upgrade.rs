//! Reading the settings of a run that was saved before runs had some of today's keys.

use linesmith_formats::Keys;

use super::settings::TETRIS;
use crate::optimizer::USUAL_SPREAD;

/// A run spells out all of these, and people leave out at least one.
const SPELLED_OUT: [&str; 6] = ["objective", "seed", "features", "optimizer", "max_effort", "validate_every"];

/// If `keys` are such a run's settings, adds what it did without a key for it, so that it goes on in the same way.
pub(crate) fn upgrade(keys: &mut Keys) {
    if !SPELLED_OUT.iter().all(|key| keys.has(key)) {
        return;
    }
    let entries = keys.to_dotted();
    let text = |key: &str| entries.iter().find(|(own, _)| own == key).map_or("", |(_, text)| text);
    if text("objective") == TETRIS && !keys.has("low_boards") {
        keys.set("low_boards", "none");
    }
    if keys.has("restarts") || !keys.has("spread") {
        return;
    }
    let has_noise = text("optimizer") != "cma-es" && text("cross-entropy.noise") != "none";
    if has_noise && text("spread").parse() != Ok(USUAL_SPREAD) && !keys.has("absolute_noise") {
        keys.set("absolute_noise", "true");
    }
    // Their effort never grew, whatever it was allowed to.
    if ["external", "contest"].contains(&text("objective")) {
        keys.set("max_effort", "1");
    }
}
