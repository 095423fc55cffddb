use linesmith_sim::{Purpose, StreamKey};

use super::cross_entropy::Noise;
use super::*;
use crate::Experiment;

const VARIANTS: [&str; 6] = [
    "[cross-entropy]\nnoise = 'none'",
    "[cross-entropy]\ncovariance = 'diagonal'\nnoise = 'linear'",
    "optimizer = 'cma-es'",
    "optimizer = 'genetic'",
    "optimizer = 'genetic'\n[genetic]\ncrossover = 'uniform'",
    "optimizer = 'genetic'\n[genetic]\ncrossover = 'fitness-weighted'\nmutation_rate = 0.5",
];

fn optimizer(settings: &str, size: usize) -> Box<dyn Optimizer> {
    let experiment = Experiment::parse(&format!("objective = 'test'\nfeatures = 'x'\n{settings}")).unwrap();
    experiment.optimizer.build(&vec![0.0; size], None).unwrap()
}

fn optimize(settings: &str, size: usize, generations: u64, score: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    let mut optimizer = optimizer(settings, size);
    for generation in 0..generations {
        let asked = optimizer.ask(&mut rng(StreamKey::new(generation, Purpose::Optimizer)));
        let mut ranked: Vec<_> =
            asked.into_iter().map(|vector| (score(&vector), vector)).map(|(score, vector)| (vector, score)).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        optimizer.tell(&ranked, generation);
    }
    optimizer.mean()
}

#[test]
fn every_variant_finds_the_top_of_a_bowl() {
    let top = [3.0, -7.0, 1.0, 12.0];
    for settings in VARIANTS {
        let found = optimize(settings, 4, 150, |x| -x.iter().zip(top).map(|(x, top)| (x - top).powi(2)).sum::<f64>());
        assert!(found.iter().zip(top).all(|(x, top)| (x - top).abs() < 0.1), "{settings}: {found:?}");
    }
}

#[test]
fn cma_es_follows_rosenbrocks_valley() {
    let valley =
        |x: &[f64]| -x.windows(2).map(|x| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2)).sum::<f64>();
    let found = optimize("optimizer = 'cma-es'\npopulation = 20\nspread = 0.5", 10, 600, valley);
    assert!(found.iter().all(|x| (x - 1.0).abs() < 1e-6), "{found:?}");
}

#[test]
fn equal_scores_give_no_nan() {
    for (settings, population) in VARIANTS.into_iter().flat_map(|settings| [(settings, 2), (settings, 20)]) {
        for score in [0.0, 5.0, -1e308] {
            let found = optimize(&format!("population = {population}\n{settings}"), 3, 500, |_| score);
            assert!(all_finite(&found, 3), "{settings}");
        }
    }
}

#[test]
fn noise_follows_the_published_schedules() {
    let schedules = [Noise::None, Noise::Constant, Noise::Linear, Noise::Hyperbolic];
    assert_eq!(schedules.map(|noise| noise.at(0)), [0.0, 4.0, 5.0, 20.0]);
    assert_eq!(schedules.map(|noise| noise.at(15)), [0.0, 4.0, 3.5, 1.25]);
    assert_eq!(Noise::Linear.at(60), 0.0);
}

#[test]
fn the_papers_cross_entropy_refits_to_the_best_tenth() {
    let mut optimizer = optimizer("population = 20\n[cross-entropy]\ncovariance = 'diagonal'", 2);
    let mut ranked = vec![(vec![50.0, 50.0], 0.0); 20];
    (ranked[0].0, ranked[1].0) = (vec![1.0, 0.0], vec![3.0, 6.0]);
    optimizer.tell(&ranked, 0);
    let (mean, covariance): (Vec<f64>, Vec<f64>) = optimizer.save().open("cross-entropy", 1).unwrap();
    assert_eq!((mean, covariance), (vec![2.0, 3.0], vec![1.0 + 4.0, 0.0, 0.0, 9.0 + 4.0]));
}

#[test]
fn survivors_are_asked_for_again() {
    let mut optimizer = optimizer("optimizer = 'genetic'\npopulation = 10\n[genetic]\nelite = 0.2", 1);
    optimizer.tell(&(0..10).map(|rank| (vec![f64::from(rank)], f64::from(-rank))).collect::<Vec<_>>(), 0);
    assert_eq!(optimizer.ask(&mut rng(StreamKey::new(1, Purpose::Optimizer)))[..2], [[0.0], [1.0]]);
}
