//! The list of algorithms. Each has a file of its own, and a line in each `match` here.

use std::ops::RangeInclusive;

use linesmith_settings::{Flag, Setting, SettingError, Settings, Value, choice, settings};
use serde::de::{DeserializeSeed, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cma_es::CmaEs;
use super::cross_entropy::{CrossEntropy, CrossEntropySettings};
use super::genetic::{Genetic, GeneticSettings};
use super::population::{MAX_POPULATION, Member, Problem, Rng, USUAL_SPREAD};

/// CMA-ES learns from half of its population, so it needs a smaller one.
const CMA_ES_POPULATION: usize = 32;
/// The hazard trainer's population is its walkers: about seven for each of their bins on 10x20.
const WALKERS: usize = 560;
/// That of a search for features is the formulas that it breeds at a time.
const FORMULAS: usize = 700;
pub(crate) const SPREADS: RangeInclusive<f64> = 1e-12..=1e12;

choice! {
    /// An algorithm.
    pub enum Kind as "optimizer" {
        /// Noisy cross-entropy.
        CrossEntropy = "cross-entropy" | "ce" | "cem" | "noisy-cross-entropy",
        /// A genetic algorithm.
        Genetic = "genetic" | "ga" | "genetic-algorithm",
        /// The covariance matrix adaptation evolution strategy.
        CmaEs = "cma-es" | "cma",
        /// The trainer of a net. It learns from boards and not from scores, so only a run can use it.
        Hazard = "hazard",
        /// The search for features. Only a run can use that too.
        Discover = "discover",
    }
}

settings! {
    /// The settings that all the algorithms have.
    pub struct OptimizerSettings, filled as pub(super) Common {
        /// The algorithm: cross-entropy, genetic, cma-es, hazard to train a net, or discover to find features [default: cross-entropy].
        optimizer: Kind = Kind::CrossEntropy, flag Flag::taking("NAME");
        /// Candidates in a generation [default: 64; for cma-es 32; for hazard 560 boards; for discover 700 formulas].
        population: usize = 64, in 2..=MAX_POPULATION, flag Flag::taking("N");
        /// The first generation's standard deviation [default: a run measures what suits its start].
        spread: f64 = USUAL_SPREAD, in SPREADS, flag Flag::taking("X"), needs Candidates;
        /// Whether cross-entropy's noise and the genetic algorithm's mutations keep their size whatever the spread is.
        absolute_noise: bool = false, needs Candidates;
    }
}

/// Which algorithm to use, and how. What is left out takes its default.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The settings that all the algorithms have.
    pub common: OptimizerSettings,
    /// Used by [`Kind::CrossEntropy`].
    pub cross_entropy: CrossEntropySettings,
    /// Used by [`Kind::Genetic`].
    pub genetic: GeneticSettings,
}

impl Recipe {
    /// This algorithm with its defaults.
    pub fn new(kind: Kind) -> Self {
        Self { common: OptimizerSettings::default().optimizer(kind), ..Self::default() }
    }

    /// The recipe of these keys with their text. Each is a common setting, or one of the chosen algorithm's own.
    pub fn of_entries(entries: &[(String, String)]) -> Result<Self, SettingError> {
        let is_among = |settings: &[Setting], key: &str| settings.iter().any(|setting| setting.key == key);
        let (common, own): (Vec<_>, _) = entries.iter().partition(|(key, _)| is_among(OptimizerSettings::ALL, key));
        let mut recipe = Self::default();
        common.into_iter().try_for_each(|(key, text)| recipe.common.set(key, text))?;
        let kind = recipe.kind();
        for (key, text) in own {
            if !is_among(Self::own_settings(kind), key) {
                let known = OptimizerSettings::ALL.iter().chain(Self::own_settings(kind)).map(|setting| setting.key);
                let known: Vec<_> = known.filter(|&key| key != "optimizer").collect();
                return Err(SettingError::Unknown {
                    key: key.clone(),
                    advice: format!("{kind} has {}", known.join(", ")),
                });
            }
            recipe.set_own(kind, key, text)?;
        }
        Ok(recipe)
    }

    /// Checks every setting, and gives those of the chosen algorithm with the defaults filled in.
    pub(crate) fn completed(&self) -> Result<Self, SettingError> {
        self.common.check()?;
        self.cross_entropy.check()?;
        self.genetic.check()?;
        let mut complete = Self { common: self.common.clone(), ..Self::default() };
        match self.kind() {
            Kind::CrossEntropy => complete.cross_entropy = self.cross_entropy.completed(),
            Kind::Genetic => complete.genetic = self.genetic.completed(),
            Kind::CmaEs => complete.common.population = self.common.population.or(Some(CMA_ES_POPULATION)),
            Kind::Hazard => complete.common.population = self.common.population.or(Some(WALKERS)),
            Kind::Discover => complete.common.population = self.common.population.or(Some(FORMULAS)),
        }
        complete.common = complete.common.filled().settings();
        Ok(complete)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.common.clone().filled().optimizer
    }

    pub(crate) fn population(&self) -> usize {
        self.common.clone().filled().population
    }

