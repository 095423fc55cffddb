//! How a log's pieces were dealt.

use linesmith_sim::{Piece, RuleSettings};

use crate::log::Log;

/// Pieces are counted in runs of three bags. Under independent draws, a piece's count there has a variance of 18/7.
const RUN: usize = 21;
const INDEPENDENT_VARIANCE: f64 = 18.0 / 7.0;
const LEAST_RUNS: usize = 3;
/// Even odds exceed this chi-squared, with six degrees of freedom, once in a thousand logs.
const UNEVEN: f64 = 22.5;
/// On the NES a piece follows itself about one time in 28, where independent draws give one in 7.
const RARE_REPEATS: f64 = 0.08;
const PAIRS_FOR_REPEATS: usize = 300;

/// The setting of the randomizer that the pieces suggest. It is uniform unless they show otherwise.
pub(super) fn randomizer(log: &Log, holds: bool) -> RuleSettings {
    let mut runs = vec![Vec::new()];
    for turn in &log.turns {
        runs.last_mut().into_iter().for_each(|run| run.extend(turn.piece()));
        if turn.piece().is_none() || !turn.goes_on() {
            runs.push(Vec::new());
        }
    }
    let counts = |pieces: &[Piece]| Piece::ALL.map(|piece| pieces.iter().filter(|&&own| own == piece).count() as f64);
    let squares =
        |pieces: &[Piece]| counts(pieces).iter().map(|count| (count - pieces.len() as f64 / 7.0).powi(2)).sum::<f64>();
    let windows: Vec<f64> = runs.iter().flat_map(|run| run.chunks_exact(RUN)).map(squares).collect();
    let variance = windows.iter().sum::<f64>() / (7 * windows.len()) as f64;
    let all = runs.concat();
    let pairs = || runs.iter().flat_map(|run| run.windows(2));
    let repeats = pairs().filter(|pair| pair[0] == pair[1]).count() as f64 / pairs().count() as f64;

    let settings = RuleSettings::default();
    if windows.len() >= LEAST_RUNS && variance < INDEPENDENT_VARIANCE / 2.5 {
        settings.pieces("bag".into())
    } else if !holds && pairs().count() >= PAIRS_FOR_REPEATS && repeats < RARE_REPEATS && !counts(&all).contains(&0.0) {
        settings.pieces("nes".into())
    } else if squares(&all) / (all.len() as f64 / 7.0) > UNEVEN && is_far_from_even(&counts(&all)) {
        let odds = Piece::ALL
            .iter()
            .zip(counts(&all))
            .map(|(piece, count)| format!("{piece}={:.2}", 7.0 * count / all.len() as f64));
        settings.odds(odds.collect::<Vec<_>>().join(","))
    } else {
        settings
    }
}

/// A log leaves out the pieces that lose, and those that a cleared row hides, so a long one is always a little uneven.
fn is_far_from_even(counts: &[f64; 7]) -> bool {
    let mean = counts.iter().sum::<f64>() / 7.0;
    counts.iter().any(|count| (count / mean - 1.0).abs() > 0.15)
}
