//! A genetic algorithm with elitism and tournaments. Survivors are asked for again with their
//! children, so one lucky score keeps nobody on top.

use linesmith_settings::{choice, settings};
use rand::Rng as _;
use serde::{Deserialize, Serialize};

use super::gaussian::normal;
use super::population::{MAX_POPULATION, Member, Problem, Rng, USUAL_SPREAD, all_finite, centroid, length};

/// A blended gene may lie this share of its parents' distance beyond either: BLX-0.5 (Eshelman and Schaffer 1993).
const BLEND_REACH: f64 = 0.5;
/// The algorithm's mean is that of the best one in this many.
const MEAN_OF_ONE_IN: usize = 4;
/// A spread of this share of the start's length is a coarse one.
const COARSE_SHARE: f64 = 0.1;

choice! {
    /// How a child's genes come from its parents'.
    pub enum Crossover as "crossover" {
        /// Each from either parent.
        Uniform = "uniform",
        /// Anywhere between them, or up to half their distance beyond.
        Blend = "blend",
        /// Their mean, weighted by score.
        FitnessWeighted = "fitness-weighted" | "weighted",
    }
}

settings! {
    /// The settings of the genetic algorithm.
    pub struct GeneticSettings in "genetic", filled as pub(super) GeneticValues {
        /// The share of the population that lives on unchanged.
        elite: f64 = 0.1, in 0.0..=0.95;
        /// Parents are the best two of this many members, drawn at random.
        tournament: usize = 8, in 2..=MAX_POPULATION;
        /// How genes are mixed: uniform, blend or fitness-weighted.
        crossover: Crossover = Crossover::Blend;
        /// Each gene's chance of mutating.
        mutation_rate: f64 = 0.1, in 0.0..=1.0;
        /// A mutation's standard deviation, as a share of the vector's length. It shrinks with a fine spread.
        mutation_size: f64 = 0.05, in 0.0..=10.0;
        /// Whether all vectors are given the same length, for objectives that ignore scale [default: true for Tetris].
        normalize: bool = false;
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Genetic {
    /// The last generation with its scores, best first. Empty before the first.
    ranked: Vec<Member>,
}

/// The share of their full size that mutations have. A search that begins with steps much smaller than its start is
/// a fine one, which they would wreck.
fn mutation_scale(problem: Problem) -> f64 {
    let full_at = USUAL_SPREAD.min(COARSE_SHARE * length(problem.start));
    if problem.absolute_noise { 1.0 } else { (problem.spread / full_at).min(1.0) }
}

impl Genetic {
    pub(super) fn is_sound(&self, problem: Problem) -> bool {
        [0, problem.population].contains(&self.ranked.len())
            && self.ranked.iter().all(|(genes, _)| all_finite(genes, problem.start.len()))
    }

    pub(super) fn ask(&self, settings: &GeneticValues, problem: Problem, rng: &mut Rng) -> Vec<Vec<f64>> {
        let Problem { start, population, spread, should_stop, .. } = problem;
        let survivors = ((population as f64 * settings.elite).ceil() as usize).min(population - 1);
        let mut members: Vec<Vec<f64>> = self.ranked.iter().take(survivors).map(|(genes, _)| genes.clone()).collect();
        let start_length = Some(length(start)).filter(|&length| length > 0.0);
        if self.ranked.is_empty() && start_length.is_some() {
            members.push(start.to_vec());
        }
        while members.len() < population && !should_stop() {
            let mut genes = match self.ranked.is_empty() {
                true => start.iter().map(|gene| gene + spread * normal(rng)).collect(),
                false => self.child(settings, mutation_scale(problem), rng),
            };
            let factor = start_length.unwrap_or(spread) / length(&genes);
            if settings.normalize && factor.is_finite() {
                genes.iter_mut().for_each(|gene| *gene *= factor);
            }
            members.push(genes);
        }
        members
    }

    fn child(&self, settings: &GeneticValues, mutation_scale: f64, rng: &mut Rng) -> Vec<f64> {
        let population = self.ranked.len();
        let mut entrants = rand::seq::index::sample(rng, population, settings.tournament.min(population)).into_vec();
        entrants.sort_unstable();
        let (better, better_score) = &self.ranked[entrants[0]];
        let (worse, worse_score) = &self.ranked[entrants[1]];

        // Scores count from 0, or from the worst if that is lower. Two parents at that floor count equally.
        let floor = self.ranked[population - 1].1.min(0.0);
        let worse_share = (worse_score - floor) / (better_score + worse_score - 2.0 * floor);
        let worse_share = if worse_share.is_finite() { worse_share } else { 0.5 };
        let mut mix = |(better, worse): (&f64, &f64)| match settings.crossover {
            Crossover::Uniform => *if rng.random() { better } else { worse },
            Crossover::Blend => better + (worse - better) * rng.random_range(-BLEND_REACH..1.0 + BLEND_REACH),
            Crossover::FitnessWeighted => better + (worse - better) * worse_share,
        };
        let mut genes: Vec<f64> = better.iter().zip(worse).map(&mut mix).collect();

        let size = mutation_scale * settings.mutation_size * length(&genes);
        for gene in &mut genes {
            if rng.random_bool(settings.mutation_rate) {
                *gene += size * normal(rng);
            }
        }
        genes
    }

    pub(super) fn told(ranked: Vec<Member>) -> Self {
        Self { ranked }
    }

    pub(super) fn mean(&self, problem: Problem) -> Vec<f64> {
        match self.ranked.len() {
            0 => problem.start.to_vec(),
            members => centroid(&self.ranked[..members.div_ceil(MEAN_OF_ONE_IN)]),
        }
    }
}
