//! Whether groups of scores differ by more than chance.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance of so large a difference between two groups with the same true mean, by Welch's t-test.
/// Each group needs two scores.
pub(super) fn welch(first: &[f64], second: &[f64]) -> Option<f64> {
    // The test does not depend on the scale, and the squares of large scores would overflow.
    let scale = first.iter().chain(second).fold(f64::MIN_POSITIVE, |largest, score| score.abs().max(largest));
    let first = Sample::of(first, scale)?;
    let second = Sample::of(second, scale)?;
    let variance = first.variance_of_mean + second.variance_of_mean;
    if variance == 0.0 {
        return Some(if first.mean == second.mean { 1.0 } else { 0.0 });
    }
    let share = |sample: &Sample| (sample.variance_of_mean / variance).powi(2) / (sample.count - 1.0);
    let freedom = 1.0 / (share(&first) + share(&second));
    let t = (first.mean - second.mean).abs() / variance.sqrt();
    Some(2.0 * StudentsT::new(0.0, 1.0, freedom).ok()?.sf(t))
}

struct Sample {
    count: f64,
    mean: f64,
    variance_of_mean: f64,
}

impl Sample {
    fn of(scores: &[f64], scale: f64) -> Option<Self> {
        let count = scores.len() as f64;
        let origin = *scores.first().filter(|_| scores.len() > 1)? / scale;
        // Measured from the first, equal scores have no rounding error to pass for a spread.
        let offsets = || scores.iter().map(|score| score / scale - origin);
        let shift = offsets().sum::<f64>() / count;
        let variance = offsets().map(|offset| (offset - shift).powi(2)).sum::<f64>() / (count - 1.0);
        Some(Self { count, mean: origin + shift, variance_of_mean: variance / count })
    }
}

/// The chances of several tests, raised by Holm's method to allow for there being several.
pub(super) fn holm(chances: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..chances.len()).collect();
    order.sort_by(|&a, &b| chances[a].total_cmp(&chances[b]));
    let mut raised = vec![0.0; chances.len()];
    let mut floor = 0.0_f64;
    for (rank, index) in order.into_iter().enumerate() {
        floor = floor.max((chances.len() - rank) as f64 * chances[index]).min(1.0);
        raised[index] = floor;
    }
    raised
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn welchs_test_agrees_with_scipy_at_any_scale() {
        // scipy.stats.ttest_ind(first, second, equal_var=False).pvalue
        let first = [12.0, 15.0, 11.0, 18.0, 14.0];
        let second = [22.0, 16.0, 35.0, 27.0];
        for scale in [1.0, 1e300, 1e-300] {
            let chance = welch(&first.map(|score| score * scale), &second.map(|score| score * scale)).unwrap();
            assert!((chance - 0.06641299573243245).abs() < 1e-9, "{chance}");
        }
    }

    #[test]
    fn scores_without_a_spread_differ_only_if_they_are_not_the_same() {
        assert_eq!(welch(&[0.1; 3], &[0.1; 7]), Some(1.0));
        assert_eq!(welch(&[0.0; 2], &[0.0; 2]), Some(1.0));
        assert_eq!(welch(&[0.1; 3], &[0.2; 3]), Some(0.0));
        assert_eq!(welch(&[0.1], &[0.2, 0.3]), None);
    }

    #[test]
    fn holms_method_multiplies_the_least_chance_most_and_keeps_their_order() {
        assert_eq!(holm(&[0.375, 0.0625, 0.3125, 0.5]), [0.9375, 0.25, 0.9375, 0.9375]);
        assert_eq!(holm(&[0.75, 0.625]), [1.0, 1.0]);
    }
}
