//! How far a weighted sum is from the teacher, with its slope and its curvature.
//!
//! Each gives every placement a chance, by the softmax of its scores. The loss is the Kullback-Leibler divergence of the
//! two. Taken over the sum's own chances, that is its mean regret less its entropy, which is what matters in play.
//! Taken over the teacher's, it is convex, and sees a good placement that the sum ignores. The loss has some of each.

use linesmith_engine::Vector;

use crate::algebra::plus;
use crate::positions::{NO_PLACEMENT, Shard};

/// A row adds to the curvature if one of its placements has this chance.
const NOTICEABLE: f32 = 0.003;

/// The regret that makes a placement e times less likely for the teacher.
const TEMPERATURE: f32 = 0.2;
/// The share of the loss that is taken over the teacher's chances.
const TEACHERS_SHARE: f32 = 0.1;
/// Their share in the curvature. Without it one step would promise any gain from a placement that the sum ignores.
const TEACHERS_SHARE_OF_THE_CURVATURE: f32 = 0.05;

/// The loss, and its derivatives by each weight.
#[derive(Clone, Default)]
pub(crate) struct Derivatives {
    pub(crate) loss: f64,
    pub(crate) slope: Vec<f64>,
    /// The lower triangle of Fisher's information.
    pub(crate) curvature: Vec<Vec<f64>>,
}

impl Derivatives {
    /// Those on no positions. A screen has none if the player is never in doubt.
    pub(crate) fn zero(terms: usize) -> Self {
        Self { loss: 0.0, slope: vec![0.0; terms], curvature: (1..=terms).map(|row| vec![0.0; row]).collect() }
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        let rows = self.curvature.iter().zip(&other.curvature).map(|(own, other)| plus(own, 1.0, other));
        Self { loss: self.loss + other.loss, slope: plus(&self.slope, 1.0, &other.slope), curvature: rows.collect() }
    }
}

/// A weighted sum's choices on a shard, each placement with a chance by the softmax of its score.
pub(crate) struct Choices {
    pub(crate) chances: Vec<Vector>,
    /// The slope of the loss by each placement's score.
    pub(crate) slopes: Vec<Vector>,
    loss: f64,
}

