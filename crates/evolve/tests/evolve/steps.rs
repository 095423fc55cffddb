//! A run finds the size of its steps, and gets off a lesser peak.

use std::sync::Mutex;

use linesmith_evolve::optimizer::{Kind, Optimizer, Recipe};
use linesmith_evolve::{Cause, Checkpoint, Experiment, FinalScore, Limits, Monitor, Objective, Run, objective_fn};

use crate::{OPTIMIZERS, trained};

fn of_two_weights(optimizer: &str, more: &str) -> String {
    format!("objective = 'any'\nfeatures = 'p, q'\noptimizer = '{optimizer}'\n{more}")
}

fn distance(from: &[f64], to: [f64; 2]) -> f64 {
    (from[0] - to[0]).hypot(from[1] - to[1])
}

#[test]
fn a_peak_is_found_whatever_its_scale_and_however_near_the_start_is() {
    // Each start, the peak, and so the distance that has to be covered.
    let cases = [
        ([0.0, 0.0], [0.003, -0.004]),
        ([0.0, 0.0], [3000.0, -4000.0]),
        ([0.001, 0.001], [3.0, -4.0]),
        ([1000.0, 2000.0], [1000.3, 1999.6]),
    ];
    for optimizer in OPTIMIZERS {
        for (seed, (start, peak)) in cases.into_iter().enumerate() {
            let more = format!("seed = {seed}\ngenerations = 20\n[start]\np = {}\nq = {}", start[0], start[1]);
            let run = trained(&of_two_weights(optimizer, &more), &objective_fn(|at, _| -distance(at, peak)));
            let left = distance(run.champion().unwrap(), peak) / distance(&start, peak);
            assert!(left < 0.05, "{optimizer} from {start:?} has {left} of the way left");
        }
    }
}

#[test]
fn weights_keep_an_ordinary_size_where_only_their_direction_matters() {
    let direction = objective_fn(|at, _| (0.6 * at[0] - 0.8 * at[1]) / at[0].hypot(at[1]).max(1e-300));
    for seed in 1..=5 {
        let run = trained(&of_two_weights("cross-entropy", &format!("seed = {seed}\ngenerations = 1")), &direction);
        assert_eq!(run.attempts()[0].spread, 10.0);
    }
}

fn second_generations_deviation(kind: Kind, spread: f64, absolute_noise: bool) -> f64 {
    let mut recipe = Recipe::new(kind);
    recipe.common = recipe.common.population(4000).spread(spread).absolute_noise(absolute_noise);
    let mut optimizer = Optimizer::new(&recipe, &[60.0, 80.0], 1).unwrap();
    let first = optimizer.ask();
    optimizer.tell(&vec![0.0; first.len()]).unwrap();
    (optimizer.ask().iter().map(|point| (point[0] - 60.0).powi(2)).sum::<f64>() / 4000.0).sqrt()
}

#[test]
fn noise_and_mutations_follow_the_spread() {
    // Selection by chance keeps the variance, and 0.3 of a noise of 20 is added for each 100 of it.
    for spread in [0.1, 10.0, 1000.0] {
        let share = second_generations_deviation(Kind::CrossEntropy, spread, false) / spread;
        assert!((share - 1.06_f64.sqrt()).abs() < 0.05, "{spread}: {share}");
    }
    assert!((second_generations_deviation(Kind::CrossEntropy, 0.1, true) - 6.01_f64.sqrt()).abs() < 0.1);

    // One gene in ten of the children mutates by a twentieth of the length, 100, or by half of a finer spread.
    assert!(second_generations_deviation(Kind::Genetic, 0.1, false) < 0.15);
    assert!((second_generations_deviation(Kind::Genetic, 0.1, true) - 5.0 * 0.09_f64.sqrt()).abs() < 0.2);
}

/// A hill of height 1 at `LESSER`, and one of height 2 at `higher`.
fn two_hills(higher: [f64; 2], width: f64) -> impl Objective {
    let hill = |at: &[f64], top, width: f64| (-(distance(at, top) / width).powi(2)).exp();
    objective_fn(move |at, _| hill(at, LESSER, 2.0).max(2.0 * hill(at, higher, width)))
}

const LESSER: [f64; 2] = [30.0, 30.0];
const ON_THE_LESSER: &str = "[start]\np = 29\nq = 30";

#[test]
fn a_search_that_stalls_finds_a_higher_peak_along_one_weight() {
    for optimizer in OPTIMIZERS {
        let settings = of_two_weights(optimizer, &format!("seed = 1\ngenerations = 120\n{ON_THE_LESSER}"));
        let run = trained(&settings, &two_hills([-20.0, 30.0], 8.0));
        assert!(distance(run.champion().unwrap(), [-20.0, 30.0]) < 0.5, "{optimizer}: {:?}", run.attempts());
    }
}

#[test]
fn a_search_that_has_settled_tries_wider_steps_and_keeps_the_best() {
    for optimizer in OPTIMIZERS {
        let settings = of_two_weights(optimizer, &format!("seed = 1\ngenerations = 120\n{ON_THE_LESSER}"));
        let run = trained(&settings, &two_hills([5.0, 5.0], 12.0));
        assert!(distance(run.champion().unwrap(), [5.0, 5.0]) < 0.5, "{optimizer}: {:?}", run.attempts());
        assert!(run.attempts().iter().any(|attempt| attempt.cause == Cause::WiderSteps), "{optimizer}");
    }
}

#[test]
fn a_run_that_is_given_its_spread_keeps_to_it() {
    let more = format!("seed = 1\ngenerations = 60\nspread = 1\n{ON_THE_LESSER}");
    let run = trained(&of_two_weights("cross-entropy", &more), &two_hills([-20.0, 30.0], 8.0));
    assert!(run.attempts().is_empty() && distance(run.champion().unwrap(), LESSER) < 0.1);
}

