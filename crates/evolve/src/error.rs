use std::{io, path::PathBuf};

/// Why training could not start or go on. Each message names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// A file could not be written. What it held before is intact.
    #[error("cannot write {}: {source}; {}", path.display(), advice(source))]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The objective could not score a candidate.
    #[error("{0}")]
    Objective(String),
    /// The [`Monitor`](crate::Monitor) stopped the work.
    #[error("interrupted")]
    Interrupted,
}

fn advice(error: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "free some space and try again",
        PermissionDenied | ReadOnlyFilesystem => "make the folder writable, or copy it elsewhere",
        _ => "check the path",
    }
}

pub(crate) fn invalid<T>(problem: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(problem.into()))
}

impl From<linesmith_play::Error> for Error {
    fn from(error: linesmith_play::Error) -> Self {
        match error {
            linesmith_play::Error::Interrupted => Self::Interrupted,
            other => Self::Invalid(other.to_string()),
        }
    }
}

impl From<linesmith_features::Error> for Error {
    fn from(error: linesmith_features::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<linesmith_sim::Error> for Error {
    fn from(error: linesmith_sim::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}
