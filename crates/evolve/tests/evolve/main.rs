//! Runs, their files and their exports.

mod checkpoints;
mod constraints;
mod discovery;
mod effort;
mod errors;
mod experiments;
mod exports;
mod low_boards;
mod nets;
mod observers;
mod optimizers;
mod steps;
mod stops;
mod training;
mod versus;

use std::path::Path;

use linesmith_evolve::{Checkpoint, Experiment, Limits, Monitor, Objective, Run, Stop, Tetris};
use linesmith_play::Judge;

const OPTIMIZERS: [&str; 3] = ["cross-entropy", "genetic", "cma-es"];

fn small(more: &str) -> Experiment {
    Experiment::parse(&format!("board = '6x6'\npopulation = 8\ngames = 4\nseed = 5\n{more}")).unwrap()
}

fn finish(mut run: Run) -> (Stop, Checkpoint) {
    let objective = Tetris::new(run.checkpoint().experiment(), Judge::default()).unwrap();
    (run.train(&objective, &Monitor::default(), |_| {}).unwrap(), run.checkpoint().clone())
}

fn trained(settings: &str, objective: &dyn Objective) -> Checkpoint {
    let mut run = Run::in_memory(Experiment::parse(settings).unwrap(), objective).unwrap();
    run.train(objective, &Monitor::default(), |_| {}).unwrap();
    run.checkpoint().clone()
}

fn in_memory(experiment: Experiment) -> Run {
    let objective = Tetris::new(&experiment, Judge::default()).unwrap();
    Run::in_memory(experiment, &objective).unwrap()
}

fn train(folder: &Path, experiment: Experiment) -> (Stop, Checkpoint) {
    let objective = Tetris::new(&experiment, Judge::default()).unwrap();
    finish(Run::create(folder, experiment, &objective).unwrap())
}

fn resume(folder: &Path, generations: u64) -> Checkpoint {
    let mut run = Run::open(folder).unwrap();
    run.set_limits(Limits::default().generations(generations)).unwrap();
    finish(run).1
}

fn read(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config { cases, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() }
}

/// The run `hazard-start` does not ship, so a net with its inputs stands in for it.
fn shipped_experiment(path: &std::path::Path) -> Experiment {
    let source = std::fs::read_to_string(path).unwrap();
    match source.contains("\"../checkpoints/hazard-start\"") {
        true => Experiment::parse(&source.replace("../checkpoints/hazard-start", "hazard-fast")).unwrap(),
        false => Experiment::read(path).unwrap(),
    }
}
