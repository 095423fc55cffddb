//! The observer that saves checkpoints. It holds the folder's lock.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use linesmith_formats::{WriteError, half_written, write_atomically};

use super::names::{CHECKPOINT, LOCK, PREVIOUS};
use crate::error::{Error, RunError};
use crate::run::{Checkpoint, Event, Observer};

const LOCK_RETRIES: u32 = 5;
const BETWEEN_TRIES: Duration = Duration::from_millis(20);

pub(super) struct Saver {
    folder: PathBuf,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
    /// The bytes of the newest checkpoint known to be sound.
    newest: Option<Vec<u8>>,
    /// Whether this saver has written those bytes. Ones that were read may have come from the previous file.
    is_written: bool,
}

impl Saver {
    /// Takes the folder for writing, making it if need be.
    pub(super) fn lock(folder: &Path) -> Result<Self, RunError> {
        let failed = |source| WriteError { path: folder.to_owned(), source };
        fs::create_dir_all(folder).map_err(failed)?;
        let lock = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK)).map_err(failed)?;
        // A reader that only looks at the lock has it for an instant.
        let is_taken = |tried: &Result<(), TryLockError>| matches!(tried, Err(TryLockError::WouldBlock));
        let mut tried = lock.try_lock();
        for _ in 0..LOCK_RETRIES {
            if is_taken(&tried) {
                std::thread::sleep(BETWEEN_TRIES);
                tried = lock.try_lock();
            }
        }
        match tried {
            Err(TryLockError::WouldBlock) => return Err(RunError::InUse(folder.to_owned())),
            // Some cluster file systems have no locks, which is no reason not to train.
            Err(TryLockError::Error(_)) | Ok(()) => {}
        }
        remove_half_written_files(folder);
        Ok(Self { folder: folder.to_owned(), _lock: lock, newest: None, is_written: false })
    }

    /// Notes the checkpoint that was read, to keep as the previous one at the next save.
    pub(super) fn remember(&mut self, checkpoint: &Checkpoint) {
        self.newest = Some(checkpoint.encode());
    }

    pub(super) fn save(&mut self, checkpoint: &Checkpoint) -> Result<(), WriteError> {
        let bytes = checkpoint.encode();
        match &self.newest {
            Some(newest) if *newest != bytes => write_atomically(&self.folder.join(PREVIOUS), newest)?,
            Some(_) if self.is_written => return Ok(()),
            _ => {}
        }
        write_atomically(&self.folder.join(CHECKPOINT), &bytes)?;
        self.newest = Some(bytes);
        self.is_written = true;
        Ok(())
    }
}

impl Observer for Saver {
    fn observe(&mut self, _: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        Ok(self.save(checkpoint)?)
    }

    fn saves_checkpoints(&self) -> bool {
        true
    }
}

/// A kill can leave a checkpoint under its temporary name. The next output in the folder removes any other leftover.
fn remove_half_written_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if half_written(&name).is_some_and(|meant| [CHECKPOINT, PREVIOUS].contains(&meant)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
