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

impl<E: Into<linesmith_evolve::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        match error.into() {
            linesmith_evolve::Error::Interrupted => Self::Interrupted,
            error if error.is_bad_input() => Self::Input(error.to_string()),
            error => Self::Other(error.to_string()),
        }
    }
}
