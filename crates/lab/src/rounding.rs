//! Figures rounded to what is known of them, as in "40.7 million (95% interval 38.9 to 42.7 million)".

use linesmith_play::Figure;

use crate::text::{long_number, short_number};

const UNITS: [(f64, &str); 3] = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
/// Outside this range a number is written with an exponent.
const IN_FULL: std::ops::Range<f64> = 1e-4..1e15;
const MOST_DECIMALS: f64 = 6.0;

/// A mean and its interval, as text.
pub struct Rounded {
    /// The mean.
    pub mean: String,
    /// Its interval, as in "38.9 to 42.7 million".
    pub interval: String,
}

impl Rounded {
    /// Keeps the digits that give the interval's width two of its own, and the mean at least two.
    pub fn of(figure: Figure) -> Self {
        let Figure { mean, interval: [low, high], .. } = figure;
        let width = high - low;
        let scale = if mean == 0.0 { width } else { width.min(mean.abs()) };
        if !(width > 0.0 && width.is_finite() && (mean == 0.0 || IN_FULL.contains(&mean.abs()))) {
            return Self { mean: long_number(mean), interval: [low, high].map(long_number).join(" to ") };
        }
        let last_place = (scale.log10().floor() - 1.0).max(-MOST_DECIMALS);
        // A figure that is known to the thousand reads better in full than as 1.037 million.
        let unit = UNITS.into_iter().find(|&(unit, _)| mean.abs() >= unit && last_place >= unit.log10() - 2.0);
        let (unit, name) = unit.unwrap_or((1.0, ""));
        let [mean, low, high] = [mean, low, high].map(|value| to_place(value / unit, last_place - unit.log10()));
        Self { mean: format!("{mean}{name}"), interval: format!("{low} to {high}{name}") }
    }

    /// The mean, what it counts if `noun` is not empty, and the interval in brackets.
    pub fn counting(&self, noun: &str) -> String {
        format!("{} (95% interval {})", format!("{} {noun}", self.mean).trim_end(), self.interval)
    }
}

/// `value` with its last digit in the place of 10 to the power `place`.
fn to_place(value: f64, place: f64) -> String {
    let step = 10f64.powf(place.round());
    // Adding 0 turns -0 into 0.
    let rounded = (value / step).round() * step + 0.0;
    match (-place).round() as usize {
        0 if rounded.abs() >= 1000.0 => long_number(rounded),
        decimals => format!("{rounded:.decimals$}"),
    }
}

/// A number to three digits, as in "20.9 million".
pub fn three_digits(value: f64) -> String {
    in_words(format!("{value:.2e}").parse().unwrap_or(value))
}

/// The low end of a figure's interval, rounded down so that it is still a bound.
pub fn at_least(figure: Figure) -> String {
    let low = figure.interval[0];
    let step = 10f64.powf(low.abs().log10().floor() - 2.0);
    // The small margin keeps a bound such as 0.29 from becoming 0.289 in the division.
    format!("at least {}", in_words(if step.is_normal() { (low / step + 1e-9).floor() * step } else { low }))
}

fn in_words(value: f64) -> String {
    match UNITS.into_iter().find(|&(unit, _)| (unit..IN_FULL.end).contains(&value.abs())) {
        Some((unit, name)) => format!("{}{name}", short_number(value / unit)),
        None => long_number(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figure(mean: f64, low: f64, high: f64) -> Figure {
        let mut figure = Figure::of_samples(&[mean]);
        figure.interval = [low, high];
        figure
    }

    #[test]
    fn a_figure_keeps_only_the_digits_that_are_known() {
        for ((mean, low, high), shown) in [
            ((40_731_037.0, 38_913_510.0, 42_726_665.0), ["40.7 million", "38.9 to 42.7 million"]),
            ((1.05e14, 1.0e14, 1.104e14), ["105 trillion", "100 to 110 trillion"]),
            ((1_037_434.0, 986_691.0, 1_090_786.0), ["1.04 million", "0.99 to 1.09 million"]),
            ((1_105_201.0, 1_096_637.0, 1_113_832.0), ["1,105,000", "1,097,000 to 1,114,000"]),
            ((3873.0, 3697.0, 4068.0), ["3,870", "3,700 to 4,070"]),
            ((558.2, 533.4, 584.9), ["558", "533 to 585"]),
            ((99.98, 99.726, 100.234), ["99.98", "99.73 to 100.23"]),
            ((0.2191, 0.1923, 0.2488), ["0.219", "0.192 to 0.249"]),
            ((123.0, 31.0, 4567.0), ["120", "30 to 4,570"]),
            ((0.0, -0.004, 1.5), ["0.0", "0.0 to 1.5"]),
            ((-2.34, -3.01, -1.67), ["-2.3", "-3.0 to -1.7"]),
            ((12_345.0, 12_345.0, 12_345.0), ["12,345", "12,345 to 12,345"]),
            ((1.9e19, 1.8e19, 2.0e19), ["1.9e19", "1.8e19 to 2e19"]),
        ] {
            let Rounded { mean, interval } = Rounded::of(figure(mean, low, high));
            assert_eq!([mean, interval], shown);
        }
    }

    #[test]
    fn a_bound_is_rounded_down_and_a_count_to_the_nearest() {
        for (low, shown) in [(20_873_043.0, "20.8 million"), (3999.0, "3,990"), (0.29, "0.29"), (0.0, "0")] {
            assert_eq!(at_least(figure(2.0 * low, low, 3.0 * low)), format!("at least {shown}"));
        }
        assert_eq!([20_873_043.0, 999_999.0, 11_548.0].map(three_digits), ["20.9 million", "1 million", "11,500"]);
    }
}
