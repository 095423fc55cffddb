//! Normal distributions in many dimensions.

use super::eigen::{Eigen, add_multiple, dot};
use super::normal::normal;
use super::population::{Problem, Rng};

/// Rounding can leave a variance at or below 0, so each is at least this share of the largest, and at least that.
const LEAST_SHARE: f64 = 1e-14;
const LEAST_VARIANCE: f64 = 1e-200;

/// The square matrix with `value` along its diagonal, as a flat list.
pub(super) fn diagonal(size: usize, value: f64) -> Vec<f64> {
    let mut matrix = vec![0.0; size * size];
    matrix.iter_mut().step_by(size + 1).for_each(|entry| *entry = value);
    matrix
}

/// Adds `weight` times the outer product of `vector` with itself to a square matrix.
pub(super) fn add_outer_product(matrix: &mut [f64], weight: f64, vector: &[f64]) {
    for (row, across) in matrix.chunks_mut(vector.len()).zip(vector) {
        add_multiple(row, weight * across, vector);
    }
}

/// A covariance matrix as its principal axes and the standard deviation along each: C = B D² Bᵀ.
pub(super) struct Axes {
    directions: Vec<Vec<f64>>,
    deviations: Vec<f64>,
}

impl Axes {
    /// `None` if the work was stopped.
    pub(super) fn of(covariance: &[f64], problem: Problem) -> Option<Self> {
        let Eigen { values, vectors } = Eigen::of(covariance, problem.start.len(), problem.should_stop)?;
        let floor = (values.iter().copied().fold(0.0, f64::max) * LEAST_SHARE).max(LEAST_VARIANCE);
        Some(Self {
            directions: vectors,
            deviations: values.iter().map(|variance| variance.max(floor).sqrt()).collect(),
        })
    }

    /// A population drawn from the normal distribution about `mean`, with deviations times `step`.
    pub(super) fn sample(&self, mean: &[f64], step: f64, problem: Problem, rng: &mut Rng) -> Vec<Vec<f64>> {
        let draw = |_| {
            let mut drawn = mean.to_vec();
            for (direction, deviation) in self.directions.iter().zip(&self.deviations) {
                add_multiple(&mut drawn, step * deviation * normal(rng), direction);
            }
            drawn
        };
        (0..problem.population).take_while(|_| !(problem.should_stop)()).map(draw).collect()
    }

    /// The vector as it would be if the covariance were the identity: B D⁻¹ Bᵀ times it.
    pub(super) fn whiten(&self, vector: &[f64]) -> Vec<f64> {
        let mut whitened = vec![0.0; vector.len()];
        for (direction, deviation) in self.directions.iter().zip(&self.deviations) {
            add_multiple(&mut whitened, dot(direction, vector) / deviation, direction);
        }
        whitened
    }
}
