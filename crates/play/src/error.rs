/// Why a player could not be loaded or measured. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// The [`Monitor`](crate::Monitor) stopped the work.
    #[error("interrupted")]
    Interrupted,
}

impl From<linesmith_sim::Error> for Error {
    fn from(error: linesmith_sim::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<linesmith_features::Error> for Error {
    fn from(error: linesmith_features::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}
