//! Measuring weights on behalf of a run, and keeping count of what that costs.

use std::sync::Arc;

use linesmith_play::Monitor;
use linesmith_settings::Message;
use linesmith_sim::{Purpose, StreamKey};
use web_time::Instant;

use super::checkpoint::Checkpoint;
use super::phase::Phase;
use super::work::{Work, in_time};
use crate::error::Error;
use crate::objective::{Calls, Objective, Round, Score};

/// Weights that grow past this are taken to be running away.
const LARGEST_WEIGHT: f64 = 1e100;
/// The most effort of a validation, as a multiple of a candidate's.
pub(super) const VALIDATION_EFFORT: f64 = 6.0;
/// One quick estimate is now and then far too high, so this many more must agree that a player never loses.
const SECOND_OPINIONS: usize = 4;
/// The seeds that are tried when every candidate fails. Their streams are far from those of any game.
const OTHER_SEEDS: u64 = 4;
const FIRST_OTHER_SEED: u64 = 1 << 62;

/// The occasions on which contenders are measured. Each has pieces of its own.
#[derive(Clone, Copy)]
pub(super) enum Occasion {
    Scheduled = 0,
    Picking = 1,
    BeforeTraining = 3,
    SecondOpinion = 4,
    AgainstTheOpponent = 5,
    FindingTheSpread = 6,
    Scan = 7,
    Settling = 8,
    Finalists = 9,
    Noise = 10,
    AfterFailures = 11,
}

pub(super) struct Examiner<'a> {
    pub(super) checkpoint: &'a Checkpoint,
    pub(super) objective: &'a dyn Objective,
    monitor: Monitor,
    enter: &'a mut dyn FnMut(Phase),
    /// The generation that it works for.
    number: u64,
    /// The multiple of the usual work that a candidate gets.
    pub(super) effort: f64,
    pub(super) calls: Option<Arc<Calls>>,
    pub(super) pieces: u64,
    /// The message of the first game that failed in its last measurement.
    pub(super) failure: Option<Message>,
    /// The same for the games of the champion's score.
    pub(super) failure_in_the_score: Option<Message>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new<'w: 'a>(checkpoint: &'a Checkpoint, work: Work<'w>, number: u64) -> Self {
        let Work { objective, monitor, calls, enter } = work;
        let (monitor, calls, effort) = (monitor.clone(), Some(calls.clone()), checkpoint.progress.effort);
        Self {
            checkpoint,
            objective,
            monitor,
            enter,
            number,
            effort,
            calls,
            pieces: 0,
            failure: None,
            failure_in_the_score: None,
        }
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.monitor.drop_plan();
        (self.enter)(phase);
    }

    /// Does `work`, unless the deadline cuts it short.
    pub(super) fn until<T>(
        &mut self,
        deadline: Option<Instant>,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let usual = self.monitor.clone();
        if deadline.is_some() {
            self.monitor = usual.until(deadline);
        }
        let outcome = work(self);
        self.monitor = usual;
        in_time(outcome, &self.monitor)
    }

    pub(super) fn key(&self, purpose: Purpose) -> StreamKey {
        StreamKey::new(self.checkpoint.experiment.seed(), purpose).child(self.number)
    }

    pub(super) fn key_of(&self, occasion: Occasion) -> StreamKey {
        self.key(Purpose::Validation).child(occasion as u64)
    }

    pub(super) fn round(&self, key: StreamKey, multiple: f64) -> Round {
        let effort = multiple * self.effort;
        let games = (self.checkpoint.experiment.games() as f64 * effort) as u64;
        let rivals = self.checkpoint.progress.rivals.clone();
        Round {
            key,
            effort,
            monitor: self.monitor.clone(),
            rivals,
            expects_weak_players: self.checkpoint.has_stalled_among_weak_players(),
            calls: self.calls.clone(),
            failure: Some(Arc::default()),
            ..Round::new(0, games)
        }
    }

    /// If all the candidates fail, their common seed may be at fault. So others are tried, each first on one candidate.
    pub(super) fn measure(
        &mut self,
        candidates: &[Vec<f64>],
        key: StreamKey,
        multiple: f64,
    ) -> Result<Vec<Score>, Error> {
        let mut scores = self.measure_in(candidates, &self.round(key, multiple))?;
        if !scores.iter().all(|score| score.has_failed) {
            return Ok(scores);
        }
        let failure = self.failure.take();
        for (retry, candidate) in (0..OTHER_SEEDS).zip(candidates.iter().cycle()) {
            let round = self.round(key.child(FIRST_OTHER_SEED + retry), multiple);
            if !self.measure_in(std::slice::from_ref(candidate), &round)?[0].has_failed {
                scores = self.measure_in(candidates, &round)?;
                break;
            }
        }
        self.failure = failure;
        Ok(scores)
    }

    /// Measures its generation's candidates, on that generation's board.
    pub(super) fn measure_candidates(&mut self, candidates: &[Vec<f64>]) -> Result<Vec<Score>, Error> {
        let key = self.key(Purpose::Training);
        match self.checkpoint.experiment.low_boards().rows_in(self.number) {
            None => self.measure(candidates, key, 1.0),
            // Only Tetris has low boards, and its games never fail.
            low_rows => self.measure_in(candidates, &Round { low_rows, ..self.round(key, 1.0) }),
        }
    }

    /// Scores `weights` against the fixed opponent of a run that plays itself.
    pub(super) fn against_the_opponent(&mut self, weights: &[f64], multiple: f64) -> Result<Score, Error> {
        let key = self.key_of(Occasion::AgainstTheOpponent);
        let round = Round { rivals: Vec::new(), ..self.round(key, multiple) };
        Ok(self.measure_in(&[weights.to_vec()], &round)?[0])
    }

    fn measure_in(&mut self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        if !candidates.iter().flatten().all(|weight| weight.abs() < LARGEST_WEIGHT) {
            return Err(Error::Objective(
                "the weights have grown past 1e100; check that the objective has a maximum".into(),
            ));
        }
        let mut scores = self.objective.measure(candidates, round)?;
        self.failure = round.first_failure();
        put_failures_last(&mut scores);
        if scores.len() != candidates.len() || !scores.iter().all(|score| score.value.is_finite()) {
            return Err(Error::Objective("the objective must give each candidate one finite score".into()));
        }
        self.pieces += scores.iter().map(|score| score.pieces).sum::<u64>();
        Ok(scores)
    }

    /// Measures contenders afresh. Returns them best first, each with its score.
    pub(super) fn rank(
        &mut self,
        contenders: Vec<Vec<f64>>,
        occasion: Occasion,
        multiple: f64,
    ) -> Result<Vec<(Vec<f64>, Score)>, Error> {
        let scores = self.measure(&contenders, self.key_of(occasion), multiple)?;
        Ok(best_first(contenders, &scores))
    }

    /// Whether weights with this score really never lose.
    pub(super) fn is_unbeaten(&mut self, weights: &[f64], score: &Score) -> Result<bool, Error> {
        let is_estimated = score.capped == 0;
        if !score.is_unbeaten || !is_estimated {
            return Ok(score.is_unbeaten);
        }
        let opinions = self.rank(vec![weights.to_vec(); SECOND_OPINIONS], Occasion::SecondOpinion, 1.0)?;
        Ok(opinions.iter().all(|(_, score)| score.is_unbeaten))
    }
}

