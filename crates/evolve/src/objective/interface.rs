//! What an objective is asked, and what it answers.

use linesmith_play::{Allowance, Figure, Judge, Monitor, Unit};
use linesmith_sim::{Purpose, StreamKey};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::experiment::Experiment;

/// By default the largest starting weight is this many typical steps.
const STEPS_IN_THE_LARGEST: f64 = 30.0;
/// By default the champion is scored over this many rounds. The fewest still give an interval.
pub(crate) const TEST_ROUNDS: u64 = 16;
pub(crate) const FEWEST_ROUNDS: u64 = 2;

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
    /// In scoring the champion: how many such rounds the run can afford, 2 to 16.
    pub repeats: u64,
    /// In scoring the champion: the pieces and the time that the run can afford.
    pub allowance: Allowance,
    /// Whether it is one of several rounds whose progress is planned together.
    pub(crate) is_planned: bool,
    /// In a run that plays itself, the weights that the candidates play. With none, they play the fixed opponent.
    pub(crate) rivals: Vec<Vec<f64>>,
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
    /// Whether the candidate never lost, so that no better one could score clearly more.
    pub is_unbeaten: bool,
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
        Self { value, noise: 0.0, pieces: 0, capped: 0, is_unbeaten: false }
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

/// Gives a score for each round.
type MeasureRounds<'a> = &'a dyn Fn(&[Round]) -> Result<Vec<Score>, Error>;

impl Round {
    /// A round of this many games, and at least one, at the usual effort: to call an objective outside a run.
    pub fn new(seed: u64, games: u64) -> Self {
        Self {
            key: StreamKey::new(seed, Purpose::Training),
            effort: 1.0,
            games: games.max(1),
            monitor: Monitor::default(),
            repeats: TEST_ROUNDS,
            allowance: Allowance::default(),
            is_planned: false,
            rivals: Vec::new(),
        }
    }

    /// Scores `weights` by the mean of as many rounds as the run can afford, in parallel.
    pub fn verdict(&self, objective: &(dyn Objective + Sync), weights: &[f64]) -> Result<Verdict, Error> {
        self.repeat(self.repeats, rayon::current_num_threads(), &|rounds| {
            let measure = |round| objective.measure(&[weights.to_vec()], round);
            Ok(rounds.par_iter().with_max_len(1).map(measure).collect::<Result<Vec<_>, _>>()?.concat())
        })
    }

    /// The mean of `count` rounds, which `measure` is given `at_once` at a time.
    fn repeat(&self, count: u64, at_once: usize, measure: MeasureRounds) -> Result<Verdict, Error> {
        self.monitor.plan(Unit::Calls, 0, count * self.games, 0);
        let round = |index| Self { key: self.key.child(index), is_planned: true, ..self.clone() };
        let mut scores = Vec::new();
        for rounds in (0..count).map(round).collect::<Vec<_>>().chunks(at_once) {
            match measure(rounds) {
                Err(Error::Interrupted) if !self.monitor.is_interrupted() && scores.len() as u64 >= FEWEST_ROUNDS => {
                    break;
                }
                measured => scores.extend(measured?),
            }
        }
        Ok(Verdict {
            figure: Some(Figure::of_samples(&scores.iter().map(|score| score.value).collect::<Vec<_>>())),
            estimated: false,
            samples: scores.len() as u64 * self.games,
            pieces: scores.iter().map(|score| score.pieces).sum(),
            capped: scores.iter().map(|score| score.capped).sum(),
        })
    }

    /// Scores each candidate by the mean of `games` calls of `play`, in parallel.
    /// All candidates get the same seeds.
    pub fn average(
        &self,
        candidates: &[Vec<f64>],
        play: impl Fn(&[f64], u64) -> Result<Score, Error> + Sync,
    ) -> Result<Vec<Score>, Error> {
        if !self.is_planned {
            self.monitor.plan(Unit::Calls, 0, candidates.len() as u64 * self.games, 0);
        }
        let candidate = |weights: &Vec<f64>| {
            let game = |game: usize| {
                self.monitor.report(0)?;
                play(weights, self.key.child(game as u64).number()).inspect(|_| self.monitor.count(Unit::Calls, 1))
            };
            let scores: Vec<Score> =
                (0..self.games as usize).into_par_iter().with_max_len(1).map(game).collect::<Result<_, _>>()?;
            Ok(scores.iter().fold(Score::from(0.0), |sum, score| Score {
                value: sum.value + score.value / self.games as f64,
                pieces: sum.pieces + score.pieces,
                capped: sum.capped + score.capped,
                ..sum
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
