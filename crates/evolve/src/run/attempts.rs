//! A run as a series of attempts, each of which starts the optimizer afresh, and the signs that one has stalled.

use serde::{Deserialize, Serialize};

use super::checkpoint::{Checkpoint, Generation};
use crate::optimizer::POINTS_PER_AXIS;

/// About the measurements that checking a scan's best points takes.
const CHECKING_A_SCAN: usize = 16;
/// Between scans, training takes at least this many times the work of one, and at least that many generations.
const TRAINING_PER_SCAN: usize = 3;
const LEAST_PATIENCE: usize = 3;
/// The wait doubles with each failed scan after the first, up to this many times.
const MOST_DOUBLINGS: u64 = 16;
/// A rise of the upper quartile by no more than this share of the distance between the quartiles is a stall.
const LEAST_GAIN: f64 = 0.5;
/// An attempt's means are averaged over the last one in this many of its generations.
const AVERAGED_ONE_IN: usize = 3;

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

impl Checkpoint {
    /// Each time that the optimizer was started, unless the run was given its spread and never restarts.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts.all
    }

    /// The first generation of each attempt after the first.
    pub fn restarts(&self) -> Vec<u64> {
        self.attempts().iter().skip(1).map(|attempt| attempt.generation).collect()
    }

    /// The generations of the present attempt.
    pub(super) fn present_generations(&self) -> &[Generation] {
        &self.history[self.attempts.earlier_generations()..]
    }

    /// Whether its last two generations could not tell any candidate from another.
    pub(super) fn is_flat(&self) -> bool {
        matches!(self.present_generations(), [.., before, last] if before.best == before.worst && last.best == last.worst)
    }

    /// Whether it has gained so little of late that a scan is due.
    pub(super) fn has_stalled(&self) -> bool {
        let scan = POINTS_PER_AXIS * self.experiment.start().len() + CHECKING_A_SCAN;
        let patience = (TRAINING_PER_SCAN * scan).div_ceil(self.experiment.population()).max(LEAST_PATIENCE);
        let wait = patience << self.attempts.failed_scans.saturating_sub(1).min(MOST_DOUBLINGS);
        let rows = self.present_generations();
        if rows.len() <= wait || self.history.len() < self.attempts.scanned_after as usize + wait {
            return false;
        }
        let (before, last) = (&rows[rows.len() - 1 - patience], &rows[rows.len() - 1]);
        last.upper_quartile - before.upper_quartile <= LEAST_GAIN * (last.upper_quartile - last.lower_quartile)
    }

    /// The average of the present attempt's latest means. Once noise moves the mean more than learning does, it is
    /// nearer the peak than any of them.
    pub(super) fn averaged_mean(&self) -> Option<Vec<f64>> {
        let rows = self.present_generations();
        let latest = &rows[rows.len() - rows.len().div_ceil(AVERAGED_ONE_IN)..];
        let average = |index: usize| latest.iter().map(|row| row.mean[index]).sum::<f64>() / latest.len() as f64;
        Some((0..latest.first()?.mean.len()).map(average).collect())
    }
}
