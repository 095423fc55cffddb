//! The end of a run: picking the champion, and scoring it beside the start, for a bounded share of the work.

use std::time::{Duration, Instant};

use linesmith_sim::{Purpose, StreamKey};

use super::checkpoint::{Checkpoint, Finale};
use super::examiner::{Examiner, Occasion, VALIDATION_EFFORT, distinct};
use super::phase::Phase;
use super::ranking::{RoughScores, beats_the_start};
use super::stop::Stop;
use super::work::Work;
use crate::error::Error;
use crate::objective::{FEWEST_ROUNDS, TEST_ROUNDS, Verdict};

/// The finale's share of the work that training took, and of a run's limit on seconds.
pub(super) const SHARE_OF_THE_WORK: f64 = 0.4;
const SHARE_OF_THE_TIME: f64 = 0.25;
/// Where time stopped the run, the work is sized to end a little before the time does.
const SHARE_OF_THE_WORK_WHEN_TIMED: f64 = 0.22;
/// Enough for a first figure after the smallest run.
const LEAST_TIME: Duration = Duration::from_millis(250);
pub(super) const LEAST_PIECES: f64 = 1000.0;
/// A run that stopped before its first generation counts as this many measurements of its start.
const MEASUREMENTS_OF_AN_UNTRAINED_RUN: f64 = 8.0;

/// The share of the finale that picking may take. Of the rest, a start of zeros takes this, and any other half.
const PICKING_SHARE: f64 = 0.3;
const ZERO_START_SHARE: f64 = 0.1;
/// The effort of the play-off, as a multiple of the heat's.
const PLAY_OFF_OVER_HEAT: f64 = 4.0;
/// A child of the champion's stream that none of its games, replicas or probes uses.
const START_STREAM: u64 = u64::MAX - 1;

/// How much goes into scoring the champion at the end of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FinalScore {
    /// A share of what training took.
    Usual,
    /// The champion is picked, and not scored.
    Skipped,
    /// All that picking and scoring need, within this time. A run that was scored is scored again,
    /// and keeps whichever result rests on more.
    Within(Duration),
}

/// What the finale may still spend. Work is counted in measurements of one contender at the run's effort.
struct Budget {
    measurements: f64,
    pieces_per_measurement: f64,
    deadline: Option<Instant>,
}

impl Budget {
    /// The part that is this share of it.
    fn share(&self, share: f64) -> Self {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        Self { measurements: share * self.measurements, deadline, ..*self }
    }

    /// Takes off pieces where the objective counts them, and else measurements.
    fn spend(&mut self, pieces: u64, measurements: f64) {
        let counts_pieces = self.pieces_per_measurement > 0.0;
        let spent = if counts_pieces { pieces as f64 / self.pieces_per_measurement } else { measurements };
        self.measurements = (self.measurements - spent).max(0.0);
    }
}

impl Checkpoint {
    /// Picks the final champion with more care than usual, and scores it and the start on games of their own.
    pub(super) fn conclude(&mut self, work: Work, stop: Stop, final_score: FinalScore) -> Result<(), Error> {
        let reigning = self.progress.champion.as_deref().or(self.experiment.known_start());
        let Some(reigning) = reigning.filter(|_| !self.has_concluded(final_score)) else { return Ok(()) };
        let mut budget = self.budget(stop, final_score);
        let mut examiner = Examiner::new(self, work, self.history.len() as u64);
        let picked_by = self.progress.scores;
        let mut finale = Finale { weights: reigning.to_vec(), verdict: None, start: None, picked_by, pieces: 0 };

        // No measurement could rank players that never lose.
        if stop != Stop::Unbeaten {
            let measurements = self.pick(&mut examiner, &budget.share(PICKING_SHARE), &mut finale)?;
            budget.spend(examiner.pieces, measurements);
        }
        if final_score != FinalScore::Skipped {
            self.score(&mut examiner, budget, &mut finale)?;
        }
        let verdicts = finale.verdict.as_ref().zip(finale.start.as_ref());
        if let Some(start) = self.experiment.known_start().filter(|&start| start != finale.weights)
            && !beats_the_start(finale.picked_by, verdicts)
        {
            finale.weights = start.to_vec();
            finale.verdict = finale.verdict.and(finale.start.clone());
        }
        finale.pieces = examiner.pieces;
        self.end_with(finale);
        Ok(())
    }

    /// Whether it already has the end that `final_score` asks for.
    pub(super) fn has_concluded(&self, final_score: FinalScore) -> bool {
        match final_score {
            FinalScore::Usual => self.verdict().is_some_and(|verdict| verdict.figure.is_some()),
            FinalScore::Skipped => self.progress.finale.is_some(),
            FinalScore::Within(_) => false,
        }
    }

    /// Takes `finale`, unless the one that it has rests on more. Returns whether it did.
    pub(super) fn end_with(&mut self, finale: Finale) -> bool {
        let weight = |verdict: Option<&Verdict>| {
            verdict.filter(|verdict| verdict.figure.is_some()).map(|verdict| (verdict.pieces, verdict.samples))
        };
        let is_taken = self.progress.finale.is_none() || weight(finale.verdict.as_ref()) > weight(self.verdict());
        if is_taken {
            self.progress.finale = Some(finale);
        }
        is_taken
    }

    pub(super) fn deadline(&self, final_score: FinalScore) -> Option<Instant> {
        let usual_time = |seconds: f64| Duration::from_secs_f64(SHARE_OF_THE_TIME * seconds).max(LEAST_TIME);
        let time = match final_score {
            FinalScore::Within(time) => Some(time),
            _ => self.experiment.limits.seconds.map(usual_time),
        };
        time.and_then(|time| Instant::now().checked_add(time))
    }

