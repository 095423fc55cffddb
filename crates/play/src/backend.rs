//! Choosing the instruction set that boards are scored with.

use std::{fmt, str::FromStr};

use crate::Error;

/// An instruction set that this processor has. All back ends choose the same moves.
///
/// The default is [`from_environment`](Self::from_environment), or the fastest if that fails.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Backend(pub(crate) linesmith_engine::Backend);

impl Backend {
    /// The back ends that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        linesmith_engine::Backend::available().into_iter().map(Self).collect()
    }

    /// The back end that `LINESMITH_BACKEND` names, or else the fastest.
    pub fn from_environment() -> Result<Self, Error> {
        let chosen = linesmith_engine::Backend::from_environment();
        chosen.map(Self).map_err(|error| Error::Invalid(format!("LINESMITH_BACKEND: {error}")))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Backend {
    type Err = Error;

    /// `avx512` means the fastest kind of AVX-512 that the processor has.
    fn from_str(name: &str) -> Result<Self, Error> {
        name.parse().map(Self).map_err(|error| Error::Invalid(error.to_string()))
    }
}
