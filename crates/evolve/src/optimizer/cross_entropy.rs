//! Noisy cross-entropy (Szita and Lőrincz 2006; Thiery and Scherrer 2009), with a full covariance as an option.

use linesmith_settings::{Settings, choice, settings};
use serde::{Deserialize, Serialize};

use super::gaussian::{Axes, add_outer_product, diagonal};
use super::population::{Member, Problem, Rng, USUAL_SPREAD, all_finite, centroid};

choice! {
    /// What cross-entropy fits to its best candidates.
    pub enum Covariance as "covariance" {
        /// Every variance and covariance.
        Full = "full",
        /// The variances alone, as in the papers.
        Diagonal = "diagonal",
    }
}

choice! {
    /// The published schedules for what is added to each variance at generation t, from 0, under a spread of 10.
    /// Under another, its square root keeps the same share of the spread.
    pub enum Noise as "noise" {
        /// Nothing.
        None = "none",
        /// 4.
        Constant = "constant",
        /// 5 − t / 10, but at least 0.
        Linear = "linear" | "decreasing",
        /// 20 / (t + 1).
        Hyperbolic = "hyperbolic",
    }
}

impl Noise {
    fn at(self, generation: u64) -> f64 {
        let t = generation as f64;
        match self {
            Self::None => 0.0,
            Self::Constant => 4.0,
            Self::Linear => (5.0 - t / 10.0).max(0.0),
            Self::Hyperbolic => 20.0 / (t + 1.0),
        }
    }
}

settings! {
    /// The settings of noisy cross-entropy. A diagonal covariance defaults to the papers' values.
    pub struct CrossEntropySettings in "cross-entropy", filled as pub(super) CrossEntropyValues {
        /// What is fitted: full or diagonal.
        covariance: Covariance = Covariance::Full;
        /// The share of the population that the distribution is refitted to.
        elite: f64 = 0.25, in 0.001..=1.0;
        /// The share of the new covariance that comes from the elite.
        learning_rate: f64 = 0.3, in 0.0..=1.0;
        /// What is added to each variance: none, constant, linear or hyperbolic.
        noise: Noise = Noise::Hyperbolic;
    }
}

impl CrossEntropySettings {
    pub(super) fn completed(&self) -> Self {
        let mut all = match self.covariance {
            Some(Covariance::Diagonal) => Self::default().elite(0.1).learning_rate(1.0).noise(Noise::Constant),
            _ => Self::default(),
        };
        all.overlay(self);
        all.filled().settings()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct CrossEntropy {
    mean: Vec<f64>,
    covariance: Vec<f64>,
}

impl CrossEntropy {
    pub(super) fn new(problem: Problem) -> Self {
        Self { mean: problem.start.to_vec(), covariance: diagonal(problem.start.len(), problem.spread.powi(2)) }
    }

    pub(super) fn is_sound(&self, problem: Problem) -> bool {
        let size = problem.start.len();
        all_finite(&self.mean, size) && all_finite(&self.covariance, size * size)
    }

    pub(super) fn ask(&self, problem: Problem, rng: &mut Rng) -> Vec<Vec<f64>> {
        Axes::of(&self.covariance, problem).map(|axes| axes.sample(&self.mean, 1.0, problem, rng)).unwrap_or_default()
    }

    pub(super) fn told(
        &self,
        settings: &CrossEntropyValues,
        problem: Problem,
        ranked: &[Member],
        generation: u64,
    ) -> Self {
        let elite = &ranked[..((ranked.len() as f64 * settings.elite).round() as usize).max(1)];
        let mean = centroid(elite);
        let size = mean.len();

        // About the old mean, a full covariance stretches along the way that the mean is moving,
        // which keeps it from collapsing. The papers' diagonal is about the new mean.
        let is_full = settings.covariance == Covariance::Full;
        let centre = if is_full { &self.mean } else { &mean };
        let scale = if problem.absolute_noise { 1.0 } else { problem.spread / USUAL_SPREAD };
        let mut fitted = diagonal(size, settings.noise.at(generation) * scale * scale);
        for (vector, _) in elite.iter().take_while(|_| !(problem.should_stop)()) {
            let offset: Vec<f64> = vector.iter().zip(centre).map(|(number, centre)| number - centre).collect();
            add_outer_product(&mut fitted, 1.0 / elite.len() as f64, &offset);
        }

        let rate = settings.learning_rate;
        let blend = |(index, (old, &fitted)): (usize, (&f64, &f64))| {
            let is_variance = index % (size + 1) == 0;
            (1.0 - rate) * old + rate * if is_full || is_variance { fitted } else { 0.0 }
        };
        Self { mean, covariance: self.covariance.iter().zip(&fitted).enumerate().map(blend).collect() }
    }

    pub(super) fn mean(&self) -> Vec<f64> {
        self.mean.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_follows_the_published_schedules() {
        let schedules = [Noise::None, Noise::Constant, Noise::Linear, Noise::Hyperbolic];
        assert_eq!(schedules.map(|noise| noise.at(0)), [0.0, 4.0, 5.0, 20.0]);
        assert_eq!(schedules.map(|noise| noise.at(15)), [0.0, 4.0, 3.5, 1.25]);
        assert_eq!(Noise::Linear.at(60), 0.0);
    }
}
