//! The figures that a run reports: its champion's and its start's, each on games of its own.

use std::time::Duration;

use linesmith_play::Method;
use linesmith_sim::{Purpose, StreamKey};
use web_time::Instant;

use super::budget::{Budget, pieces_in_a_second};
use super::checkpoint::Checkpoint;
use super::examiner::Examiner;
use super::phase::Phase;
use super::progress::FinalEvaluation;
use crate::error::Error;
use crate::objective::{FEWEST_ROUNDS, TEST_ROUNDS, Verdict};

/// The share of the scoring that a start of zeros takes. Any other start takes half.
const ZERO_START_SHARE: f64 = 0.1;
/// A child of the champion's stream that none of its games, replicas or probes uses.
const START_STREAM: u64 = u64::MAX - 1;
/// The fewest pieces that a score is given.
pub(super) const LEAST_PIECES: f64 = 1000.0;
/// An objective that is scored in rounds plays up to this many games.
const MOST_GAMES: u64 = 400;
/// A figure is rough if it rests on fewer samples than this, or its interval reaches further than that share of it.
const FEW_SAMPLES: u64 = 16;
const WIDE: f64 = 0.15;
/// A rough figure is measured again with the pieces of this many seconds on one core.
pub(super) const SECONDS_FOR_A_REAL_FIGURE: f64 = 2.0;
/// If that leaves only a lower bound where the estimate should give a figure, it gets this many times the pieces.
pub(super) const MULTIPLE_TO_SETTLE: f64 = 4.0;
/// Another objective, whose speed is not known beforehand, plays the first of these numbers of games that fits in that
/// time. They are far apart, so that the same program mostly gets the same number.
const GAMES_FOR_A_REAL_FIGURE: [u64; 2] = [64, 16];
const TIME_FOR_A_REAL_FIGURE: Duration = Duration::from_secs(3);

/// Whether it is no figure, only a lower bound, or too vague to be of use.
pub(super) fn is_rough(verdict: &Verdict) -> bool {
    let is_wide = |[low, high]: [f64; 2], mean: f64| high - low > 2.0 * WIDE * mean.abs();
    verdict.capped > 0
        || (verdict.samples < FEW_SAMPLES && !verdict.estimated)
        || verdict.figure.is_none_or(|figure| is_wide(figure.interval, figure.mean))
}

/// Whether its candidates were measured by the estimate, so that its champion can be too.
fn expects_an_estimate(run: &Checkpoint) -> bool {
    run.experiment.scoring.fitness == Method::Estimate && !run.experiment.trains_a_net()
}

/// Whether the first is a better figure than the second. Any figure is better than a lower bound.
pub(super) fn rests_on_more(own: Option<&Verdict>, other: Option<&Verdict>) -> bool {
    let weight = |verdict: Option<&Verdict>| {
        let verdict = verdict.filter(|verdict| verdict.figure.is_some())?;
        Some((verdict.capped == 0, verdict.pieces, verdict.samples))
    };
    weight(own) > weight(other)
}

/// Scores the champion and the start. Returns their two verdicts as they were before the clock had a say.
pub(super) fn score_both(
    examiner: &mut Examiner,
    mut budget: Budget,
    evaluation: &mut FinalEvaluation,
) -> Result<Vec<Verdict>, Error> {
    let run = examiner.checkpoint;
    // A figure must come from the objective as it is now.
    examiner.calls = None;
    let start = run.experiment.start();
    let is_known = run.experiment.known_start().is_some();
    let key = examiner.key(Purpose::Test);
    let mut test = Test { examiner, budget: &mut budget, without_the_clock: Vec::new() };
    if evaluation.weights == start {
        evaluation.verdict = Some(test.of(Phase::Scoring, start, key, 1.0)?);
        evaluation.start = evaluation.verdict.clone();
        return Ok(test.without_the_clock);
    }

    let share = if is_known { 0.5 } else { 1.0 - ZERO_START_SHARE };
    evaluation.verdict = Some(test.of(Phase::Scoring, &evaluation.weights, key, share)?);
    evaluation.start = match test.of(Phase::ScoringTheStart, start, key.child(START_STREAM), 1.0) {
        Ok(verdict) => Some(verdict).filter(|verdict| verdict.figure.is_none_or(|figure| figure.mean.is_finite())),
        Err(Error::Candidate(_)) => None,
        // Nobody asked for a start of zeros, and a user's objective may well divide by it.
        Err(error) if !is_known && !matches!(error, Error::Interrupted) => None,
        Err(error) => return Err(error),
    };
    Ok(test.without_the_clock)
}

