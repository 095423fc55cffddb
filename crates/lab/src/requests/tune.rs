use std::path::{Path, PathBuf};

use linesmith_discover::formula_of;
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
    Added, Change, Files, Identification, KnownBot, MemoryFiles, NONE_IS_BETTER, Outcome, TuningLimits, account,
    addition, offer, summary, tune_weights, why_not_tuned,
};

const USUAL_FOLDER: &str = "tuned";
const USUAL_SECONDS: f64 = 90.0;
/// The shares of the time that go to the bot's own weights, and to one more feature. The rest is the drop-in function's.
const SHARE_OF_THE_WEIGHTS: f64 = 0.4;
const SHARE_OF_THE_FEATURE: f64 = 0.33;

settings! {
    /// How long `tune` trains.
    pub struct TuneSettings {
        /// Train for this long, the weights, one more feature and the drop-in function together [default: 90].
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
    /// If given, the inputs are taken from it and the results go into it, and the disk is not touched.
    pub memory: Option<MemoryFiles>,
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
    pub feature: Option<Feature>,
    pub drop_in: Vec<String>,
    pub predicted_drop_in: Option<f64>,
    pub not_tuned: Option<Message>,
    pub seed: u64,
}

/// The best feature to add.
#[derive(Debug, Serialize)]
pub struct Feature {
    name: String,
    formula: String,
    meaning: String,
    weights: Named,
    predicted: Option<f64>,
    code: Vec<String>,
    source: Option<String>,
    player: String,
}

impl Feature {
    fn of(Added { addition, functions, player, copy }: &Added, bot: &KnownBot) -> Self {
        let (function, tuned) = (&addition.function, &addition.tuned);
        Self {
            name: function.term.to_string(),
            formula: formula_of(&function.term),
            meaning: function.meaning.clone(),
            weights: Named(tuned.player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect()),
            predicted: tuned.gain.after.known().filter(|_| bot.unexplained().is_none() && tuned.lower_board.is_none()),
            code: functions.iter().map(|path| shown(path)).collect(),
            source: copy.as_deref().map(shown),
            player: shown(player),
        }
    }
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}

impl Tune {
    /// Tunes the bot, and writes the results.
    pub fn run(mut self, lab: &Lab) -> Result<Answer<Tuning>, Failure> {
        let seed = *self.run.seed.get_or_insert_with(random_seed);
        let folder = self.out.take().unwrap_or(USUAL_FOLDER.into());
        let files = Files::check(folder, &self.log, self.source.as_deref(), self.force, self.memory.clone())?;
        let TuneSettings { seconds, generations } = self.settings;
        let limits = TuningLimits { seconds: seconds.or(generations.is_none().then_some(USUAL_SECONDS)), generations };
        let bot = KnownBot::of(
            &self.log,
            self.source.as_deref(),
            self.memory.as_ref(),
            &self.formulas.definitions(),
            limits.predictor(seed),
            lab,
        )?;
        lab.say(message!("{}\n\nTraining, with seed {seed}.", account(&bot)));

        let tuned = if bot.can_be_tuned() {
            tune_weights(&bot, &self.run, limits.share(SHARE_OF_THE_WEIGHTS), lab)?
        } else {
            None
        };
        // The weights are written now, so that stopping the rest loses nothing.
        let player = tuned.as_ref().map(|tuned| files.write_player(tuned)).transpose()?;
        let copy = tuned
            .as_ref()
            .zip(bot.source.as_ref())
            .map(|(tuned, source)| files.write_copy(source, tuned))
            .transpose()?;
        let mut outcome = Outcome { tuned, copy, added: None, offer: None, is_a_step_up: false, functions: Vec::new() };
        let mut share_left = 1.0;
        let mut go_on = || {
            if let Some(tuned) = &outcome.tuned {
                let found = addition(&bot, tuned, &self.run, limits.share(SHARE_OF_THE_FEATURE), lab)?;
                outcome.added =
                    found.map(|found| files.write_addition(found, bot.source.as_ref())).transpose()?.flatten();
                share_left -= SHARE_OF_THE_WEIGHTS + SHARE_OF_THE_FEATURE;
            }
            offer(&bot, seed, limits.share(share_left), lab).map(|offer| outcome.consider(offer, &bot))
        };
        let failure = match go_on() {
            Err(failure) if outcome.tuned.is_none() => return Err(failure),
            other => other.err(),
        };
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
        let named = |change: &Change| (change.old.term.to_string(), change.new);
        let data = Tuning {
            identified: bot.identification(),
            weights: outcome.tuned.as_ref().map(|tuned| Named(tuned.changes.iter().map(named).collect())),
            predicted_before: gain.and_then(|gain| gain.before.known()),
            predicted_after: gain.and_then(|gain| gain.after.known()),
            predicted_board: board.to_string(),
            source: outcome.copy.as_ref().map(|(path, _)| shown(path)),
            player: player.as_deref().map(shown),
            feature: outcome.added.as_ref().map(|added| Feature::of(added, &bot)),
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
