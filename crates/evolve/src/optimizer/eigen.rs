//! The eigenvalues and eigenvectors of a symmetric matrix: Householder reflections make it
//! tridiagonal, and QR steps with Wilkinson's shift then make it diagonal.
//!
//! This is all the linear algebra that the optimizers need, and a library for it took a tenth of the
//! whole build. It uses only + − × ÷ and square roots, so it gives the same bits on every platform.

/// The QR steps that an eigenvalue may take. Two or three are usual.
const MOST_STEPS: usize = 100;

/// A matrix as the sum over i of `values[i]` times the outer product of `vectors[i]` with itself.
pub(super) struct Eigen {
    pub(super) values: Vec<f64>,
    /// Of length 1, and at right angles to each other.
    pub(super) vectors: Vec<Vec<f64>>,
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Adds `factor` times `vector` to `sum`.
pub(super) fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, number)| *sum += factor * number);
}

/// The matrix in the basis `vectors`, where it is tridiagonal.
struct Tridiagonal {
    diagonal: Vec<f64>,
    /// Entry i joins rows i and i + 1.
    beside: Vec<f64>,
    vectors: Vec<Vec<f64>>,
}

impl Eigen {
    /// Decomposes a finite, symmetric matrix of `size` rows, unless `should_stop` comes to hold.
    pub(super) fn of(matrix: &[f64], size: usize, should_stop: &dyn Fn() -> bool) -> Option<Self> {
        // With the largest entry at 1, no square overflows.
        let largest = matrix.iter().fold(f64::MIN_POSITIVE, |largest, entry| entry.abs().max(largest));
        let rows = matrix.chunks(size).map(|row| row.iter().map(|entry| entry / largest).collect()).collect();
        let mut form = Tridiagonal::of(rows, should_stop)?;
        for last in (1..size).rev() {
            if should_stop() {
                return None;
            }
            for _ in 0..MOST_STEPS {
                let first = (0..last).rfind(|&row| form.is_split_below(row)).map_or(0, |row| row + 1);
                if first == last {
                    break;
                }
                form.qr_step(first, last);
            }
        }
        Some(Self { values: form.diagonal.iter().map(|value| value * largest).collect(), vectors: form.vectors })
    }
}

impl Tridiagonal {
    fn of(mut rows: Vec<Vec<f64>>, should_stop: &dyn Fn() -> bool) -> Option<Self> {
        let size = rows.len();
        let unit = |axis| (0..size).map(|index| f64::from(index == axis)).collect();
        let mut vectors: Vec<Vec<f64>> = (0..size).map(unit).collect();
        let mut beside = Vec::new();
        for next in 1..size {
            if should_stop() {
                return None;
            }
            // The reflection in the plane at right angles to `normal` takes the rest of a row onto its first entry.
            let mut normal = rows[next - 1][next..].to_vec();
            if dot(&normal[1..], &normal[1..]) < f64::MIN_POSITIVE {
                beside.push(normal[0]);
                continue;
            }
            let image = -dot(&normal, &normal).sqrt().copysign(normal[0]);
            beside.push(image);
            normal[0] -= image;
            let length = dot(&normal, &normal).sqrt();
            normal.iter_mut().for_each(|entry| *entry /= length);

            // With n the normal, the block A below becomes A − n wᵀ − w nᵀ, where w = 2 (A n − (nᵀ A n) n).
            let mut w: Vec<f64> = rows[next..].iter().map(|row| 2.0 * dot(&row[next..], &normal)).collect();
            let along = dot(&w, &normal);
            add_multiple(&mut w, -along, &normal);
            for (index, row) in rows[next..].iter_mut().enumerate() {
                add_multiple(&mut row[next..], -normal[index], &w);
                add_multiple(&mut row[next..], -w[index], &normal);
            }

            let mut mixed = vec![0.0; size];
            vectors[next..].iter().zip(&normal).for_each(|(vector, &share)| add_multiple(&mut mixed, share, vector));
            vectors[next..]
                .iter_mut()
                .zip(&normal)
                .for_each(|(vector, share)| add_multiple(vector, -2.0 * share, &mixed));
        }
        Some(Self { diagonal: (0..size).map(|index| rows[index][index]).collect(), beside, vectors })
    }

