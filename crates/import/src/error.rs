//! Why a bot cannot be learnt from a log.

use linesmith_settings::{Message, diagnose};

/// Each message names the cause and the fix, but not the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The log or the source cannot be used.
    #[error("{0}")]
    Unusable(Message),
    /// One of the user's formulas cannot be.
    #[error(transparent)]
    Feature(#[from] linesmith_features::Error),
    /// The work was stopped.
    #[error("interrupted")]
    Interrupted,
}

diagnose!(Error as BadFile, through Feature {
    Self::Unusable(problem) => linesmith_settings::Diagnostic::error(linesmith_settings::Code::BadFile, problem),
});

pub(crate) fn unusable<T>(problem: impl Into<Message>) -> Result<T, Error> {
    Err(Error::Unusable(problem.into()))
}

/// Fails if the work is to stop.
pub(crate) fn go_on(monitor: &linesmith_play::Monitor) -> Result<(), Error> {
    if monitor.should_stop() { Err(Error::Interrupted) } else { Ok(()) }
}
