use linesmith_settings::{Code, Diagnostic, Message, SettingError, UnknownChoice, diagnose};

/// Input that does not describe a game. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule has a value that it cannot take.
    #[error("{0}")]
    Rule(String),
    /// Two rules cannot both hold.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A position or a piece sequence is malformed.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Syntax {
        /// The line at fault, from 1.
        line: usize,
        /// What is wrong there.
        problem: Message,
    },
    /// A file cannot be read as text.
    #[error("{0}")]
    File(String),
}

diagnose!(Error as BadValue, through Setting {
    Self::Syntax { line, problem } => Diagnostic::error(Code::BadFile, problem).within(format!("line {line}")),
});

impl From<UnknownChoice> for Error {
    fn from(error: UnknownChoice) -> Self {
        Self::Rule(error.to_string())
    }
}
