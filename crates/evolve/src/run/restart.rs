//! Deciding before each generation whether the optimizer goes on or starts afresh, and from where.

use linesmith_play::Figure;
use linesmith_sim::StreamKey;

use super::attempts::{Attempt, Attempts, Cause};
use super::checkpoint::Checkpoint;
use super::examiner::{Examiner, Occasion, VALIDATION_EFFORT, best_first, distinct};
use super::first_step::find_spread;
use super::phase::Phase;
use crate::error::Error;
use crate::optimizer::{SPREADS, along_each_axis, length};

/// A scan reaches this multiple of the mean's length, which lets any weight change its sign.
const SCAN_REACH: f64 = 1.5;
/// Its best points are measured again, this many at that effort, as the very best may be only lucky.
const SHORTLIST: usize = 4;
const SHORTLIST_EFFORT: f64 = 2.0;
/// Two sets of weights are compared over this many rounds.
const LEAST_ROUNDS: usize = 4;
const MOST_ROUNDS: u64 = 8;
/// A peak that the search has missed is likely a narrow one, and the usual steps would take it off again.
const SHARE_ON_A_NEW_PEAK: f64 = 0.4;
/// An attempt may have settled once this many scans have found nothing.
const SCANS_BEFORE_A_RESTART: u64 = 3;
/// With up to this many weights, a search that began with small steps needs no such proof before it tries wide ones.
const FEW_WEIGHTS: usize = 6;
/// A gain of this share of all that an attempt has gained does not keep it going.
const NEGLIGIBLE_GAIN: f64 = 0.003;
/// What a restart multiplies the spread by, at least.
const WIDENING: f64 = 4.0;
/// The most weights of earlier attempts that are kept.
const FINALISTS: usize = 4;

impl Checkpoint {
    /// The run's attempts with the next generation, which may begin a new one.
    pub(super) fn plan_attempts(&self, examiner: &mut Examiner) -> Result<Attempts, Error> {
        let mut attempts = self.attempts.clone();
        let next = match (self.history.last(), self.attempts.all.first()) {
            (None, _) => self.first_attempt(examiner)?,
            (Some(last), Some(first)) if self.experiment.restarts() => {
                self.next_attempt(examiner, &mut attempts, &last.mean, first)?
            }
            _ => None,
        };
        next.into_iter().for_each(|attempt| attempts.begin(attempt));
        Ok(attempts)
    }

    fn attempt(&self, cause: Cause, spread: f64, centre: Vec<f64>) -> Attempt {
        let spread = spread.clamp(*SPREADS.start(), *SPREADS.end());
        Attempt { generation: self.history.len() as u64 + 1, cause, spread, centre }
    }

    /// `None` if the experiment says all that there is to know of it.
    fn first_attempt(&self, examiner: &mut Examiner) -> Result<Option<Attempt>, Error> {
        let centre = self.in_units(self.experiment.start());
        let spread = match self.experiment.spread() {
            Some(_) if !self.experiment.restarts() => return Ok(None),
            Some(given) => given,
            None => find_spread(examiner, &centre)?,
        };
        Ok(Some(self.attempt(Cause::Start, spread, centre)))
    }

    /// `None` if the present attempt goes on. Scans and finalists are noted in `attempts`.
    fn next_attempt(
        &self,
        examiner: &mut Examiner,
        attempts: &mut Attempts,
        mean: &[f64],
        first: &Attempt,
    ) -> Result<Option<Attempt>, Error> {
        let champion = self.in_units(self.progress.champion.as_deref().unwrap_or(mean));
        let widest = length(&champion).max(WIDENING * first.spread);
        let present = self.attempts.all.last().unwrap_or(first);
        let mut wider = (WIDENING * present.spread).clamp(widest / 2.0, widest);
        if !self.is_flat() {
            if !self.has_stalled() {
                return Ok(None);
            }
            examiner.enter(Phase::Scanning);
            // A few weights are soon learnt from nothing, so that is the best next try for a start that is only tuned.
            let has_been_wide = |attempt: &Attempt| 2.0 * attempt.spread >= length(&attempt.centre);
            let is_worth_going_wide = mean.len() <= FEW_WEIGHTS && !self.attempts.all.iter().any(has_been_wide);
            if is_worth_going_wide && self.has_settled(examiner, mean)? {
                wider = widest;
            } else if let Some(better) = self.scan(examiner, mean, first.spread)? {
                let centre = self.in_units(&better);
                keep_finalist(examiner, attempts, better)?;
                examiner.effort = 1.0;
                let spread = SHARE_ON_A_NEW_PEAK * find_spread(examiner, &centre)?;
                return Ok(Some(self.attempt(Cause::BetterPlace, spread, centre)));
            } else {
                attempts.failed_scans += 1;
                attempts.scanned_after = self.history.len() as u64;
                let is_too_soon = is_worth_going_wide || attempts.failed_scans < SCANS_BEFORE_A_RESTART;
                if is_too_soon || !self.has_settled(examiner, mean)? {
                    return Ok(None);
                }
            }
        }

        keep_finalist(examiner, attempts, self.averaged_mean().unwrap_or_else(|| mean.to_vec()))?;
        examiner.effort = 1.0;
        Ok(Some(match 2.0 * present.spread < widest {
            true => self.attempt(Cause::WiderSteps, wider, champion),
            false => self.attempt(Cause::FreshStart, first.spread, first.centre.clone()),
        }))
    }

