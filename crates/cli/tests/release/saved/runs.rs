//! Saved runs open whole and resume. The text files beside each checkpoint say what it holds.

use std::fs;
use std::path::Path;

use linesmith_evolve::{
    Checkpoint, Experiment, Export, Format, Generation, Limits, Monitor, Objective, Run, Tetris, objective_fn,
};
use linesmith_play::Judge;
use serde_json::json;

use crate::support::{Scratch, assert_has_settings, assert_holds, fixture, parse_json, read};

/// Each run, with the generations that it has finished.
const RUNS: [(&str, usize); 9] = [
    ("contest", 2),
    ("estimate", 2),
    ("external", 16),
    ("from-preset", 2),
    ("points", 2),
    ("rules-and-search", 2),
    ("sequence", 2),
    ("unfinished", 1),
    ("unstarted", 0),
];

fn saved(name: &str, file: &str) -> String {
    read(&fixture("runs").join(name).join(file))
}

/// A checkpoint on its own, so that nothing can be taken from the files beside it.
fn open(name: &str) -> Checkpoint {
    let scratch = Scratch::new();
    fs::copy(fixture("runs").join(name).join("checkpoint.bin"), scratch.path("checkpoint.bin")).unwrap();
    let checkpoint = Checkpoint::load(&scratch.path("")).expect(name);
    assert_eq!(checkpoint.warning(), None, "{name}");
    checkpoint
}

/// A generation as the cells of its row in `history.csv`.
fn cells(row: &Generation) -> Vec<Option<f64>> {
    let scores = [row.best, row.upper_quartile, row.median, row.lower_quartile, row.worst];
    let mut cells = vec![Some(row.number as f64), Some(row.pieces as f64)];
    cells.extend(scores.map(Some));
    cells.extend([row.validated, Some(row.capped as f64), Some(row.effort)]);
    cells.extend(row.mean.iter().copied().map(Some));
    cells
}

/// The run in `folder` is the saved one, with one more generation.
#[track_caller]
fn assert_went_on(name: &str, folder: &Path) -> Checkpoint {
    let before = open(name);
    let after = Checkpoint::load(folder).unwrap();
    assert_eq!(after.history().split_last().unwrap().1, before.history(), "{name}");
    assert_eq!(after.experiment().seed(), before.experiment().seed(), "{name}");
    assert!(after.seconds() >= before.seconds(), "{name}");
    after
}

/// Trains one generation and interrupts, which spares the final scoring.
fn resume_in_a_program(name: &str, objective: &dyn Objective) -> Checkpoint {
    let scratch = Scratch::new();
    let folder = scratch.copy_run(name);
    let mut run = Run::open(&folder).unwrap();
    let mut limits = Limits::default();
    limits.generations = Some(1000);
    run.set_limits(limits).unwrap();
    let monitor = Monitor::default();
    run.train(objective, &monitor, |_| monitor.interrupt()).unwrap();
    assert_went_on(name, &folder)
}

#[test]
fn every_run_keeps_its_settings_and_its_experiment_file_repeats_them() {
    for (name, _) in RUNS {
        let checkpoint = open(name);
        assert_has_settings(&checkpoint.experiment().to_toml(), &saved(name, "experiment.toml"));
        let file = fixture("runs").join(name).join("experiment.toml");
        assert_eq!(Experiment::read(&file).unwrap(), *checkpoint.experiment());
    }
}

#[test]
fn every_run_keeps_its_history() {
    for (name, generations) in RUNS {
        let checkpoint = open(name);
        assert_eq!(checkpoint.history().len(), generations, "{name}");
        let numbers = |line: &str| line.split(',').map(|cell| cell.parse().ok()).collect::<Vec<Option<f64>>>();
        let rows: Vec<_> = saved(name, "history.csv").lines().skip(1).map(numbers).collect();
        assert_eq!(checkpoint.history().iter().map(cells).collect::<Vec<_>>(), rows, "{name}");
        assert_eq!(checkpoint.seconds() > 0.0, generations > 0, "{name}");
    }
}

#[test]
fn every_run_keeps_its_champion_and_its_verdict() {
    for (name, generations) in RUNS {
        let checkpoint = open(name);
        if generations == 0 {
            assert!(checkpoint.champion().is_none() && checkpoint.verdict().is_none());
            continue;
        }
        let expected = parse_json(&saved(name, "weights.json"));
        let weights: Vec<_> =
            checkpoint.experiment().features().iter().map(|name| &expected["weights"][name]).collect();
        assert_eq!(json!(checkpoint.champion()), json!(weights), "{name}");
        assert_eq!(checkpoint.verdict().is_none(), name == "unfinished");

        let export = parse_json(&Export::of_run(&checkpoint).unwrap().text(Format::Json, None).unwrap());
        for key in ["weights", "score", "training", "rules", "search", "summing_order"] {
            assert_holds(&export[key], &expected[key].to_string());
        }
    }
}

#[test]
fn runs_of_whole_games_and_of_the_contest_resume_to_a_new_verdict() {
    let scratch = Scratch::new();
    for name in ["contest", "from-preset", "points", "rules-and-search", "sequence", "unfinished"] {
        let folder = scratch.copy_run(name);
        scratch.run(&format!("resume {name} --generations {}", open(name).history().len() + 1));
        let after = assert_went_on(name, &folder);
        assert!(after.verdict().is_some(), "{name}");
        // Only the limits were replaced.
        let limits = ["generations", "seconds", "max_pieces", "stagnation"];
        for line in
            saved(name, "experiment.toml").lines().filter(|line| !limits.iter().any(|key| line.starts_with(key)))
        {
            assert_has_settings(&after.experiment().to_toml(), line);
        }
    }
}

#[test]
fn a_run_of_the_estimate_resumes() {
    let checkpoint = open("estimate");
    assert!(checkpoint.verdict().unwrap().estimated);
    resume_in_a_program("estimate", &Tetris::new(checkpoint.experiment(), Judge::default()).unwrap());
}

#[test]
fn runs_of_an_external_objective_resume_where_their_optimizer_stood() {
    // The function that `external` was trained on, from a start of zero.
    let bowl = objective_fn(|weights, _seed| -(weights[0] - 30.0).powi(2) - (weights[1] + 20.0).powi(2));
    let after = resume_in_a_program("external", &bowl);
    assert_eq!(after.experiment().features(), ["greed", "Fear of Heights"]);
    assert!(after.history().last().unwrap().median > -100.0);
    resume_in_a_program("unstarted", &bowl);
}

#[cfg(unix)]
#[test]
fn an_external_run_resumes_with_its_command() {
    let scratch = Scratch::new();
    let folder = scratch.copy_run("external");
    let mut command = scratch.command("resume external --generations 17");
    crate::support::succeeds(command.args(["--evaluator", "read -r line; echo ${#line}"]));
    assert_went_on("external", &folder);
}
