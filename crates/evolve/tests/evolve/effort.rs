//! How hard candidates are measured, and in which units they are drawn.

use std::sync::Mutex;

use linesmith_evolve::{Error, Experiment, Monitor, Objective, Round, Run, Score, Tetris, Verdict, objective_fn};
use linesmith_play::Judge;

const POPULATION: usize = 8;

/// Gives half of the candidates e times the others' score, so that the variance of their logarithms is 1/4.
struct TwoScores {
    noise: f64,
    games_in_training: Mutex<Vec<u64>>,
}

impl Objective for TwoScores {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        if candidates.len() == POPULATION {
            self.games_in_training.lock().unwrap().push(round.games);
        }
        let score = |index: usize| {
            let mut score = Score::from(((index % 2) as f64).exp());
            score.noise = self.noise;
            score
        };
        Ok((0..candidates.len()).map(score).collect())
    }
}

fn games_in_each_generation(noise: f64) -> Vec<u64> {
    let settings = "objective = 'two'\nfeatures = 'a'\ngames = 100\nmax_effort = 1.5\ngenerations = 7\nseed = 1";
    let experiment = Experiment::parse(&format!("{settings}\npopulation = {POPULATION}")).unwrap();
    let objective = TwoScores { noise, games_in_training: Mutex::default() };
    let mut run = Run::in_memory(experiment, &objective).unwrap();
    run.train(&objective, &Monitor::default(), |_| {}).unwrap();
    let games = objective.games_in_training.into_inner().unwrap();
    assert!(run.checkpoint().history().iter().map(|row| (100.0 * row.effort) as u64).eq(games.iter().copied()));
    games
}

#[test]
fn effort_grows_by_a_tenth_up_to_its_limit_while_noise_is_over_half_the_variance() {
    assert_eq!(games_in_each_generation(0.13), [100, 110, 121, 133, 146, 150, 150]);
    assert_eq!(games_in_each_generation(0.12), [100; 7]);
}

fn scales(settings: &str) -> (Vec<f64>, Experiment) {
    let experiment = Experiment::parse(settings).unwrap();
    (Tetris::new(&experiment, Judge::default()).unwrap().scales(&experiment), experiment)
}

#[test]
fn a_feature_that_varies_six_times_as_much_takes_a_sixth_of_the_step() {
    let settings = "board = '6x12'\nfeatures = 'aggregate_height, mean_height'";
    let (scaled, _) = scales(settings);
    assert!((scaled[1] / scaled[0] - 6.0).abs() < 1e-4, "{scaled:?}");
    assert_eq!(scales(&format!("{settings}\nscaling = false")).0, [1.0, 1.0]);
}

#[test]
fn a_starting_player_is_100_long_in_the_optimizers_units() {
    for player in ["bcts", "dellacherie"] {
        let (scales, experiment) = scales(&format!("from = '{player}'"));
        let squares = experiment.start().iter().zip(scales).map(|(weight, scale)| (weight / scale).powi(2));
        assert!((squares.sum::<f64>().sqrt() - 100.0).abs() < 1e-9, "{player}");
    }
}

#[test]
fn the_first_generation_spreads_about_the_start_in_the_objectives_units() {
    // The unit is a thirtieth of 600, so a spread of 2 is a deviation of 40.
    let settings =
        "objective = 'any'\npopulation = 4000\nspread = 2\ngenerations = 1\nseed = 1\n[start]\na = -600\nb = 5";
    let seen = Mutex::new(Vec::new());
    let objective = objective_fn(|weights, _| {
        seen.lock().unwrap().push(weights.to_vec());
        0.0
    });
    let mut run = Run::in_memory(Experiment::parse(settings).unwrap(), &objective).unwrap();
    run.train(&objective, &Monitor::default(), |_| {}).unwrap();
    for (index, start) in [-600.0, 5.0].into_iter().enumerate() {
        let squares: f64 = seen.lock().unwrap()[..4000].iter().map(|weights| (weights[index] - start).powi(2)).sum();
        assert!(((squares / 4000.0).sqrt() - 40.0).abs() < 2.0, "weight {index}");
    }
}

/// Takes tiny steps, counts pieces, and has a final test of its own.
struct WithEveryMethod;

fn own_verdict() -> Verdict {
    serde_json::from_str(r#"{"figure": null, "estimated": true, "samples": 4, "pieces": 5, "capped": 6}"#).unwrap()
}

impl Objective for WithEveryMethod {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        round.average(candidates, |weights: &[f64], _| {
            let mut score = Score::from(weights[0]);
            score.pieces = 10;
            Ok(score)
        })
    }

    fn scales(&self, _: &Experiment) -> Vec<f64> {
        vec![1e-6]
    }

    fn test(&self, _: &[f64], _: &Round) -> Result<Verdict, Error> {
        Ok(own_verdict())
    }
}

#[test]
fn an_objectives_own_scales_pieces_and_test_are_used() {
    let run =
        crate::trained("objective = 'any'\nfeatures = 'x'\nspread = 10\nmax_pieces = 1\nseed = 1", &WithEveryMethod);
    assert_eq!(run.history().len(), 1);
    assert!(run.champion().unwrap()[0].abs() < 1e-3);
    assert_eq!(run.verdict(), Some(&own_verdict()));
}
