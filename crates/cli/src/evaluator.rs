//! The flags that name the user's own program as the judge of weights.

use std::time::Duration;

use clap::Args;
use linesmith_evolve::Program;

use crate::flags::seconds;
use crate::host::host;
use crate::output::{note, warn_if};

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(next_help_heading = "Your own game")]
pub struct EvaluatorFlags {
    /// A shell command that reads {"weights": {...}, "seed": N} and prints a score to maximize
    #[arg(long, value_name = "COMMAND", value_parser = command)]
    evaluator: Option<String>,
    /// Keep the command running: for each line that it reads, it prints and flushes {"request_id": N, "score": X}
    #[arg(long)]
    evaluator_persistent: bool,
    /// Seconds that one game of the command may take [default: 60]
    #[arg(long, value_name = "N", value_parser = seconds)]
    evaluator_timeout: Option<f64>,
}

/// An unset variable of the shell gives a blank one.
fn command(text: &str) -> Result<String, String> {
    if text.trim().is_empty() { Err(r#"give a command, as in "python score.py""#.into()) } else { Ok(text.into()) }
}

fn hosts_function() -> Option<Program> {
    host()?.evaluator()
}

impl EvaluatorFlags {
    pub fn is_given(&self) -> bool {
        self.evaluator.is_some() || hosts_function().is_some()
    }

    /// What a later command on the same run needs, each flag after a space. A command is never repeated in full.
    pub fn to_repeat(&self) -> &'static str {
        match (self.is_given(), self.evaluator_persistent) {
            (false, _) => "",
            (true, false) => " --evaluator COMMAND",
            (true, true) => " --evaluator COMMAND --evaluator-persistent",
        }
    }

    /// The same as arguments in Python, each after a comma.
    pub fn to_repeat_in_python(&self) -> &'static str {
        match (&self.evaluator, self.evaluator_persistent) {
            (None, _) if self.is_given() => ", objective=FUNCTION",
            (None, _) => "",
            (Some(_), false) => ", evaluator=COMMAND",
            (Some(_), true) => ", evaluator=COMMAND, evaluator_persistent=True",
        }
    }

    /// The command, as it was typed.
    pub fn command(&self) -> Option<&str> {
        self.evaluator.as_deref()
    }

    /// The program, if one is named. Otherwise the other flags get a warning.
    pub fn program(&self) -> Option<Program> {
        let Some(command) = &self.evaluator else {
            warn_if(self.evaluator_persistent, "evaluator_persistent", "there is no --evaluator");
            warn_if(self.evaluator_timeout.is_some(), "evaluator_timeout", "there is no --evaluator");
            return hosts_function();
        };
        let timeout = self.evaluator_timeout.map_or(USUAL_TIMEOUT, Duration::from_secs_f64);
        let program = Program::new(command, timeout).warning_through(|warning| note(format!("warning: {warning}")));
        Some(if self.evaluator_persistent { program.persistent() } else { program })
    }
}
