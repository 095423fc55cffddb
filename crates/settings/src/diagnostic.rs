//! What a user is told beside a result, or in place of one.

use std::fmt::{self, Display};

use crate::message::Message;
use crate::{choice, message};

/// How much a diagnostic matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Severity {
    /// It says how the input was understood.
    Info,
    /// It says something that the user may not expect.
    Note,
    /// The result may not be what the user meant.
    Warning,
    /// There is no result.
    Error,
}

choice! {
    /// The kind of a diagnostic. Its words may change from release to release, and its code does not.
    #[derive(Hash)]
    pub enum Code as "code" {
        /// No setting has that key.
        UnknownSetting = "unknown-setting",
        /// A setting cannot take that value.
        BadValue = "bad-value",
        /// Two settings cannot both hold.
        Contradiction = "contradiction",
        /// A setting changes nothing.
        NoEffect = "no-effect",
        /// A default was chosen that the user may want to change.
        Assumed = "assumed",
        /// A feature or a formula cannot be used.
        BadFeature = "bad-feature",
        /// A formula is allowed, and is likely a slip.
        OddFormula = "odd-formula",
        /// A formula or a file hides something built in.
        HiddenName = "hidden-name",
        /// A name is no preset, file or run.
        NotFound = "not-found",
        /// A file cannot be read or understood.
        BadFile = "bad-file",
        /// How a file was read, and what was skipped.
        Reading = "reading",
        /// A file names features in its own way, so its bot may define them in another.
        OtherNames = "other-names",
        /// A file's signs or numbers are unusual for their features.
        OddWeights = "odd-weights",
        /// A player has features of the Guideline's game in another.
        OutsideTheGuideline = "outside-the-guideline",
        /// A player plays under other rules, or with another search, than suit it.
        OtherRules = "other-rules",
        /// Part of the start is left out of the run.
        Dropped = "dropped",
        /// A checkpoint is damaged, missing, or newer than this release.
        BadCheckpoint = "bad-checkpoint",
        /// A file or a run stands where one would be written.
        InTheWay = "in-the-way",
        /// A file was left as it is, or a copy was kept.
        Kept = "kept",
        /// A file could not be written.
        Unwritten = "unwritten",
        /// A format cannot hold all that it is given.
        CannotHold = "cannot-hold",
        /// The objective or the evaluator failed, or does not follow the protocol.
        Objective = "objective",
        /// One game failed, and the work went on.
        FailedGame = "failed-game",
        /// A measurement has no figure, or only a lower bound.
        Unresolved = "unresolved",
        /// The candidates all scored the same, or the champion never loses.
        NothingToLearn = "nothing-to-learn",
        /// A net got worse as it trained.
        Collapse = "collapse",
        /// A run has reached its limit already.
        NothingToTrain = "nothing-to-train",
        /// Runs are repeated, left out, or cannot be compared.
        UnevenRuns = "uneven-runs",
        /// A player does not make the moves of a log.
        Disagreement = "disagreement",
        /// What was given does not suit what was asked for.
        BadRequest = "bad-request",
        /// The machine is at fault, or the way that the program was started.
        System = "system",
        /// The work was stopped.
        Interrupted = "interrupted",
    }
}

/// One thing to tell a user.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// The key of the setting that it is about, if it is about one.
    pub setting: Option<String>,
    /// What is the matter.
    pub message: Message,
    /// What to do about it, where the message does not say.
    pub fix: Option<Message>,
}

impl Diagnostic {
    /// One of [`Severity::Info`].
    pub fn info(code: Code, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Info, code, setting: None, message: message.into(), fix: None }
    }

    /// One of [`Severity::Note`].
    pub fn note(code: Code, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Note, ..Self::info(code, message) }
    }

    /// One of [`Severity::Warning`].
    pub fn warning(code: Code, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Warning, ..Self::info(code, message) }
    }

    /// One of [`Severity::Error`].
    pub fn error(code: Code, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Error, ..Self::info(code, message) }
    }

    /// The same, about the setting with this key.
    #[must_use]
    pub fn about(self, key: impl Into<String>) -> Self {
        Self { setting: Some(key.into()), ..self }
    }

    /// The same, with what to do about it.
    #[must_use]
    pub fn fixed_by(self, fix: impl Into<Message>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    /// The same, after the name of the file or the player that it is about.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        Self { message: message!("{place}: {}", self.message), ..self }
    }

    /// The message and the fix.
    pub fn text(&self) -> Message {
        Message::joined([&self.message].into_iter().chain(&self.fix), "; ")
    }

    /// The same after its severity, as a terminal shows it.
    pub fn line(&self) -> Message {
        let severity = match self.severity {
            Severity::Info => "",
            Severity::Note => "note: ",
            Severity::Warning => "warning: ",
            Severity::Error => "error: ",
        };
        message!("{severity}{}", self.text())
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line().fmt(f)
    }
}

/// An error that a front end can show in its own [`Voice`](crate::Voice).
pub trait Diagnose {
    /// What to tell the user.
    fn diagnostic(&self) -> Diagnostic;
}

/// Implements [`Diagnose`] for an enum of errors.
///
/// The variants after `through` hold another such error. Each arm in the braces gives a diagnostic. Any other variant
/// gets the code after `as`, and its displayed text.
#[macro_export]
macro_rules! diagnose {
    ($name:ty as $code:ident $(, through $($wrapper:ident),+)? { $($variant:pat => $diagnostic:expr),* $(,)? }) => {
        impl $crate::Diagnose for $name {
            fn diagnostic(&self) -> $crate::Diagnostic {
                #[allow(unreachable_patterns)]
                match self {
                    $($(Self::$wrapper(inner) => $crate::Diagnose::diagnostic(inner),)+)?
                    $($variant => $diagnostic,)*
                    _ => $crate::Diagnostic::error($crate::Code::$code, self.to_string()),
                }
            }
        }
    };
}