/// Gives each candidate that failed a value below all the others.
fn put_failures_last(scores: &mut [Score]) {
    let values = || scores.iter().filter(|score| !score.has_failed).map(|score| score.value);
    let (worst, best) = values().reduce(f64::min).zip(values().reduce(f64::max)).unwrap_or_default();
    let last = (worst - (best - worst).max(worst.abs()).max(f64::MIN_POSITIVE)).max(f64::MIN);
    scores.iter_mut().filter(|score| score.has_failed).for_each(|score| score.value = last);
}

/// Equals keep their order.
pub(super) fn best_first(candidates: Vec<Vec<f64>>, scores: &[Score]) -> Vec<(Vec<f64>, Score)> {
    let mut ranked: Vec<_> = candidates.into_iter().zip(scores.iter().copied()).collect();
    ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    ranked
}

/// Each of these weights once, in their order.
pub(super) fn distinct<'a>(all: impl IntoIterator<Item = &'a [f64]>) -> Vec<Vec<f64>> {
    let mut contenders: Vec<Vec<f64>> = Vec::new();
    for weights in all {
        if !contenders.iter().any(|other| other == weights) {
            contenders.push(weights.to_vec());
        }
    }
    contenders
}

/// What some generations cost. It is counted in work and never in time, so that what is sized by it repeats.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) pieces: u64,
    /// The sum of their candidates' efforts.
    pub(super) efforts: f64,
}

impl Cost {
    /// How many times a contender could be measured for as much, at `effort`. Good players take more
    /// pieces than most candidates, so it goes by pieces where the objective counts them.
    pub(super) fn in_measurements(self, contender_pieces: f64, effort: f64) -> f64 {
        let at_effort_1 = if contender_pieces > 0.0 { self.pieces as f64 / contender_pieces } else { self.efforts };
        at_effort_1 / effort
    }
}

impl Checkpoint {
    /// What the generations after the first `skipped` cost.
    pub(super) fn cost_after(&self, skipped: usize) -> Cost {
        let (before, after) = self.history.split_at(skipped);
        Cost {
            pieces: self.training_pieces().saturating_sub(before.last().map_or(0, |row| row.pieces)),
            efforts: after.iter().map(|row| row.effort).sum::<f64>() * self.experiment.population() as f64,
        }
    }
}
