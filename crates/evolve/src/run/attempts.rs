//! A run as a series of attempts, each of which starts the optimizer afresh.

use serde::{Deserialize, Serialize};

/// Why an attempt began.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// It is the run's first.
    Start,
    /// A scan found better weights far from where the search had stalled.
    BetterPlace,
    /// The search had settled, and goes on about the champion with wider steps.
    WiderSteps,
    /// The search had settled, and begins again as the run did.
    FreshStart,
}

/// One stretch of a run in which the optimizer goes on undisturbed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The number of its first generation.
    pub generation: u64,
    /// Why it began.
    pub cause: Cause,
    /// The standard deviation of that generation, in scaled units.
    pub spread: f64,
    /// What that generation is drawn about, in the same units.
    pub(super) centre: Vec<f64>,
}

/// A checkpoint's section `attempts`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Attempts {
    /// Empty before the first generation, and in a run that is given its spread and never restarts.
    pub(super) all: Vec<Attempt>,
    /// The scans of the present attempt, none of which found anything.
    pub(super) failed_scans: u64,
    /// The generations that were finished before the last of those.
    pub(super) scanned_after: u64,
    /// The best weights of earlier attempts. They contend for the championship at the end.
    pub(super) finalists: Vec<Vec<f64>>,
}

impl Attempts {
    pub(super) fn begin(&mut self, attempt: Attempt) {
        self.all.push(attempt);
        self.failed_scans = 0;
        self.scanned_after = 0;
    }

    /// The generations before the present attempt.
    pub(super) fn earlier_generations(&self) -> usize {
        self.all.last().map_or(0, |attempt| attempt.generation.saturating_sub(1) as usize)
    }
}
