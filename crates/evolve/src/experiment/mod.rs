//! An experiment: every setting of a run, resolved.

mod keys;
mod resolve;

use std::path::Path;

use linesmith_features::Weights;
use linesmith_play::{Method, Player, ReadOptions, SearchSettings};
use linesmith_sim::{RuleSettings, text};
use toml::{Table, Value};

pub use keys::Keys;
pub use resolve::{parse_named, read_named};

use crate::error::invalid;
use crate::{Error, optimizer};

/// The largest population.
pub const MAX_POPULATION: usize = 100_000;

/// When a run stops: at the first limit that it reaches.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Generations in all.
    pub generations: Option<u64>,
    /// Seconds of training in all. The generation in progress is discarded.
    pub seconds: Option<f64>,
    /// Pieces in all, checked after each generation.
    pub max_pieces: Option<u64>,
    /// Generations without a new high of the median score.
    pub stagnation: Option<u64>,
}

/// Settings that take precedence over an experiment file's.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// Keys with their values as text. `genetic.crossover` reaches into a table.
    pub settings: Vec<(String, String)>,
    /// Changes to the rules, and how to read the file that `from` names.
    pub read: ReadOptions,
    /// Changes to the search.
    pub search: SearchSettings,
    /// If it sets any limit, it replaces all of the file's.
    pub limits: Limits,
}

/// The settings of the Tetris objective.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Game {
    /// The rules, the search and the starting weights.
    pub(crate) player: Player,
    pub(crate) fitness: Method,
    pub(crate) cap: u64,
    pub(crate) budget: u64,
    pub(crate) scaling: bool,
}

/// Every setting of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Experiment {
    pub(crate) name: Option<String>,
    pub(crate) seed: u64,
    objective: String,
    features: Vec<String>,
    from: Option<String>,
    pub(crate) start: Vec<f64>,
    pub(crate) optimizer: optimizer::Settings,
    pub(crate) limits: Limits,
    pub(crate) games: u64,
    pub(crate) max_effort: f64,
    pub(crate) validate_every: u64,
    pub(crate) game: Option<Game>,
    /// The table named after another objective.
    options: Table,
    notes: Vec<String>,
}

impl Experiment {
    /// The objective that plays Tetris, which is the default.
    pub const TETRIS: &str = "tetris";

    /// Reads settings in TOML. Those left out take their defaults, and the seed a random value.
    pub fn parse(source: &str) -> Result<Self, Error> {
        resolve::resolve(Keys::parse(source)?, Path::new(""), &Overrides::default())
    }

    /// Reads what [`to_toml`](Self::to_toml) wrote. It never opens another file.
    pub(crate) fn parse_resolved(source: &str) -> Result<Self, Error> {
        let keys = Keys::parse(source)?;
        if keys.clone().take::<String>("from")?.is_some() && keys.clone().table("start")?.is_none() {
            return invalid("the settings name a starting player without its weights");
        }
        resolve::resolve(keys, Path::new(""), &Overrides::default())
    }

    /// Reads an experiment file, or starts from the defaults, and applies `overrides`.
    pub fn read(file: Option<&Path>, overrides: &Overrides) -> Result<Self, Error> {
        let Some(path) = file else { return resolve::resolve(Keys::default(), Path::new(""), overrides) };
        let read = || {
            resolve::resolve(
                Keys::parse(&text::plain_punctuation(&text::read(path)?))?,
                path.parent().unwrap_or(path),
                overrides,
            )
        };
        read().or_else(|error| invalid(format!("{}: {error}", path.display())))
    }

    /// The seed that all of the run's randomness comes from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The name of what is being optimized.
    pub fn objective(&self) -> &str {
        &self.objective
    }

    /// The name of each weight.
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The weights that the search starts about.
    pub fn start(&self) -> &[f64] {
        &self.start
    }

    /// The optimizer's name.
    pub fn optimizer(&self) -> String {
        self.optimizer.own.kind().to_string()
    }

    /// The candidates in a generation.
    pub fn population(&self) -> usize {
        self.optimizer.population
    }

    /// The whole games, or runs of another objective, for each candidate.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// When the run stops.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// What the user should know about how the settings were read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The settings in the table named after the objective.
    #[doc(hidden)]
    pub fn options(&self) -> Keys {
        Keys::of_table(&self.objective, self.options.clone())
    }

    /// What a score counts: `lines`, `points` or `score`.
    pub fn unit(&self) -> String {
        self.game.as_ref().map_or("score".into(), |game| game.player.rules().aim().to_string())
    }

    /// The Tetris player with these weights, under the experiment's rules and search.
    pub fn player(&self, weights: &[f64]) -> Result<Player, Error> {
        let Some(Game { player, .. }) = &self.game else {
            return invalid(format!(
                "the run trains the objective \"{}\", so its weights are no player; use export",
                self.objective
            ));
        };
        Ok(player
            .with_weights(Weights::new(player.weights().iter().map(|(term, _)| term).zip(weights.iter().copied()))?)?)
    }

    /// All the settings as TOML, which [`parse`](Self::parse) reads back to the same run.
    pub fn to_toml(&self) -> String {
        // TOML's integers stop at 2⁶³.
        let whole = |number: u64| i64::try_from(number).map_or_else(|_| Value::from(number.to_string()), Value::from);
        let game = self.game.as_ref();
        let general = [
            ("name", self.name.as_deref().map(Value::from)),
            ("objective", Some(self.objective.as_str().into())),
            ("seed", Some(whole(self.seed))),
            ("features", Some(self.features.clone().into())),
            ("from", self.from.as_deref().map(Value::from)),
            ("optimizer", Some(self.optimizer().into())),
            ("population", Some(whole(self.population() as u64))),
            ("spread", Some(self.optimizer.spread.into())),
            ("scaling", game.map(|game| game.scaling.into())),
            ("generations", self.limits.generations.map(whole)),
            ("seconds", self.limits.seconds.map(Value::from)),
            ("max_pieces", self.limits.max_pieces.map(whole)),
            ("stagnation", self.limits.stagnation.map(whole)),
            ("fitness", game.map(|game| game.fitness.to_string().into())),
            ("games", game.is_none_or(|game| game.fitness == Method::Games).then(|| whole(self.games))),
            ("cap", game.filter(|game| game.fitness == Method::Games).map(|game| whole(game.cap))),
            ("budget", game.filter(|game| game.fitness == Method::Estimate).map(|game| whole(game.budget))),
            ("max_effort", Some(self.max_effort.into())),
            ("validate_every", Some(whole(self.validate_every))),
        ];
        let mut table: Table = general.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
        if let Some(Game { player, .. }) = game {
            table.extend(Table::try_from(RuleSettings::from(player.rules())).unwrap_or_default());
            table.extend(Table::try_from(player.search_settings()).unwrap_or_default());
        }
        table.extend(self.optimizer.own.table().map(|own| (self.optimizer(), own.into())));
        if !self.options.is_empty() {
            table.insert(self.objective.clone(), self.options.clone().into());
        }
        if self.from.is_some() || self.start.iter().any(|&weight| weight != 0.0) {
            let start: Table =
                self.features.iter().cloned().zip(self.start.iter().map(|&weight| weight.into())).collect();
            table.insert("start".into(), start.into());
        }
        table.to_string()
    }
}
