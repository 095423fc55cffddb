//! The flags that make an experiment, which `train` and `sweep` share.

use std::path::{Path, PathBuf};

use clap::Args;
use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{Error, Experiment, ExperimentBuilder, ExperimentError, Limits, RunSettings, ScoringSettings};
use linesmith_formats::parse_named;
use linesmith_play::{Idle, ReadOptions};
use linesmith_settings::Settings;
use linesmith_settings::words::same;
use linesmith_sim::RuleSettings;

use super::flags::ScoreFlags;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::flags::pair;
use crate::host::{Held, held};
use crate::output::{announce_if_a_stream, note, warn_idle, warn_if};
use crate::players::GameFlags;
use crate::reading::{DefineFlag, ReadFlags};
use crate::setting_flags::Flags;
use crate::sources;

#[derive(Args)]
pub struct TrainFlags {
    /// A TOML file of settings; flags override it
    #[arg(value_name = "EXPERIMENT.toml")]
    pub experiment: Option<PathBuf>,
    /// Any setting of an experiment file, as in genetic.crossover=uniform
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    run: Flags<RunSettings>,
    #[command(flatten)]
    optimizer: Flags<OptimizerSettings>,
    #[command(flatten)]
    scoring: Flags<ScoringSettings>,
    #[command(flatten)]
    limits: Flags<Limits>,
    #[command(flatten)]
    pub score: ScoreFlags,
    #[command(flatten)]
    pub evaluator: EvaluatorFlags,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    formulas: DefineFlag,
    #[command(flatten)]
    game: GameFlags,
}

/// The flags with their files read, from which any number of experiments can be made.
pub struct Layers<'a> {
    flags: &'a TrainFlags,
    lower: ExperimentBuilder,
    rules: RuleSettings,
}

/// A key of an experiment file without the table that the rules and the search may stand in.
fn own_key(key: &str) -> &str {
    ["rules.", "search."].iter().find_map(|table| key.strip_prefix(table)).unwrap_or(key)
}

impl TrainFlags {
    /// Whether a flag or `--set` gives the setting with this key.
    pub fn gives(&self, key: &str) -> bool {
        let given =
            [self.run.given(), self.optimizer.given(), self.scoring.given(), self.game.given(), self.limits.given()];
        let set = self.set.iter().map(|(key, _)| own_key(key));
        let is_defined = |name| self.formulas.define.iter().any(|(defined, _)| same(defined, name));
        given.concat().into_iter().chain(set).any(|given| same(given, own_key(key)))
            || key.strip_prefix("formulas.").is_some_and(is_defined)
    }

    pub fn warn_of_settings_given_twice(&self) {
        let under_set = [self.run.given(), self.optimizer.given(), self.scoring.given()].concat();
        let mut over_set = [self.game.given(), self.limits.given()].concat();
        if self.limits.given().iter().any(|&key| key != "until_unbeaten") {
            over_set.extend(Limits::ALL.iter().map(|limit| limit.key));
        }
        for (index, (key, _)) in self.set.iter().enumerate() {
            let own_key = own_key(key);
            for flag in &under_set {
                warn_if(same(flag, own_key), flag, "--set overrules it");
            }
            let set = format!("set {key}");
            warn_if(over_set.iter().any(|flag| same(flag, own_key)), &set, "a flag overrules it");
            warn_if(self.set[index + 1..].iter().any(|(later, _)| later == key), &set, "a later --set overrules it");
        }
    }

    /// The layers are the file, then the flags for the run with `--set`, then those for the game and the limits.
    pub fn layers(&self) -> Result<Layers<'_>, Failure> {
        let mut builder = Experiment::builder();
        if let Some(path) = &self.experiment {
            announce_if_a_stream(path);
            builder = builder.file(path).map_err(|error| self.failure(error))?;
        }
        let mut run = self.run.settings.clone();
        run.objective = self.evaluator.objective_named(run.objective)?;
        match run.from.take_if(|name| held(name).is_some()) {
            Some(name) => builder = self.starting_at_what_is_held(builder, &name)?,
            None => builder = builder.reading(&self.reading.options()),
        }
        run.from.as_ref().inspect(|from| announce_if_a_stream(Path::new(from)));
        if let Some(name) = run.opponent.as_ref().filter(|name| held(name).is_some()) {
            run.opponent_player = Some(sources::player(name, &ReadOptions::default())?.player.to_least_text());
        }
        let flags = [run.entries(), self.optimizer.entries(), self.scoring.entries()].concat();
        let flags = flags.into_iter().map(|(key, value)| (key.to_owned(), value.to_string()));
        let lower =
            builder.defining(&self.formulas.define).set(&flags.chain(self.set.iter().cloned()).collect::<Vec<_>>());
        Ok(Layers { flags: self, lower, rules: self.game.rules()? })
    }

    /// A host's weights have no path for `from` to keep, so the experiment spells them out.
    fn starting_at_what_is_held(&self, builder: ExperimentBuilder, name: &str) -> Result<ExperimentBuilder, Failure> {
        let mut options = self.reading.options();
        let of_any_names = match held(name) {
            Some(Held::Run(run)) if run.checkpoint.experiment().rules().is_none() => {
                run.checkpoint.named_weights(None).ok()
            }
            Some(Held::Text(text)) if self.evaluator.is_given() => {
                Some(parse_named(&text).map_err(|error| Failure::Input(format!("{name}: {error}")))?)
            }
            _ => None,
        };
        if let Some(weights) = of_any_names {
            return Ok(builder.start(&weights).reading(&options));
        }
        options.formulas.clone_from(&self.formulas.define);
        options.features = self.run.features.as_ref().map(|names| names.join(","));
        options.rules.board = self.game.rules.board;
        let loaded = sources::player(name, &options)?;
        loaded.notes.iter().for_each(note);
        // The features and the formulas are the run's, whether or not its start needs them too.
        let is_the_runs = |idle: &&Idle| idle.setting == "features" || idle.setting.starts_with("define");
        loaded.idle.iter().filter(|idle| !is_the_runs(idle)).for_each(warn_idle);
        Ok(builder.from_player(&loaded.player))
    }

    fn failure(&self, error: ExperimentError) -> Failure {
        match &self.experiment {
            Some(path) => Failure::in_file(path, error),
            None => Error::from(error).into(),
        }
    }
}

impl Layers<'_> {
    /// Whether the file or a flag gives the setting with this key.
    pub fn gives(&self, key: &str) -> bool {
        self.flags.gives(key) || self.lower.given_keys().any(|given| same(own_key(&given), key))
    }

    /// The experiment, with these keys and their values over all the others.
    pub fn experiment(&self, changes: &[(String, String)]) -> Result<Experiment, Failure> {
        let mut limits = *self.flags.limits;
        let mut others = Vec::new();
        for (key, text) in changes {
            match Limits::ALL.iter().find(|limit| same(limit.key, key)) {
                Some(limit) => limits.set(limit.key, text)?,
                None => others.push((key, text)),
            }
        }
        // The rules go over the search, so that --lookahead cannot overrule --preview.
        let builder = self.lower.clone().with(&*self.flags.game.search).with(&self.rules);
        builder.set(&others).only_limits(limits).build().map_err(|error| self.flags.failure(error))
    }
}
