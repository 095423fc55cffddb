//! What an objective is asked.

use linesmith_play::Judge;
use rayon::prelude::*;

use super::round::{Round, TEST_ROUNDS};
use super::score::{Score, Verdict};
use crate::error::Error;
use crate::experiment::Experiment;

/// By default the largest starting weight is this many typical steps.
const STEPS_IN_THE_LARGEST: f64 = 30.0;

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

    /// For each of these weights, the lowest and the highest value that a run which has stalled should try while the
    /// others stay. By default the run goes by their size.
    fn ranges(&self, _weights: &[f64]) -> Option<Vec<[f64; 2]>> {
        None
    }

    /// Whether it may be another function when a run is resumed, as a user's program may. The run's saved score is
    /// then never given as a new one.
    fn can_change(&self) -> bool {
        false
    }

    /// What a net is trained and scored on, or features are searched on. Such a run asks the objective for nothing else.
    fn judge(&self) -> Judge {
        Judge::default()
    }

    /// Scores the champion, or the start. By default this is the mean of 16 rounds, or of those that
    /// end in time. An objective that is slow can use [`Round::verdict`] instead.
    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        round.repeat(TEST_ROUNDS, 1, &|rounds| self.measure(&[champion.to_vec()], &rounds[0]))
    }
}

impl Round {
    /// Scores `weights` by the mean of as many rounds as the run can afford, in parallel.
    pub fn verdict(&self, objective: &(dyn Objective + Sync), weights: &[f64]) -> Result<Verdict, Error> {
        self.repeat(self.repeats, rayon::current_num_threads(), &|rounds| {
            let measure = |round| objective.measure(&[weights.to_vec()], round);
            Ok(rounds.par_iter().with_max_len(1).map(measure).collect::<Result<Vec<_>, _>>()?.concat())
        })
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