    /// Weights that differ from `mean` in one place and are clearly better, if it finds any.
    fn scan(&self, examiner: &mut Examiner, mean: &[f64], least_reach: f64) -> Result<Option<Vec<f64>>, Error> {
        let key = examiner.key_of(Occasion::Scan);
        let centre = self.in_units(mean);
        let points = along_each_axis(&centre, SCAN_REACH * length(&centre).max(least_reach), key.child(0).number());
        let points: Vec<Vec<f64>> = points.iter().map(|point| self.weights_of(point)).collect();
        // It looks for large differences, which need less than the run's full effort.
        let scores = examiner.measure(&points, key.child(1), examiner.effort.sqrt().recip())?;
        let best: Vec<_> =
            best_first(points, &scores).into_iter().take(SHORTLIST).map(|(weights, _)| weights).collect();
        let scores = examiner.measure(&best, key.child(2), SHORTLIST_EFFORT)?;
        let (best, _) = best_first(best, &scores).swap_remove(0);
        Ok(is_clearly_better(examiner, &best, mean, 0.0, key.child(3))?.then_some(best))
    }

    /// Whether `mean` has gained next to nothing on the mean of halfway through its attempt.
    fn has_settled(&self, examiner: &mut Examiner, mean: &[f64]) -> Result<bool, Error> {
        let rows = self.present_generations();
        let (first, halfway, last) = (&rows[0], &rows[rows.len() / 2], &rows[rows.len() - 1]);
        // Such an objective starts from one game, and its gains show only once it has had its full effort for a while.
        let is_noisy = self.experiment.rules().is_none() && self.progress.effort > 1.0;
        if is_noisy && halfway.effort < self.experiment.max_effort() {
            return Ok(false);
        }
        let margin = NEGLIGIBLE_GAIN * (last.median - first.median).max(0.0);
        Ok(!is_clearly_better(examiner, mean, &halfway.mean, margin, examiner.key_of(Occasion::Settling))?)
    }
}

/// Whether `own` is ahead by more than `margin`, by a paired t-test at the 95% level that ends once its outcome is plain.
fn is_clearly_better(
    examiner: &mut Examiner,
    own: &[f64],
    other: &[f64],
    margin: f64,
    key: StreamKey,
) -> Result<bool, Error> {
    let mut pairs: Vec<[f64; 2]> = Vec::new();
    for round in 0..MOST_ROUNDS {
        let scores = examiner.measure(&[own.to_vec(), other.to_vec()], key.child(round), 1.0)?;
        pairs.push([scores[0].value - margin, scores[1].value]);
        // Lines have a long tail, and their ratios do not.
        let are_positive = pairs.as_flattened().iter().all(|&value| value > 0.0);
        let lead = |&[own, other]: &[f64; 2]| if are_positive { (own / other).ln() } else { own - other };
        let lead = Figure::of_samples(&pairs.iter().map(lead).collect::<Vec<_>>());
        if pairs.len() > 1 && lead.mean <= 0.0 {
            return Ok(false);
        }
        if pairs.len() >= LEAST_ROUNDS && lead.interval[0] > 0.0 {
            return Ok(true);
        }
    }
    Ok(false)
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
