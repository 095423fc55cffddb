use std::path::PathBuf;

use linesmith_evolve::Format;
use linesmith_settings::message;

use crate::answer::Answer;
use crate::destinations::{Force, is_same};
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::reading::FormulaSettings;
use crate::tuning::{Identification, KnownBot, Predictor, account, export_of};

/// Finds a bot's features, weights, search and rules from its log.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Identify {
    pub log: PathBuf,
    /// The file that has the bot's weights.
    pub source: Option<PathBuf>,
    /// Where the player is written.
    pub output: Option<PathBuf>,
    pub force: Force,
    pub formulas: FormulaSettings,
}

impl Form for Identify {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![Section::own(&mut self.force), Section::own(&mut self.formulas)]
    }
}

impl Identify {
    /// Says what the log shows, and writes the player if there is an output.
    pub fn run(self, lab: &Lab) -> Result<Answer<Identification>, Failure> {
        self.force.warn_if_idle(self.output.as_deref(), lab);
        let is_an_input =
            |path: &&PathBuf| [&self.log].into_iter().chain(&self.source).any(|input| is_same(input, path));
        if let Some(path) = self.output.as_ref().filter(is_an_input) {
            return Err(Failure::in_file(path, "is your own file, which is never changed; choose another name"));
        }
        let output =
            self.output.as_deref().map(|path| self.force.file(path, &Format::Json.to_string(), [])).transpose()?;
        output.iter().try_for_each(|output| output.check())?;
        let bot = KnownBot::of(
            &self.log,
            self.source.as_deref(),
            None,
            &self.formulas.definitions(),
            Predictor { seed: 0, is_timed: false },
            lab,
        )?;
        let mut answer = Answer::new(bot.identification(), account(&bot));
        if let Some(output) = output {
            output.write(export_of(&bot.identified.player)?.as_bytes())?;
            answer.remarks.push(message!("This player is in {}", output.path().display()));
        }
        Ok(answer)
    }
}
