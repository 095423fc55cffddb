//! Giving a run a folder.

use std::path::Path;

use super::names::REPORTS;
use super::reports::Report;
use super::saver::Saver;
use crate::error::{Error, RunError};
use crate::experiment::Experiment;
use crate::objective::Objective;
use crate::run::{Checkpoint, Run};

impl Run {
    /// Saves the run in `folder`, which must not hold one, and from now on keeps its checkpoints,
    /// history and plots there. A folder has at most one such run at a time.
    ///
    /// If the error is about the history, the weights or a plot, the run is kept there all the same.
    pub fn keep_in(&mut self, folder: &Path) -> Result<(), RunError> {
        // Before, so that a refusal writes nothing, and after, in case another writer came between.
        check_vacant(folder)?;
        let mut saver = Saver::lock(folder)?;
        check_vacant(folder)?;
        saver.save(self.checkpoint())?;
        self.attach_folder(folder, saver);
        if self.checkpoint().history().is_empty() {
            return Ok(());
        }
        Report::all(folder).iter().try_for_each(|report| report.write_now(self.checkpoint()))
    }

    /// The run in `folder` at its newest sound checkpoint, which goes on being kept there.
    pub fn from_folder(folder: &Path) -> Result<Self, RunError> {
        // Before, so that a refusal writes nothing, and after, in case the last writer saved between.
        Checkpoint::load(folder)?;
        let mut saver = Saver::lock(folder)?;
        let mut run = Self::from_checkpoint(Checkpoint::load(folder)?);
        saver.remember(run.checkpoint());
        run.attach_folder(folder, saver);
        Ok(run)
    }

    /// Starts a run in `folder`, which must not hold one, and saves it as generation 0.
    /// This is [`in_memory`](Self::in_memory) and then [`keep_in`](Self::keep_in).
    pub fn create(folder: &Path, experiment: Experiment, objective: &dyn Objective) -> Result<Self, Error> {
        let mut run = Self::in_memory(experiment, objective)?;
        run.keep_in(folder)?;
        Ok(run)
    }

    /// [`from_folder`](Self::from_folder), with the error as an [`Error`].
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Ok(Self::from_folder(folder)?)
    }

    /// The checkpoint comes first, so that no other file is ever ahead of it.
    fn attach_folder(&mut self, folder: &Path, saver: Saver) {
        self.attach(Box::new(saver));
        Report::all(folder).into_iter().for_each(|report| self.attach(Box::new(report)));
    }
}

fn check_vacant(folder: &Path) -> Result<(), RunError> {
    if Checkpoint::exists(folder) {
        return Err(RunError::HoldsARun(folder.to_owned()));
    }
    match REPORTS.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
        Some(path) => Err(RunError::WouldOverwrite(path)),
        None if folder.is_file() => Err(RunError::WouldOverwrite(folder.to_owned())),
        None => Ok(()),
    }
}
