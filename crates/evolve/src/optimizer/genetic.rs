//! A genetic algorithm with elitism and tournaments. Survivors are asked for again with their
//! children, so one lucky score keeps nobody on top.

use linesmith_sim::choice;
use rand::Rng as _;
use serde::Serialize;

use super::{Optimizer, Rng, all_finite, centroid, normal};
use crate::Error;
use crate::experiment::Keys;
use crate::run::Section;

const NAME: &str = "genetic";

choice! {
    pub(crate) enum Crossover as "crossover" {
        Uniform = "uniform",
        Blend = "blend",
        FitnessWeighted = "fitness-weighted" | "weighted",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Settings {
    /// The share of the population that lives on unchanged.
    elite: f64,
    /// Parents are the best two of this many members, drawn at random.
    tournament: usize,
    crossover: Crossover,
    /// Each gene's chance of mutating.
    mutation_rate: f64,
    /// A mutation's standard deviation, as a share of the vector's length.
    mutation_size: f64,
    /// Whether all vectors are given the same length, for objectives that ignore scale.
    normalize: bool,
}

impl Settings {
    pub(super) fn read(keys: &mut Keys, scale_free: bool) -> Result<Self, Error> {
        Ok(Self {
            elite: keys.within("elite", 0.0..=0.95)?.unwrap_or(0.1),
            tournament: keys.within("tournament", 2..=crate::MAX_POPULATION)?.unwrap_or(8),
            crossover: keys.take("crossover")?.unwrap_or(Crossover::Blend),
            mutation_rate: keys.within("mutation_rate", 0.0..=1.0)?.unwrap_or(0.1),
            mutation_size: keys.within("mutation_size", 0.0..=10.0)?.unwrap_or(0.05),
            normalize: keys.take("normalize")?.unwrap_or(scale_free),
        })
    }
}

pub(super) struct Genetic {
    population: usize,
    spread: f64,
    start: Vec<f64>,
    settings: Settings,
    /// The last generation with its scores, best first. Empty before the first.
    ranked: Vec<(Vec<f64>, f64)>,
}

fn length(vector: &[f64]) -> f64 {
    vector.iter().map(|gene| gene * gene).sum::<f64>().sqrt()
}

impl Genetic {
    pub(super) fn new(
        common: &super::Settings,
        settings: Settings,
        start: &[f64],
        saved: Option<&Section>,
    ) -> Option<Self> {
        let ranked: Vec<(Vec<f64>, f64)> = saved.map_or(Some(Vec::new()), |section| section.open(NAME, 1))?;
        let sound = [0, common.population].contains(&ranked.len())
            && ranked.iter().all(|(genes, _)| all_finite(genes, start.len()));
        sound.then(|| Self {
            population: common.population,
            spread: common.spread,
            start: start.to_vec(),
            settings,
            ranked,
        })
    }

    fn child(&self, rng: &mut Rng) -> Vec<f64> {
        let entrants = rand::seq::index::sample(rng, self.population, self.settings.tournament.min(self.population));
        let mut entrants = entrants.into_vec();
        entrants.sort_unstable();
        let ((better, better_score), (worse, worse_score)) = (&self.ranked[entrants[0]], &self.ranked[entrants[1]]);

        // Scores count from 0, or from the worst if that is lower. Two parents at that floor count equally.
        let floor = self.ranked[self.population - 1].1.min(0.0);
        let share =
            Some((worse_score - floor) / (better_score + worse_score - 2.0 * floor)).filter(|share| share.is_finite());
        let mut mix = |(better, worse): (&f64, &f64)| match self.settings.crossover {
            Crossover::Uniform => *if rng.random() { better } else { worse },
            // BLX-0.5 (Eshelman and Schaffer 1993).
            Crossover::Blend => better + (worse - better) * rng.random_range(-0.5..1.5),
            Crossover::FitnessWeighted => better + (worse - better) * share.unwrap_or(0.5),
        };
        let mut genes: Vec<f64> = better.iter().zip(worse).map(&mut mix).collect();

        let size = self.settings.mutation_size * length(&genes);
        for gene in &mut genes {
            if rng.random_bool(self.settings.mutation_rate) {
                *gene += size * normal(rng);
            }
        }
        genes
    }

    fn normalized(&self, mut genes: Vec<f64>) -> Vec<f64> {
        let wanted = Some(length(&self.start)).filter(|&length| length > 0.0).unwrap_or(self.spread);
        let factor = wanted / length(&genes);
        if self.settings.normalize && factor.is_finite() {
            genes.iter_mut().for_each(|gene| *gene *= factor);
        }
        genes
    }
}

impl Optimizer for Genetic {
    fn ask(&self, rng: &mut Rng) -> Vec<Vec<f64>> {
        let survivors = ((self.population as f64 * self.settings.elite).ceil() as usize).min(self.population - 1);
        let mut members: Vec<Vec<f64>> = self.ranked.iter().take(survivors).map(|(genes, _)| genes.clone()).collect();
        if self.ranked.is_empty() && length(&self.start) > 0.0 {
            members.push(self.start.clone());
        }
        while members.len() < self.population {
            let genes = match self.ranked.is_empty() {
                true => self.start.iter().map(|gene| gene + self.spread * normal(rng)).collect(),
                false => self.child(rng),
            };
            members.push(self.normalized(genes));
        }
        members
    }

    fn tell(&mut self, ranked: &[(Vec<f64>, f64)], _: u64) {
        self.ranked = ranked.to_vec();
    }

    /// The mean of the best quarter.
    fn mean(&self) -> Vec<f64> {
        match self.ranked.len() {
            0 => self.start.clone(),
            members => centroid(self.ranked[..members.div_ceil(4)].iter().map(|(genes, _)| genes)),
        }
    }

    fn save(&self) -> Section {
        Section::new(NAME, 1, &self.ranked)
    }
}
