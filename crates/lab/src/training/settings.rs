//! The options that make an experiment, which `train` and `sweep` share.

use std::path::{Path, PathBuf};

use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{
    DiscoverSettings, Error, Experiment, ExperimentBuilder, ExperimentError, Limits, RunSettings, ScoringSettings,
};
use linesmith_formats::parse_named;
use linesmith_play::ReadOptions;
use linesmith_settings::words::same;
use linesmith_settings::{Diagnose, Flag, Idle, Pair, Repeated, Settings, flag, message, settings};
use linesmith_sim::RuleSettings;

use super::own_code::OwnCode;
use super::scoring::{SCORE_HEADING, ScoreSettings};
use crate::evaluator::OwnGame;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::players::GameOptions;
use crate::reading::{FormulaSettings, HEADING, ReadSettings};
use crate::sources::PlayerSource;

pub const LIMITS_HEADING: &str = "Limits (totals for the whole run; giving any replaces all the earlier ones)";

settings! {
    /// The keys that have no flag of their own.
    pub struct AnySettings {
        /// Any setting of an experiment file, as in genetic.crossover=uniform.
        set: Repeated<Pair>, flag Flag::repeating("KEY=VALUE");
    }
}

/// All that says what to train, and how.
#[derive(Default)]
#[allow(missing_docs)]
pub struct TrainingOptions {
    /// A TOML file of settings, which the others override.
    pub experiment: Option<PathBuf>,
    /// The start and the opponent, in place of those that `run` names.
    pub start: Option<PlayerSource>,
    pub opponent: Option<PlayerSource>,
    pub any: AnySettings,
    pub run: RunSettings,
    pub optimizer: OptimizerSettings,
    /// Only the form of [`Discover`](crate::requests::Discover) has these.
    pub discover: DiscoverSettings,
    pub scoring: ScoringSettings,
    pub limits: Limits,
    pub score: ScoreSettings,
    pub own_game: OwnGame,
    pub own_code: OwnCode,
    pub reading: ReadSettings,
    pub formulas: FormulaSettings,
    pub game: GameOptions,
}

impl Form for TrainingOptions {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let own = [
            Section::own(&mut self.any),
            Section::under("Run", &mut self.run),
            Section::under("Optimizer", &mut self.optimizer),
            Section::under("Measuring candidates", &mut self.scoring),
            Section::under(LIMITS_HEADING, &mut self.limits),
            Section::under(SCORE_HEADING, &mut self.score),
            self.own_game.section(),
            Section::under(HEADING, &mut self.reading),
            Section::under(HEADING, &mut self.formulas),
        ];
        own.into_iter().chain(self.game.sections()).collect()
    }
}

/// The options with their files read, from which any number of experiments can be made.
pub struct Layers<'a> {
    options: &'a TrainingOptions,
    lower: ExperimentBuilder,
    rules: RuleSettings,
}

/// A key of an experiment file without the table that a setting with a flag may stand in.
fn own_key(key: &str) -> &str {
    ["rules.", "search.", "discover."].iter().find_map(|table| key.strip_prefix(table)).unwrap_or(key)
}

impl TrainingOptions {
    fn set(&self) -> &[Pair] {
        Repeated::all(&self.any.set)
    }

    /// The run's own settings, with the names of its start and its opponent.
    fn run(&self) -> RunSettings {
        let mut run = self.run.clone();
        run.from = self.start.as_ref().map(|start| start.name().to_owned()).or(run.from);
        run.opponent = self.opponent.as_ref().map(|opponent| opponent.name().to_owned()).or(run.opponent);
        run
    }

    /// The keys that are given of the groups that `set` overrules, and of those that overrule it.
    fn under_and_over_set(&self) -> [Vec<&'static str>; 2] {
        let under = [self.run().given(), self.optimizer.given(), self.discover.given(), self.scoring.given()].concat();
        [under, [self.game.given(), self.limits.given()].concat()].map(|rows| rows.iter().map(|row| row.key).collect())
    }

    /// Whether a setting of its own or `set` gives the setting with this key.
    pub(crate) fn gives(&self, key: &str) -> bool {
        let set = self.set().iter().map(|(key, _)| own_key(key));
        let is_defined = |name| self.formulas.definitions().iter().any(|(defined, _)| same(defined, name));
        self.under_and_over_set().concat().into_iter().chain(set).any(|given| same(given, own_key(key)))
            || key.strip_prefix("formulas.").is_some_and(is_defined)
    }

    pub(crate) fn warn_of_settings_given_twice(&self, lab: &Lab) {
        let [under_set, mut over_set] = self.under_and_over_set();
        if self.limits.given().iter().any(|row| row.key != "until_unbeaten") {
            over_set.extend(Limits::ALL.iter().map(|limit| limit.key));
        }
        for (index, (key, _)) in self.set().iter().enumerate() {
            let is_it = |other: &&str| same(other, own_key(key));
            for overruled in under_set.iter().copied().filter(is_it) {
                lab.warn_if(true, overruled, message!("{} overrules it", flag("set")));
            }
            if over_set.iter().any(is_it) {
                lab.warn_idle(&Idle::value("set", key, "a flag overrules it"));
            } else if self.set()[index + 1..].iter().any(|(later, _)| later == key) {
                lab.warn_idle(&Idle::value("set", key, message!("a later {} overrules it", flag("set"))));
            }
        }
    }

