//! CMA-ES with positive recombination weights. The names and the equations' numbers are those of
//! Hansen, "The CMA Evolution Strategy: A Tutorial" (arXiv:1604.00772, 2016), appendix A.

use serde::{Deserialize, Serialize};

use super::eigen::{add_multiple, dot};
use super::gaussian::{Axes, add_outer_product, diagonal};
use super::population::{Member, Problem, Rng, all_finite};

/// Two guards that the tutorial does not have: the most that the step size's logarithm grows by in
/// a generation, and a floor that keeps the step size from reaching 0.
const MOST_LOG_GROWTH: f64 = 1.0;
const LEAST_STEP: f64 = 1e-100;

/// The tutorial's default parameters (table 1).
struct Parameters {
    /// The weights of the better half of the population, best first.
    weights: Vec<f64>,
    mu_eff: f64,
    c_sigma: f64,
    d_sigma: f64,
    c_c: f64,
    c_1: f64,
    c_mu: f64,
    /// The mean length of a standard normal vector, E‖N(0, I)‖.
    expected_norm: f64,
}

impl Parameters {
    fn new(n: f64, population: usize) -> Self {
        // (49), then (53).
        let raw = |rank: usize| pxfm::f_log((population + 1) as f64 / 2.0) - pxfm::f_log(rank as f64);
        let total: f64 = (1..=population / 2).map(raw).sum();
        let weights: Vec<f64> = (1..=population / 2).map(|rank| raw(rank) / total).collect();
        let mu_eff = 1.0 / dot(&weights, &weights);
        // (55)
        let c_sigma = (mu_eff + 2.0) / (n + mu_eff + 5.0);
        let d_sigma = 1.0 + 2.0 * (((mu_eff - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0) + c_sigma;
        // (56)
        let c_c = (4.0 + mu_eff / n) / (n + 4.0 + 2.0 * mu_eff / n);
        // (57) and (58), with α_cov = 2.
        let c_1 = 2.0 / ((n + 1.3).powi(2) + mu_eff);
        let c_mu = (2.0 * (mu_eff - 2.0 + 1.0 / mu_eff) / ((n + 2.0).powi(2) + mu_eff)).min(1.0 - c_1);
        let expected_norm = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        Self { weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu, expected_norm }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct CmaEs {
    /// m
    mean: Vec<f64>,
    /// σ
    step: f64,
    /// C
    covariance: Vec<f64>,
    /// p_σ
    step_path: Vec<f64>,
    /// p_c
    covariance_path: Vec<f64>,
}

impl CmaEs {
    pub(super) fn new(problem: Problem) -> Self {
        let size = problem.start.len();
        Self {
            mean: problem.start.to_vec(),
            step: problem.spread,
            covariance: diagonal(size, 1.0),
            step_path: vec![0.0; size],
            covariance_path: vec![0.0; size],
        }
    }

    pub(super) fn is_sound(&self, problem: Problem) -> bool {
        let size = problem.start.len();
        [&self.mean, &self.step_path, &self.covariance_path].iter().all(|vector| all_finite(vector, size))
            && all_finite(&self.covariance, size * size)
            && self.step > 0.0
            && self.step.is_finite()
    }

    /// (38) to (40).
    pub(super) fn ask(&self, problem: Problem, rng: &mut Rng) -> Vec<Vec<f64>> {
        let axes = Axes::of(&self.covariance, problem);
        axes.map(|axes| axes.sample(&self.mean, self.step, problem, rng)).unwrap_or_default()
    }

    pub(super) fn told(&self, problem: Problem, ranked: &[Member], generation: u64) -> Self {
        let size = self.mean.len();
        let n = size as f64;
        let Parameters { weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu, expected_norm } =
            Parameters::new(n, ranked.len());

        // Selection and recombination: (41), and (42) with c_m = 1.
        let offset = |(x, _): &Member| x.iter().zip(&self.mean).map(|(x, mean)| (x - mean) / self.step).collect();
        let y: Vec<Vec<f64>> = ranked[..weights.len()].iter().map(offset).collect();
        let mut y_w = vec![0.0; size];
        y.iter().zip(&weights).for_each(|(y_i, &weight)| add_multiple(&mut y_w, weight, y_i));
        let mut mean = self.mean.clone();
        add_multiple(&mut mean, self.step, &y_w);

        // Step-size control: (43), then (44).
        let Some(whitened) = Axes::of(&self.covariance, problem).map(|axes| axes.whiten(&y_w)) else {
            return self.clone();
        };
        let mut step_path = times(1.0 - c_sigma, &self.step_path);
        add_multiple(&mut step_path, (c_sigma * (2.0 - c_sigma) * mu_eff).sqrt(), &whitened);
        let path_length = dot(&step_path, &step_path).sqrt();
        let log_growth = c_sigma / d_sigma * (path_length / expected_norm - 1.0);
        let step = (self.step * pxfm::f_exp(log_growth.min(MOST_LOG_GROWTH))).max(LEAST_STEP);

        // h_σ stalls the rank-one path while the step size is catching up.
        let warm_up = (1.0 - pxfm::f_pow(1.0 - c_sigma, 2.0 * (generation as f64 + 1.0))).sqrt();
        let h_sigma = f64::from(path_length / warm_up < (1.4 + 2.0 / (n + 1.0)) * expected_norm);

        // Covariance adaptation: (45), then (47). With positive weights only, (46) changes none of them.
        let mut covariance_path = times(1.0 - c_c, &self.covariance_path);
        add_multiple(&mut covariance_path, h_sigma * (c_c * (2.0 - c_c) * mu_eff).sqrt(), &y_w);
        let mut covariance = times(1.0 + c_1 * (1.0 - h_sigma) * c_c * (2.0 - c_c) - c_1 - c_mu, &self.covariance);
        add_outer_product(&mut covariance, c_1, &covariance_path);
        for (y_i, weight) in y.iter().zip(&weights).take_while(|_| !(problem.should_stop)()) {
            add_outer_product(&mut covariance, c_mu * weight, y_i);
        }

        Self { mean, step, covariance, step_path, covariance_path }
    }

    pub(super) fn mean(&self) -> Vec<f64> {
        self.mean.clone()
    }
}

fn times(factor: f64, vector: &[f64]) -> Vec<f64> {
    vector.iter().map(|number| factor * number).collect()
}
