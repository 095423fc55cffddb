//! CMA-ES with positive recombination weights, after Hansen, "The CMA Evolution Strategy: A Tutorial" (2016).

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::{Axes, Optimizer, Rng, all_finite};
use crate::run::Section;

const NAME: &str = "cma-es";

#[derive(Serialize, Deserialize)]
struct State {
    mean: Vec<f64>,
    step: f64,
    covariance: Vec<f64>,
    step_path: Vec<f64>,
    covariance_path: Vec<f64>,
}

pub(super) struct CmaEs {
    population: usize,
    state: State,
}

impl CmaEs {
    pub(super) fn new(common: &super::Settings, start: &[f64], saved: Option<&Section>) -> Option<Self> {
        let size = start.len();
        let state = match saved {
            Some(section) => section.open(NAME, 1)?,
            None => State {
                mean: start.to_vec(),
                step: common.spread,
                covariance: DMatrix::identity(size, size).as_slice().to_vec(),
                step_path: vec![0.0; size],
                covariance_path: vec![0.0; size],
            },
        };
        let vectors = [&state.mean, &state.step_path, &state.covariance_path];
        let sound = vectors.iter().all(|vector| all_finite(vector, size)) && all_finite(&state.covariance, size * size);
        (sound && state.step > 0.0).then_some(Self { population: common.population, state })
    }
}

impl Optimizer for CmaEs {
    fn ask(&self, rng: &mut Rng) -> Vec<Vec<f64>> {
        let State { mean, step, covariance, .. } = &self.state;
        Axes::of(covariance, mean.len()).sample(mean, *step, self.population, rng)
    }

    fn tell(&mut self, ranked: &[(Vec<f64>, f64)], generation: u64) {
        let (state, vector) = (&self.state, |numbers: &[f64]| DVector::from_column_slice(numbers));
        let (size, n) = (state.mean.len(), state.mean.len() as f64);

        // The tutorial's default parameters.
        let raw = |rank: usize| ((self.population + 1) as f64 / 2.0).ln() - (rank as f64 + 1.0).ln();
        let weights = DVector::from_fn(self.population / 2, |rank, _| raw(rank));
        let weights = &weights / weights.sum();
        let mu_eff = 1.0 / weights.norm_squared();
        let c_sigma = (mu_eff + 2.0) / (n + mu_eff + 5.0);
        let d_sigma = 1.0 + 2.0 * (((mu_eff - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0) + c_sigma;
        let c_c = (4.0 + mu_eff / n) / (n + 4.0 + 2.0 * mu_eff / n);
        let c_1 = 2.0 / ((n + 1.3).powi(2) + mu_eff);
        let c_mu = (2.0 * (mu_eff - 2.0 + 1.0 / mu_eff) / ((n + 2.0).powi(2) + mu_eff)).min(1.0 - c_1);
        let expected_norm = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));

        // Selection and recombination.
        let offsets = DMatrix::from_fn(size, weights.len(), |i, rank| (ranked[rank].0[i] - state.mean[i]) / state.step);
        let shift = &offsets * &weights;

        // Step-size control.
        let axes = Axes::of(&state.covariance, size);
        let whitened = &axes.directions * (axes.directions.transpose() * &shift).component_div(&axes.deviations);
        let step_path =
            vector(&state.step_path) * (1.0 - c_sigma) + whitened * (c_sigma * (2.0 - c_sigma) * mu_eff).sqrt();
        let growth = (c_sigma / d_sigma * (step_path.norm() / expected_norm - 1.0)).min(1.0).exp();

        // Covariance adaptation. The rank-one path stalls while the step size is catching up.
        let warm_up = (1.0 - (1.0 - c_sigma).powf(2.0 * (generation as f64 + 1.0))).sqrt();
        let h_sigma = f64::from(step_path.norm() / warm_up < (1.4 + 2.0 / (n + 1.0)) * expected_norm);
        let path =
            vector(&state.covariance_path) * (1.0 - c_c) + &shift * (h_sigma * (c_c * (2.0 - c_c) * mu_eff).sqrt());
        let kept = 1.0 + c_1 * (1.0 - h_sigma) * c_c * (2.0 - c_c) - c_1 - c_mu;
        let mut covariance = DMatrix::from_column_slice(size, size, &state.covariance) * kept;
        covariance.ger(c_1, &path, &path, 1.0);
        for (offset, weight) in offsets.column_iter().zip(&weights) {
            covariance.ger(c_mu * weight, &offset, &offset, 1.0);
        }

        self.state = State {
            mean: (vector(&state.mean) + shift * state.step).as_slice().to_vec(),
            step: (state.step * growth).max(1e-100),
            covariance: covariance.as_slice().to_vec(),
            step_path: step_path.as_slice().to_vec(),
            covariance_path: path.as_slice().to_vec(),
        };
    }

    fn mean(&self) -> Vec<f64> {
        self.state.mean.clone()
    }

    fn save(&self) -> Section {
        Section::new(NAME, 1, &self.state)
    }
}