    /// The layers are the file, then the settings of the run with `set`, then those of the game and the limits.
    pub(crate) fn layers(&self, lab: &Lab) -> Result<Layers<'_>, Failure> {
        let mut builder = Experiment::builder();
        if let Some(path) = &self.experiment {
            lab.announce_if_a_stream(path);
            builder = builder.file(path).map_err(|error| self.failure(error))?;
        }
        let mut run = self.run();
        run.objective = self.own_game.objective_named(run.objective)?;
        let is_in_memory = |source: &&PlayerSource| !matches!(source, PlayerSource::Named(_));
        match self.start.as_ref().filter(is_in_memory) {
            Some(start) => (run.from, builder) = (None, self.starting_in_memory(builder, start, lab)?),
            None => builder = builder.reading(&self.reading.options()),
        }
        run.from.as_ref().inspect(|from| lab.announce_if_a_stream(Path::new(from)));
        if let Some(opponent) = self.opponent.as_ref().filter(is_in_memory) {
            run.opponent_player = Some(opponent.load(&ReadOptions::default(), lab)?.player.to_least_text());
        }
        let own = [run.entries(), self.optimizer.entries(), self.scoring.entries()].concat();
        let own = own.into_iter().map(|(key, value)| (key.to_owned(), value.to_string()));
        let lower = builder
            .with(&self.discover)
            .defining(&self.formulas.definitions())
            .set(&own.chain(self.set().iter().cloned()).collect::<Vec<_>>());
        Ok(Layers { options: self, lower, rules: self.game.rules(lab)? })
    }

    /// Weights in memory have no path for `from` to keep, so the experiment spells them out.
    fn starting_in_memory(
        &self,
        builder: ExperimentBuilder,
        start: &PlayerSource,
        lab: &Lab,
    ) -> Result<ExperimentBuilder, Failure> {
        let mut options = self.reading.options();
        let of_any_names = match start {
            PlayerSource::Run(_, run) if run.checkpoint.experiment().rules().is_none() => {
                run.checkpoint.named_weights(None).ok()
            }
            PlayerSource::Text(name, text) if self.own_game.is_given() => {
                Some(parse_named(text).map_err(|error| Failure::from(error).within(name))?)
            }
            _ => None,
        };
        if let Some(weights) = of_any_names {
            return Ok(builder.start(&weights).reading(&options));
        }
        options.formulas = self.formulas.definitions();
        options.features = self.run.features.as_ref().map(|names| names.join(","));
        options.rules.board = self.game.rules.board;
        let loaded = start.load(&options, lab)?;
        // The experiment has its own notes on the start's game and formulas.
        let repeated =
            [loaded.player.game_mismatch().into_iter().collect(), loaded.player.weights().formulas().notes()];
        loaded.notes.into_iter().filter(|note| !repeated.concat().contains(note)).for_each(|note| lab.tell(note));
        // The features and the formulas are the run's, whether or not its start needs them too.
        let is_the_runs = |idle: &&Idle| ["features", "define"].contains(&idle.key.as_str());
        loaded.idle.iter().filter(|idle| !is_the_runs(idle)).for_each(|idle| lab.warn_idle(idle));
        Ok(builder.from_player(&loaded.player))
    }

    fn failure(&self, error: ExperimentError) -> Failure {
        let is_an_options = error.diagnostic().setting.is_some_and(|key| self.gives(&key));
        match &self.experiment {
            Some(path) if !is_an_options => Failure::of_file(path, error),
            _ => Error::from(error).into(),
        }
    }
}

impl Layers<'_> {
    /// Whether the file or an option gives the setting with this key.
    pub fn gives(&self, key: &str) -> bool {
        self.options.gives(key) || self.lower.given_keys().any(|given| same(own_key(&given), key))
    }

    /// The experiment, with these keys and their values over all the others.
    pub fn experiment(&self, changes: &[(String, String)]) -> Result<Experiment, Failure> {
        let mut limits = self.options.limits;
        let mut others = Vec::new();
        for (key, text) in changes {
            match Limits::ALL.iter().find(|limit| same(limit.key, key)) {
                Some(limit) => limits.set(limit.key, text)?,
                None => others.push((key, text)),
            }
        }
        // The rules go over the search, so that --lookahead cannot overrule --preview.
        let builder = self.lower.clone().with(&self.options.game.search).with(&self.rules);
        let experiment =
            builder.set(&others).only_limits(limits).build().map_err(|error| self.options.failure(error))?;
        self.options.own_code.operators.check_for(&experiment.functions())?;
        Ok(experiment)
    }
}
