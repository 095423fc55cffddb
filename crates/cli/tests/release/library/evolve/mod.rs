//! `linesmith_evolve`.

mod experiments;
mod objectives;
mod reports;
mod runs;

use linesmith_evolve::{Checkpoint, Error, Experiment};

use crate::support::fixture;

implements!(Error: std::error::Error + Send + Sync + 'static);

const _: fn(linesmith_evolve::Figure) -> linesmith_play::Figure = |same| same;
const _: fn(linesmith_evolve::Monitor) -> linesmith_play::Monitor = |same| same;

/// A small experiment on two weights of the user's own, with more settings.
fn own_experiment(settings: &str) -> Experiment {
    Experiment::parse(&format!("objective = 'mine'\nfeatures = 'x, y'\npopulation = 4\nseed = 1\n{settings}")).unwrap()
}

fn saved_run(name: &str) -> Checkpoint {
    Checkpoint::read(&fixture("runs").join(name)).unwrap()
}

#[track_caller]
fn assert_invalid(error: Option<Error>) {
    assert!(matches!(error, Some(Error::Invalid(_))), "{error:?}");
}

#[test]
fn the_lower_crates_errors_convert_to_invalid_or_interrupted() {
    let _: [fn(String) -> Error; 2] = [Error::Invalid, Error::Objective];
    assert_invalid(Some(linesmith_sim::Error::Rule("why".into()).into()));
    assert_invalid(Some(linesmith_features::Error::Invalid("why".into()).into()));
    assert_invalid(Some(linesmith_play::Error::Invalid("why".into()).into()));
    assert!(matches!(Error::from(linesmith_play::Error::Interrupted), Error::Interrupted));
}
