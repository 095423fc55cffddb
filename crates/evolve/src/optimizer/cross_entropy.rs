//! Noisy cross-entropy (Szita and Lőrincz 2006; Thiery and Scherrer 2009), with a full covariance as an option.

use linesmith_sim::choice;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::{Axes, Optimizer, Rng, all_finite, centroid};
use crate::Error;
use crate::experiment::Keys;
use crate::run::Section;

const NAME: &str = "cross-entropy";

choice! {
    pub(crate) enum Covariance as "covariance" {
        Full = "full",
        Diagonal = "diagonal",
    }
}

choice! {
    /// The published schedules for what is added to each variance.
    pub(crate) enum Noise as "noise" {
        None = "none",
        Constant = "constant",
        Linear = "linear" | "decreasing",
        Hyperbolic = "hyperbolic",
    }
}

impl Noise {
    pub(super) fn at(self, generation: u64) -> f64 {
        let t = generation as f64;
        match self {
            Self::None => 0.0,
            Self::Constant => 4.0,
            Self::Linear => (5.0 - t / 10.0).max(0.0),
            Self::Hyperbolic => 20.0 / (t + 1.0),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Settings {
    covariance: Covariance,
    /// The share of the population that the distribution is refitted to.
    elite: f64,
    /// The share of the new covariance that comes from the elite.
    learning_rate: f64,
    noise: Noise,
}

impl Settings {
    /// A diagonal covariance defaults to the papers' settings.
    pub(super) fn read(keys: &mut Keys) -> Result<Self, Error> {
        let covariance = keys.take("covariance")?.unwrap_or(Covariance::Full);
        let (elite, learning_rate, noise) = match covariance {
            Covariance::Full => (0.25, 0.3, Noise::Hyperbolic),
            Covariance::Diagonal => (0.1, 1.0, Noise::Constant),
        };
        Ok(Self {
            covariance,
            elite: keys.within("elite", 0.001..=1.0)?.unwrap_or(elite),
            learning_rate: keys.within("learning_rate", 0.0..=1.0)?.unwrap_or(learning_rate),
            noise: keys.take("noise")?.unwrap_or(noise),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct State {
    mean: Vec<f64>,
    covariance: Vec<f64>,
}

pub(super) struct CrossEntropy {
    population: usize,
    settings: Settings,
    state: State,
}

impl CrossEntropy {
    pub(super) fn new(
        common: &super::Settings,
        settings: Settings,
        start: &[f64],
        saved: Option<&Section>,
    ) -> Option<Self> {
        let size = start.len();
        let state = match saved {
            Some(section) => section.open(NAME, 1)?,
            None => {
                let covariance = DMatrix::identity(size, size) * common.spread.powi(2);
                State { mean: start.to_vec(), covariance: covariance.as_slice().to_vec() }
            }
        };
        let sound = all_finite(&state.mean, size) && all_finite(&state.covariance, size * size);
        sound.then_some(Self { population: common.population, settings, state })
    }
}

impl Optimizer for CrossEntropy {
    fn ask(&self, rng: &mut Rng) -> Vec<Vec<f64>> {
        Axes::of(&self.state.covariance, self.state.mean.len()).sample(&self.state.mean, 1.0, self.population, rng)
    }

    fn tell(&mut self, ranked: &[(Vec<f64>, f64)], generation: u64) {
        let Settings { covariance, elite, learning_rate, noise } = self.settings;
        let elite = &ranked[..((ranked.len() as f64 * elite).round() as usize).max(1)];
        let mean = centroid(elite.iter().map(|(vector, _)| vector));
        let size = mean.len();

        // About the old mean, a full covariance stretches along the way that the mean is moving,
        // which keeps it from collapsing. The papers' diagonal is about the new mean.
        let centre = DVector::from_column_slice(if covariance == Covariance::Full { &self.state.mean } else { &mean });
        let mut fitted = DMatrix::identity(size, size) * noise.at(generation);
        for (vector, _) in elite {
            let offset = DVector::from_column_slice(vector) - &centre;
            fitted.ger(1.0 / elite.len() as f64, &offset, &offset, 1.0);
        }
        if covariance == Covariance::Diagonal {
            fitted = DMatrix::from_diagonal(&fitted.diagonal());
        }
        for (entry, fitted) in self.state.covariance.iter_mut().zip(&fitted) {
            *entry = (1.0 - learning_rate) * *entry + learning_rate * fitted;
        }
        self.state.mean = mean;
    }

    fn mean(&self) -> Vec<f64> {
        self.state.mean.clone()
    }

    fn save(&self) -> Section {
        Section::new(NAME, 1, &self.state)
    }
}
