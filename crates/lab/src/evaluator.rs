//! The user's own game as the judge of weights: a command, or a function of the front end's.

use std::sync::Arc;
use std::time::Duration;

use linesmith_evolve::{Error, Program};
use linesmith_settings::{Flag, Message, SettingType, Value, flag, flag_with, message, settings, switch};

use crate::form::Section;
use crate::lab::Lab;

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// What scores named weights and a seed in place of a command.
pub type Function = dyn Fn(&[(String, f64)], u64) -> Result<f64, Error> + Send + Sync;

/// A command for the system's shell.
#[derive(Debug, Clone, PartialEq)]
pub struct ShellCommand(pub String);

impl SettingType for ShellCommand {
    fn from_text(text: &str) -> Result<Self, String> {
        // An unset variable of the shell gives a blank one.
        if text.trim().is_empty() {
            Err(r#"give a command, as in "python score.py""#.into())
        } else {
            Ok(Self(text.into()))
        }
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }
}

settings! {
    /// The user's own program.
    pub struct EvaluatorSettings {
        /// A shell command that reads {"weights": {...}, "seed": N} and prints a score to maximize.
        evaluator: ShellCommand, flag Flag::taking("COMMAND");
        /// Keep the command running: for each line that it reads, it prints and flushes {"request_id": N, "score": X}.
        evaluator_persistent: bool, flag Flag::ALONE;
        /// Seconds that one game of the command may take [default: 60].
        evaluator_timeout: f64, in 0.001..=1e9, flag Flag::taking("N");
    }
}

/// The user's own game, if one is given.
#[derive(Clone, Default)]
pub struct OwnGame {
    /// The command, and how it is run.
    pub settings: EvaluatorSettings,
    /// What plays where there is no command.
    pub function: Option<Arc<Function>>,
}

impl OwnGame {
    pub(crate) fn section(&mut self) -> Section<'_> {
        Section::under("Your own game", &mut self.settings)
    }

    pub(crate) fn is_given(&self) -> bool {
        self.command().is_some() || self.function.is_some()
    }

    fn is_persistent(&self) -> bool {
        self.settings.evaluator_persistent == Some(true)
    }

    /// The command, as it was typed.
    pub fn command(&self) -> Option<&str> {
        self.settings.evaluator.as_ref().map(|command| command.0.as_str())
    }

    /// The settings that a later request on the same run needs. A command is never repeated in full.
    pub(crate) fn to_repeat(&self) -> Vec<Message> {
        let own = match self.command() {
            Some(_) => Some(flag_with("evaluator", "COMMAND")),
            None => self.function.as_ref().map(|_| flag_with("objective", "FUNCTION")),
        };
        own.into_iter()
            .chain((self.command().is_some() && self.is_persistent()).then(|| switch("evaluator_persistent")))
            .collect()
    }

    /// The program, if one is given. Settings that only a command has a use for otherwise get a warning.
    pub(crate) fn program(&self, lab: &Lab) -> Option<Program> {
        let Some(command) = self.command() else {
            let reason = message!("there is no {}", flag("evaluator"));
            lab.warn_if(self.is_persistent(), "evaluator_persistent", &reason);
            lab.warn_if(self.settings.evaluator_timeout.is_some(), "evaluator_timeout", &reason);
            let function = self.function.clone()?;
            return Some(Program::calling(Box::new(move |weights, seed| function(weights, seed))));
        };
        let timeout = self.settings.evaluator_timeout.map_or(USUAL_TIMEOUT, Duration::from_secs_f64);
        let lab = lab.clone();
        let program = Program::new(command, timeout).warning_through(Box::new(move |warning| lab.tell(warning)));
        Some(if self.is_persistent() { program.persistent() } else { program })
    }
}
