//! Reading a run's checkpoint from its folder. A reader needs no lock.

use std::ffi::OsStr;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use linesmith_settings::{Code, Diagnostic};

use super::names::{CHECKPOINT, LOCK, PAGE, PREVIOUS, REPORTS, SIZES_PNG, WEIGHTS};
use crate::error::{CheckpointError, Fault};
use crate::run::{Checkpoint, MAGIC, MAX_CHECKPOINT_BYTES};

impl Checkpoint {
    /// The name of the newest checkpoint in a run's folder.
    pub const FILE_NAME: &str = CHECKPOINT;
    /// The name of the champion's export there.
    pub const WEIGHTS_FILE_NAME: &str = WEIGHTS;
    /// The name of the chart of a search for features there.
    pub const SIZES_FILE_NAME: &str = SIZES_PNG;
    /// The name of the report there.
    pub const REPORT_FILE_NAME: &str = PAGE;

    /// Whether a file of this name makes its folder a run's.
    pub fn is_the_name_of_one(name: &str) -> bool {
        has_a_checkpoints_name(Path::new(name))
    }

    /// Whether `path` is a checkpoint, by its name or by its first bytes.
    pub fn is_at(path: &Path) -> bool {
        let starts_like_one = || {
            let mut start = [0; MAGIC.len()];
            File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && Self::starts_like_one(&start)
        };
        // Reading from a pipe would use up its bytes.
        has_a_checkpoints_name(path) || (path.is_file() && starts_like_one())
    }

    /// Whether these bytes begin as a checkpoint's do.
    pub fn starts_like_one(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Whether `path` is one of the other files that a run keeps in its folder.
    pub fn is_beside_one(path: &Path) -> bool {
        let has_such_a_name = |name: &OsStr| REPORTS.iter().chain(&[LOCK]).any(|own| name.eq_ignore_ascii_case(own));
        path.file_name().is_some_and(has_such_a_name) && path.parent().is_some_and(Self::exists)
    }

    /// The folder of the run that `path` means: itself, or the one that it is a checkpoint in.
    pub fn folder_of(path: &Path) -> &Path {
        match path.parent().filter(|_| has_a_checkpoints_name(path) && !path.is_dir()) {
            Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
            Some(folder) => folder,
            None => path,
        }
    }

    /// Whether `folder` holds a checkpoint, sound or not.
    pub fn exists(folder: &Path) -> bool {
        [CHECKPOINT, PREVIOUS].iter().any(|name| folder.join(name).exists())
    }

    /// Whether some process is training the run in `folder`.
    pub fn is_in_training(folder: &Path) -> bool {
        File::open(folder.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Reads the newest sound checkpoint in a folder, or the checkpoint that is a file. The run may be in progress.
    pub fn load(path: &Path) -> Result<Self, CheckpointError> {
        if path.is_file() && !path.ends_with(CHECKPOINT) {
            let damaged = || CheckpointError::Refused { path: path.to_owned(), fault: Fault::Damaged };
            return read_file(path)?.ok_or_else(damaged);
        }
        let folder = if path.ends_with(CHECKPOINT) { Self::folder_of(path) } else { path };
        if !Self::exists(folder) {
            return Err(CheckpointError::NoRun(folder.to_owned()));
        }
        let newest = folder.join(CHECKPOINT);
        if let Some(checkpoint) = read_file(&newest)? {
            return Ok(checkpoint);
        }
        let Some(checkpoint) = read_file(&folder.join(PREVIOUS))? else { return Err(CheckpointError::Lost(newest)) };
        let warning = format!(
            "{} is {}; using the one before, from generation {}",
            newest.display(),
            if newest.exists() { "damaged" } else { "missing" },
            checkpoint.history().len()
        );
        Ok(checkpoint.with_warning(Diagnostic::warning(Code::BadCheckpoint, warning)))
    }
}

/// In any case, as Windows and macOS take it.
fn has_a_checkpoints_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| [CHECKPOINT, PREVIOUS].iter().any(|own| name.eq_ignore_ascii_case(own)))
}

/// `None` if it is missing or damaged.
fn read_file(path: &Path) -> Result<Option<Checkpoint>, CheckpointError> {
    match read_bytes(path).map(|bytes| Checkpoint::decode(&bytes)) {
        Ok(Ok(checkpoint)) => Ok(Some(checkpoint)),
        Ok(Err(Fault::Damaged)) => Ok(None),
        Ok(Err(fault)) => Err(CheckpointError::Refused { path: path.to_owned(), fault }),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(source) => Err(CheckpointError::Unreadable { path: path.to_owned(), source }),
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_CHECKPOINT_BYTES as u64 {
        return Err(io::Error::other("it is larger than the limit of 1 GiB"));
    }
    let mut bytes = Vec::new();
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}
