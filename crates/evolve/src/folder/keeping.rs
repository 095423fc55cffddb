//! Giving a run a folder.

use std::path::Path;
use std::{fs, io};

use linesmith_formats::read_text;
use linesmith_outputs::Output;
use linesmith_settings::{Code, Diagnostic};
use linesmith_system::shell_word;

use super::adoption::{Adoption, has_checksums};
use super::names::{PAGE, REPORTS, SETTINGS};
use super::reports::Report;
use super::saver::Saver;
use crate::error::RunError;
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
        self.attach_folder(saver, None, Report::all(folder).into());
        if self.checkpoint().history().is_empty() {
            return Ok(());
        }
        Report::all(folder).iter().try_for_each(|report| report.write_now(self.checkpoint()))
    }

    /// The run in a folder at its newest sound checkpoint, which goes on being kept there.
    /// `path` is the folder, or one of its checkpoints.
    ///
    /// The settings are the checkpoint's. If `experiment.toml` was edited, it is left as it is, with a [note](Self::notes).
    pub fn open(path: &Path) -> Result<Self, RunError> {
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
            reports.retain(|report| report.output().path() != settings);
            let warning = format!(
                "{} was edited, but a run goes on with the settings in its checkpoint; the file is left as it is. Give \
                 new limits as flags, or start a run with the edited settings:\n  linesmith train --from {} {}",
                settings.display(),
                shell_word(folder),
                shell_word(&settings),
            );
            run.add_note(Diagnostic::warning(Code::Kept, warning));
        }
        let adoption = (!has_checksums(folder)).then(|| Adoption::of(folder, run.checkpoint()));
        adoption.iter().filter_map(Adoption::note).for_each(|note| run.add_note(note));
        run.attach_folder(saver, adoption, reports);
        Ok(run)
    }

    /// Fails as [`keep_in`](Self::keep_in) would. With `force` it first deletes the files in the way, but never a run.
    pub fn vacate(folder: &Path, force: bool) -> Result<(), RunError> {
        if force && !Checkpoint::exists(folder) {
            for path in REPORTS.iter().map(|name| folder.join(name)).filter(|path| path.is_file()) {
                fs::remove_file(&path).map_err(|source| RunError::Write { path, source })?;
            }
        }
        check_vacant(folder)
    }

    /// The files that the run in `folder` will write again, and will refuse to if they were edited.
    pub fn outputs_in(folder: &Path) -> Vec<Output> {
        let names = REPORTS.iter().filter(|&&name| name != SETTINGS).chain(&[PAGE]);
        if has_checksums(folder) { names.map(|name| Output::in_folder(folder, name)).collect() } else { Vec::new() }
    }

    /// Starts a run in `folder`, which must not hold one, and saves it as generation 0.
    /// This is [`in_memory`](Self::in_memory) and then [`keep_in`](Self::keep_in).
    pub fn create(folder: &Path, experiment: Experiment, objective: &dyn Objective) -> Result<Self, RunError> {
        let mut run = Self::in_memory(experiment, objective)?;
        run.keep_in(folder)?;
        Ok(run)
    }

    fn attach_folder(&mut self, saver: Saver, adoption: Option<Adoption>, reports: Vec<Report>) {
        self.attach(Box::new(saver));
        adoption.into_iter().for_each(|adoption| self.attach(Box::new(adoption)));
        reports.into_iter().for_each(|report| self.attach(Box::new(report)));
    }
}

fn check_vacant(folder: &Path) -> Result<(), RunError> {
    if Checkpoint::exists(folder) {
        return Err(RunError::HoldsARun(folder.to_owned()));
    }
    match REPORTS.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
        Some(path) => Err(RunError::WouldOverwrite(path)),
        None if folder.is_file() => {
            let source = io::Error::new(io::ErrorKind::NotADirectory, "it is a file, and a run needs a folder");
            Err(RunError::Write { path: folder.to_owned(), source })
        }
        None => Ok(()),
    }
}
