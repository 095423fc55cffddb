//! The end of a run: picking the champion, and scoring it beside the start.

use linesmith_settings::Message;
use linesmith_sim::Purpose;
use web_time::Instant;

use super::budget::{Budget, FinalScore, final_budget, pieces_in_a_second};
use super::checkpoint::Checkpoint;
use super::examiner::Examiner;
use super::picked::{Picked, Picking};
use super::picking::{Length, pick_a_champion};
use super::progress::FinalEvaluation;
use super::ranking::{beats_the_start, is_clearly_ahead};
use super::scoring::{rests_on_more, score_both};
use super::stop::Stop;
use super::work::Work;
use crate::error::Error;
use crate::objective::Verdict;

/// The share of the final evaluation that picking may take, and the seconds on one core that it may always have.
const PICKING_SHARE: f64 = 0.3;
const SECONDS_FOR_PICKING: f64 = 1.0;

/// What is asked of the end of a run.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) final_score: FinalScore,
    /// How to pick the champion, in place of what the budget allows. The scores then cannot overrule it.
    pub(super) picking: Option<Picking>,
}

impl Request {
    /// Whether the final evaluation would be the same on any machine, and without being asked for anything.
    pub(super) fn is_usual(self, deadline: Option<Instant>) -> bool {
        self.final_score == FinalScore::Usual && self.picking.is_none() && deadline.is_none()
    }
}

/// Picks the final champion with more care than usual, and scores it and the start on games of their own.
/// If some of the champion's games failed, it returns the message of the first.
pub(super) fn conclude(
    run: &mut Checkpoint,
    work: Work,
    stop: Stop,
    request: Request,
    deadline: Option<Instant>,
) -> Result<Option<Message>, Error> {
    let Some(current) = run.current_champion().or(run.experiment.known_start()) else { return Ok(None) };
    let can_change = work.objective.can_change();
    let mut budget = final_budget(run, stop, request.final_score, deadline);
    let mut examiner = Examiner::new(run, work, run.history.len() as u64);
    let (evaluation, picked) = if !has_concluded(run, request) {
        let (mut evaluation, mut picked) = select(&mut examiner, current, &mut budget, stop, request)?;
        let without_the_clock = match request.final_score {
            FinalScore::Skipped => Vec::new(),
            _ => score_both(&mut examiner, budget, &mut evaluation)?,
        };
        keep_an_unbeaten_start(run, &mut evaluation, &mut picked, &without_the_clock, request);
        match better_earlier_end(&mut examiner, budget, &evaluation, request)? {
            Some(earlier) => (FinalEvaluation { pieces: examiner.pieces, ..earlier }, None),
            None => (FinalEvaluation { pieces: examiner.pieces, ..evaluation }, picked),
        }
    } else if let Some(mut evaluation) = run.progress.evaluation.clone()
        && can_change
        && request.final_score == FinalScore::Usual
    {
        // Its score may be from before the user changed the game.
        let games = examiner.round(examiner.key(Purpose::Test), 1.0).games;
        let as_before = run.verdict().map_or(0, |verdict| 2 * verdict.samples / games) as f64;
        budget.measurements = ((1.0 - PICKING_SHARE) * budget.measurements).max(as_before);
        score_both(&mut examiner, budget, &mut evaluation)?;
        (evaluation, run.picked)
    } else {
        return Ok(None);
    };
    let failure = examiner.failure_in_the_score.take();
    end_with(run, evaluation, picked, can_change || request.picking.is_some());
    Ok(failure)
}

/// The winner of the selection, which has no score yet, and how to get it again if that is known.
fn select(
    examiner: &mut Examiner,
    current: &[f64],
    budget: &mut Budget,
    stop: Stop,
    request: Request,
) -> Result<(FinalEvaluation, Option<Picked>), Error> {
    let run = examiner.checkpoint;
    let length = match request.picking {
        Some(Picking::Rounds(rounds)) => Length::Rounds(rounds),
        Some(Picking::Start) => Length::Rounds(0),
        // No measurement could rank players that never lose.
        None if stop == Stop::Unbeaten => Length::Rounds(0),
        None => Length::Within {
            budget: budget.share(PICKING_SHARE),
            least_pieces: SECONDS_FOR_PICKING * pieces_in_a_second(run),
        },
    };
    let pick = pick_a_champion(examiner, current, length)?;
    // What it took beyond its share is not taken from the scoring.
    let least_left = (1.0 - PICKING_SHARE) * budget.measurements;
    budget.spend(examiner.pieces, pick.measurements);
    budget.measurements = budget.measurements.max(least_left);

    let picking = request.picking.unwrap_or(Picking::Rounds(pick.rounds));
    let (weights, picked_by, picked) = match &run.progress.evaluation {
        // A hurried selection must not replace the winner of a longer one.
        Some(earlier) if request.picking.is_none() && pick.rounds < earlier_rounds(run) => {
            let picked = run.picked.map(|picked| Picked { is_usual: false, ..picked });
            (earlier.weights.clone(), earlier.picked_by, picked)
        }
        _ => (pick.weights, pick.scores, Some(Picked { picking, is_usual: request.is_usual(budget.deadline) })),
    };
    let start = contending_start(run).filter(|_| picking == Picking::Start);
    let weights = start.map_or(weights, <[f64]>::to_vec);
    // No other run would leave out the last validation, so none would have the same contenders.
    let picked = picked.filter(|_| !run.unfinished.is_validation_due);
    Ok((FinalEvaluation { weights, verdict: None, start: None, picked_by, pieces: 0 }, picked))
}

