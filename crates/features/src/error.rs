use std::fmt::Display;

use linesmith_settings::words::quote;
use linesmith_settings::{Code, Diagnose, Diagnostic, Message, diagnose, message};

use crate::syntax::Problem;

/// The characters of a formula that are shown on each side of a fault.
const CONTEXT: usize = 36;

/// Input that does not describe features or weights. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No feature has this name.
    #[error("{}", self.diagnostic().text())]
    #[non_exhaustive]
    Unknown {
        /// The name, quoted.
        name: String,
        /// A likely correction, or nothing.
        hint: Message,
    },
    /// The name is in use for several features.
    #[error("feature {name} is ambiguous; it could mean:{meanings}")]
    #[non_exhaustive]
    Ambiguous {
        /// The name, quoted.
        name: String,
        /// What it could mean, each on a new line with its definition.
        meanings: String,
    },
    /// A formula cannot be read.
    #[error("{message}")]
    #[non_exhaustive]
    Formula {
        /// The character at fault, from 1.
        column: usize,
        /// Its name, the column, the cause and the fix. Two more lines show the formula with a mark under the fault.
        message: Message,
    },
    /// The features or their weights cannot be used together.
    #[error("{0}")]
    Invalid(Message),
}

diagnose!(Error as BadFeature {
    Self::Unknown { name, hint } => {
        let list = Message::either("linesmith features", "linesmith.features()");
        Diagnostic::error(Code::BadFeature, format!("unknown feature {name}"))
            .fixed_by(message!("{}see: {}", hint, list))
    },
    Self::Formula { message, .. } | Self::Invalid(message) => Diagnostic::error(Code::BadFeature, message),
});

impl Error {
    pub(crate) fn in_formula(name: &str, formula: &str, Problem { at, message }: Problem) -> Self {
        let column = at + 1;
        let message = message!("formula {}, column {column}: {}\n{}", quote(name), message, marked(formula, column));
        Self::Formula { column, message }
    }

    pub(crate) fn unknown(name: &str, likely: Option<impl Display>) -> Self {
        let hint = likely.map(|likely| message!("did you mean \"{likely}\"? ")).unwrap_or_default();
        Self::Unknown { name: quote(name), hint }
    }
}

/// The part of a formula about `column`, over a line that points at it.
fn marked(formula: &str, column: usize) -> String {
    let skipped = column.saturating_sub(CONTEXT);
    let mut rest = formula.chars().skip(skipped);
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    let shown: String = rest.by_ref().take(2 * CONTEXT).map(printable).collect();
    let before = if skipped > 0 { "  …" } else { "   " };
    let after = if rest.next().is_some() { "…" } else { "" };
    format!("{before}{shown}{after}\n   {:>width$}", "^", width = column - skipped)
}
