//! The players of a search for features that real games have favoured.

use linesmith_play::Player;
use serde::{Deserialize, Serialize};

use crate::objective::Score;

pub(super) const MOST_FINALISTS: usize = 4;

/// Several rough scores of one player.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The sum of their logarithms, and that of those logarithms' variances.
    logs: f64,
    noise: f64,
    pub(super) count: u32,
}

impl Record {
    #[must_use]
    pub(super) fn with(self, score: &Score) -> Self {
        /// A score of 0 counts as this.
        const LEAST: f64 = 1e-3;
        let logs = self.logs + libm::log(score.value.max(LEAST));
        Self { logs, noise: self.noise + score.noise, count: self.count.saturating_add(1) }
    }

    /// Their geometric mean.
    pub(super) fn mean(self) -> f64 {
        libm::exp(self.logs / f64::from(self.count))
    }

    /// The mean logarithm less a standard error, so that one lucky score does not lead.
    fn merit(self) -> f64 {
        (self.logs - self.noise.sqrt()) / f64::from(self.count)
    }

    pub(super) fn is_sound(self) -> bool {
        self.merit().is_finite()
    }
}

#[derive(Debug, Clone)]
pub(super) struct Finalist {
    pub(super) player: Player,
    pub(super) record: Record,
}

/// The best few of `all`, the best first. Of those that have the same terms, only the best stays.
pub(super) fn best_of(mut all: Vec<Finalist>) -> Vec<Finalist> {
    all.sort_by(|a, b| b.record.merit().total_cmp(&a.record.merit()));
    let mut best: Vec<Finalist> = Vec::new();
    for one in all {
        let has_its_terms =
            |other: &Finalist| one.player.weights().terms().all(|term| other.player.weights().get(term).is_some());
        if best.len() < MOST_FINALISTS && !best.iter().any(has_its_terms) {
            best.push(one);
        }
    }
    best
}
