//! What is being optimized.

mod evaluator;
mod tetris;

use linesmith_play::{Figure, Monitor};
use linesmith_sim::StreamKey;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use evaluator::Evaluator;
pub use tetris::Tetris;

use crate::{Error, Experiment};

/// One batch of measurements.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Round {
    /// The source of all the batch's randomness.
    pub key: StreamKey,
    /// How hard to measure, as a multiple of the usual work for one candidate.
    pub effort: f64,
    /// The experiment's `games` times the effort.
    pub games: u64,
    /// Says when to stop. Check it at least a few times a second.
    pub monitor: Monitor,
}

/// A candidate's score. Greater is better.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The score, which must be finite.
    pub value: f64,
    /// The variance of its logarithm, or 0 if unknown. Effort grows when this hides the candidates' differences.
    pub noise: f64,
    /// The pieces that it took.
    pub pieces: u64,
    /// The games that were cut short.
    pub capped: u64,
}

impl From<f64> for Score {
    fn from(value: f64) -> Self {
        Self { value, noise: 0.0, pieces: 0, capped: 0 }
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
        vec![if largest > 0.0 { largest / 30.0 } else { 1.0 }; experiment.start().len()]
    }

    /// Scores the champion. By default this is the mean of 16 rounds.
    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        let mut scores = Vec::new();
        for index in 0..16 {
            scores.extend(self.measure(&[champion.to_vec()], &Round { key: round.key.child(index), ..round.clone() })?);
        }
        Ok(Verdict {
            figure: Some(Figure::of_samples(&scores.iter().map(|score| score.value).collect::<Vec<_>>())),
            estimated: false,
            samples: 16 * round.games,
            pieces: scores.iter().map(|score| score.pieces).sum(),
            capped: scores.iter().map(|score| score.capped).sum(),
        })
    }
}

impl Round {
    /// Scores each candidate by the mean of `games` calls of `play`, in parallel.
    /// All candidates get the same seeds.
    pub fn average(
        &self,
        candidates: &[Vec<f64>],
        play: impl Fn(&[f64], u64) -> Result<Score, Error> + Sync,
    ) -> Result<Vec<Score>, Error> {
        let candidate = |weights: &Vec<f64>| {
            let game = |game: usize| {
                self.monitor.report(0)?;
                play(weights, self.key.child(game as u64).number())
            };
            let scores: Vec<Score> =
                (0..self.games as usize).into_par_iter().with_max_len(1).map(game).collect::<Result<_, _>>()?;
            Ok(scores.iter().fold(Score::from(0.0), |sum, score| Score {
                value: sum.value + score.value / self.games as f64,
                noise: 0.0,
                pieces: sum.pieces + score.pieces,
                capped: sum.capped + score.capped,
            }))
        };
        candidates.par_iter().with_max_len(1).map(candidate).collect()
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
