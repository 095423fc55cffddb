//! How to tell a user to go on with a run.

use std::fmt::Display;
use std::path::Path;

use serde_json::json;

use crate::evaluator::EvaluatorFlags;
use crate::host::host;
use crate::output::shell_word;

/// The command, or the call in Python, that resumes a run.
#[derive(Clone)]
pub(super) enum Resumption {
    Command(String),
    /// Its arguments.
    Call(String),
}

impl Resumption {
    pub(super) fn of(folder: Option<&Path>, evaluator: &EvaluatorFlags) -> Self {
        match folder {
            Some(folder) if host().is_none() => {
                Self::Command(format!("linesmith resume {}{}", shell_word(folder), evaluator.to_repeat()))
            }
            _ => {
                // A string of JSON is one of Python too.
                let run =
                    folder.map_or("linesmith.last_run()".into(), |folder| json!(folder.to_string_lossy()).to_string());
                Self::Call(format!("{run}{}", evaluator.to_repeat_in_python()))
            }
        }
    }

    pub(super) fn plain(&self) -> String {
        match self {
            Self::Command(command) => command.clone(),
            Self::Call(arguments) => format!("linesmith.resume({arguments})"),
        }
    }

    /// The same with one more flag. A switch has no value.
    pub(super) fn and(&self, flag: &str, value: Option<&dyn Display>) -> Self {
        match (self, value.map(ToString::to_string)) {
            (Self::Command(command), Some(value)) => Self::Command(format!("{command} --{flag} {value}")),
            (Self::Command(command), None) => Self::Command(format!("{command} --{flag}")),
            (Self::Call(arguments), value) => {
                let literal = |text: String| if text.parse::<f64>().is_ok() { text } else { json!(text).to_string() };
                Self::Call(format!("{arguments}, {}={}", flag.replace('-', "_"), value.map_or("True".into(), literal)))
            }
        }
    }

    /// What to type for the same with one more number.
    pub(super) fn with(&self, flag: &str, value: f64) -> String {
        self.and(flag, Some(&value)).plain()
    }
}
