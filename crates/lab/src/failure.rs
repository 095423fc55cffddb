use std::path::Path;

use linesmith_settings::{Code, Diagnose, Diagnostic, Message};

/// Why a request did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// The user's input is at fault.
    Input(Box<Diagnostic>),
    /// It was stopped.
    Interrupted,
    /// Anything else.
    Other(Box<Diagnostic>),
}

impl Failure {
    /// What was given does not suit what was asked for.
    pub fn input(problem: impl Into<Message>) -> Self {
        Self::refusal(Diagnostic::error(Code::BadRequest, problem))
    }

    /// The machine is at fault.
    pub fn system(problem: impl Into<Message>) -> Self {
        Self::other(Code::System, problem)
    }

    pub(crate) fn other(code: Code, problem: impl Into<Message>) -> Self {
        Self::Other(Box::new(Diagnostic::error(code, problem)))
    }

    pub(crate) fn refusal(diagnostic: Diagnostic) -> Self {
        Self::Input(Box::new(diagnostic))
    }

    /// A file or a folder is not what was asked for.
    pub(crate) fn in_file(path: &Path, problem: impl Into<Message>) -> Self {
        Self::input(problem).within(path.display())
    }

    /// A file holds bad input.
    pub(crate) fn of_file(path: &Path, error: impl Diagnose) -> Self {
        Self::refusal(error.diagnostic().within(path.display()))
    }

    /// The same, after the name of the input at fault.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(diagnostic) => Self::refusal(diagnostic.within(place)),
            other => other,
        }
    }

    /// What to tell the user.
    pub fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Input(diagnostic) | Self::Other(diagnostic) => Diagnostic::clone(diagnostic),
            Self::Interrupted => Diagnostic::info(Code::Interrupted, "interrupted"),
        }
    }
}

impl<E: Into<linesmith_evolve::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        match error.into() {
            linesmith_evolve::Error::Interrupted => Self::Interrupted,
            error if error.is_bad_input() => Self::refusal(error.diagnostic()),
            error => Self::Other(Box::new(error.diagnostic())),
        }
    }
}
