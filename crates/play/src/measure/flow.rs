//! What an ensemble measures.

use serde::{Deserialize, Serialize};

/// What happened to the ensemble's weight, summed over steps.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Flow {
    pub(super) steps: u64,
    /// The weight that died.
    pub(super) deaths: f64,
    /// Weight times rows cleared.
    pub(super) lines: f64,
    /// The weight that died, times the steps since its board was last calm.
    pub(super) death_ages: f64,
}

impl Flow {
    pub(super) fn sum<'a>(flows: impl IntoIterator<Item = &'a Self>) -> Self {
        flows.into_iter().fold(Self::default(), |sum, flow| Self {
            steps: sum.steps + flow.steps,
            deaths: sum.deaths + flow.deaths,
            lines: sum.lines + flow.lines,
            death_ages: sum.death_ages + flow.death_ages,
        })
    }

    /// How many steps a loss takes to build up, which the burn-in must well exceed.
    pub(super) fn age(&self) -> f64 {
        if self.deaths > 0.0 { self.death_ages / self.deaths } else { 0.0 }
    }
}
