//! Looking far from a point, one number at a time.
//!
//! A search that has stalled has most of its numbers right. A wide random step would spoil them all, and so could
//! not show a higher peak that differs in only one.

use rand::{Rng as _, SeedableRng};

use super::population::Rng;

/// The values that are tried for each number.
pub(crate) const POINTS_PER_AXIS: usize = 12;

/// Points that differ from `centre` in one number, evenly spaced over that number's range.
pub(crate) fn along_each_axis(centre: &[f64], ranges: &[[f64; 2]], seed: u64) -> Vec<Vec<f64>> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut points = Vec::new();
    for (axis, [low, high]) in ranges.iter().enumerate().take(centre.len()) {
        // Another scan then falls between this one's points.
        let shift: f64 = rng.random();
        points.extend((0..POINTS_PER_AXIS).map(|index| {
            let mut point = centre.to_vec();
            point[axis] = low + (high - low) * (index as f64 + shift) / POINTS_PER_AXIS as f64;
            point
        }));
    }
    points
}

/// Points on the line from `from` through `through`, at multiples of their distance that rise from `first` by `factor`.
pub(crate) fn along_a_line(from: &[f64], through: &[f64], first: f64, factor: f64) -> Vec<Vec<f64>> {
    let point = |multiple: f64| from.iter().zip(through).map(|(from, to)| from + multiple * (to - from)).collect();
    (0..POINTS_PER_AXIS).map(|index| point(first * libm::pow(factor, index as f64))).collect()
}
