//! The files in a run's folder.

/// The newest checkpoint, and the one before it.
pub(super) const CHECKPOINT: &str = "checkpoint.bin";
pub(super) const PREVIOUS: &str = "checkpoint.previous.bin";
pub(super) const LOCK: &str = ".lock";

pub(super) const SETTINGS: &str = "experiment.toml";
pub(super) const HISTORY: &str = "history.csv";
pub(super) const WEIGHTS: &str = "weights.json";
pub(super) const FITNESS_SVG: &str = "fitness.svg";
pub(super) const FITNESS_PNG: &str = "fitness.png";
pub(super) const WEIGHTS_SVG: &str = "weights.svg";
pub(super) const SIZES_PNG: &str = "score-by-terms.png";
/// The program writes this one, when a run finishes.
pub(super) const PAGE: &str = "report.html";

/// The files that are made from the checkpoint.
pub(super) const REPORTS: [&str; 7] = [SETTINGS, HISTORY, WEIGHTS, FITNESS_SVG, FITNESS_PNG, WEIGHTS_SVG, SIZES_PNG];
