use linesmith_settings::SettingError;

/// Why a player could not be loaded or measured. Each message names the cause and the fix.
///
/// To tell the causes of `Invalid` apart, use the functions that give a [`PlayerError`] or a [`LoadError`].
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

/// Why weights, rules and a search do not make a player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// A rule cannot be used, or a setting contradicts another.
    #[error(transparent)]
    Rules(#[from] linesmith_sim::Error),
    /// The weights do not suit the board.
    #[error(transparent)]
    Weights(#[from] linesmith_features::Error),
    /// A setting of the search is out of range.
    #[error(transparent)]
    Search(#[from] SettingError),
}

/// Why a weights file gave no player. The message does not repeat the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read or understood.
    #[error(transparent)]
    Format(#[from] linesmith_formats::Error),
    /// What it holds, with the options, makes no player.
    #[error(transparent)]
    Player(#[from] PlayerError),
}

macro_rules! invalid_from {
    ($($cause:ty),+) => {$(
        impl From<$cause> for Error {
            fn from(error: $cause) -> Self {
                Self::Invalid(error.to_string())
            }
        }
    )+};
}

invalid_from!(linesmith_sim::Error, linesmith_features::Error, PlayerError, LoadError);
