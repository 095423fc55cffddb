use std::io;

use linesmith_settings::{Code, Diagnose, Diagnostic, Message, diagnose, flag, flag_with, message};

/// The largest text file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 16 << 20;

/// What to do about a file that does not say what its bot computes.
pub(crate) const ASK_THE_LOG: &str = "a log of your bot's games shows that exactly: see `linesmith logger python`, and then \
    `linesmith identify LOG`";

/// Why a file could not be read, or weights written. Each message names the cause and the fix, but not the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system could not read the file.
    #[error("cannot be read: {0}; check the path")]
    Unreadable(io::Error),
    /// The file is past this limit on its bytes.
    #[error("is larger than the limit of {} MiB; check that it is the right file", .0 >> 20)]
    TooLarge(u64),
    /// The text is not in a form that can be read.
    #[error("{0}")]
    Malformed(Message),
    /// A later release wrote it.
    #[error("it has format version {version}, and this linesmith reads up to {newest}; upgrade linesmith")]
    #[non_exhaustive]
    Newer {
        /// The version that it has.
        version: f64,
        /// The newest that can be read.
        newest: u32,
    },
    /// It holds this many numbers, and nothing says which features they are for.
    #[error("{}", self.diagnostic().text())]
    Unnamed(usize),
    /// It holds several sets of weights, and none is picked.
    #[error("{}", self.diagnostic().text())]
    #[non_exhaustive]
    SeveralSets {
        /// How many.
        count: usize,
        /// The name of the score that each has, quoted, if there is one.
        score: Option<String>,
    },
    /// Names in it are no features, or could mean several.
    #[error("{message}")]
    #[non_exhaustive]
    UnknownNames {
        /// The names, as they are written.
        names: Vec<String>,
        /// What each could mean, and the ways out.
        message: Message,
    },
    /// Its features or their weights cannot be used.
    #[error(transparent)]
    Features(#[from] linesmith_features::Error),
    /// A formula that was given beside the file cannot be used.
    #[error(transparent)]
    Definition(linesmith_features::Error),
    /// Its position or its pieces cannot be used.
    #[error(transparent)]
    Game(#[from] linesmith_sim::Error),
    /// The format cannot hold what was to be written.
    #[error("{0}")]
    Unsupported(Message),
}

diagnose!(Error as BadFile, through Features, Definition, Game {
    Self::Malformed(message) | Self::UnknownNames { message, .. } => Diagnostic::error(Code::BadFile, message),
    Self::Unsupported(message) => Diagnostic::error(Code::CannotHold, message),
    Self::Unnamed(count) => Diagnostic::error(Code::BadFile, format!("it holds {count} numbers and no names"))
        .fixed_by(message!("name them with {}", flag("features")))
        .about("features"),
    Self::SeveralSets { count, score } => {
        let [number, last, best] = ["N", "last", "best"].map(|which| flag_with("pick", which));
        let others = match score {
            Some(score) => message!(", {} or {} (by {score})", last, best),
            None => message!(" or {}", last),
        };
        Diagnostic::error(Code::BadFile, format!("it holds {count} sets of weights"))
            .fixed_by(message!("keep one, or take one with {} (from 1){}", number, others))
            .about("pick")
    },
});

pub(crate) fn malformed<T>(problem: impl Into<Message>) -> Result<T, Error> {
    Err(Error::Malformed(problem.into()))
}
