//! The settings that say how to read weights.

use linesmith_formats::{NEGATE_NONE, Pick};
use linesmith_play::ReadOptions;
use linesmith_settings::{Flag, Pair, Repeated, SettingType, Value, settings};

use crate::form::{Form, Section};

pub(crate) const HEADING: &str = "Reading weights";

/// A feature's name and its formula.
#[derive(Debug, Clone, PartialEq)]
pub struct Definition(pub Pair);

impl SettingType for Definition {
    fn from_text(text: &str) -> Result<Self, String> {
        let advice = "write it as NAME=FORMULA in double quotes, as in \"spread=max(h) - min(h)\"";
        Pair::from_text(text).map(Self).map_err(|_| advice.into())
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }
}

/// The weights whose signs change.
#[derive(Debug, Clone, PartialEq)]
pub enum Negation {
    /// All of them, or with `false` none.
    All(bool),
    /// Those of these names.
    Of(Vec<String>),
}

impl SettingType for Negation {
    fn from_text(text: &str) -> Result<Self, String> {
        match (text.to_ascii_lowercase().parse(), Vec::<String>::from_text(text)?) {
            (Ok(all), _) => Ok(Self::All(all)),
            (_, names) if names.is_empty() => {
                Err("name some weights, as in holes,bumpiness, or leave out the =".into())
            }
            (_, names) => Ok(Self::Of(names)),
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::All(all) => all.to_value(),
            Self::Of(names) => names.to_value(),
        }
    }
}

settings! {
    /// Features of the user's own, for every request that takes a player or features.
    pub struct FormulaSettings {
        /// Define a feature, as in "spread=max(h) - min(h)"; repeat it for more.
        define: Repeated<Definition>, flag Flag::repeating("NAME=FORMULA");
    }
}

impl FormulaSettings {
    pub(crate) fn definitions(&self) -> Vec<Pair> {
        Repeated::all(&self.define).iter().map(|definition| definition.0.clone()).collect()
    }
}

settings! {
    /// What serves the start of a run as well as a player.
    pub struct ReadSettings {
        /// Read a name in a weights file as this feature; a name with several numbers takes NAME=a+b+c.
        rename: Repeated<Vec<Pair>>, flag Flag::repeating("NAME=FEATURE");
        /// Of a file's several sets of weights, take the Nth (from 1), the last, or the one with the best score.
        pick: Pick, flag Flag::taking("N|last|best");
        /// Leave out the weights of these names.
        ignore: Repeated<Vec<String>>, flag Flag::repeating("a,b");
        /// Change the sign of every weight, for a bot that takes the least sum; with =a,b of those that it subtracts;
        /// =none keeps them as written.
        negate: Negation, flag Flag::switch_or("a,b");
    }
}

impl ReadSettings {
    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.renames = Repeated::all(&self.rename).concat();
        options.pick = self.pick;
        options.ignore = Repeated::all(&self.ignore).concat();
        options.negate = self.negate == Some(Negation::All(true));
        if let Some(Negation::Of(names)) = &self.negate {
            options.negated.clone_from(names);
        }
        options
    }
}

settings! {
    /// What says which weights of a file or a run are meant.
    pub struct ChoiceSettings {
        /// The features that a bare list of numbers is for: a set, or names with commas between; _ skips a number,
        /// and fitness names a score.
        features: String, flag Flag::taking("SET|a,b,c");
        /// For a run: its mean weights after this generation, in place of its champion.
        generation: u64, in 1.., flag Flag::taking("N");
        /// For a run of discover: its best player with this many terms, in place of its champion.
        terms: usize, in 1.., flag Flag::taking("N");
    }
}

/// All that says how to read a player's weights.
#[derive(Debug, Clone, Default)]
pub struct WeightOptions {
    /// Which weights are meant.
    pub choice: ChoiceSettings,
    /// What their names and signs mean.
    pub reading: ReadSettings,
    /// The user's own features.
    pub formulas: FormulaSettings,
}

impl Form for WeightOptions {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let Self { choice, reading, formulas } = self;
        vec![Section::under(HEADING, choice), Section::under(HEADING, reading), Section::under(HEADING, formulas)]
    }
}

impl WeightOptions {
    /// The same, and unless they speak of signs they take a file's as written, however unusual.
    pub(crate) fn with_any_signs(&self) -> Self {
        let mut options = self.clone();
        options.reading.negate.get_or_insert_with(|| Negation::Of(vec![NEGATE_NONE.to_owned()]));
        options
    }

    /// The same as the library takes them.
    pub fn options(&self) -> ReadOptions {
        let mut options = self.reading.options();
        options.features.clone_from(&self.choice.features);
        options.formulas = self.formulas.definitions();
        options.generation = self.choice.generation;
        options.terms = self.choice.terms;
        options
    }
}
