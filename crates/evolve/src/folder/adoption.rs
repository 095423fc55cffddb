//! Going on with a run whose folder has no checksums, as when it was copied without its hidden files.
//!
//! A file there that differs from what the checkpoint gives may hold edits, or may only be out of date.
//! Refusing would strand the run, so a copy is kept.

use std::path::{Path, PathBuf};

use linesmith_outputs::{EARLIER_FILES, Output};
use linesmith_settings::{Code, Diagnostic};

use super::names::{HISTORY, PAGE, SETTINGS};
use super::reports::Report;
use crate::error::Error;
use crate::run::{Checkpoint, Event, Observer};

/// The history is written whenever training starts, so it is listed if any file is.
pub(super) fn has_checksums(folder: &Path) -> bool {
    Output::in_folder(folder, HISTORY).is_listed()
}

/// The observer that lists the folder's files, before any of them is written again.
pub(super) struct Adoption {
    /// Each file, and whether it needs a copy. The history is the last.
    files: Vec<(Output, bool)>,
    copies: PathBuf,
}

impl Adoption {
    pub(super) fn of(folder: &Path, checkpoint: &Checkpoint) -> Self {
        let is_unlisted = |output: &Output| output.path().is_file() && !output.is_listed();
        let page = Some(Output::in_folder(folder, PAGE)).filter(is_unlisted).map(|page| (page, true));
        let reports = Report::all(folder).into_iter().rev();
        let others = reports
            .filter(|report| !report.output().path().ends_with(SETTINGS) && is_unlisted(report.output()))
            .map(|report| (report.output().clone(), !report.is_current(checkpoint)));
        Self { files: page.into_iter().chain(others).collect(), copies: folder.join(EARLIER_FILES) }
    }

    /// What to tell the user, if any copy will be made.
    pub(super) fn note(&self) -> Option<Diagnostic> {
        self.files.iter().any(|&(_, needs_a_copy)| needs_a_copy).then(|| {
            let text = format!(
                "the run's files have no checksums to show whether you changed them, so copies are kept in {}",
                self.copies.display()
            );
            Diagnostic::note(Code::Kept, text)
        })
    }
}

impl Observer for Adoption {
    fn observe(&mut self, _: Event, _: &Checkpoint) -> Result<(), Error> {
        for (output, needs_a_copy) in self.files.drain(..) {
            if needs_a_copy {
                output.keep_a_copy()?;
            }
            output.adopt()?;
        }
        Ok(())
    }
}
