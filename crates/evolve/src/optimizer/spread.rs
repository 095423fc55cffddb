//! Finding the size of a search's first steps, from how fast the score falls off about its start.
//!
//! A random step that is too small to matter beats the start half of the time, and one that is far too large never
//! does. Between them lies the fall-off, at which it wins one time in four. Only wins are counted, so the scores may
//! have any unit and any noise. The search keeps a probability for each size that the fall-off may have, and tests
//! where it is least sure.

use rand::SeedableRng;

use super::normal::normal;
use super::population::Rng;

/// A population averages its best members, so it does well with steps this many times the fall-off.
const SPREAD_OVER_FALL_OFF: f64 = 1.75;
/// The spreads that are considered: this many to each side of the first guess, this far apart in their logarithm.
const SIDE: i32 = 100;
const SPACING: f64 = 0.2;
/// The chance that a step of any size wins by luck.
const LUCK: f64 = 0.02;
/// The quantiles of what is believed at which steps are tried together.
const TRIED_QUANTILES: [f64; 3] = [0.2, 0.5, 0.8];

/// What is believed of the right spread.
pub(crate) struct SpreadSearch {
    /// Each spread that is considered, narrowest first, with the logarithm of its weight.
    belief: Vec<(f64, f64)>,
    has_seen_a_win: bool,
}

impl SpreadSearch {
    /// The logarithm of the right spread is taken to lie about `doubt` from that of `guess`.
    pub(crate) fn about(guess: f64, doubt: f64) -> Self {
        let offsets = (-SIDE..=SIDE).map(|index| f64::from(index) * SPACING);
        let belief = offsets.map(|offset| (guess * pxfm::f_exp(offset), -offset.abs() / doubt)).collect();
        Self { belief, has_seen_a_win: false }
    }

    /// The sizes of the steps to try next. None is for a spread above `widest`.
    pub(crate) fn steps(&self, widest: f64) -> [f64; 3] {
        TRIED_QUANTILES.map(|share| self.quantile(share).min(SPREAD_OVER_FALL_OFF * widest) / SPREAD_OVER_FALL_OFF)
    }

    /// Learns how a step of this size did against the start: 1 for a win, a half for a tie and 0 for a loss.
    pub(crate) fn record(&mut self, step: f64, result: f64) {
        self.has_seen_a_win |= result > 0.0;
        for (spread, weight) in &mut self.belief {
            let fall_offs = step * SPREAD_OVER_FALL_OFF / *spread;
            let chance = LUCK + (0.5 - LUCK) / (1.0 + fall_offs * fall_offs);
            *weight += result * pxfm::f_log(chance) + (1.0 - result) * pxfm::f_log(1.0 - chance);
        }
    }

    /// Whether the right spread is very likely above `widest`.
    pub(crate) fn is_beyond(&self, widest: f64) -> bool {
        self.quantile(0.1) > widest
    }

    /// The best guess, or `None` if no step was small enough to match the start.
    pub(crate) fn spread(&self) -> Option<f64> {
        self.has_seen_a_win.then(|| self.quantile(0.5))
    }

    fn quantile(&self, share: f64) -> f64 {
        let top = self.belief.iter().map(|&(_, weight)| weight).fold(f64::MIN, f64::max);
        let weights = || self.belief.iter().map(|&(spread, weight)| (spread, pxfm::f_exp(weight - top)));
        let mut left = share * weights().map(|(_, weight)| weight).sum::<f64>();
        let is_reached = |&(_, weight): &(f64, f64)| {
            left -= weight;
            left <= 0.0
        };
        weights().find(is_reached).unwrap_or(self.belief[self.belief.len() - 1]).0
    }
}

/// For each of `sizes`, a point drawn about `centre` with that standard deviation.
pub(crate) fn random_steps(centre: &[f64], sizes: &[f64], seed: u64) -> Vec<Vec<f64>> {
    let mut rng = Rng::seed_from_u64(seed);
    sizes.iter().map(|size| centre.iter().map(|number| number + size * normal(&mut rng)).collect()).collect()
}
