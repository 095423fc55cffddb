//! Optimizers: vectors out, scores in. They know nothing of Tetris, threads or files.

mod cma_es;
mod cross_entropy;
mod genetic;

use linesmith_sim::{StreamKey, choice};
use nalgebra::{DMatrix, DVector};
use rand::{Rng as _, SeedableRng};
use rand_distr::StandardNormal;

use crate::Error;
use crate::experiment::Keys;
use crate::run::Section;

/// An optimizer keeps no random state: each generation's draws come from that generation's key.
type Rng = rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) fn rng(key: StreamKey) -> Rng {
    Rng::seed_from_u64(key.number())
}

/// A search for the vector with the greatest score.
pub(crate) trait Optimizer {
    /// The next candidates.
    fn ask(&self, rng: &mut Rng) -> Vec<Vec<f64>>;
    /// Learns from the candidates and their scores, best first. `generation` counts from 0.
    fn tell(&mut self, ranked: &[(Vec<f64>, f64)], generation: u64);
    /// Its best guess at the optimum.
    fn mean(&self) -> Vec<f64>;
    /// Its state.
    fn save(&self) -> Section;
}

choice! {
    pub(crate) enum Kind as "optimizer" {
        CrossEntropy = "cross-entropy" | "ce" | "cem" | "noisy-cross-entropy",
        Genetic = "genetic" | "ga" | "genetic-algorithm",
        CmaEs = "cma-es" | "cma",
    }
}

/// Which optimizer to use, and how.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Settings {
    pub(crate) population: usize,
    /// The first generation's standard deviation.
    pub(crate) spread: f64,
    pub(crate) own: Own,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Own {
    CrossEntropy(cross_entropy::Settings),
    Genetic(genetic::Settings),
    CmaEs,
}

impl Own {
    /// Reads the table of an optimizer's own settings.
    pub(crate) fn read(kind: Kind, keys: &mut Keys, scale_free: bool) -> Result<Self, Error> {
        Ok(match kind {
            Kind::CrossEntropy => Self::CrossEntropy(cross_entropy::Settings::read(keys)?),
            Kind::Genetic => Self::Genetic(genetic::Settings::read(keys, scale_free)?),
            Kind::CmaEs => Self::CmaEs,
        })
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::CrossEntropy(_) => Kind::CrossEntropy,
            Self::Genetic(_) => Kind::Genetic,
            Self::CmaEs => Kind::CmaEs,
        }
    }

    pub(crate) fn table(&self) -> Option<toml::Table> {
        match self {
            Self::CrossEntropy(settings) => toml::Table::try_from(settings).ok(),
            Self::Genetic(settings) => toml::Table::try_from(settings).ok(),
            Self::CmaEs => None,
        }
    }
}

impl Settings {
    /// The optimizer at `start`, or in the `saved` state. `None` if that state is not one of its own.
    pub(crate) fn build(&self, start: &[f64], saved: Option<&Section>) -> Option<Box<dyn Optimizer>> {
        Some(match self.own {
            Own::CrossEntropy(own) => Box::new(cross_entropy::CrossEntropy::new(self, own, start, saved)?),
            Own::Genetic(own) => Box::new(genetic::Genetic::new(self, own, start, saved)?),
            Own::CmaEs => Box::new(cma_es::CmaEs::new(self, start, saved)?),
        })
    }
}

fn normal(rng: &mut Rng) -> f64 {
    rng.sample(StandardNormal)
}

fn centroid<'a>(vectors: impl ExactSizeIterator<Item = &'a Vec<f64>>) -> Vec<f64> {
    let count = vectors.len() as f64;
    let sum = vectors.map(|vector| DVector::from_column_slice(vector)).reduce(|sum, vector| sum + vector);
    sum.map_or_else(Vec::new, |sum| (sum / count).as_slice().to_vec())
}

fn all_finite(numbers: &[f64], length: usize) -> bool {
    numbers.len() == length && numbers.iter().all(|number| number.is_finite())
}

/// A covariance matrix as its principal axes and the standard deviation along each.
struct Axes {
    directions: DMatrix<f64>,
    deviations: DVector<f64>,
}

impl Axes {
    /// Rounding can leave an eigenvalue at or below 0, so each has a floor.
    fn of(covariance: &[f64], size: usize) -> Self {
        let matrix = DMatrix::from_column_slice(size, size, covariance);
        let (directions, variances) = match matrix.clone().try_symmetric_eigen(f64::EPSILON, 1000 * size) {
            Some(eigen) => (eigen.eigenvectors, eigen.eigenvalues),
            None => (DMatrix::identity(size, size), matrix.diagonal()),
        };
        let floor = (variances.amax() * 1e-14).max(1e-200);
        Self { directions, deviations: variances.map(|variance| variance.max(floor).sqrt()) }
    }

    /// `count` draws from the normal distribution about `mean`, with deviations times `step`.
    fn sample(&self, mean: &[f64], step: f64, count: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        let draw = |_| {
            let offset = &self.directions * self.deviations.map(|deviation| step * deviation * normal(rng));
            mean.iter().zip(&offset).map(|(mean, offset)| mean + offset).collect()
        };
        (0..count).map(draw).collect()
    }
}

#[cfg(test)]
mod tests;
