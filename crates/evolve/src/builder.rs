//! Making an experiment: gather the layers of settings, load what it starts from, and then resolve it.

use std::path::Path;

use linesmith_features::{parse_terms, set_names};
use linesmith_formats::{Keys, SKIPPED_NUMBER, plain_punctuation, read_text};
use linesmith_play::{Loaded, Player, ReadOptions};
use linesmith_settings::{Idle, SettingError, Settings, Value, flag_with, message};
use linesmith_sim::Size;

use crate::error::ExperimentError;
use crate::experiment::{Experiment, Limits, Merged, Origin, resolve, unusable, upgrade};
use crate::players::{find_player, find_weights, holds_a_player};

/// Layers of settings on their way to an [`Experiment`].
///
/// Each call adds a layer, which overrules the earlier ones. Nothing is checked until
/// [`build`](Self::build), so an earlier layer need not make sense on its own.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ExperimentBuilder {
    layers: Vec<Keys>,
    limits: Limits,
    player: Option<Player>,
    /// How to read what `from` names.
    reading: ReadOptions,
    /// The first key that [`start`](Self::start) or [`defining`](Self::defining) was given twice.
    repeated: Option<String>,
    /// Whether the starting weights are spelled out in full, so that `from` is only a label.
    spells_out_start: bool,
}

impl ExperimentBuilder {
    /// Adds a group of settings: [`RunSettings`](crate::RunSettings), [`ScoringSettings`](crate::ScoringSettings),
    /// [`Limits`], the rules, the search, [`HazardSettings`](crate::HazardSettings), or any of the
    /// [optimizers'](crate::optimizer).
    pub fn with<S: Settings>(self, settings: &S) -> Self {
        let keys = Keys::of(settings.entries());
        self.layer(match S::TABLE {
            Some(table) => keys.in_table(table),
            None => keys,
        })
    }

    /// Adds keys with their values as text. `genetic.crossover` reaches into a table, and so does
    /// a setting of the objective's own, as in `contest.width`. `start.holes` changes that one starting weight.
    pub fn set(mut self, settings: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let mut keys = Keys::default();
        settings.iter().for_each(|(key, text)| keys.set(key.as_ref(), text.as_ref()));
        self.spells_out_start &= !keys.has("from");
        self.layers.push(keys);
        self
    }

    /// Spells out starting weights. Their names are the features, unless a layer lists those.
    pub fn start(mut self, weights: &[(impl AsRef<str>, f64)]) -> Self {
        let names: Vec<&str> = weights.iter().map(|(name, _)| name.as_ref()).collect();
        self.note_repeated("start", &names);
        let entries = weights.iter().map(|(name, weight)| (name.as_ref(), Value::Number(*weight)));
        self.layer(Keys::of(entries).in_table("start"))
    }

