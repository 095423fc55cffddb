//! Least squares by Gram-Schmidt, a vector at a time.

/// A vector adds nothing to a span if less than this share of its length lies outside. Features have 32-bit values.
pub(super) const DEPENDENT: f64 = 3e-6;

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Several sums side by side let the compiler use vector instructions.
    let ((a_groups, a_rest), (b_groups, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_groups.iter().zip(b_groups) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

pub(super) fn norm(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

/// Takes `times` times `other` off `vector`.
pub(super) fn subtract(vector: &mut [f64], times: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(own, other)| *own -= times * other);
}

/// The span of some independent vectors.
#[derive(Default)]
pub(super) struct Span {
    /// An orthonormal basis.
    units: Vec<Vec<f64>>,
    /// Each vector in that basis, which needs only the units up to its own.
    vectors: Vec<Vec<f64>>,
}

impl Span {
    pub(super) fn of<'a>(vectors: impl IntoIterator<Item = &'a Vec<f64>>) -> Self {
        let mut span = Self::default();
        for vector in vectors {
            let (mut along, rest) = span.project(vector);
            let length = norm(&rest).max(f64::MIN_POSITIVE);
            along.push(length);
            span.vectors.push(along);
            span.units.push(rest.iter().map(|number| number / length).collect());
        }
        span
    }

    /// How far `vector` goes along each unit, and what is left of it.
    pub(super) fn project(&self, vector: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let mut rest = vector.to_vec();
        let take = |unit: &Vec<f64>| {
            let along = dot(&rest, unit);
            subtract(&mut rest, along, unit);
            along
        };
        (self.units.iter().map(take).collect(), rest)
    }

    /// The multiples of its vectors whose sum is nearest to `vector`, and what is left of that.
    pub(super) fn solve(&self, vector: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let (mut multiples, rest) = self.project(vector);
        for (index, own) in self.vectors.iter().enumerate().rev() {
            multiples[index] /= own[index];
            let multiple = multiples[index];
            subtract(&mut multiples[..index], multiple, own);
        }
        (multiples, rest)
    }

    /// Those multiples, if `vector` lies in the span.
    pub(super) fn coordinates(&self, vector: &[f64]) -> Option<Vec<f64>> {
        let (multiples, rest) = self.solve(vector);
        (norm(&rest) < DEPENDENT * norm(vector)).then_some(multiples)
    }
}

/// Takes columns one at a time, each the one that leaves least of `target`. It ends after `most`, or once `is_done`
/// accepts what is left and the share of that which the best next column would take.
pub(super) fn select(
    columns: &[Vec<f64>],
    target: &[f64],
    most: usize,
    is_done: impl Fn(&[f64], f64) -> bool,
) -> Vec<usize> {
    /// A later column must do better than an earlier one by more than rounding does.
    const MARGIN: f64 = 1.0 + 1e-6;
    let floors: Vec<f64> = columns.iter().map(|column| (DEPENDENT * norm(column)).powi(2)).collect();
    let mut rests: Vec<(usize, Vec<f64>)> = columns.iter().cloned().enumerate().collect();
    let mut left = target.to_vec();
    let mut taken = Vec::new();
    while taken.len() < most {
        let mut best = (0.0, 0, 0.0);
        rests.retain(|(index, rest)| {
            let square = dot(rest, rest);
            let gain = dot(rest, &left).powi(2) / square;
            if square > floors[*index] && gain > best.0 * MARGIN {
                best = (gain, *index, square);
            }
            square > floors[*index]
        });
        let (gain, index, square) = best;
        if gain == 0.0 || is_done(&left, gain / dot(&left, &left)) {
            break;
        }
        let (_, chosen) = rests.remove(rests.partition_point(|rest| rest.0 < index));
        for rest in rests.iter_mut().map(|(_, rest)| rest).chain([&mut left]) {
            let times = dot(rest, &chosen) / square;
            subtract(rest, times, &chosen);
        }
        taken.push(index);
    }
    taken
}

/// The middle one, or 0 of none.
pub(super) fn median(numbers: impl IntoIterator<Item = f64>) -> f64 {
    let mut numbers: Vec<f64> = numbers.into_iter().collect();
    let middle = numbers.len() / 2;
    if numbers.is_empty() { 0.0 } else { *numbers.select_nth_unstable_by(middle, f64::total_cmp).1 }
}
