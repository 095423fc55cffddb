//! Runs and their checkpoints.

use std::fmt::{Debug, Display};
use std::fs;
use std::path::Path;

use linesmith_evolve::{
    Checkpoint, Error, Experiment, Generation, Limits, Monitor, Objective, Run, Stop, Verdict, objective_fn,
};
use linesmith_play::Player;

use super::{assert_invalid, own_experiment};
use crate::support::Scratch;

implements!(Run: Send + Sync + 'static);
implements!(Checkpoint, Generation: Debug + Clone + Send + Sync);
implements!(Generation: PartialEq);
implements!(Stop: Debug + Display + Copy + Eq + Send + Sync);

const _: [Stop; 5] = [Stop::Generations, Stop::Time, Stop::Pieces, Stop::Stagnation, Stop::Interrupted];
const _: fn(&Path, Experiment, &dyn Objective) -> Result<Run, Error> = Run::create;
const _: fn(&Path) -> Result<Run, Error> = Run::open;
const _: fn(&Run) -> &Checkpoint = Run::checkpoint;
const _: fn(&mut Run, Limits) -> Result<(), Error> = Run::set_limits;
const _: fn(&mut Run, &dyn Objective, &Monitor, fn(&Checkpoint)) -> Result<Stop, Error> = Run::train;

const _: fn(&Path) -> bool = Checkpoint::exists;
const _: fn(&Path) -> Result<Checkpoint, Error> = Checkpoint::read;
const _: fn(&Checkpoint) -> &Experiment = Checkpoint::experiment;
const _: fn(&Checkpoint) -> &[Generation] = Checkpoint::history;
const _: fn(&Checkpoint) -> Option<&[f64]> = Checkpoint::champion;
const _: fn(&Checkpoint) -> Result<Player, Error> = Checkpoint::player;
const _: fn(&Checkpoint) -> Option<&Verdict> = Checkpoint::verdict;
const _: fn(&Checkpoint) -> u64 = Checkpoint::pieces;
const _: fn(&Checkpoint) -> f64 = Checkpoint::seconds;
const _: fn(&Checkpoint) -> Option<&str> = Checkpoint::warning;

fields!(Generation {
    number: u64,
    pieces: u64,
    best: f64,
    upper_quartile: f64,
    median: f64,
    lower_quartile: f64,
    worst: f64,
    validated: Option<f64>,
    capped: u64,
    effort: f64,
    mean: Vec<f64>,
});

/// Scores a candidate by `score` of its first weight.
fn objective(score: fn(f64) -> f64) -> impl Objective {
    objective_fn(move |weights, _seed| score(weights[0]))
}

#[test]
fn a_run_reports_each_generation_and_can_be_interrupted_and_extended() {
    let scratch = Scratch::new();
    let folder = scratch.path("run");
    let bowl = objective(|x| -(x - 3.0).powi(2));
    assert!(!Checkpoint::exists(&folder));
    let mut run = Run::create(&folder, own_experiment("stagnation = 100"), &bowl).unwrap();
    assert_eq!(Checkpoint::read(&folder).unwrap().champion(), None);

    let monitor = Monitor::default();
    let mut reported = Vec::new();
    let stop = run.train(&bowl, &monitor, |checkpoint| {
        reported.push(checkpoint.history().len());
        if reported.len() == 2 {
            monitor.interrupt();
        }
    });
    assert_eq!(stop.unwrap(), Stop::Interrupted);
    assert_eq!(reported, [1, 2]);
    assert!(run.checkpoint().champion().is_some() && run.checkpoint().verdict().is_none());

    let mut limits = Limits::default();
    limits.generations = Some(1);
    assert_invalid(run.set_limits(limits).err());
    limits.generations = Some(3);
    run.set_limits(limits).unwrap();
    assert_eq!(run.checkpoint().experiment().limits(), limits);
    assert_eq!(run.train(&bowl, &Monitor::default(), |_| {}).unwrap(), Stop::Generations);

    let saved = Checkpoint::read(&folder).unwrap();
    assert_eq!(saved.history().len(), 3);
    assert_eq!(saved.champion(), run.checkpoint().champion());
    assert!(saved.verdict().is_some());
}

#[test]
fn a_run_says_which_limit_stopped_it() {
    let slow = |x| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        x
    };
    let cases: [(&str, fn(f64) -> f64, Stop); 2] =
        [("stagnation = 1", |_| 1.0, Stop::Stagnation), ("seconds = 0.001", slow, Stop::Time)];
    for (limit, score, stop) in cases {
        let scratch = Scratch::new();
        let objective = objective(score);
        let mut run = Run::create(&scratch.path("run"), own_experiment(limit), &objective).unwrap();
        assert_eq!(run.train(&objective, &Monitor::default(), |_| {}).unwrap(), stop);
    }
}

#[test]
fn a_score_that_is_no_number_is_an_objective_error() {
    let scratch = Scratch::new();
    let broken = objective(|_| f64::NAN);
    let mut run = Run::create(&scratch.path("run"), own_experiment(""), &broken).unwrap();
    assert!(matches!(run.train(&broken, &Monitor::default(), |_| {}), Err(Error::Objective(_))));
}

#[test]
fn a_folder_that_is_empty_taken_or_in_use_is_invalid() {
    let scratch = Scratch::new();
    assert_invalid(Checkpoint::read(&scratch.path("nothing")).err());
    assert_invalid(Run::open(&scratch.path("nothing")).err());

    let folder = scratch.copy_run("unstarted");
    assert_invalid(Run::create(&folder, own_experiment(""), &objective(|x| x)).err());
    let writer = Run::open(&folder).unwrap();
    assert_invalid(Run::open(&folder).err());
    assert_invalid(writer.checkpoint().player().err());
}

#[test]
fn a_damaged_checkpoint_is_invalid_unless_the_one_before_is_sound() {
    let scratch = Scratch::new();
    let folder = scratch.copy_run("points");
    let sound = fs::read(folder.join("checkpoint.bin")).unwrap();
    fs::write(folder.join("checkpoint.bin"), &sound[..100]).unwrap();
    assert_invalid(Checkpoint::read(&folder).err());
    fs::write(folder.join("checkpoint.previous.bin"), &sound).unwrap();
    assert!(Checkpoint::read(&folder).unwrap().warning().is_some());
}

#[test]
fn a_serialized_generation_reads_back() {
    let text = r#"{"number": 1, "pieces": 2, "best": 7.0, "upper_quartile": 6.0, "median": 5.0, "lower_quartile": 4.0,
        "worst": 3.0, "validated": null, "capped": 8, "effort": 1.5, "mean": [0.5, -2.0]}"#;
    assert_eq!(round_trip!(Generation, text).median, 5.0);
}
