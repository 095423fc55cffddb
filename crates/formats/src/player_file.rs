//! A weighted sum as linesmith itself keeps it: a preset, an export, or the opponent in a saved run.
//!
//! Nothing in it is guessed at, so a change to the reader of other people's files cannot change a saved run.

use linesmith_features::{Formulas, Weights};
use linesmith_settings::words::quote;
use linesmith_sim::RuleSettings;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, malformed};
use crate::tree::{Node, check_size};

/// The value of an export's `format` key.
pub const EXPORT_FORMAT: &str = "linesmith-weights";
/// The newest version of that format.
pub const EXPORT_VERSION: u32 = 1;

/// The keys that only describe the player.
pub(crate) const DESCRIPTIVE: [&str; 14] = [
    "description",
    "format",
    "format_version",
    "program_version",
    "score",
    "training",
    "definitions",
    "catalogue_formulas",
    "arithmetic",
    "summing_order",
    "move_terms",
    "test_positions",
    "test_positions_at_a_level",
    "test_positions_with_spins",
];

/// The contents of such a file. `S` has the settings of the search.
#[derive(Debug)]
pub struct PlayerFile<S> {
    /// Its weights, with their formulas.
    pub weights: Weights,
    /// The rules that it records.
    pub rules: RuleSettings,
    /// The search that it records.
    pub search: S,
    /// Whether it says that it is an export.
    pub is_an_export: bool,
}

#[derive(Deserialize)]
struct Document<S> {
    weights: Node,
    formulas: Option<Node>,
    #[serde(default)]
    rules: RuleSettings,
    #[serde(default)]
    search: S,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl<S: DeserializeOwned + Default> PlayerFile<S> {
    /// Reads JSON that has just these keys, each feature under its own name.
    pub fn parse(source: &str) -> Result<Self, Error> {
        check_size(source)?;
        let document: Document<S> = serde_json::from_str(source).or_else(damaged)?;
        if let Some(key) = document.others.keys().find(|key| !DESCRIPTIVE.contains(&key.as_str())) {
            return damaged(format!("it has the unknown key {}", quote(key)));
        }
        let is_an_export = document.others.get("format").is_some_and(|format| format == EXPORT_FORMAT);
        let version = document.others.get("format_version").and_then(Value::as_f64);
        if let Some(version) = version.filter(|&version| version > EXPORT_VERSION.into()) {
            return Err(Error::Newer { version, newest: EXPORT_VERSION });
        }
        let formulas = Formulas::new(&entries(in_order(document.formulas)?, "formula").or_else(damaged)?)?;
        let named: Vec<(String, f64)> = entries(in_order(Some(document.weights))?, "weight").or_else(damaged)?;
        let weights = Weights::named(&named, &formulas)?;
        if let Some(((name, _), term)) =
            named.iter().zip(weights.terms()).find(|((name, _), term)| *name != term.to_string())
        {
            return damaged(format!("{name} is not the name of {term}"));
        }
        Ok(Self { weights, rules: document.rules, search: document.search, is_an_export })
    }
}

/// The entries of an object. A name that stands twice is kept twice, to be refused.
fn in_order(object: Option<Node>) -> Result<Vec<(String, Value)>, Error> {
    match object {
        Some(Node::Map(entries)) => Ok(entries.into_iter().map(|(name, value)| (name, value.to_json())).collect()),
        Some(_) => damaged("its weights or its formulas have no names"),
        None => Ok(Vec::new()),
    }
}

/// The entries of an object, in its order. Each value is a `what`.
pub(crate) fn entries<T: DeserializeOwned>(
    map: impl IntoIterator<Item = (String, Value)>,
    what: &str,
) -> Result<Vec<(String, T)>, String> {
    let entry = |(name, value): (String, Value)| match serde_json::from_value(value) {
        Ok(value) => Ok((name, value)),
        Err(error) => Err(format!("the {what} {} has an {error}", quote(&name))),
    };
    map.into_iter().map(entry).collect()
}

fn damaged<T>(problem: impl std::fmt::Display) -> Result<T, Error> {
    malformed(format!("the saved player is damaged: {problem}; restore a copy"))
}
