//! How to tell a user to go on with a run.

use std::path::Path;

use linesmith_settings::{Message, Voice, flag_with};
use serde_json::json;

use crate::evaluator::OwnGame;
use crate::text::shell_word;

/// The command, or the call in a program, that resumes a run. These are the run and then its settings.
#[derive(Clone)]
pub(super) struct Resumption(Vec<Message>);

impl Resumption {
    /// `functions` are the keys of the operators that are the user's.
    pub(super) fn of(folder: Option<&Path>, own_game: &OwnGame, functions: &[&str]) -> Self {
        let run = match folder {
            // A string of JSON is one of Python too.
            Some(folder) => Message::either(shell_word(folder), json!(folder.to_string_lossy()).to_string()),
            None => Message::either("RUN", "linesmith.last_run()"),
        };
        let functions: Vec<String> = functions.iter().map(|key| format!("{key:?}: FUNCTION")).collect();
        let genetic = (!functions.is_empty()).then(|| format!("genetic={{{}}}", functions.join(", ")).into());
        Self([run].into_iter().chain(own_game.to_repeat()).chain(genetic).collect())
    }

    /// What to type.
    pub(super) fn plain(&self) -> Message {
        Message::of(|voice| match voice {
            Voice::CommandLine | Voice::Page => format!("linesmith resume {}", Message::joined(&self.0, " ")),
            Voice::Python => format!("linesmith.resume({})", Message::joined(&self.0, ", ").in_voice(voice)),
            Voice::JavaScript => format!("resume(run, {{{}}})", Message::joined(&self.0[1..], ", ").in_voice(voice)),
        })
    }

    /// The same with one more setting.
    pub(super) fn and(&self, setting: Message) -> Self {
        Self([&self.0[..], &[setting]].concat())
    }

    /// What to type for the same with one more number.
    pub(super) fn with(&self, key: &str, value: f64) -> Message {
        self.and(flag_with(key, value)).plain()
    }
}
