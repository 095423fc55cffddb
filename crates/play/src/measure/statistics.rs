//! Means, intervals and comparisons.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// A 95% interval reaches this many standard errors.
pub(super) const STANDARD_ERRORS: f64 = 1.96;

/// A mean with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// The best estimate.
    pub mean: f64,
    /// The low and the high end.
    pub interval: [f64; 2],
}

impl Figure {
    /// The mean of independent samples, with a t-interval. One sample has an interval of no width.
    pub fn of_samples(samples: &[f64]) -> Self {
        let (mean, error) = mean_and_error(samples);
        let reach = if samples.len() > 1 { t_quantile(samples.len() as u64 - 1) * error } else { 0.0 };
        Self { mean, interval: [mean - reach, mean + reach] }
    }

    /// This figure divided by an independent one, or `None` unless both intervals are above 0.
    pub fn ratio_to(&self, other: &Self) -> Option<Self> {
        (self.interval[0] > 0.0 && other.interval[0] > 0.0).then(|| {
            let mean = self.mean / other.mean;
            let reach = libm::exp(libm::hypot(self.log_reach(), other.log_reach()));
            Self { mean, interval: [mean / reach, mean * reach] }
        })
    }

    /// Whether the two differ at the 95% level.
    pub fn differs_from(&self, other: &Self) -> bool {
        match self.ratio_to(other) {
            Some(ratio) => ratio.interval[0] > 1.0 || ratio.interval[1] < 1.0,
            None => self.interval[0] > other.interval[1] || other.interval[0] > self.interval[1],
        }
    }

    /// The interval's half-width as a share of the mean.
    pub(super) fn precision(&self) -> f64 {
        if self.mean == 0.0 { 0.0 } else { (self.interval[1] - self.interval[0]) / 2.0 / self.mean }
    }

    fn log_reach(&self) -> f64 {
        libm::log(self.interval[1] / self.interval[0]) / 2.0
    }
}

/// The mean share of pairs of games, of which `pairs` scored 0, a quarter, a half, three quarters and all.
///
/// The interval is Wilson's, for as many independent games as would vary as much. So it has a width even where
/// all the pairs end alike: they then count as one game each.
pub(super) fn share_of_wins(pairs: [u64; 5]) -> Figure {
    let count = pairs.iter().sum::<u64>() as f64;
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        (0..).zip(pairs).map(|(quarters, pairs)| value(f64::from(quarters) / 4.0) * pairs as f64).sum::<f64>() / count
    };
    let mean = mean_of(&|share| share);
    let variance = mean_of(&|share| (share - mean).powi(2));
    // A pair is never taken to tell more than two independent games.
    let games = if variance > 0.0 { count * (mean * (1.0 - mean) / variance).min(2.0) } else { count };
    let pull = STANDARD_ERRORS * STANDARD_ERRORS / games;
    let centre = (mean + pull / 2.0) / (1.0 + pull);
    let reach = (pull * (mean * (1.0 - mean) + pull / 4.0)).sqrt() / (1.0 + pull);
    Figure { mean, interval: [(centre - reach).clamp(0.0, mean), (centre + reach).clamp(mean, 1.0)] }
}

/// The mean and its standard error.
pub(super) fn mean_and_error(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, (variance / count).sqrt())
}

/// The 97.5% point of Student's t.
pub(super) fn t_quantile(freedom: u64) -> f64 {
    // Past this the quantile is the normal's to four digits, and the library's inverse loses accuracy.
    const MOST_FREEDOM: u64 = 20_000;
    StudentsT::new(0.0, 1.0, freedom.min(MOST_FREEDOM) as f64).map_or(f64::INFINITY, |t| t.inverse_cdf(0.975))
}
