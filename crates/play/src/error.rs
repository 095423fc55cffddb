use std::fmt::Display;

use linesmith_settings::{Code, Diagnostic, Message, SettingError, diagnose, message};

/// A line of a log of moves.
pub(crate) const EXAMPLE_MOVE: &str = r#"{"rows": [], "piece": "I", "after": ["XXXX......"]}"#;

/// Why a player could not be measured, or a log of moves checked. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The player cannot play under the rules that it is given.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// The way of measuring contradicts the player or its rules.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// Duels were asked for without players, or without an opponent.
    #[error("duels need one player or more under the same rules, and an opponent")]
    NoDuel,
    /// A log holds no moves.
    #[error("it holds no moves; write a line for each, as in {}", EXAMPLE_MOVE)]
    EmptyLog,
    /// A move of a log cannot be used.
    #[error("{place}: {problem}")]
    #[non_exhaustive]
    LoggedMove {
        /// Where the log has it.
        place: String,
        /// What is wrong with it, and the fix.
        problem: Message,
    },
    /// The [`Monitor`](crate::Monitor) stopped the work.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn out_of_range(key: &str, value: impl ToString, range: impl Display) -> Self {
        SettingError::Value { key: key.into(), value: value.to_string(), advice: message!("use {range}") }.into()
    }

    pub(crate) fn on_line(line: usize, problem: impl Into<Message>) -> Self {
        Self::LoggedMove { place: format!("line {line}"), problem: problem.into() }
    }
}

/// Why weights, rules and a search do not make a player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// A rule cannot be used.
    #[error(transparent)]
    Rules(linesmith_sim::Error),
    /// The weights do not suit the board.
    #[error(transparent)]
    Weights(#[from] linesmith_features::Error),
    /// A setting is out of range, or contradicts another.
    #[error(transparent)]
    Setting(#[from] SettingError),
}

impl From<linesmith_sim::Error> for PlayerError {
    fn from(error: linesmith_sim::Error) -> Self {
        match error {
            linesmith_sim::Error::Setting(error) => Self::Setting(error),
            other => Self::Rules(other),
        }
    }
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

diagnose!(Error as BadRequest, through Player, Setting {
    Self::LoggedMove { place, problem } => Diagnostic::error(Code::BadFile, problem).within(place),
    error @ Self::EmptyLog => Diagnostic::error(Code::BadFile, error.to_string()),
    error @ Self::Interrupted => Diagnostic::error(Code::Interrupted, error.to_string()),
});
diagnose!(PlayerError as BadValue, through Rules, Weights, Setting {});
diagnose!(LoadError as BadFile, through Format, Player {});
