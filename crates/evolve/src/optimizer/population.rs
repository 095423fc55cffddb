//! What every algorithm works with: vectors, their scores and random numbers.

use super::operators::Operators;

/// The largest population.
pub const MAX_POPULATION: usize = 100_000;

/// The spread where none is given or measured. The published sizes of noise and of mutations suit it.
pub(crate) const USUAL_SPREAD: f64 = 10.0;

/// An algorithm keeps no random state: each generation is given a generator of its own.
pub(super) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// A vector with its score.
pub(super) type Member = (Vec<f64>, f64);

/// What every algorithm is told of its task.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub(super) start: &'a [f64],
    pub(super) population: usize,
    /// The first generation's standard deviation.
    pub(super) spread: f64,
    /// Whether noise and mutations keep the size that suits the usual spread.
    pub(super) absolute_noise: bool,
    /// The user's own functions for the genetic algorithm.
    pub(super) operators: Option<&'a Operators>,
    /// Loops over the population end early once this holds. What they made is then thrown away.
    pub(super) should_stop: &'a dyn Fn() -> bool,
}

/// The vectors with their scores, best first. Equals keep their order.
pub(super) fn rank(vectors: Vec<Vec<f64>>, scores: &[f64]) -> Vec<Member> {
    let mut ranked: Vec<Member> = vectors.into_iter().zip(scores.iter().copied()).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

/// The mean of one member or more.
pub(super) fn centroid(members: &[Member]) -> Vec<f64> {
    let mut sum = members[0].0.clone();
    for (vector, _) in &members[1..] {
        sum.iter_mut().zip(vector).for_each(|(sum, number)| *sum += number);
    }
    sum.iter().map(|sum| sum / members.len() as f64).collect()
}

pub(crate) fn length(vector: &[f64]) -> f64 {
    vector.iter().map(|number| number * number).sum::<f64>().sqrt()
}

pub(super) fn all_finite(numbers: &[f64], length: usize) -> bool {
    numbers.len() == length && numbers.iter().all(|number| number.is_finite())
}
