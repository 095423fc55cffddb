//! Files that are replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// A file could not be written. What it held before is intact.
#[derive(Debug, thiserror::Error)]
#[error("{}", describe_failed_write(path, source))]
pub struct WriteError {
    /// The file or folder.
    pub path: PathBuf,
    /// What the system said.
    pub source: io::Error,
}

/// The message for a failed write, with what to do about it.
pub fn describe_failed_write(path: &Path, source: &io::Error) -> String {
    use io::ErrorKind::*;
    let advice = match source.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "free some space and try again",
        PermissionDenied | ReadOnlyFilesystem => "make the folder writable, or copy it elsewhere",
        _ => "check the path",
    };
    format!("cannot write {}: {source}; {advice}", path.display())
}

/// Replaces `path` with `bytes`, so that a reader or a crash finds the old file or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|source| WriteError { path: path.to_owned(), source })
}
