//! The report that a finished run or sweep writes into its own folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use linesmith_evolve::Checkpoint;
use linesmith_formats::write_atomically;

use super::effort::Effort;
use super::page::{OPENING, page};
use crate::context::Context;
use crate::failure::Failure;
use crate::output::{note, shell_word};
use crate::study::Study;

pub const FILE_NAME: &str = "report.html";

/// Whether `path` is a file that holds something other than a report.
pub fn would_replace_another_file(path: &Path) -> bool {
    let is_a_report = || {
        let mut start = [0; OPENING.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == OPENING.as_bytes()
    };
    path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) && !is_a_report()
}

/// Whether the run in `folder` has a report that is no older than its checkpoint.
pub fn is_current_in(folder: &Path) -> bool {
    let written = |name| folder.join(name).metadata().and_then(|found| found.modified()).ok();
    written(FILE_NAME).zip(written(Checkpoint::FILE_NAME)).is_some_and(|(report, checkpoint)| report >= checkpoint)
}

/// Gives the report's path, if one was written. It can be made again at any time, so a failure is only a warning.
pub fn write_beside(study: &Study, folder: Option<&Path>, context: &Context) -> Option<PathBuf> {
    let folder = folder.filter(|_| study.runs().all(|(_, run)| run.checkpoint.champion().is_some()))?;
    let path = folder.join(FILE_NAME);
    let write = || match would_replace_another_file(&path) {
        true => Err(Failure::in_file(&path, "is not a report of linesmith's, and is left as it is")),
        false => Ok(write_atomically(&path, page(study, Effort::Unasked, context)?.as_bytes())?),
    };
    let why = match write() {
        Ok(()) => return Some(path),
        Err(Failure::Interrupted) => "the report was interrupted".to_owned(),
        Err(Failure::Input(why) | Failure::Other(why)) => why,
    };
    note(format!("warning: {why}; for a report: linesmith report {} -o FILE.html", shell_word(folder)));
    None
}
