use std::process::ExitCode;

use crate::output::note;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// The user's input is at fault.
    Input(String),
    /// A signal stopped it.
    Interrupted,
    Other(String),
}

impl Failure {
    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(message) => (format!("error: {message}"), 2),
            Self::Other(message) => (format!("error: {message}"), 1),
            Self::Interrupted => ("interrupted".to_owned(), 130),
        };
        note(message);
        ExitCode::from(status)
    }

    /// Bad input in a file.
    pub fn in_file(path: &std::path::Path, error: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {error}", path.display()))
    }
}

impl From<linesmith_evolve::Error> for Failure {
    fn from(error: linesmith_evolve::Error) -> Self {
        use linesmith_evolve::Error;
        use std::io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        match &error {
            Error::Interrupted => Self::Interrupted,
            Error::Invalid(_) => Self::Input(error.to_string()),
            Error::Write { source, .. } if [NotFound, NotADirectory, IsADirectory].contains(&source.kind()) => {
                Self::Input(error.to_string())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<linesmith_play::Error> for Failure {
    fn from(error: linesmith_play::Error) -> Self {
        linesmith_evolve::Error::from(error).into()
    }
}

impl From<linesmith_features::Error> for Failure {
    fn from(error: linesmith_features::Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<linesmith_sim::Error> for Failure {
    fn from(error: linesmith_sim::Error) -> Self {
        Self::Input(error.to_string())
    }
}
