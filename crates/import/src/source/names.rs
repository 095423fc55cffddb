//! Whether a name in a source speaks of the same thing as a feature's name.
//!
//! A name never says what a feature is. It only tells apart the places where a number that is known stands.

use linesmith_settings::words::squash;

/// The words that people use for each thing.
const SYNONYMS: [&[&str]; 17] = [
    &["hole", "gap", "cavit", "overhang", "region"],
    &["cover", "blockade", "blocked", "buried", "depth"],
    &["height", "high", "tall", "altitude", "pile", "peak"],
    &["max", "highest", "tallest", "peak", "greatest"],
    &["agg", "total", "sum", "cumul"],
    &["mean", "avg", "average"],
    &["line", "clear", "complet", "full", "remov", "erod", "erase", "tetris"],
    &["row", "horiz"],
    &["col", "vert"],
    &["trans"],
    &["bump", "rough", "smooth", "flat", "slope", "uneven", "jagged", "step"],
    &["well", "pit", "valley", "flank"],
    &["land"],
    &["wall", "side", "edge"],
    &["floor", "ground", "bottom"],
    &["contact", "touch", "adjacent"],
    &["range", "relative", "spread", "diff", "delta", "varia", "deviat"],
];
const OF_A_WEIGHT: [&str; 8] = ["weight", "coef", "factor", "penalty", "reward", "bonus", "mult", "cost"];

/// The number of things that both speak of.
pub(super) fn affinity(feature: &str, name: &str) -> usize {
    let [feature, name] = [feature, name].map(squash);
    let has = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
    SYNONYMS.iter().filter(|words| has(&feature, words) && has(&name, words)).count()
}

/// Whether a name says that it is a weight's.
pub(super) fn is_of_a_weight(name: &str) -> bool {
    let name = squash(name);
    OF_A_WEIGHT.iter().any(|word| name.contains(word))
}
