//! The report that a finished run or sweep writes into its own folder.

use std::path::{Path, PathBuf};

use linesmith_evolve::Checkpoint;
use linesmith_outputs::Output;
use linesmith_settings::{Code, Diagnostic};

use super::budget::Trigger;
use super::page::page;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::runs::Study;
use crate::text::shell_word;

pub const FILE_NAME: &str = Checkpoint::REPORT_FILE_NAME;

/// Whether the run in `folder` has a report that is no older than its checkpoint.
pub fn is_current_in(folder: &Path) -> bool {
    let written = |name| folder.join(name).metadata().and_then(|found| found.modified()).ok();
    written(FILE_NAME).zip(written(Checkpoint::FILE_NAME)).is_some_and(|(report, checkpoint)| report >= checkpoint)
}

/// Gives the report's path, if one was written. It can be made again at any time, so a failure is only a warning.
pub fn write_beside(study: &Study, folder: Option<&Path>, lab: &Lab) -> Option<PathBuf> {
    let folder = folder.filter(|_| study.runs().all(|(_, run)| run.checkpoint.champion().is_some()))?;
    let output = Output::in_folder(folder, FILE_NAME);
    let write = || -> Result<(), Failure> { Ok(output.write(page(study, Trigger::Unasked, lab)?.as_bytes())?) };
    let why = match write() {
        Ok(()) => return Some(output.path().to_owned()),
        Err(Failure::Interrupted) => "the report was interrupted".into(),
        Err(failure) => failure.diagnostic().text(),
    };
    let fix = format!("for a report: linesmith report {} -o FILE.html", shell_word(folder));
    lab.tell(Diagnostic::warning(Code::Unwritten, why).fixed_by(fix));
    None
}