#[test]
fn a_run_that_is_saved_after_every_generation_restarts_as_an_unbroken_one_does() {
    let hills = two_hills([5.0, 5.0], 12.0);
    let settings = of_two_weights("cross-entropy", &format!("seed = 1\ngenerations = 60\n{ON_THE_LESSER}"));
    let unbroken = trained(&settings, &hills);
    assert!(!unbroken.restarts().is_empty());

    let mut bytes = Run::in_memory(Experiment::parse(&settings).unwrap(), &hills).unwrap().checkpoint().encode();
    for generations in 1..=60 {
        let mut run = Run::from_checkpoint(Checkpoint::decode(&bytes).unwrap());
        run.set_limits(Limits::default().generations(generations)).unwrap();
        // An end that is scored would keep its champion, if that were the better one.
        run.set_final_score(if generations < 60 { FinalScore::Skipped } else { FinalScore::Usual });
        run.train(&hills, &Monitor::default(), |_| {}).unwrap();
        bytes = run.checkpoint().encode();
    }
    let resumed = Checkpoint::decode(&bytes).unwrap();
    assert_eq!((resumed.history(), resumed.champion()), (unbroken.history(), unbroken.champion()));
}

/// A normal number that depends on the weights and the seed, so that common seeds do not cancel it.
fn luck(at: &[f64], seed: u64) -> f64 {
    let key = linesmith_sim::StreamKey::new(seed, linesmith_sim::Purpose::Test);
    let key = at.iter().fold(key, |key, weight| key.child(weight.to_bits()));
    (0..12).map(|index| key.child(index).number() as f64 / u64::MAX as f64).sum::<f64>() - 6.0
}

#[test]
fn an_objective_whose_noise_is_ten_times_its_signal_is_learnt() {
    // All that there is to gain is 25, and a game's deviation is 250.
    let noisy = objective_fn(|at, seed| 250.0 * luck(at, seed) - distance(at, [3.0, -4.0]).powi(2));
    let left = |seed| {
        let run = trained(&of_two_weights("cross-entropy", &format!("seed = {seed}")), &noisy);
        assert!(run.history().iter().any(|row| row.effort > 8.0));
        distance(run.champion().unwrap(), [3.0, -4.0]).powi(2)
    };
    let mean = (1..=4).map(left).sum::<f64>() / 4.0;
    assert!(mean < 25.0 / 4.0, "{mean} of 25 is left");
}

#[test]
fn an_objective_without_noise_keeps_to_one_game() {
    let calls = Mutex::new(0);
    // Luck that all the candidates share does not touch their ranking.
    let shared_luck = objective_fn(|at, seed| {
        *calls.lock().unwrap() += 1;
        luck(&[], seed) - distance(at, [3.0, -4.0]).powi(2)
    });
    let run = trained(&of_two_weights("cross-entropy", "seed = 1"), &shared_luck);
    assert!(run.history().iter().all(|row| row.effort == 1.0));
    assert!(*calls.lock().unwrap() < 2 * 40 * 64);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_four_features_of_most_hobby_bots_reach_their_higher_peak_on_any_seed() {
    // Weights that prize cleared rows above all make about 125 lines on this board, and the best about 190.
    for seed in [1, 3, 5] {
        let features = "aggregate_height, rows_cleared, holes, bumpiness";
        let settings = format!("features = '{features}'\nboard = '10x10'\nseed = {seed}\nmax_pieces = 6e7");
        let (_, run) = crate::finish(crate::in_memory(Experiment::parse(&settings).unwrap()));
        assert!(run.verdict().unwrap().figure.unwrap().mean > 160.0, "seed {seed}");
    }
}

#[test]
fn an_added_feature_that_only_spoils_the_ties_gets_a_weight_of_zero() {
    // In whole games these weights make about 1,350 lines with any small weight on the last, and 2,000 with none.
    let start = "aggregate_height = -13.3\nrows_cleared = -123\nholes = -25.6\nbumpiness = -8.1\nlanding_height = -4.7";
    let settings = format!("seed = 1\nspread = 0.1\npopulation = 8\ngenerations = 1\n[start]\n{start}");
    let (_, run) = crate::finish(crate::in_memory(Experiment::parse(&settings).unwrap()));
    assert_eq!(run.champion().unwrap()[4], 0.0);
}

#[test]
fn a_weight_that_belongs_at_ten_thousand_times_the_others_size_gets_there() {
    let unlike = objective_fn(|at, _| -(at[0] / 0.05 - 1.0).powi(2) - (at[1] / 500.0 - 1.0).powi(2));
    let run = trained(&of_two_weights("cross-entropy", "seed = 0"), &unlike);
    let champion = run.champion().unwrap();
    assert!(distance(&[champion[0] / 0.05, champion[1] / 500.0], [1.0, 1.0]) < 0.1, "{champion:?}");
}

#[test]
fn the_range_of_a_weight_allows_for_the_features_that_overlap_with_it() {
    // The heights sum to the cells and the holes, and a row has ten cells. So these two play alike.
    let experiment = Experiment::parse("features = 'aggregate_height, rows_cleared, holes, bumpiness'").unwrap();
    let tetris = linesmith_evolve::Tetris::new(&experiment, Default::default()).unwrap();
    let [plain, shifted] = [[0.0, 7.0, -9.0, -1.0], [-5.0, -43.0, -4.0, -1.0]].map(|at| tetris.ranges(&at).unwrap()[1]);
    assert!(distance(&[shifted[0] + 50.0, shifted[1] + 50.0], plain) < 1e-6, "{plain:?} {shifted:?}");
}