    fn budget(&self, stop: Stop, final_score: FinalScore) -> Budget {
        let effort = self.progress.effort;
        let cost = self.cost_after(0);
        // Version 1 of a checkpoint's progress does not hold a contender's pieces, so the mean candidate's stand in.
        let is_unknown = self.progress.contender_pieces == 0.0 && cost.efforts > 0.0;
        let contender_pieces =
            if is_unknown { cost.pieces as f64 / cost.efforts } else { self.progress.contender_pieces };
        let trained = match self.history.is_empty() {
            true => MEASUREMENTS_OF_AN_UNTRAINED_RUN,
            false => cost.in_measurements(contender_pieces, effort),
        };
        let share = if stop == Stop::Time { SHARE_OF_THE_WORK_WHEN_TIMED } else { SHARE_OF_THE_WORK };
        let measurements = if matches!(final_score, FinalScore::Within(_)) { f64::INFINITY } else { share * trained };
        let deadline = self.deadline(final_score);
        Budget { measurements, pieces_per_measurement: effort * contender_pieces, deadline }
    }

    /// Replaces the finale's weights, the reigning champion's, by the best of the contenders, as far as the time allows.
    /// Returns the measurements that this took.
    fn pick(&self, examiner: &mut Examiner, budget: &Budget, finale: &mut Finale) -> Result<f64, Error> {
        let Some(last) = self.history.last() else { return Ok(0.0) };
        // The mean averages out the members' luck, so it always reaches the play-off, as the start does.
        let seeded = distinct(self.experiment.known_start().into_iter().chain([&last.mean[..]]));
        let mut rivals =
            distinct([&finale.weights[..]].into_iter().chain(self.progress.leaders.iter().map(Vec::as_slice)));
        rivals.retain(|rival| !seeded.contains(rival));
        let finalists = (seeded.len() + rivals.len().min(1)) as f64;
        let heat_effort = (budget.measurements / (rivals.len() as f64 + PLAY_OFF_OVER_HEAT * finalists)).floor();
        let heat_effort = heat_effort.min(VALIDATION_EFFORT);
        if heat_effort < 1.0 {
            rivals.retain(|rival| *rival == finale.weights);
        }

        let mut spent = 0.0;
        let mut rank = |field: Vec<Vec<f64>>, occasion, effort: f64| {
            spent += effort * field.len() as f64;
            examiner.until(budget.deadline, |examiner| {
                examiner.enter(Phase::Picking);
                examiner.validate(field, occasion, effort)
            })
        };
        if rivals.len() > 1 {
            let ranked = rank(rivals, Occasion::Heat, heat_effort)?;
            rivals = ranked.into_iter().flatten().take(1).map(|(weights, _)| weights).collect();
        }
        let finalists = [seeded, rivals].concat();
        let effort = match heat_effort < 1.0 {
            true => (budget.measurements / finalists.len() as f64).floor().max(1.0),
            false => PLAY_OFF_OVER_HEAT * heat_effort,
        };
        if finalists.len() > 1
            && let Some(mut ranked) = rank(finalists, Occasion::PlayOff, effort)?
        {
            finale.picked_by = Some(RoughScores::of(&ranked, self.experiment.known_start()));
            finale.weights = ranked.swap_remove(0).0;
        }
        Ok(spent)
    }

    /// Scores the finale's weights and the start.
    fn score(&self, examiner: &mut Examiner, mut budget: Budget, finale: &mut Finale) -> Result<(), Error> {
        let start = self.experiment.start();
        let is_known = self.experiment.known_start().is_some();
        let key = examiner.key(Purpose::Test);
        if finale.weights == start {
            finale.verdict = Some(test(examiner, Phase::Scoring, start, key, &mut budget, 1.0)?);
            finale.start = finale.verdict.clone();
            return Ok(());
        }

        let share = if is_known { 0.5 } else { 1.0 - ZERO_START_SHARE };
        finale.verdict = Some(test(examiner, Phase::Scoring, &finale.weights, key, &mut budget, share)?);
        finale.start = match test(examiner, Phase::ScoringTheStart, start, key.child(START_STREAM), &mut budget, 1.0) {
            Ok(verdict) => Some(verdict).filter(|verdict| verdict.figure.is_none_or(|figure| figure.mean.is_finite())),
            // Nobody asked for a start of zeros, and a user's objective may well divide by it.
            Err(error) if !is_known && !matches!(error, Error::Interrupted) => None,
            Err(error) => return Err(error),
        };
        Ok(())
    }
}

/// The verdict on `weights`, for at most `share` of the budget. It has no figure if the time runs out too soon.
fn test(
    examiner: &mut Examiner,
    phase: Phase,
    weights: &[f64],
    key: StreamKey,
    budget: &mut Budget,
    share: f64,
) -> Result<Verdict, Error> {
    let Budget { measurements, pieces_per_measurement, deadline } = budget.share(share);
    let rounds = (measurements as u64).clamp(FEWEST_ROUNDS, TEST_ROUNDS);
    let is_counted = measurements.is_finite() && pieces_per_measurement > 0.0;
    let tested = examiner.until(deadline, |examiner| {
        examiner.enter(phase);
        let mut round = examiner.round(key, 1.0);
        round.repeats = rounds;
        round.allowance.pieces = is_counted.then(|| (measurements * pieces_per_measurement).max(LEAST_PIECES) as u64);
        round.allowance.deadline = deadline;
        examiner.objective.test(weights, &round)
    })?;
    let verdict = tested.unwrap_or(Verdict { figure: None, estimated: false, samples: 0, pieces: 0, capped: 0 });
    examiner.pieces += verdict.pieces;
    budget.spend(verdict.pieces, rounds as f64);
    Ok(verdict)
}