    pub(super) fn problem<'a>(&self, start: &'a [f64]) -> Problem<'a> {
        let Common { population, spread, absolute_noise, .. } = self.common.clone().filled();
        Problem { start, population, spread, absolute_noise, operators: None, should_stop: &|| false }
    }

    /// The settings that only this algorithm has.
    pub(crate) fn own_settings(kind: Kind) -> &'static [Setting] {
        match kind {
            Kind::CrossEntropy => CrossEntropySettings::ALL,
            Kind::Genetic => GeneticSettings::ALL,
            Kind::CmaEs | Kind::Hazard | Kind::Discover => &[],
        }
    }

    /// Sets one of those from its text.
    pub(crate) fn set_own(&mut self, kind: Kind, key: &str, text: &str) -> Result<(), SettingError> {
        match kind {
            Kind::CrossEntropy => self.cross_entropy.set(key, text),
            Kind::Genetic => self.genetic.set(key, text),
            Kind::CmaEs | Kind::Hazard | Kind::Discover => {
                Err(SettingError::Unknown { key: key.into(), advice: format!("{kind} has none in a recipe") })
            }
        }
    }

    /// The chosen algorithm's own settings.
    pub(crate) fn own_entries(&self) -> Vec<(&'static str, Value)> {
        match self.kind() {
            Kind::CrossEntropy => self.cross_entropy.entries(),
            Kind::Genetic => self.genetic.entries(),
            Kind::CmaEs | Kind::Hazard | Kind::Discover => Vec::new(),
        }
    }
}

/// All that an algorithm has learnt. Its methods take a recipe that is [complete](Recipe::completed).
///
/// It is saved by position, so a variant's fields can change only with a new version of its section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum State {
    CrossEntropy(CrossEntropy),
    Genetic(Genetic),
    CmaEs(CmaEs),
}

impl State {
    pub(super) fn new(recipe: &Recipe, problem: Problem) -> Result<Self, SettingError> {
        match recipe.kind() {
            Kind::CrossEntropy => Ok(Self::CrossEntropy(CrossEntropy::new(problem))),
            Kind::Genetic => Ok(Self::Genetic(Genetic::default())),
            Kind::CmaEs => Ok(Self::CmaEs(CmaEs::new(problem))),
            kind @ (Kind::Hazard | Kind::Discover) => Err(SettingError::Value {
                key: "optimizer".into(),
                value: kind.to_string(),
                advice: "it has no candidates to score; use cross-entropy, genetic or cma-es".into(),
            }),
        }
    }

    /// Whether it is the recipe's algorithm, has the problem's dimensions, and is finite.
    pub(super) fn is_sound(&self, recipe: &Recipe, problem: Problem) -> bool {
        match self {
            Self::CrossEntropy(state) => recipe.kind() == Kind::CrossEntropy && state.is_sound(problem),
            Self::Genetic(state) => recipe.kind() == Kind::Genetic && state.is_sound(problem),
            Self::CmaEs(state) => recipe.kind() == Kind::CmaEs && state.is_sound(problem),
        }
    }

    pub(super) fn ask(&self, recipe: &Recipe, problem: Problem, rng: &mut Rng) -> Vec<Vec<f64>> {
        match self {
            Self::CrossEntropy(state) => state.ask(problem, rng),
            Self::Genetic(state) => state.ask(&recipe.genetic.clone().filled(), problem, rng),
            Self::CmaEs(state) => state.ask(problem, rng),
        }
    }

    /// The state after a generation, given best first. `generation` counts from 0.
    pub(super) fn told(&self, recipe: &Recipe, problem: Problem, ranked: Vec<Member>, generation: u64) -> Self {
        match self {
            Self::CrossEntropy(state) => {
                Self::CrossEntropy(state.told(&recipe.cross_entropy.clone().filled(), problem, &ranked, generation))
            }
            Self::Genetic(_) => Self::Genetic(Genetic::told(ranked)),
            Self::CmaEs(state) => Self::CmaEs(state.told(problem, &ranked, generation)),
        }
    }

    pub(super) fn mean(&self, problem: Problem) -> Vec<f64> {
        match self {
            Self::CrossEntropy(state) => state.mean(),
            Self::Genetic(state) => state.mean(problem),
            Self::CmaEs(state) => state.mean(),
        }
    }

    /// The state without the name of its algorithm, for a file that says that elsewhere.
    pub(crate) fn unnamed(&self) -> impl Serialize {
        struct Unnamed<'a>(&'a State);

        impl Serialize for Unnamed<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.0 {
                    State::CrossEntropy(state) => state.serialize(serializer),
                    State::Genetic(state) => state.serialize(serializer),
                    State::CmaEs(state) => state.serialize(serializer),
                }
            }
        }

        Unnamed(self)
    }

    /// Reads what [`unnamed`](Self::unnamed) wrote for an algorithm of this kind.
    pub(crate) fn reader(kind: Kind) -> impl for<'de> DeserializeSeed<'de, Value = Self> {
        struct Reader(Kind);

        impl<'de> DeserializeSeed<'de> for Reader {
            type Value = State;

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<State, D::Error> {
                match self.0 {
                    Kind::CrossEntropy => CrossEntropy::deserialize(deserializer).map(State::CrossEntropy),
                    Kind::Genetic => Genetic::deserialize(deserializer).map(State::Genetic),
                    Kind::CmaEs => CmaEs::deserialize(deserializer).map(State::CmaEs),
                    Kind::Hazard | Kind::Discover => Err(D::Error::custom("a run saves such a trainer itself")),
                }
            }
        }

        Reader(kind)
    }
}
