//! What an objective is asked, and what it answers.

use linesmith_play::{Figure, Monitor};
use linesmith_sim::{Purpose, StreamKey};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::experiment::Experiment;

/// By default the largest starting weight is this many typical steps.
const STEPS_IN_THE_LARGEST: f64 = 30.0;
/// By default the champion is scored over this many rounds.
const TEST_ROUNDS: u64 = 16;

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
        vec![if largest > 0.0 { largest / STEPS_IN_THE_LARGEST } else { 1.0 }; experiment.start().len()]
    }

    /// Scores the champion. By default this is the mean of 16 rounds.
    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        let mut scores = Vec::new();
        for index in 0..TEST_ROUNDS {
            scores.extend(self.measure(&[champion.to_vec()], &Round { key: round.key.child(index), ..round.clone() })?);
        }
        Ok(Verdict {
            figure: Some(Figure::of_samples(&scores.iter().map(|score| score.value).collect::<Vec<_>>())),
            estimated: false,
            samples: TEST_ROUNDS * round.games,
            pieces: scores.iter().map(|score| score.pieces).sum(),
            capped: scores.iter().map(|score| score.capped).sum(),
        })
    }
}

impl Round {
    /// A round of this many games, and at least one, at the usual effort: to call an objective outside a run.
    pub fn new(seed: u64, games: u64) -> Self {
        Self {
            key: StreamKey::new(seed, Purpose::Training),
            effort: 1.0,
            games: games.max(1),
            monitor: Monitor::default(),
        }
    }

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
