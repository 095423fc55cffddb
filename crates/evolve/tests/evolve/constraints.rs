//! Weights that are fixed, bounded, of one sign or whole.

use std::sync::{Arc, Mutex};

use linesmith_evolve::{Experiment, objective_fn};

use crate::{OPTIMIZERS, finish, in_memory, small, trained};

#[test]
fn every_optimizer_tries_only_allowed_weights_and_finds_the_best_of_those() {
    for optimizer in OPTIMIZERS {
        let tried = Arc::new(Mutex::new(Vec::new()));
        let seen = tried.clone();
        // Its peak is at 5 for every weight.
        let objective = objective_fn(move |weights, _| {
            seen.lock().unwrap().push(weights.to_vec());
            -weights.iter().map(|weight| (weight - 5.0).powi(2)).sum::<f64>()
        });
        let settings = format!(
            "objective = 'bowl'\noptimizer = '{optimizer}'\nseed = 1\ngenerations = 40\nfix = 'a'\nbound = ['b=0..3.5']\n\
             keep_signs = true\nwhole_numbers = true\n[start]\na = 0.5\nb = 1\nc = -9\nd = 12"
        );
        assert_eq!(trained(&settings, &objective).champion().unwrap(), [0.5, 3.0, -1.0, 5.0], "{optimizer}");
        for own in tried.lock().unwrap().iter() {
            let are_whole = own[1..].iter().all(|weight| weight.fract() == 0.0);
            assert!(
                own[0] == 0.5 && (1.0..=3.0).contains(&own[1]) && own[2] < 0.0 && own[3] > 0.0 && are_whole,
                "{own:?}"
            );
        }
    }
}

#[test]
fn a_tetris_start_is_scaled_before_it_is_rounded() {
    let experiment = small("whole_numbers = true\ngenerations = 2\n[start]\nholes = -0.357\nbumpiness = -0.1844");
    assert_eq!(experiment.start(), [-357.0, -184.0]);
    assert_eq!(Experiment::parse(&experiment.to_toml()).unwrap(), experiment);
    assert!(finish(in_memory(experiment)).1.champion().unwrap().iter().all(|weight| weight.fract() == 0.0));
}

#[test]
fn from_zero_each_weight_keeps_its_features_usual_sign() {
    let (_, run) = finish(in_memory(small("features = 'holes,eroded_cells'\nkeep_signs = true\ngenerations = 3")));
    assert!(run.history().iter().all(|row| row.mean[0] < 0.0 && row.mean[1] > 0.0));
}

#[test]
fn constraints_that_leave_nothing_are_refused() {
    for (settings, cause) in [
        ("fix = 'hols'", "did you mean"),
        ("bound = 'holes=1..-1'", "the lesser first"),
        ("bound = 'holes=1..2'\nkeep_signs = true", "no number of that sign"),
        ("bound = 'holes=-1.8..-1.2'\nwhole_numbers = true", "no whole number"),
        ("fix = 'holes'\nbound = 'holes=0..'", "outside that range"),
        ("fix = 'holes,bumpiness'", "no weight is left"),
    ] {
        let error =
            Experiment::parse(&format!("{settings}\n[start]\nholes = -4\nbumpiness = -1")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