    /// Whether the entry that joins `row` to the next is lost in the rounding of the largest, which was 1.
    fn is_split_below(&self, row: usize) -> bool {
        self.beside[row].abs() <= f64::EPSILON
    }

    /// One implicit QR step on the rows from `first` to `last`: a rotation set by the shift leaves
    /// a bulge outside the three diagonals, and each further rotation chases it one row down.
    fn qr_step(&mut self, first: usize, last: usize) {
        let Self { diagonal, beside, vectors } = self;
        // The shift is the eigenvalue of the last 2 by 2 block that is nearer to its last entry.
        let half_gap = (diagonal[last - 1] - diagonal[last]) / 2.0;
        let squared = beside[last - 1] * beside[last - 1];
        let shift = diagonal[last] - squared / (half_gap + (half_gap * half_gap + squared).sqrt().copysign(half_gap));

        let mut kept = diagonal[first] - shift;
        let mut bulge = beside[first];
        for row in first..last {
            let length = (kept * kept + bulge * bulge).sqrt();
            let (cos, sin) = if length > 0.0 { (kept / length, bulge / length) } else { (1.0, 0.0) };
            if row > first {
                beside[row - 1] = length;
            }
            let gap = diagonal[row + 1] - diagonal[row];
            let moved = sin * (sin * gap + 2.0 * cos * beside[row]);
            diagonal[row] += moved;
            diagonal[row + 1] -= moved;
            beside[row] = cos * sin * gap + (cos * cos - sin * sin) * beside[row];
            if row + 1 < last {
                kept = beside[row];
                bulge = sin * beside[row + 1];
                beside[row + 1] *= cos;
            }

            let (upper, lower) = vectors.split_at_mut(row + 1);
            for (upper, lower) in upper[row].iter_mut().zip(&mut lower[0]) {
                let old_upper = *upper;
                *upper = cos * old_upper + sin * *lower;
                *lower = cos * *lower - sin * old_upper;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng as _, SeedableRng};

    use super::super::population::Rng;
    use super::*;

    /// The vectors are orthonormal, and the matrix takes each to its value times itself.
    fn assert_decomposes(matrix: &[f64], size: usize) {
        let Eigen { values, vectors } = Eigen::of(matrix, size, &|| false).unwrap();
        let largest = matrix.iter().fold(0.0, |largest, entry| entry.abs().max(largest));
        for (index, (value, vector)) in values.iter().zip(&vectors).enumerate() {
            for (other_index, other) in vectors.iter().enumerate() {
                assert!((dot(vector, other) - f64::from(index == other_index)).abs() < 1e-13, "{matrix:?}");
            }
            for (row, entry) in matrix.chunks(size).zip(vector) {
                assert!((dot(row, vector) - value * entry).abs() <= 1e-12 * largest, "{matrix:?}");
            }
        }
    }

    #[test]
    fn covariances_of_any_size_rank_and_scale_are_decomposed() {
        let mut rng = Rng::seed_from_u64(1);
        for size in (1..=12).chain([45]) {
            for rank in [0, 1, size / 2, 2 * size] {
                for (scale, floor, taper) in [(1.0, 0.0, 1.0), (1e200, 3.0, 1.0), (1e-200, 0.0, 1e-9f64)] {
                    let mut matrix = vec![0.0; size * size];
                    matrix.iter_mut().step_by(size + 1).for_each(|entry| *entry = scale * floor);
                    for _ in 0..rank {
                        let draw: Vec<f64> =
                            (0..size as i32).map(|i| rng.random_range(-1.0..1.0) * taper.powi(i)).collect();
                        for (row, across) in matrix.chunks_mut(size).zip(&draw) {
                            add_multiple(row, scale * across, &draw);
                        }
                    }
                    assert_decomposes(&matrix, size);
                }
            }
        }
    }

    #[test]
    fn a_chain_of_springs_has_its_known_eigenvalues() {
        let size = 20usize;
        let entry = |index: usize| [2.0, -1.0, 0.0][(index / size).abs_diff(index % size).min(2)];
        let mut values = Eigen::of(&(0..size * size).map(entry).collect::<Vec<_>>(), size, &|| false).unwrap().values;
        values.sort_by(f64::total_cmp);
        for (k, value) in (1..).zip(values) {
            assert!((value - 2.0 + 2.0 * (f64::from(k) * std::f64::consts::PI / 21.0).cos()).abs() < 1e-14);
        }
    }
}