    /// Defines features, each by its name and its formula, as the table `formulas` does.
    pub fn defining(mut self, formulas: &[(String, String)]) -> Self {
        if formulas.is_empty() {
            return self;
        }
        self.note_repeated("formulas", &formulas.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
        let entries = formulas.iter().map(|(name, formula)| (name, Value::Text(formula.clone())));
        self.layer(Keys::of(entries).in_table("formulas"))
    }

    fn note_repeated(&mut self, table: &str, names: &[&str]) {
        let repeated = (0..names.len()).find(|&index| names[..index].contains(&names[index]));
        self.repeated = self.repeated.take().or(repeated.map(|index| format!("{table}.{}", names[index])));
    }

    /// Starts at this player. Its features, rules and search lie under all the layers.
    pub fn from_player(self, player: &Player) -> Self {
        Self { player: Some(player.clone()), ..self }
    }

    /// Reads the player that `from` names with the `renames`, `pick`, `ignore`, `negate` and `negated` of these options.
    pub fn reading(mut self, options: &ReadOptions) -> Self {
        self.reading.pick = options.pick;
        self.reading.ignore.clone_from(&options.ignore);
        self.reading.negate = options.negate;
        self.reading.negated.clone_from(&options.negated);
        self.reading.renames.clone_from(&options.renames);
        self
    }

    /// If `limits` gives any, they replace all the limits of the layers, so that only they stop the run.
    pub fn only_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Adds settings in TOML.
    pub fn toml(self, source: &str) -> Result<Self, ExperimentError> {
        let mut keys = Keys::parse(source)?;
        upgrade(&mut keys);
        Ok(self.layer(keys))
    }

    /// Adds an experiment file. A relative path in its `from` or its `opponent` is looked for beside it first.
    pub fn file(self, path: &Path) -> Result<Self, ExperimentError> {
        let source = read_text(path)?;
        let mut keys = Keys::parse(&source).or_else(|_| Keys::parse(&plain_punctuation(&source)))?;
        upgrade(&mut keys);
        for (key, spelled_out) in [("from", "start"), ("opponent", "opponent_player")] {
            let name = keys.clone().take::<String>(key)?;
            let beside = name.filter(|_| !keys.has(spelled_out)).map(|name| path.parent().unwrap_or(path).join(name));
            if let Some(beside) = beside.filter(|beside| holds_a_player(beside)) {
                keys.set(key, &beside.display().to_string());
            }
        }
        Ok(self.layer(keys))
    }

    /// The keys that the layers give, with a dot after a table's name.
    pub fn given_keys(&self) -> impl Iterator<Item = String> {
        self.layers.iter().flat_map(Keys::to_dotted).map(|(key, _)| key)
    }

    fn layer(mut self, keys: Keys) -> Self {
        self.spells_out_start = keys.has("start") || (self.spells_out_start && !keys.has("from"));
        self.layers.push(keys);
        self
    }

    /// Merges the layers, loads what `from` names, fills in the defaults and checks the result.
    pub fn build(self) -> Result<Experiment, ExperimentError> {
        if let Some(key) = self.repeated {
            return Err(SettingError::Twice { key }.into());
        }
        let mut merged = Merged::of(self.layers)?;
        if self.limits.bound_a_run() {
            merged.limits = Limits::default();
        }
        merged.limits.overlay(&self.limits);

        let is_tetris = merged.is_tetris();
        let mut options = self.reading;
        let mut idle = options.idle_beside(None);
        let from = merged.run.from.clone().filter(|_| !self.spells_out_start);
        if merged.run.from.is_some() && self.spells_out_start && merged.run.features.is_none() {
            let reason = message!(
                "beside [start] it is only a label; to change some of its weights, use {}",
                flag_with("set", "start.NAME=X")
            );
            idle.push(Idle::new("from", reason));
        }
        let origin = match (self.player, from) {
            (Some(_), _) if merged.start.is_some() || merged.run.from.is_some() => {
                let fix = "a run has one starting point, so leave one out";
                return Err(SettingError::contradiction("the starting player", "start or from", fix));
            }
            (Some(player), _) => Origin::Player(Box::new(Loaded::new(player, Vec::new()))),
            (None, Some(name)) if is_tetris => {
                // A net's inputs are no help in reading a player.
                if !merged.trains_a_net() {
                    options.features = merged.run.features.as_ref().map(|names| names.join(","));
                    options.rules.board = merged.board();
                    options.formulas.clone_from(&merged.formulas);
                }
                let loaded = find_player(&name, &options)?;
                // The features are the run's, whether or not the player needed them too.
                idle.retain(|option| loaded.idle.contains(option));
                if let Some(features) = &mut merged.run.features {
                    // They named a bare list's numbers, which may be scores or have the user's own names.
                    if options.features.is_some() && loaded.idle.iter().all(|idle| idle.key != "features") {
                        *features = options.listed_features();
                    }
                    features.retain(|name| name.trim() != SKIPPED_NUMBER);
                }
                Origin::Player(Box::new(loaded))
            }
            (None, Some(name)) => Origin::Weights(find_weights(Path::new(&name))?),
            (None, None) => merged.start.take().map_or(Origin::Zero, Origin::Weights),
        };
        if let Some(names) = merged.run.features.take_if(|_| !is_tetris) {
            merged.run.features = Some(with_sets_spelled_out(names, &origin, merged.start.as_deref()));
        }
        let is_named = merged.run.opponent.is_some();
        let opponent = match (&merged.run.opponent_player, &merged.run.opponent) {
            // A user's own file may spell one out in any form.
            (Some(text), _) if Player::from_own_text(text).is_err() => {
                Some(Player::from_text(text, &ReadOptions::default()).map_err(unusable)?)
            }
            (None, Some(name)) => Some(find_player(name, &ReadOptions::default()).map_err(unusable)?),
            _ => None,
        };
        let mut of_the_opponent = Vec::new();
        if let Some(loaded) = opponent {
            merged.run.opponent_player = Some(loaded.player.to_least_text());
            of_the_opponent = loaded.notes;
        }
        let mut experiment = resolve(merged, origin)?;
        experiment.notes.0.extend(of_the_opponent);
        let game_mismatch = experiment.opponent().filter(|_| is_named).and_then(Player::game_mismatch);
        experiment.notes.0.extend(game_mismatch.map(|mismatch| mismatch.within("the opponent")));
        experiment.notes.0.extend(idle.iter().map(Idle::as_key));
        Ok(experiment)
    }
}

/// Another objective's weights may have any names. That of a set of features stands for its members, as it does in
/// Tetris, unless the start has a weight of that name.
fn with_sets_spelled_out(names: Vec<String>, origin: &Origin, changes: Option<&[(String, f64)]>) -> Vec<String> {
    let known = if let Origin::Weights(named) = origin { &named[..] } else { &[] };
    let is_a_weight = |name: &str| known.iter().chain(changes.unwrap_or_default()).any(|(own, _)| own == name);
    let members = |name: &str| {
        let set = set_names().find(|set| *set == name && !is_a_weight(name))?;
        Some(parse_terms(set, Size::STANDARD).ok()?.iter().map(ToString::to_string).collect())
    };
    names.into_iter().flat_map(|name| members(&name).unwrap_or_else(|| vec![name])).collect()
}

impl Experiment {
    /// The defaults, to add settings to.
    pub fn builder() -> ExperimentBuilder {
        ExperimentBuilder::default()
    }

    /// Reads settings in TOML. Those left out take their defaults, and the seed a random value.
    pub fn parse(source: &str) -> Result<Self, ExperimentError> {
        Self::builder().toml(source)?.build()
    }

    /// The same for an experiment file.
    pub fn read(path: &Path) -> Result<Self, ExperimentError> {
        Self::builder().file(path)?.build()
    }
}
