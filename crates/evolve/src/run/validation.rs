//! Measuring a generation's best afresh, to find the champion. It is a step of its own, so that a stop in the middle of
//! it loses no generation.

use super::checkpoint::Checkpoint;
use super::examiner::{Examiner, Occasion, VALIDATION_EFFORT, distinct};
use super::phase::Phase;
use super::ranking::RoughScores;
use super::work::Work;
use crate::error::Error;

/// The champions that a run which plays itself keeps as opponents.
const RIVALS: usize = 4;
/// A validation costs at most this share of the generations since the last one.
const VALIDATION_SHARE: f64 = 0.25;

/// Does the validation that is due after the last generation. Nothing changes unless it succeeds.
pub(super) fn validate(run: &mut Checkpoint, work: Work) -> Result<(), Error> {
    let Some(mut last) = run.history.last().cloned() else { return Ok(()) };
    let mut examiner = Examiner::new(run, work, last.number);
    examiner.effort = last.effort;
    let mut progress = run.progress.clone();
    let cost = run.cost_after(run.history.iter().rposition(|row| row.validated.is_some()).map_or(0, |at| at + 1));
    let affordable = VALIDATION_SHARE * cost.in_measurements(progress.contender_pieces, last.effort);

    // A known start always contends, and comes first, so that it keeps its place in a tie.
    let start = run.experiment.known_start();
    let few = || start.into_iter().chain([&last.mean[..]]).chain(run.progress.champion.as_deref());
    let all = distinct(few().chain(progress.leaders.iter().map(Vec::as_slice)));
    let field = if affordable >= all.len() as f64 { all } else { distinct(few()) };
    let multiple = (affordable / field.len() as f64).floor().clamp(1.0, VALIDATION_EFFORT);

    examiner.enter(Phase::Validating);
    let ranked = examiner.rank(field, Occasion::Scheduled, multiple)?;
    let (champion, score) = &ranked[0];
    progress.champion = Some(champion.clone());
    progress.is_unbeaten = (progress.is_unbeaten && score.is_unbeaten) || examiner.is_unbeaten(champion, score)?;
    progress.contender_pieces = score.pieces as f64 / (multiple * last.effort);
    progress.scores = Some(RoughScores::of(&ranked, start));
    last.validated = if run.experiment.plays_itself() {
        progress.rivals = distinct([champion].into_iter().chain(&progress.rivals).map(Vec::as_slice));
        progress.rivals.truncate(RIVALS);
        Some(examiner.against_the_opponent(&last.mean, VALIDATION_EFFORT)?.value)
    } else {
        let of_the_mean = ranked.iter().find(|(weights, score)| *weights == last.mean && !score.has_failed);
        of_the_mean.map(|(_, score)| score.value)
    };
    last.pieces = last.pieces.saturating_add(examiner.pieces);

    let number = last.number;
    run.history.pop();
    run.history.push(last);
    run.progress = progress;
    run.unfinished.is_validation_due = false;
    run.reopen(number);
    Ok(())
}
