//! Normal distributions in many dimensions.

use nalgebra::{DMatrix, DVector};
use rand::Rng as _;
use rand_distr::StandardNormal;

use super::population::Rng;

/// The iterations that the decomposition may take for each dimension.
const ITERATIONS: usize = 1000;
/// Rounding can leave a variance at or below 0, so each is at least this share of the largest, and at least that.
const LEAST_SHARE: f64 = 1e-14;
const LEAST_VARIANCE: f64 = 1e-200;

/// One draw from the standard normal distribution.
pub(super) fn normal(rng: &mut Rng) -> f64 {
    rng.sample(StandardNormal)
}

/// The square matrix with `value` along its diagonal, as a flat list.
pub(super) fn diagonal(size: usize, value: f64) -> Vec<f64> {
    let mut matrix = vec![0.0; size * size];
    matrix.iter_mut().step_by(size + 1).for_each(|entry| *entry = value);
    matrix
}

/// Adds `weight` times the outer product of `vector` with itself to a square matrix.
pub(super) fn add_outer_product(matrix: &mut [f64], weight: f64, vector: &[f64]) {
    for (column, across) in matrix.chunks_mut(vector.len()).zip(vector) {
        let factor = weight * across;
        column.iter_mut().zip(vector).for_each(|(entry, down)| *entry += factor * down);
    }
}

/// A covariance matrix as its principal axes and the standard deviation along each: C = B D² Bᵀ.
pub(super) struct Axes {
    directions: DMatrix<f64>,
    deviations: DVector<f64>,
}

impl Axes {
    pub(super) fn of(covariance: &[f64], size: usize) -> Self {
        let matrix = DMatrix::from_column_slice(size, size, covariance);
        let (directions, variances) = match matrix.clone().try_symmetric_eigen(f64::EPSILON, ITERATIONS * size) {
            Some(eigen) => (eigen.eigenvectors, eigen.eigenvalues),
            None => (DMatrix::identity(size, size), matrix.diagonal()),
        };
        let floor = (variances.amax() * LEAST_SHARE).max(LEAST_VARIANCE);
        Self { directions, deviations: variances.map(|variance| variance.max(floor).sqrt()) }
    }

    /// `count` draws from the normal distribution about `mean`, with deviations times `step`.
    pub(super) fn sample(&self, mean: &[f64], step: f64, count: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        let draw = |_| {
            let offset = &self.directions * self.deviations.map(|deviation| step * deviation * normal(rng));
            mean.iter().zip(&offset).map(|(mean, offset)| mean + offset).collect()
        };
        (0..count).map(draw).collect()
    }

    /// The vector as it would be if the covariance were the identity: B D⁻¹ Bᵀ times it.
    pub(super) fn whiten(&self, vector: &DVector<f64>) -> DVector<f64> {
        &self.directions * (self.directions.transpose() * vector).component_div(&self.deviations)
    }
}
