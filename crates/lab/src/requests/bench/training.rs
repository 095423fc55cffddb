//! The runs that are timed.

use linesmith_evolve::optimizer::{Kind, OptimizerSettings};
use linesmith_evolve::{Experiment, FinalScore, HazardSettings, Limits, Monitor, Run, RunSettings, Tetris};
use linesmith_play::Judge;

use crate::failure::Failure;

/// About two million pieces.
const STEPS: u64 = 500;

/// Trains a net from zero with the default settings, and returns the pieces that it played.
pub(super) fn train_a_net(judge: Judge, monitor: &Monitor) -> Result<u64, Failure> {
    let experiment = Experiment::builder()
        .with(&OptimizerSettings::default().optimizer(Kind::Hazard))
        .with(&HazardSettings::default().steps(STEPS))
        .with(&RunSettings::default().seed(1))
        .with(&Limits::default().generations(1))
        .build()?;
    let objective = Tetris::new(&experiment, judge)?;
    let mut run = Run::in_memory(experiment, &objective)?;
    run.set_final_score(FinalScore::Skipped);
    run.train(&objective, monitor, |_| {})?;
    Ok(run.checkpoint().pieces())
}

/// Does what `train --seed 1` does, without a folder.
pub(super) fn train_by_default(judge: Judge, monitor: &Monitor) -> Result<(), Failure> {
    let experiment = Experiment::builder().with(&RunSettings::default().seed(1)).build()?;
    let objective = Tetris::new(&experiment, judge)?;
    Run::in_memory(experiment, &objective)?.train(&objective, monitor, |_| {})?;
    Ok(monitor.report(0)?)
}