struct Test<'a, 'e> {
    examiner: &'a mut Examiner<'e>,
    budget: &'a mut Budget,
    without_the_clock: Vec<Verdict>,
}

impl Test<'_, '_> {
    /// The verdict on `weights`, for `share` of the budget, or for a second or two if that leaves it rough.
    fn of(&mut self, phase: Phase, weights: &[f64], key: StreamKey, share: f64) -> Result<Verdict, Error> {
        let checkpoint = self.examiner.checkpoint;
        let Budget { measurements, pieces_per_measurement, deadline } = self.budget.share(share);
        let games = self.examiner.round(key, 1.0).games;
        let rounds = (measurements as u64).clamp(FEWEST_ROUNDS, TEST_ROUNDS.max(MOST_GAMES / games));
        let is_counted = measurements.is_finite() && pieces_per_measurement > 0.0;
        let pieces = is_counted.then(|| (measurements * pieces_per_measurement).max(LEAST_PIECES));
        let mut measure = |rounds: u64, pieces: Option<f64>, deadline: Option<Instant>| {
            let tested = self.examiner.until(deadline, |examiner| {
                examiner.enter(phase);
                let mut round = examiner.round(key, 1.0);
                round.repeats = rounds;
                round.allowance.pieces = pieces.map(|pieces| pieces as u64);
                round.allowance.deadline = deadline;
                let verdict = examiner.objective.test(weights, &round);
                if phase == Phase::Scoring {
                    examiner.failure_in_the_score = round.first_failure();
                }
                verdict
            })?;
            let verdict =
                tested.unwrap_or(Verdict { figure: None, estimated: false, samples: 0, pieces: 0, capped: 0 });
            self.examiner.pieces += verdict.pieces;
            self.budget.spend(verdict.pieces, rounds as f64);
            Ok::<_, Error>(verdict)
        };

        let began = Instant::now();
        let mut verdict = measure(rounds, pieces, deadline)?;
        let in_time = rounds as f64 * TIME_FOR_A_REAL_FIGURE.div_duration_f64(began.elapsed());
        let wants_more = is_rough(&verdict) && !checkpoint.is_unbeaten() && measurements.is_finite();
        let better = |first, second| if rests_on_more(Some(&second), Some(&first)) { second } else { first };

        // Less than twice the work would not be worth starting again for.
        let more_pieces = SECONDS_FOR_A_REAL_FIGURE * pieces_in_a_second(checkpoint);
        if wants_more && pieces.is_some_and(|pieces| more_pieces >= 2.0 * pieces) {
            verdict = better(verdict, measure(rounds, Some(more_pieces), deadline)?);
        }
        // Its guards sometimes make an estimate start again, which the usual share cannot pay for.
        let is_unsettled = verdict.capped > 0 && wants_more && expects_an_estimate(checkpoint);
        if let Some(pieces) = pieces.filter(|_| is_unsettled) {
            verdict = better(verdict, measure(rounds, Some(MULTIPLE_TO_SETTLE * pieces.max(more_pieces)), deadline)?);
        }
        self.without_the_clock.push(verdict.clone());
        let more_rounds = GAMES_FOR_A_REAL_FIGURE.map(|wanted| wanted.div_ceil(games));
        let more_rounds = more_rounds.into_iter().find(|&more| more >= 2 * rounds && more as f64 <= in_time);
        if let Some(more_rounds) = more_rounds.filter(|_| wants_more && more_pieces == 0.0) {
            verdict = better(verdict, measure(more_rounds, pieces, deadline)?);
        }
        Ok(verdict)
    }
}
