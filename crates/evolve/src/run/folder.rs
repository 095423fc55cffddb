//! A run's folder: its lock, and files that are replaced whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;

use super::Checkpoint;
use crate::error::invalid;
use crate::export::{Export, Format, csv_table, csv_text};
use crate::{Axis, Chart, Error};

/// The name of the newest checkpoint.
pub const CHECKPOINT: &str = "checkpoint.bin";
pub(super) const PREVIOUS: &str = "checkpoint.previous.bin";
/// The files that are made from the checkpoint.
pub(super) const REPORTS: [&str; 6] =
    ["experiment.toml", "history.csv", "weights.json", "fitness.svg", "fitness.png", "weights.svg"];

/// Replaces `path` with `bytes`, so that a reader or a crash finds the old file or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(failed(path))
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Write { path: path.to_owned(), source }
}

pub(super) struct Folder {
    path: PathBuf,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
    /// The bytes of the newest checkpoint known to be sound.
    newest: Option<Vec<u8>>,
    next_report: Instant,
}

impl Folder {
    /// Takes the folder for writing, making it if need be.
    pub(super) fn lock(path: &Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(failed(path))?;
        let lock = File::create(path.join(".lock")).map_err(failed(path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return invalid(format!(
                    "{} is in use by another linesmith; stop that one first, or use another folder",
                    path.display()
                ));
            }
            // Some cluster file systems have no locks, which is no reason not to train.
            Err(TryLockError::Error(_)) | Ok(()) => {}
        }
        // A kill can leave a half-written file under a temporary name.
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let stem =
                name.strip_prefix('.').and_then(|name| name.rsplit_once('.')).filter(|(_, random)| random.len() == 6);
            if stem.is_some_and(|(stem, _)| [CHECKPOINT, PREVIOUS].contains(&stem) || REPORTS.contains(&stem)) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(Self { path: path.to_owned(), _lock: lock, newest: None, next_report: Instant::now() })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Notes the checkpoint that was read, to keep as the previous one at the next save.
    pub(super) fn remember(&mut self, checkpoint: &Checkpoint) {
        self.newest = Some(checkpoint.encode());
    }

    pub(super) fn save(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        let bytes = checkpoint.encode();
        if let Some(previous) = self.newest.as_ref().filter(|&previous| *previous != bytes) {
            self.write(PREVIOUS, previous)?;
        }
        self.write(CHECKPOINT, &bytes)?;
        self.newest = Some(bytes);
        Ok(())
    }

    pub(super) fn write_settings(&self, checkpoint: &Checkpoint) -> Result<(), Error> {
        self.write(REPORTS[0], checkpoint.experiment().to_toml().as_bytes())
    }

    /// Writes the reports if that keeps them under a fortieth of the time.
    pub(super) fn report_if_due(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        if Instant::now() >= self.next_report { self.report(checkpoint) } else { Ok(()) }
    }

    /// Writes the history, the weights and the plots.
    pub(super) fn report(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        let started = Instant::now();
        let [_, history, weights, fitness_svg, fitness_png, weights_svg] = REPORTS;
        self.write(history, history_csv(checkpoint).as_bytes())?;
        if checkpoint.champion().is_some() {
            self.write(weights, Export::of_run(checkpoint)?.to_text(Format::Json)?.as_bytes())?;
            let name = checkpoint.experiment().name.clone().unwrap_or_else(|| checkpoint.experiment().optimizer());
            let fitness = Chart::fitness(&[(name, checkpoint)], Axis::Generations)?;
            fitness.save(&self.path.join(fitness_svg))?;
            fitness.save(&self.path.join(fitness_png))?;
            Chart::weights(checkpoint, Axis::Generations)?.save(&self.path.join(weights_svg))?;
            self.next_report = Instant::now() + (40 * started.elapsed()).max(Duration::from_secs(1));
        }
        Ok(())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        write_atomically(&self.path.join(name), bytes)
    }
}

fn history_csv(checkpoint: &Checkpoint) -> String {
    let fixed = [
        "generation",
        "pieces",
        "best",
        "upper_quartile",
        "median",
        "lower_quartile",
        "worst",
        "validated",
        "capped",
        "effort",
    ];
    let header =
        fixed.into_iter().chain(checkpoint.experiment().features().iter().map(String::as_str)).map(csv_text).collect();
    let row = |row: &super::Generation| {
        let mut cells = vec![row.number.to_string(), row.pieces.to_string()];
        cells.extend(
            [row.best, row.upper_quartile, row.median, row.lower_quartile, row.worst].map(|score| format!("{score:?}")),
        );
        cells.extend([row.validated.map(|score| format!("{score:?}")).unwrap_or_default(), row.capped.to_string()]);
        cells.extend([&row.effort].into_iter().chain(&row.mean).map(|number| format!("{number:?}")));
        cells
    };
    csv_table([header].into_iter().chain(checkpoint.history().iter().map(row)))
}
