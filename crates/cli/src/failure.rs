/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// The user's input is at fault.
    Input(String),
    /// A signal stopped it.
    Interrupted,
    /// Anything else.
    Other(String),
}

impl Failure {
    /// What to tell the user, and the exit status.
    pub fn message_and_status(self) -> (String, u8) {
        match self {
            Self::Input(message) => (format!("error: {message}"), 2),
            Self::Other(message) => (format!("error: {message}"), 1),
            Self::Interrupted => ("interrupted".to_owned(), 130),
        }
    }

    /// Bad input in a file.
    pub fn in_file(path: &std::path::Path, error: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {error}", path.display()))
    }
}

impl From<linesmith_evolve::Error> for Failure {
    fn from(error: linesmith_evolve::Error) -> Self {
        use linesmith_evolve::Error;
        use std::io::ErrorKind::{AlreadyExists, IsADirectory, NotADirectory, NotFound};
        match &error {
            Error::Interrupted => Self::Interrupted,
            Error::Invalid(_) => Self::Input(error.to_string()),
            Error::Write { source, .. }
                if [AlreadyExists, NotFound, NotADirectory, IsADirectory].contains(&source.kind()) =>
            {
                Self::Input(error.to_string())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

macro_rules! failure_from {
    ($($cause:ty),+) => {$(
        impl From<$cause> for Failure {
            fn from(error: $cause) -> Self {
                linesmith_evolve::Error::from(error).into()
            }
        }
    )+};
}

failure_from!(linesmith_sim::Error, linesmith_features::Error, linesmith_play::Error);
failure_from!(linesmith_settings::SettingError, linesmith_formats::WriteError, linesmith_evolve::FindError);
failure_from!(linesmith_evolve::ExperimentError, linesmith_evolve::RunError);
