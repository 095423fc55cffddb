use std::path::{Path, PathBuf};

use linesmith_evolve::RunSettings;
use linesmith_settings::{Code, Diagnostic, Flag, Message, keys, message, random_seed, settings};
use serde::Serialize;

use crate::answer::{Answer, Named};
use crate::destinations::Force;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::reading::FormulaSettings;
use crate::tuning::{
    Change, Files, Identification, KnownBot, NONE_IS_BETTER, Outcome, TuningLimits, account, offer, summary,
    tune_weights, why_not_tuned,
};

const USUAL_FOLDER: &str = "tuned";
const USUAL_SECONDS: f64 = 60.0;
/// The share of the time that goes to the bot's own weights. The rest is the drop-in function's.
const SHARE_OF_THE_WEIGHTS: f64 = 0.6;

settings! {
    /// How long `tune` trains.
    pub struct TuneSettings {
        /// Train for this long, the weights and the drop-in function together [default: 60].
        seconds: f64, in 0.001..=1e9, flag Flag::taking("N");
        /// Train each for this many generations. With a seed, the result is then the same on any machine.
        generations: u64, in 1.., flag Flag::taking("N");
    }
}

/// Identifies a bot from its log, trains its weights, and writes them into a copy of its source.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Tune {
    pub log: PathBuf,
    /// The file that has the bot's weights. It is never changed.
    pub source: Option<PathBuf>,
    /// The folder for the results.
    pub out: Option<PathBuf>,
    pub force: Force,
    pub settings: TuneSettings,
    /// Its seed and its constraints.
    pub run: RunSettings,
    pub formulas: FormulaSettings,
}

impl Form for Tune {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![
            Section::own(&mut self.force),
            Section::own(&mut self.settings),
            Section::own(&mut self.run).only(keys!(RunSettings: seed, fix, bound, keep_signs, whole_numbers)),
            Section::own(&mut self.formulas),
        ]
    }
}

/// What [`Tune`] gives. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Tuning {
    pub identified: Identification,
    pub weights: Option<Named>,
    pub predicted_before: Option<f64>,
    pub predicted_after: Option<f64>,
    pub predicted_board: String,
    pub source: Option<String>,
    pub player: Option<String>,
    pub drop_in: Vec<String>,
    pub predicted_drop_in: Option<f64>,
    pub not_tuned: Option<Message>,
    pub seed: u64,
}

impl Tune {
    /// Tunes the bot, and writes the results.
    pub fn run(mut self, lab: &Lab) -> Result<Answer<Tuning>, Failure> {
        let seed = *self.run.seed.get_or_insert_with(random_seed);
        let folder = self.out.take().unwrap_or(USUAL_FOLDER.into());
        let files = Files::check(folder, &self.log, self.source.as_deref(), self.force)?;
        let TuneSettings { seconds, generations } = self.settings;
        let seconds = seconds.or(generations.is_none().then_some(USUAL_SECONDS));
        let bot = KnownBot::of(
            &self.log,
            self.source.as_deref(),
            &self.formulas.definitions(),
            seed,
            seconds.is_some(),
            lab,
        )?;
        lab.say(message!("{}\n\nTraining, with seed {seed}.", account(&bot)));

        let limits = |share: f64| TuningLimits { seconds: seconds.map(|all| (share * all).max(0.001)), generations };
        let tuned =
            if bot.can_be_tuned() { tune_weights(&bot, &self.run, limits(SHARE_OF_THE_WEIGHTS), lab)? } else { None };
        // The weights are written now, so that stopping the rest loses nothing.
        let player = tuned.as_ref().map(|tuned| files.write_player(tuned)).transpose()?;
        let copy = tuned
            .as_ref()
            .zip(bot.source.as_ref())
            .map(|(tuned, source)| files.write_copy(source, tuned))
            .transpose()?;
        let mut outcome = Outcome { tuned, copy, offer: None, is_a_step_up: false, functions: Vec::new() };
        let mut failure = None;
        let share_left = if outcome.tuned.is_some() { 1.0 - SHARE_OF_THE_WEIGHTS } else { 1.0 };
        match offer(&bot, seed, limits(share_left), lab) {
            Ok(offer) => outcome.consider(offer, &bot),
            Err(stopped) if outcome.tuned.is_some() => failure = Some(stopped),
            Err(other) => return Err(other),
        }
        let offered = outcome.offer.as_ref().filter(|_| outcome.is_a_step_up);
        let drop_in_lines = offered.filter(|_| bot.unexplained().is_none()).and_then(|offer| offer.predicted.known());
        outcome.functions = offered.map(|offer| files.write_function(offer)).transpose()?.unwrap_or_default();

        let text: Message = summary(&bot, &outcome);
        if outcome.tuned.is_none() && outcome.functions.is_empty() {
            let way_on = "`linesmith train --evaluator` can still tune any program by its own games";
            return Err(Failure::refusal(Diagnostic::error(Code::Disagreement, message!("{}\n\n{way_on}", text))));
        }
        let gain = outcome.tuned.as_ref().map(|tuned| tuned.gain).filter(|_| bot.unexplained().is_none());
        let board =
            outcome.tuned.as_ref().and_then(|tuned| tuned.lower_board).unwrap_or(bot.identified.player.rules().size());
        let shown = |path: &Path| path.display().to_string();
        let named = |change: &Change| (change.old.term.to_string(), change.new);
        let data = Tuning {
            identified: bot.identification(),
            weights: outcome.tuned.as_ref().map(|tuned| Named(tuned.changes.iter().map(named).collect())),
            predicted_before: gain.and_then(|gain| gain.before.known()),
            predicted_after: gain.and_then(|gain| gain.after.known()),
            predicted_board: board.to_string(),
            source: outcome.copy.as_ref().map(|(path, _)| shown(path)),
            player: player.as_deref().map(shown),
            drop_in: outcome.functions.iter().map(|path| shown(path)).collect(),
            predicted_drop_in: drop_in_lines.filter(|_| !outcome.functions.is_empty()),
            not_tuned: match &outcome.tuned {
                None => Some(why_not_tuned(&bot)),
                Some(tuned) => (!tuned.gain.is_significant()).then(|| NONE_IS_BETTER.into()),
            },
            seed,
        };
        Ok(Answer { failure, ..Answer::new(data, text) })
    }
}
