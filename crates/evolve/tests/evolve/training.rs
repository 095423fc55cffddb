//! The training loop.

use std::collections::HashSet;
use std::sync::Mutex;

use linesmith_evolve::charts::{self, Axis};
use linesmith_evolve::{Error, Experiment, Monitor, Run, Stop, objective_fn};
use tempfile::tempdir;

use crate::{OPTIMIZERS, finish, in_memory, read, resume, small, train};

#[test]
fn an_extended_run_equals_an_uninterrupted_one() {
    for optimizer in OPTIMIZERS {
        let whole = tempdir().unwrap();
        let parts = tempdir().unwrap();
        train(whole.path(), small(&format!("optimizer = '{optimizer}'\ngenerations = 12")));
        train(parts.path(), small(&format!("optimizer = '{optimizer}'\ngenerations = 7")));
        resume(parts.path(), 12);
        for name in ["weights.json", "history.csv", "experiment.toml"] {
            assert_eq!(read(whole.path(), name), read(parts.path(), name));
        }
    }
}

#[test]
fn looking_whether_the_start_is_unbeaten_changes_no_generation() {
    let run = |limits: &str| finish(in_memory(small(&format!("from = 'bcts'\ngenerations = 6\n{limits}")))).1;
    let [looked, plain] = [run("until_unbeaten = true"), run("")];
    assert_eq!((looked.history(), looked.verdict()), (plain.history(), plain.verdict()));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn every_optimizer_learns_tetris_from_zero() {
    for optimizer in OPTIMIZERS {
        let experiment = Experiment::parse(&format!(
            "board = '10x8'\nseed = 1\ngenerations = 15\nbudget = 20000\noptimizer = '{optimizer}'"
        ))
        .unwrap();
        let (_, run) = finish(in_memory(experiment));
        let bcts = linesmith_play::Player::preset("bcts").unwrap().under(run.player().unwrap().rules()).unwrap();
        let key = linesmith_sim::StreamKey::new(1, linesmith_sim::Purpose::Evaluation);
        let published = linesmith_play::Judge::default().measure(&bcts, key, 0.05).unwrap().lines.unwrap().mean;
        assert!(run.verdict().unwrap().figure.unwrap().mean > 0.7 * published, "{optimizer}");
    }
}

#[test]
fn a_run_says_which_limit_stopped_it() {
    let stop = |limit| finish(in_memory(small(limit)));
    assert_eq!(stop("generations = 2\nstagnation = 50").0, Stop::Generations);
    assert_eq!(stop("seconds = 0.05").0, Stop::Time);
    let (reason, run) = stop("max_pieces = 5000");
    assert!(reason == Stop::Pieces && run.history().iter().filter(|row| row.pieces >= 5000).count() == 1);
    let (reason, run) = stop("stagnation = 3");
    let (earlier, last) = run.history().split_at(run.history().len() - 3);
    assert!(reason == Stop::Stagnation && last.iter().all(|row| row.median <= earlier[earlier.len() - 1].median));
}

fn custom() -> Experiment {
    Experiment::parse(
        "objective = 'test'\nfeatures = '=1+1, b'\nname = '<b>&'\npopulation = 4\ngenerations = 5\nseed = 1",
    )
    .unwrap()
}

#[test]
fn the_reported_score_comes_from_seeds_that_chose_nothing() {
    let calls = Mutex::new(Vec::new());
    let objective = objective_fn(|weights, seed| {
        calls.lock().unwrap().push(seed);
        weights[0]
    });
    Run::in_memory(custom(), &objective).unwrap().train(&objective, &Monitor::default(), |_| {}).unwrap();
    let calls = calls.lock().unwrap();
    let (choosing, scoring) = calls.split_at(calls.len() - 16);
    assert!(scoring.iter().collect::<HashSet<_>>().len() == 16 && scoring.iter().all(|seed| !choosing.contains(seed)));
}

#[test]
fn flat_scores_give_plots_and_names_stay_text() {
    for score in [0.0, -3.0, 1e300] {
        let folder = tempdir().unwrap();
        let objective = objective_fn(move |_, _| score);
        let mut run = Run::create(folder.path(), custom(), &objective).unwrap();
        run.train(&objective, &Monitor::default(), |_| {}).unwrap();
        let history = read(folder.path(), "history.csv");
        let plot = read(folder.path(), "fitness.svg");
        assert!(history.contains(",'=1+1,") && !history.contains("NaN"));
        assert!(plot.contains("&lt;b&gt;&amp;") && !plot.contains("<b>"));
        let chart = charts::averaged(&[run.checkpoint(), run.checkpoint()], Axis::Generations).unwrap();
        assert!(String::from_utf8(linesmith_chart::svg(&chart).unwrap()).unwrap().contains("2 seeds"));
    }
}

#[test]
fn an_interrupt_or_a_bad_score_keeps_the_finished_generations() {
    let folder = tempdir().unwrap();
    let monitor = Monitor::default();
    let sound = objective_fn(|weights, _| weights[0]);
    let mut run = Run::create(folder.path(), custom(), &sound).unwrap();
    let interrupt_at_two = |run: &linesmith_evolve::Checkpoint| {
        if run.history().len() == 2 {
            monitor.interrupt();
        }
    };
    assert_eq!(run.train(&sound, &monitor, interrupt_at_two).unwrap(), Stop::Interrupted);
    assert!(matches!(run.train(&objective_fn(|_, _| f64::NAN), &Monitor::default(), |_| {}), Err(Error::Candidate(_))));
    drop(run);
    assert_eq!(Run::open(folder.path()).unwrap().checkpoint().history().len(), 2);
}