/// The start, if it may be the champion. Zeros are no Tetris player, but a user's own objective may like them best.
fn contending_start(run: &Checkpoint) -> Option<&[f64]> {
    run.experiment.known_start().or(run.experiment.rules().is_none().then(|| run.experiment.start()))
}

/// Gives the start its place back, unless the winner has beaten it.
/// `without_the_clock` are their verdicts as they would be on any machine.
fn keep_an_unbeaten_start(
    run: &Checkpoint,
    evaluation: &mut FinalEvaluation,
    picked: &mut Option<Picked>,
    without_the_clock: &[Verdict],
    request: Request,
) {
    let start = contending_start(run).filter(|&start| start != evaluation.weights && request.picking.is_none());
    let Some(start) = start else { return };
    let (own, other) = (without_the_clock.first(), without_the_clock.get(1));
    let mut is_beaten = match run.experiment.known_start() {
        Some(_) => beats_the_start(evaluation.picked_by, own.zip(other)),
        // Nobody chose zeros, so they need a clear lead.
        None => is_clearly_ahead(own, other) != Some(false),
    };
    // The games that there happened to be time for change the choice only if they prove it wrong.
    if let Some(is_ahead) = is_clearly_ahead(evaluation.verdict.as_ref(), evaluation.start.as_ref())
        && !evaluation.verdict.iter().chain(&evaluation.start).eq(without_the_clock)
    {
        picked.iter_mut().for_each(|picked| picked.is_usual &= is_ahead == is_beaten);
        is_beaten = is_ahead;
    }
    if !is_beaten {
        evaluation.weights = start.to_vec();
        evaluation.verdict = evaluation.verdict.take().and(evaluation.start.clone());
        picked.iter_mut().for_each(|picked| picked.picking = Picking::Start);
    }
}

/// The end that the run had before it went on, if its champion is significantly better than this one's.
fn better_earlier_end(
    examiner: &mut Examiner,
    budget: Budget,
    evaluation: &FinalEvaluation,
    request: Request,
) -> Result<Option<FinalEvaluation>, Error> {
    let run = examiner.checkpoint;
    // A lower bound is no proof that a player is the worse one.
    let later = evaluation.verdict.as_ref().filter(|verdict| verdict.capped == 0 && request.picking.is_none());
    let is_better = |earlier: &FinalEvaluation| {
        earlier.weights != evaluation.weights && is_clearly_ahead(earlier.verdict.as_ref(), later) == Some(true)
    };
    let Some(mut earlier) = run.interim.earlier.clone().map(|end| end.evaluation).filter(is_better) else {
        return Ok(None);
    };
    if examiner.objective.can_change() {
        match score_both(examiner, budget, &mut earlier) {
            Err(Error::Candidate(_)) => return Ok(None),
            scored => scored?,
        };
    }
    Ok(Some(earlier).filter(is_better))
}

/// The rounds that the present champion has won. Where they are not recorded, any real selection may overrule it.
fn earlier_rounds(run: &Checkpoint) -> u64 {
    match run.picked.map(|picked| picked.picking) {
        Some(Picking::Rounds(rounds)) => rounds,
        _ => 1,
    }
}

/// Whether it already has the end that `request` asks for.
pub(super) fn has_concluded(run: &Checkpoint, request: Request) -> bool {
    let is_picked = request.picking.is_none_or(|picking| run.picked.is_some_and(|own| own.picking == picking));
    is_picked
        && match request.final_score {
            FinalScore::Usual => run.verdict().is_some_and(|verdict| verdict.figure.is_some()),
            FinalScore::Skipped => run.progress.evaluation.is_some(),
            FinalScore::Within(_) => false,
        }
}

/// Takes `evaluation`, unless the one that it has rests on more and is not `outdated`. Returns whether it did.
pub(super) fn end_with(
    run: &mut Checkpoint,
    evaluation: FinalEvaluation,
    picked: Option<Picked>,
    is_outdated: bool,
) -> bool {
    let is_taken = is_outdated || !rests_on_more(run.verdict(), evaluation.verdict.as_ref());
    if is_taken {
        run.progress.evaluation = Some(evaluation);
        run.picked = picked;
    }
    is_taken
}