/// e to the power of a number that is not positive, to about five digits. It is the same on every platform.
#[inline(always)]
fn exp(power: f32) -> f32 {
    /// Beside this an `f32` counts in ones, and its lowest bits are the exponent's.
    const ROUNDER: f32 = (3 << 22) as f32 + 127.0;
    const LEAST: f32 = -30.0;
    let twos = (if power > LEAST { power } else { LEAST }) * std::f32::consts::LOG2_E;
    let rounded = twos + ROUNDER;
    let rest = (twos - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    series * f32::from_bits(rounded.to_bits() << (f32::MANTISSA_DIGITS - 1))
}

/// Sets the `chances` of one group's placements, and turns their `scores` into the logarithms of those.
#[inline(always)]
fn softmax(scores: &mut [Vector], regrets: &[Vector], chances: &mut [Vector]) {
    let greatest = scores.iter().fold(Vector::ZERO, |most, &row| most.zip(row, |a, b| if a > b { a } else { b }));
    let mut total = Vector::ZERO;
    for ((chance, &score), &regret) in chances.iter_mut().zip(&*scores).zip(regrets) {
        *chance =
            (score - greatest).map(exp).zip(regret, |power, regret| if regret == NO_PLACEMENT { 0.0 } else { power });
        total += *chance;
    }
    let (share, offset) = (total.map(f32::recip), greatest + total.map(libm::logf));
    for (chance, score) in chances.iter_mut().zip(scores) {
        *chance = *chance * share;
        *score = *score - offset;
    }
}

impl Choices {
    /// `values` has each term's on the shard.
    #[inline(always)]
    pub(crate) fn of(shard: &Shard, values: &[&[Vector]], weights: &[f64]) -> Self {
        let mut scores = vec![Vector::ZERO; shard.moves.len()];
        for (values, &weight) in values.iter().zip(weights) {
            let weight = Vector::splat(weight as f32);
            scores.iter_mut().zip(*values).for_each(|(score, &value)| *score += weight * value);
        }
        let mut targets = shard.regrets.clone();
        targets.iter_mut().for_each(|regret| *regret = regret.map(|regret| regret.max(0.0) / -TEMPERATURE));
        let mut chances = vec![Vector::ZERO; scores.len()];
        let mut teachers = chances.clone();
        let mut slopes = chances.clone();
        let mut loss = Vector::ZERO;
        let [own_share, teachers_share, blend] =
            [1.0 - TEACHERS_SHARE, TEACHERS_SHARE, TEACHERS_SHARE_OF_THE_CURVATURE].map(Vector::splat);
        for group in &shard.groups {
            let rows = || group.rows.clone();
            softmax(&mut scores[rows()], &shard.regrets[rows()], &mut chances[rows()]);
            softmax(&mut targets[rows()], &shard.regrets[rows()], &mut teachers[rows()]);
            let (mut by_own, mut by_teachers) = (Vector::ZERO, Vector::ZERO);
            for row in rows() {
                by_own += chances[row] * (scores[row] - targets[row]);
                by_teachers += teachers[row] * (targets[row] - scores[row]);
            }
            for row in rows() {
                let of_own = chances[row] * (scores[row] - targets[row] - by_own);
                slopes[row] = group.weights * (own_share * of_own + teachers_share * (chances[row] - teachers[row]));
                chances[row] = chances[row] + blend * (teachers[row] - chances[row]);
            }
            loss += group.weights * (own_share * by_own + teachers_share * by_teachers);
        }
        Self { chances, slopes, loss: loss.total() }
    }

    /// Each of a term's values less its mean in that position.
    #[inline(always)]
    pub(crate) fn deviations(&self, shard: &Shard, values: &[Vector], mut take: impl FnMut(usize, Vector)) {
        for group in &shard.groups {
            let mean = group.rows.clone().fold(Vector::ZERO, |mean, row| mean + self.chances[row] * values[row]);
            group.rows.clone().for_each(|row| take(row, values[row] - mean));
        }
    }

    /// Each placement's chance times the weight of its position.
    #[inline(always)]
    pub(crate) fn masses(&self, shard: &Shard) -> Vec<Vector> {
        shard.groups.iter().flat_map(|group| group.rows.clone().map(|row| group.weights * self.chances[row])).collect()
    }

    #[inline(always)]
    pub(crate) fn derivatives(&self, shard: &Shard, values: &[&[Vector]]) -> Derivatives {
        let counts: Vec<bool> = self
            .chances
            .iter()
            .map(|row| row.0.iter().fold(false, |any, &chance| any | (chance > NOTICEABLE)))
            .collect();
        let mut roots = self.masses(shard);
        roots.iter_mut().for_each(|mass| *mass = mass.map(f32::sqrt));
        let mut all = Derivatives { loss: self.loss, ..Derivatives::default() };
        let mut scaled: Vec<Vec<Vector>> = Vec::new();
        for values in values {
            let mut own = Vec::with_capacity(counts.len());
            self.deviations(
                shard,
                values,
                #[inline(always)]
                |row, deviation| {
                    if counts[row] {
                        own.push(roots[row] * deviation);
                    }
                },
            );
            scaled.push(own);
            let mut row = Vec::with_capacity(scaled.len());
            for other in &scaled {
                row.push(products(other, &scaled[scaled.len() - 1]).total());
            }
            all.curvature.push(row);
            all.slope.push(products(&self.slopes, values).total());
        }
        all
    }
}

/// The sum of the products in each lane.
#[inline(always)]
pub(crate) fn products(a: &[Vector], b: &[Vector]) -> Vector {
    // One sum would wait for each addition.
    let ((a_pairs, a_rest), (b_pairs, b_rest)) = (a.as_chunks::<2>(), b.as_chunks::<2>());
    let mut sums = [Vector::ZERO; 2];
    for (a, b) in a_pairs.iter().zip(b_pairs) {
        sums[0] += a[0] * b[0];
        sums[1] += a[1] * b[1];
    }
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        sums[0] += a * b;
    }
    sums[0] + sums[1]
}
