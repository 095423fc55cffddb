//! What a run's history says of its present attempt: where it stands, and whether it has stalled.

use super::attempts::Attempt;
use super::checkpoint::Checkpoint;
use super::progress::Generation;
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
/// Up to this many lines, whole games are several times cheaper than the estimate.
const MOST_WEAK_LINES: f64 = 500.0;
/// An attempt's means are averaged over the last one in this many of its generations.
const AVERAGED_ONE_IN: usize = 3;

impl Checkpoint {
    /// Each time that the optimizer was started, unless the run was given its spread and never restarts.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts.all
    }

    /// The first generation of each attempt after the first.
    pub fn restarts(&self) -> Vec<u64> {
        self.attempts().iter().skip(1).map(|attempt| attempt.generation).collect()
    }

    /// The generations of the present attempt that played on the real board.
    pub(super) fn present_generations(&self) -> &[Generation] {
        let low = self.experiment.low_boards().generations().min(self.history.len() as u64) as usize;
        &self.history[self.attempts.earlier_generations().max(low)..]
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

    /// Whether it has stalled before, and its players have never been strong.
    pub(super) fn has_stalled_among_weak_players(&self) -> bool {
        let has_stalled_before = self.attempts.all.len() > 1 || self.attempts.failed_scans > 0;
        has_stalled_before && self.history.iter().all(|row| row.upper_quartile < MOST_WEAK_LINES)
    }

    /// The average of the present attempt's latest means. Once noise moves the mean more than learning does, it is
    /// nearer the peak than any of them.
    pub(super) fn averaged_mean(&self) -> Option<Vec<f64>> {
        let rows = self.present_generations();
        let latest = &rows[rows.len() - rows.len().div_ceil(AVERAGED_ONE_IN)..];
        let average = |index: usize| latest.iter().map(|row| row.mean[index]).sum::<f64>() / latest.len() as f64;
        Some(self.allowed((0..latest.first()?.mean.len()).map(average).collect()))
    }
}
