//! Looking far from a point, one number at a time.
//!
//! A search that has stalled has most of its numbers right. A wide random step would spoil them all, and so could
//! not show a higher peak that differs in only one.

use rand::{Rng as _, SeedableRng};

use super::population::Rng;

/// The values that are tried for each number.
pub(crate) const POINTS_PER_AXIS: usize = 12;

/// Points that differ from `centre` in one number, evenly spaced over `reach` to each side.
pub(crate) fn along_each_axis(centre: &[f64], reach: f64, seed: u64) -> Vec<Vec<f64>> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut points = Vec::new();
    for axis in 0..centre.len() {
        // Another scan then falls between this one's points.
        let shift: f64 = rng.random();
        points.extend((0..POINTS_PER_AXIS).map(|index| {
            let mut point = centre.to_vec();
            point[axis] += reach * (2.0 * (index as f64 + shift) / POINTS_PER_AXIS as f64 - 1.0);
            point
        }));
    }
    points
}
