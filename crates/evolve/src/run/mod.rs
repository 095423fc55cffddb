//! A training run in its folder.

mod checkpoint;
mod envelope;
mod folder;
mod generation;

use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use linesmith_play::Monitor;

pub use checkpoint::{Checkpoint, Generation};
pub(crate) use envelope::Section;
pub use folder::{CHECKPOINT, write_atomically};

use crate::error::invalid;
use crate::{Error, Experiment, Limits, Objective};
use checkpoint::{Progress, scaled_start};
use folder::{Folder, REPORTS};

/// Why a run stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It reached its number of generations.
    Generations,
    /// It used up its time.
    Time,
    /// It spent its pieces.
    Pieces,
    /// The median score set no new high for too long.
    Stagnation,
    /// The [`Monitor`] was interrupted.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Generations => "the limit on generations",
            Self::Time => "the time limit",
            Self::Pieces => "the limit on pieces",
            Self::Stagnation => "stagnation",
            Self::Interrupted => "an interrupt",
        })
    }
}

/// A run that is open for writing. A folder has at most one at a time.
pub struct Run {
    folder: Folder,
    checkpoint: Checkpoint,
}

impl Run {
    /// Starts a run in `folder`, which must not hold one, and saves it as generation 0.
    pub fn create(folder: &Path, experiment: Experiment, objective: &dyn Objective) -> Result<Self, Error> {
        let scales = objective.scales(&experiment);
        let sound =
            scales.len() == experiment.start().len() && experiment.start().iter().all(|weight| weight.abs() < 1e90);
        let optimizer = sound.then(|| experiment.optimizer.build(&scaled_start(&experiment, &scales), None)).flatten();
        let Some(optimizer) = optimizer.filter(|_| scales.iter().all(|scale| scale.is_normal())) else {
            return invalid("the starting weights are too large or too small to train from; rescale them towards 1");
        };
        let vacant = || {
            let shown = folder.display();
            if Checkpoint::exists(folder) {
                return invalid(format!(
                    "{shown} already holds a run; continue it with \"linesmith resume {shown}\", or choose another --out"
                ));
            }
            match REPORTS.iter().find(|name| folder.join(name).exists()) {
                Some(name) => {
                    invalid(format!("{shown} holds a {name} that the run would overwrite; choose another --out"))
                }
                None if folder.is_file() => invalid(format!("{shown} is a file; give --out a folder")),
                None => Ok(()),
            }
        };
        // Before, so that a refusal writes nothing, and after, in case another writer came between.
        vacant()?;
        let folder = Folder::lock(folder)?;
        vacant()?;

        let progress =
            Progress { scales, effort: 1.0, seconds: 0.0, leaders: Vec::new(), champion: None, finale: None };
        let checkpoint =
            Checkpoint { experiment, progress, history: Vec::new(), optimizer: optimizer.save(), warning: None };
        let mut run = Self { folder, checkpoint };
        run.folder.save(&run.checkpoint)?;
        Ok(run)
    }

    /// Opens the run in `folder` at its newest sound checkpoint.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        // Before, so that a refusal writes nothing, and after, in case the last writer saved between.
        Checkpoint::read(folder)?;
        let mut folder = Folder::lock(folder)?;
        let checkpoint = Checkpoint::read(folder.path())?;
        folder.remember(&checkpoint);
        Ok(Self { folder, checkpoint })
    }

    /// Its state.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    /// Sets the limits that `new` gives, as totals for the whole run. If it gives any, the other
    /// limits are lifted, so that only what was asked for stops the run.
    pub fn set_limits(&mut self, new: Limits) -> Result<(), Error> {
        let done = self.checkpoint.history.len() as u64;
        if let Some(total) = new.generations.filter(|&total| total < done) {
            return invalid(format!(
                "the run has done {done} generations, so {total} cannot be its total; give {done} or more"
            ));
        }
        if new != Limits::default() {
            let mut experiment = self.checkpoint.experiment.clone();
            experiment.limits = new;
            // What would not be read back must not be saved.
            self.checkpoint.experiment = Experiment::parse_resolved(&experiment.to_toml())?;
        }
        Ok(())
    }

    /// Trains until a limit or an interrupt, saving after every generation and then calling `report`.
    /// At a limit it also picks and scores the final champion. An error loses no finished generation.
    pub fn train(
        &mut self,
        objective: &dyn Objective,
        monitor: &Monitor,
        mut report: impl FnMut(&Checkpoint),
    ) -> Result<Stop, Error> {
        self.folder.save(&self.checkpoint)?;
        self.folder.write_settings(&self.checkpoint)?;
        self.folder.report(&self.checkpoint)?;
        let outcome = match self.train_to_limit(objective, monitor, &mut report) {
            Err(Error::Interrupted) => Ok(Stop::Interrupted),
            other => other,
        };
        let reported = self.folder.report(&self.checkpoint);
        outcome.and_then(|stop| reported.map(|()| stop))
    }

    fn train_to_limit(
        &mut self,
        objective: &dyn Objective,
        monitor: &Monitor,
        report: &mut dyn FnMut(&Checkpoint),
    ) -> Result<Stop, Error> {
        let (started, seconds_before) = (Instant::now(), self.checkpoint.seconds());
        let time_left = self.checkpoint.experiment.limits.seconds.map(|limit| (limit - seconds_before).max(0.0));
        let timed = monitor.until(time_left.map(|left| started + Duration::from_secs_f64(left)));
        let stop = loop {
            if let Some(stop) = self.limit_reached() {
                break stop;
            }
            let advanced =
                timed.report(0).map_err(Error::from).and_then(|()| self.checkpoint.advance(objective, &timed));
            self.checkpoint.progress.seconds = seconds_before + started.elapsed().as_secs_f64();
            match advanced {
                Err(Error::Interrupted) if !monitor.is_interrupted() => break Stop::Time,
                other => other?,
            }
            self.folder.save(&self.checkpoint)?;
            self.folder.report_if_due(&self.checkpoint)?;
            report(&self.checkpoint);
        };
        self.checkpoint.conclude(objective, monitor)?;
        self.folder.save(&self.checkpoint)?;
        Ok(stop)
    }

    fn limit_reached(&self) -> Option<Stop> {
        let (limits, history) = (self.checkpoint.experiment.limits, &self.checkpoint.history);
        let record = history.iter().reduce(|record, row| if row.median > record.median { row } else { record });
        let done = history.len() as u64;
        let reached = [
            (Stop::Generations, limits.generations.is_some_and(|limit| done >= limit)),
            (Stop::Pieces, limits.max_pieces.is_some_and(|limit| self.checkpoint.training_pieces() >= limit)),
            (
                Stop::Stagnation,
                limits.stagnation.zip(record).is_some_and(|(limit, record)| done - record.number >= limit),
            ),
            (Stop::Time, limits.seconds.is_some_and(|limit| self.checkpoint.seconds() >= limit)),
        ];
        reached.into_iter().find(|&(_, reached)| reached).map(|(stop, _)| stop)
    }
}
