//! What an objective answers.

use linesmith_play::Figure;
use serde::{Deserialize, Serialize};

/// A candidate's score. Greater is better.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The score, which must be finite.
    pub value: f64,
    /// The variance of its logarithm, or 0 to have the run measure it. Effort grows when noise hides the candidates'
    /// differences.
    pub noise: f64,
    /// The pieces that it took.
    pub pieces: u64,
    /// The games that were cut short.
    pub capped: u64,
    /// Whether the candidate never lost, so that no better one could score clearly more.
    pub is_unbeaten: bool,
    /// Whether it could not be scored. It then ranks last, whatever its value is.
    pub has_failed: bool,
    /// What each half of its games adds to the value. How well they agree shows the noise.
    pub(crate) halves: Option<[f64; 2]>,
}

impl Score {
    /// A mean whose 95% interval reaches up to `high`, which is about two standard errors.
    pub(super) fn with_interval(value: f64, high: f64) -> Self {
        let noise = if value > 0.0 { (libm::log(high / value) / 2.0).powi(2) } else { 0.0 };
        Self { noise, ..value.into() }
    }
}

impl From<f64> for Score {
    fn from(value: f64) -> Self {
        Self { value, noise: 0.0, pieces: 0, capped: 0, is_unbeaten: false, has_failed: false, halves: None }
    }
}

/// The score that is reported, from measurements that took no part in any choice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The mean with its interval, or `None` if it could not be resolved.
    pub figure: Option<Figure>,
    /// Whether it comes from the splitting estimate, and not from whole games.
    pub estimated: bool,
    /// The games or replicas behind it.
    pub samples: u64,
    /// The pieces that it took.
    pub pieces: u64,
    /// The games that were cut short, which make the figure a lower bound.
    pub capped: u64,
}
