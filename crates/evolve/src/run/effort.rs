//! Giving each candidate more work when noise decides the ranking.

use super::examiner::{Examiner, Occasion};
use crate::error::Error;
use crate::objective::Score;

/// Effort grows after a generation in which noise is more than this share of the variance between candidates.
const NOISE_SHARE: f64 = 0.5;
/// The factor that it grows by, for an objective that reports its noise.
const GROWTH: f64 = 1.1;
/// Any other starts from as little as one game, so it grows faster, and doubles above this share.
const GROWTH_OF_GAMES: f64 = 1.25;
const NEARLY_ALL_NOISE: f64 = 0.75;
/// The most candidates that are measured a second time to see the noise.
const MEASURED_TWICE: usize = 16;
/// In comparing logarithms, a lower score counts as this.
const LEAST_SCORE: f64 = 1e-9;

/// The effort for the generation after the one in which `candidates` got these `scores`.
/// If they do not show their noise, some are measured again where `may_measure` allows it.
pub(super) fn next_effort(
    examiner: &mut Examiner,
    candidates: &[Vec<f64>],
    scores: &[Score],
    may_measure: bool,
) -> Result<f64, Error> {
    let experiment = examiner.checkpoint.experiment();
    let (effort, most) = (examiner.effort, experiment.scoring.max_effort);
    if effort >= most {
        return Ok(most);
    }
    if experiment.rules().is_some() || scores.iter().any(|score| score.noise > 0.0) {
        return Ok(if is_mostly_noise(scores) { (effort * GROWTH).min(most) } else { effort });
    }

    let halves: Vec<[f64; 2]> = scores.iter().filter_map(|score| score.halves).collect();
    let reliability = if !halves.is_empty() {
        // The Spearman-Brown formula gives that of all the games from that of half of them.
        rank_correlation(&halves).map(|half| 2.0 * half.max(0.0) / (1.0 + half.max(0.0)))
    } else if may_measure {
        let scored = candidates.iter().zip(scores).filter(|(_, score)| !score.has_failed);
        let some = scored.step_by(candidates.len().div_ceil(MEASURED_TWICE));
        let (some, first): (Vec<_>, Vec<_>) = some.map(|(weights, score)| (weights.clone(), score.value)).unzip();
        let again = examiner.measure(&some, examiner.key_of(Occasion::Noise), 1.0)?;
        rank_correlation(&first.into_iter().zip(again).map(|(first, again)| [first, again.value]).collect::<Vec<_>>())
    } else {
        None
    };
    let growth = match reliability.map(|reliability| 1.0 - reliability) {
        Some(noise) if noise > NEARLY_ALL_NOISE => 2.0,
        Some(noise) if noise > NOISE_SHARE => GROWTH_OF_GAMES,
        _ => return Ok(effort),
    };
    Ok((effort * growth).ceil().min(most))
}

fn is_mostly_noise(scores: &[Score]) -> bool {
    let logs: Vec<f64> = scores.iter().map(|score| libm::log(score.value.max(LEAST_SCORE))).collect();
    let mean = logs.iter().sum::<f64>() / logs.len() as f64;
    scores.iter().map(|score| score.noise).sum::<f64>()
        > NOISE_SHARE * logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>()
}

/// Spearman's correlation, or `None` if one side has no two values that differ.
fn rank_correlation(pairs: &[[f64; 2]]) -> Option<f64> {
    let [first, second] = [0, 1].map(|side| centred_ranks(&pairs.iter().map(|pair| pair[side]).collect::<Vec<_>>()));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let correlation = product(&first, &second) / (product(&first, &first) * product(&second, &second)).sqrt();
    correlation.is_finite().then_some(correlation)
}

/// For each value, how many are below it less how many are above.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let above = sorted.len() - sorted.partition_point(|other| other <= value);
        sorted.partition_point(|other| other < value) as f64 - above as f64
    };
    values.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rank_correlation_is_spearmans() {
        // The ranks differ by 1, 1, 0, 1 and 1, so it is 1 - 6 * 4 / (5 * 24).
        let pairs = [[1.0, 20.0], [2.0, 10.0], [3.0, 30.0], [4.0, 5000.0], [50.0, 40.0]];
        assert!((rank_correlation(&pairs).unwrap() - 0.8).abs() < 1e-12);
        assert_eq!(rank_correlation(&[[1.0, 7.0], [2.0, 7.0]]), None);
    }
}
