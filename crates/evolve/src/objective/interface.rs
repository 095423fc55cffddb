//! What an objective is asked, and what it answers.

use linesmith_play::{Figure, Judge};
use serde::{Deserialize, Serialize};

use super::round::{Round, TEST_ROUNDS};
use crate::error::Error;
use crate::experiment::Experiment;

/// By default the largest starting weight is this many typical steps.
const STEPS_IN_THE_LARGEST: f64 = 30.0;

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
        let noise = if value > 0.0 { ((high / value).ln() / 2.0).powi(2) } else { 0.0 };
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

/// A function of weights to maximize. The same weights and round must give the same score.
pub trait Objective {
    /// Scores each candidate, in parallel if it can.
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error>;

    /// A typical step for each weight: the first generation's spread is `spread` times this.
    /// By default 1, or a thirtieth of the largest starting weight.
    fn scales(&self, experiment: &Experiment) -> Vec<f64> {
        let largest = experiment.start().iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        vec![if largest > 0.0 { largest / STEPS_IN_THE_LARGEST } else { 1.0 }; experiment.start().len()]
    }

    /// Whether it may be another function when a run is resumed, as a user's program may. The run's saved score is
    /// then never given as a new one.
    fn can_change(&self) -> bool {
        false
    }

    /// What a net is trained and scored on. A run of the optimizer `hazard` asks the objective for nothing else.
    #[doc(hidden)]
    fn judge(&self) -> Judge {
        Judge::default()
    }

    /// Scores the champion, or the start. By default this is the mean of 16 rounds, or of those that
    /// end in time. An objective that is slow can use [`Round::verdict`] instead.
    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        round.repeat(TEST_ROUNDS, 1, &|rounds| self.measure(&[champion.to_vec()], &rounds[0]))
    }
}

/// The objective that calls `score` with a candidate's weights and a seed, on all cores.
pub fn objective_fn(score: impl Fn(&[f64], u64) -> f64 + Sync) -> impl Objective {
    struct Function<F>(F);

    impl<F: Fn(&[f64], u64) -> f64 + Sync> Objective for Function<F> {
        fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
            round.average(candidates, |weights, seed| Ok(self.0(weights, seed).into()))
        }
    }

    Function(score)
}
