//! Whether the start has been beaten.

use serde::{Deserialize, Serialize};

use crate::objective::{Score, Verdict};

/// A win in a validation is clear if it is by this many standard errors.
const CLEAR_WIN: f64 = 2.0;
/// A 95% interval reaches about this many.
const STANDARD_ERRORS_IN_AN_INTERVAL: f64 = 2.0;

/// The scores by which a champion was picked. They have no interval, and the winner's leans high.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoughScores {
    /// The winner's.
    pub champion: f64,
    /// That of the start, unless it is all zeros.
    pub start: Option<f64>,
    /// Whether one of the two had games capped, or never lost.
    pub is_cut_off: bool,
    /// Whether the winner was ahead of the start by more than their noise, if the objective reports any.
    is_clear_win: Option<bool>,
}

impl RoughScores {
    /// `ranked` is best first.
    pub(super) fn of(ranked: &[(Vec<f64>, Score)], start: Option<&[f64]>) -> Self {
        let winner = ranked[0].1;
        let start = ranked.iter().find(|(weights, _)| Some(&weights[..]) == start).map(|&(_, score)| score);
        let start = start.filter(|start| !start.has_failed);
        let is_clear_win =
            start.and_then(|start| lead_in_standard_errors(&winner, &start)).map(|lead| lead > CLEAR_WIN);
        let is_cut_off = [winner].iter().chain(&start).any(|score| score.capped > 0 || score.is_unbeaten);
        Self { champion: winner.value, start: start.map(|start| start.value), is_cut_off, is_clear_win }
    }
}

/// How far the first is ahead of the second, if the objective reports their noise.
pub(super) fn lead_in_standard_errors(own: &Score, other: &Score) -> Option<f64> {
    let variance = own.noise + other.noise;
    (variance > 0.0).then(|| libm::log(own.value / other.value) / variance.sqrt())
}

/// Whether a challenger that was picked over the start, with these scores, has really beaten it.
/// `verdicts` are the challenger's and the start's, if both were scored.
pub(super) fn beats_the_start(picked_by: Option<RoughScores>, verdicts: Option<(&Verdict, &Verdict)>) -> bool {
    let is_clear_win = picked_by.and_then(|scores| scores.is_clear_win);
    let by_verdicts = verdicts.and_then(|(challenger, start)| {
        let (own, other) = challenger.figure.zip(start.figure)?;
        let reach = |[low, high]: [f64; 2]| (high - low) / 2.0;
        let error = libm::hypot(reach(own.interval), reach(other.interval)) / STANDARD_ERRORS_IN_AN_INTERVAL;
        // A capped mean tells mostly how long its games were allowed to be, so it can show only that it is the greater.
        match (challenger.capped > 0, start.capped > 0) {
            (false, false) => Some(own.mean - other.mean > if is_clear_win == Some(true) { 0.0 } else { error }),
            (true, false) => (own.interval[0] > other.mean).then_some(true),
            (false, true) => (other.interval[0] > own.mean).then_some(false),
            (true, true) => None,
        }
    });
    by_verdicts.or(is_clear_win).unwrap_or(true)
}

/// Whether the first is the greater, if both have figures and these differ significantly.
pub(super) fn is_clearly_ahead(own: Option<&Verdict>, other: Option<&Verdict>) -> Option<bool> {
    let (own, other) = own?.figure.zip(other?.figure)?;
    own.differs_from(&other).then_some(own.mean > other.mean)
}

#[cfg(test)]
mod tests {
    use linesmith_play::Figure;

    use super::*;

    fn picked(winner: f64, start: f64) -> Option<RoughScores> {
        // Each logarithm has a standard error of 0.1, so a clear win is by a third.
        let score = |value| Score { noise: 0.01, ..Score::from(value) };
        Some(RoughScores::of(&[(vec![1.0], score(winner)), (vec![2.0], score(start))], Some(&[2.0])))
    }

    /// Its standard error is about 3.
    fn verdict(mean: f64, capped: u64) -> Verdict {
        let samples: Vec<f64> = (0..100).map(|index| mean + [-30.0, 30.0][index % 2]).collect();
        Verdict { figure: Some(Figure::of_samples(&samples)), estimated: false, samples: 100, pieces: 0, capped }
    }

    #[test]
    fn a_narrow_win_must_be_confirmed_by_a_standard_error_and_a_clear_one_not_contradicted() {
        let beats = |picked_by, mean| beats_the_start(picked_by, Some((&verdict(mean, 0), &verdict(100.0, 0))));
        assert_eq!([99.0, 102.0, 106.0].map(|mean| beats(picked(120.0, 100.0), mean)), [false, false, true]);
        assert_eq!([99.0, 102.0, 106.0].map(|mean| beats(picked(140.0, 100.0), mean)), [false, true, true]);
    }

    #[test]
    fn lower_bounds_decide_only_what_they_prove() {
        let beats = |picked_by, own, start| beats_the_start(picked_by, Some((&own, &start)));
        assert!(beats(picked(1e7, 7e4), verdict(100.0, 8), verdict(500.0, 0)));
        assert!(beats(picked(1e7, 7e4), verdict(100.0, 8), verdict(500.0, 8)));
        assert!(!beats(picked(110.0, 100.0), verdict(500.0, 8), verdict(100.0, 8)));
        assert!(beats(picked(110.0, 100.0), verdict(500.0, 8), verdict(100.0, 0)));
        assert!(!beats(picked(1e7, 7e4), verdict(100.0, 0), verdict(500.0, 8)));
        assert!(!beats_the_start(picked(110.0, 100.0), None));
    }
}
