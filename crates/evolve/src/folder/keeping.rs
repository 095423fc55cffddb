//! Giving a run a folder.

use std::path::{Path, PathBuf};

use linesmith_formats::read_text;
use linesmith_system::shell_word;

use super::names::{REPORTS, SETTINGS};
use super::reports::Report;
use super::saver::Saver;
use crate::error::{Error, RunError};
use crate::experiment::Experiment;
use crate::objective::Objective;
use crate::players::HIDING_PRESETS;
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
        self.attach_folder(saver, Report::all(folder).into());
        if self.checkpoint().history().is_empty() {
            return Ok(());
        }
        Report::all(folder).iter().try_for_each(|report| report.write_now(self.checkpoint()))
    }

    /// The run in a folder at its newest sound checkpoint, which goes on being kept there.
    /// `path` is the folder, or one of its checkpoints.
    ///
    /// The settings are the checkpoint's. If `experiment.toml` was edited, it is left as it is, with a [note](Self::notes).
    pub fn from_folder(path: &Path) -> Result<Self, RunError> {
        let folder = Checkpoint::folder_of(path);
        if folder.is_file() {
            return Err(RunError::NotAFolder(folder.to_owned()));
        }
        // Before, so that a refusal writes nothing, and after, in case the last writer saved between.
        Checkpoint::load(folder)?;
        let mut saver = Saver::lock(folder)?;
        let mut run = Self::from_checkpoint(Checkpoint::load(folder)?);
        saver.remember(run.checkpoint());

        let settings = folder.join(SETTINGS);
        let mut reports = Vec::from(Report::all(folder));
        if read_text(&settings).is_ok_and(|text| !run.checkpoint().was_saved_with(&text)) {
            reports.retain(|report| report.path() != settings);
            run.add_note(format!(
                "warning: {} was edited, but a run goes on with the settings in its checkpoint; the file is left as \
                 it is. Give new limits as flags, or start a run with the edited settings:\n  \
                 linesmith train --from {} {}",
                settings.display(),
                shell_word(&as_a_path(folder)),
                shell_word(&settings),
            ));
        }
        run.attach_folder(saver, reports);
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
    fn attach_folder(&mut self, saver: Saver, reports: Vec<Report>) {
        self.attach(Box::new(saver));
        reports.into_iter().for_each(|report| self.attach(Box::new(report)));
    }
}

/// The folder, written so that it is not taken for a preset of its name.
fn as_a_path(folder: &Path) -> PathBuf {
    let is_hidden = HIDING_PRESETS.iter().any(|name| folder == Path::new(name));
    if is_hidden { Path::new(".").join(folder) } else { folder.to_owned() }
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
