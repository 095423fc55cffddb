//! The few operations on a small symmetric matrix that fitting needs.

/// A term that differs from a sum of the others by less than this share of its variance adds nothing. Sums have 32 bits.
const DEPENDENT: f64 = 1e-4;

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `a` + `factor` × `b`.
pub(crate) fn plus(a: &[f64], factor: f64, b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + factor * b).collect()
}

pub(crate) fn times(matrix: &[Vec<f64>], vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// The product of `vector` and a symmetric matrix, of which `lower` is the lower triangle.
pub(crate) fn symmetric_times(lower: &[Vec<f64>], vector: &[f64]) -> Vec<f64> {
    let row =
        |row: usize| (0..vector.len()).map(|column| lower[row.max(column)][row.min(column)] * vector[column]).sum();
    (0..vector.len()).map(row).collect()
}

/// Directions of which each has a curvature of 1, and no two have any in common. `curvature` has the lower triangle.
/// A term that is a sum of those before it has no part in any, so it keeps its weight.
pub(crate) fn directions(curvature: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let size = curvature.len();
    let entry = |row: usize, column: usize| curvature[row.max(column)][row.min(column)];
    let mut directions: Vec<Vec<f64>> = Vec::new();
    for term in 0..size {
        let column: Vec<f64> = (0..size).map(|row| entry(row, term)).collect();
        let mut direction: Vec<f64> = (0..size).map(|row| f64::from(row == term)).collect();
        let mut left = column[term];
        for earlier in &directions {
            let shared = dot(earlier, &column);
            direction = plus(&direction, -shared, earlier);
            left -= shared * shared;
        }
        if left > DEPENDENT * column[term] {
            directions.push(direction.iter().map(|number| number / left.sqrt()).collect());
        }
    }
    directions
}

/// The inverse of that matrix.
pub(crate) fn inverse(curvature: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let directions = directions(curvature);
    let row = |term: usize| directions.iter().fold(vec![0.0; curvature.len()], |row, one| plus(&row, one[term], one));
    (0..curvature.len()).map(row).collect()
}
