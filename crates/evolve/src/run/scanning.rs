//! Looking for better weights far from where a search has stalled.

use linesmith_play::Figure;
use linesmith_sim::StreamKey;

use super::examiner::{Examiner, Occasion, best_first};
use crate::error::Error;
use crate::optimizer::{along_a_line, along_each_axis, length};

/// Unless the objective knows better, a scan reaches this multiple of the mean's length, which lets any weight change its sign.
const SCAN_REACH: f64 = 1.5;
/// Its best points are measured again, this many at that effort, as the very best may be only lucky.
const SHORTLIST: usize = 4;
const SHORTLIST_EFFORT: f64 = 2.0;
/// A gain is then followed along its line, in long strides and in short ones. Each is a first multiple and a factor.
const STRIDES: [[f64; 2]; 3] = [[1.0, 4.0], [0.25, 1.3], [0.8, 1.04]];
/// Two sets of weights are compared over this many rounds.
const LEAST_ROUNDS: usize = 4;
const MOST_ROUNDS: u64 = 8;

/// Weights that differ from `mean` in one place and are clearly better, if it finds any.
pub(super) fn scan(examiner: &mut Examiner, mean: &[f64], least_reach: f64) -> Result<Option<Vec<f64>>, Error> {
    let run = examiner.checkpoint;
    let key = examiner.key_of(Occasion::Scan);
    let known_ranges = examiner.objective.ranges(mean);
    let ranges = known_ranges.clone().unwrap_or_else(|| {
        let reach = SCAN_REACH * length(&run.in_units(mean)).max(least_reach);
        let reaches = run.progress.scales.iter().map(|scale| reach * scale);
        mean.iter().zip(reaches).map(|(weight, reach)| [weight - reach, weight + reach]).collect()
    });
    let best = best_of(examiner, along_each_axis(mean, &ranges, key.child(0).number()), key.child(1))?;
    if !is_clearly_better(examiner, &best, mean, 0.0, key.child(2))? {
        return Ok(None);
    }
    if known_ranges.is_some() {
        return Ok(Some(best));
    }

    // One weight may belong at a thousand times the size of the others.
    let mut further = best.clone();
    for (stride, [first, factor]) in (0..).zip(STRIDES) {
        further = best_of(examiner, along_a_line(mean, &further, first, factor), key.child(3).child(stride))?;
    }
    Ok(Some(if is_clearly_better(examiner, &further, &best, 0.0, key.child(4))? { further } else { best }))
}

fn best_of(examiner: &mut Examiner, points: Vec<Vec<f64>>, key: StreamKey) -> Result<Vec<f64>, Error> {
    let points: Vec<_> = points.into_iter().map(|point| examiner.checkpoint.allowed(point)).collect();
    // It looks for large differences, which need less than the run's full effort.
    let scores = examiner.measure(&points, key.child(0), examiner.effort.sqrt().recip())?;
    let best: Vec<_> = best_first(points, &scores).into_iter().take(SHORTLIST).map(|(weights, _)| weights).collect();
    let scores = examiner.measure(&best, key.child(1), SHORTLIST_EFFORT)?;
    Ok(best_first(best, &scores).swap_remove(0).0)
}

/// Whether `own` is ahead by more than `margin`, by a paired t-test at the 95% level that ends once its outcome is plain.
pub(super) fn is_clearly_better(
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
        let lead = |&[own, other]: &[f64; 2]| if are_positive { libm::log(own / other) } else { own - other };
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
