use crate::diagnostic::{Code, Diagnose, Diagnostic};
use crate::message::Message;
use crate::words::quote;

/// A setting that cannot be used. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// No setting has this key.
    #[error("unknown setting {}; {advice}", quote(key))]
    Unknown {
        /// The key, after its table's name and a dot if it is in one.
        key: String,
        /// What to write instead.
        advice: String,
    },
    /// One layer gives this key two values.
    #[error("{key} is set twice; keep one")]
    Twice {
        /// The key.
        key: String,
    },
    /// The value has the wrong form, or is out of range.
    #[error("{key} cannot be {value}; {advice}")]
    Value {
        /// The key.
        key: String,
        /// The value, as it is shown.
        value: String,
        /// What it can be.
        advice: Message,
    },
    /// Two settings cannot both hold.
    #[error("{first} contradicts {second}; {fix}")]
    Contradiction {
        /// One setting, with its value.
        first: String,
        /// The other.
        second: String,
        /// What to change.
        fix: Message,
    },
    /// The name of a table was given a single value.
    #[error("{key} must be a table; write [{key}] on a line, with its settings below")]
    NotATable {
        /// The key.
        key: String,
    },
}

impl SettingError {
    /// The error for two settings that cannot both hold, as the caller's own kind of error.
    pub fn contradiction<E: From<Self>>(first: impl ToString, second: impl ToString, fix: impl Into<Message>) -> E {
        Self::Contradiction { first: first.to_string(), second: second.to_string(), fix: fix.into() }.into()
    }
}

impl Diagnose for SettingError {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Unknown { key, .. } => Diagnostic::error(Code::UnknownSetting, self.to_string()).about(key),
            Self::Twice { key } | Self::NotATable { key } => {
                Diagnostic::error(Code::BadValue, self.to_string()).about(key)
            }
            Self::Value { key, value, advice } => {
                Diagnostic::error(Code::BadValue, format!("{key} cannot be {value}")).fixed_by(advice).about(key)
            }
            Self::Contradiction { first, second, fix } => {
                Diagnostic::error(Code::Contradiction, format!("{first} contradicts {second}")).fixed_by(fix)
            }
        }
    }
}
