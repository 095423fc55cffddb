//! Deciding before each generation whether the optimizer goes on or starts afresh, and from where.

use super::attempts::{Attempt, Attempts, Cause};
use super::checkpoint::Checkpoint;
use super::examiner::{Examiner, Occasion, VALIDATION_EFFORT, distinct};
use super::first_step::{find_first_spread, find_spread};
use super::phase::Phase;
use super::scanning::{is_clearly_better, scan};
use crate::error::Error;
use crate::optimizer::{FEW_WEIGHTS, SPREADS, length};

/// A peak that the search has missed is likely a narrow one, and the usual steps would take it off again.
const SHARE_ON_A_NEW_PEAK: f64 = 0.4;
/// What a scan that finds nothing multiplies the effort by, in Tetris.
const EFFORT_AFTER_A_SCAN: f64 = 2.0;
/// An attempt may have settled once this many scans have found nothing.
const SCANS_BEFORE_A_RESTART: u64 = 3;
/// A gain of this share of all that an attempt has gained does not keep it going.
const NEGLIGIBLE_GAIN: f64 = 0.003;
/// What a restart multiplies the spread by, at least.
const WIDENING: f64 = 4.0;
/// The most weights of earlier attempts that are kept.
const FINALISTS: usize = 4;

/// The run's attempts with the next generation, which may begin a new one.
pub(super) fn plan_attempts(examiner: &mut Examiner) -> Result<Attempts, Error> {
    let run = examiner.checkpoint;
    let mut attempts = run.attempts.clone();
    let next = match (run.history.last(), run.attempts.all.first()) {
        (None, _) => first_attempt(examiner)?,
        (Some(last), Some(first)) if run.experiment.restarts() => {
            next_attempt(examiner, &mut attempts, &last.mean, first)?
        }
        _ => None,
    };
    next.into_iter().for_each(|attempt| attempts.begin(attempt));
    Ok(attempts)
}

fn new_attempt(run: &Checkpoint, cause: Cause, spread: f64, centre: Vec<f64>) -> Attempt {
    let spread = spread.clamp(*SPREADS.start(), *SPREADS.end());
    Attempt { generation: run.history.len() as u64 + 1, cause, spread, centre }
}

/// `None` if the experiment says all that there is to know of it.
fn first_attempt(examiner: &mut Examiner) -> Result<Option<Attempt>, Error> {
    let run = examiner.checkpoint;
    let centre = run.in_units(run.experiment.start());
    let spread = match run.experiment.spread() {
        Some(_) if !run.experiment.restarts() => return Ok(None),
        Some(given) => given,
        None => find_first_spread(examiner, &centre)?,
    };
    Ok(Some(new_attempt(run, Cause::Start, spread, centre)))
}

/// `None` if the present attempt goes on. Scans and finalists are noted in `attempts`.
fn next_attempt(
    examiner: &mut Examiner,
    attempts: &mut Attempts,
    mean: &[f64],
    first: &Attempt,
) -> Result<Option<Attempt>, Error> {
    let run = examiner.checkpoint;
    let champion = run.in_units(run.progress.champion.as_deref().unwrap_or(mean));
    let widest = length(&champion).max(WIDENING * first.spread);
    let present = run.attempts.all.last().unwrap_or(first);
    let mut wider = (WIDENING * present.spread).clamp(widest / 2.0, widest);
    if !run.is_flat() {
        if !run.has_stalled() {
            return Ok(None);
        }
        examiner.enter(Phase::Scanning);
        // A few weights are soon learnt from nothing, so that is the best next try for a start that is only tuned.
        let has_been_wide = |attempt: &Attempt| 2.0 * attempt.spread >= length(&attempt.centre);
        let is_worth_going_wide = mean.len() <= FEW_WEIGHTS && !run.attempts.all.iter().any(has_been_wide);
        if is_worth_going_wide && has_settled(examiner, mean)? {
            wider = widest;
        } else if let Some(better) = scan(examiner, mean, first.spread)? {
            let centre = run.in_units(&better);
            keep_finalist(examiner, attempts, better)?;
            examiner.effort = 1.0;
            let spread = SHARE_ON_A_NEW_PEAK * find_spread(examiner, &centre)?;
            return Ok(Some(new_attempt(run, Cause::BetterPlace, spread, centre)));
        } else {
            attempts.failed_scans += 1;
            attempts.scanned_after = run.history.len() as u64;
            // Near a cliff, the few candidates that fall off it hide that noise ranks all the others.
            if run.experiment.rules().is_some() {
                examiner.effort = (EFFORT_AFTER_A_SCAN * examiner.effort).min(run.experiment.max_effort());
            }
            let is_too_soon = is_worth_going_wide || attempts.failed_scans < SCANS_BEFORE_A_RESTART;
            if is_too_soon || !has_settled(examiner, mean)? {
                return Ok(None);
            }
        }
    }

    keep_finalist(examiner, attempts, run.averaged_mean().unwrap_or_else(|| mean.to_vec()))?;
    examiner.effort = 1.0;
    Ok(Some(match 2.0 * present.spread < widest {
        true => new_attempt(run, Cause::WiderSteps, wider, champion),
        false => new_attempt(run, Cause::FreshStart, first.spread, first.centre.clone()),
    }))
}

/// Whether `mean` has gained next to nothing on the mean of halfway through its attempt.
fn has_settled(examiner: &mut Examiner, mean: &[f64]) -> Result<bool, Error> {
    let run = examiner.checkpoint;
    let rows = run.present_generations();
    let (first, halfway, last) = (&rows[0], &rows[rows.len() / 2], &rows[rows.len() - 1]);
    // Another objective starts from one game, and while its games still grow, noise hides its gains.
    if run.experiment.rules().is_none() && halfway.effort < run.progress.effort {
        return Ok(false);
    }
    let margin = NEGLIGIBLE_GAIN * (last.median - first.median).max(0.0);
    Ok(!is_clearly_better(examiner, mean, &halfway.mean, margin, examiner.key_of(Occasion::Settling))?)
}

/// Adds `weights` to the finalists. If they are then too many, the worst goes.
fn keep_finalist(examiner: &mut Examiner, attempts: &mut Attempts, weights: Vec<f64>) -> Result<(), Error> {
    attempts.finalists = distinct(attempts.finalists.iter().chain([&weights]).map(Vec::as_slice));
    if attempts.finalists.len() > FINALISTS {
        let ranked = examiner.rank(attempts.finalists.clone(), Occasion::Finalists, VALIDATION_EFFORT)?;
        attempts.finalists = ranked.into_iter().take(FINALISTS).map(|(weights, _)| weights).collect();
    }
    Ok(())
}
