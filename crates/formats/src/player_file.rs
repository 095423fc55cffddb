//! A weighted sum as linesmith itself keeps it: a preset, or the opponent in a saved run.
//!
//! Nothing in it is guessed at, so a change to the reader of other people's files cannot change a saved run.

use linesmith_features::{Formulas, Weights};
use linesmith_settings::words::quote;
use linesmith_sim::RuleSettings;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, malformed};

/// The contents of such a file. `S` has the settings of the search.
#[derive(Debug)]
pub struct PlayerFile<S> {
    /// Its weights, with their formulas.
    pub weights: Weights,
    /// The rules that it records.
    pub rules: RuleSettings,
    /// The search that it records.
    pub search: S,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<S> {
    #[serde(default, rename = "description")]
    _description: String,
    weights: Map<String, Value>,
    #[serde(default)]
    formulas: Map<String, Value>,
    #[serde(default)]
    rules: RuleSettings,
    #[serde(default)]
    search: S,
}

impl<S: DeserializeOwned + Default> PlayerFile<S> {
    /// Reads JSON that has just these keys, each feature under its own name.
    pub fn parse(source: &str) -> Result<Self, Error> {
        let document: Document<S> = serde_json::from_str(source).or_else(damaged)?;
        let formulas = Formulas::new(&entries(document.formulas, "formula").or_else(damaged)?)?;
        let named: Vec<(String, f64)> = entries(document.weights, "weight").or_else(damaged)?;
        let weights = Weights::named(&named, &formulas)?;
        if let Some(((name, _), term)) =
            named.iter().zip(weights.terms()).find(|((name, _), term)| *name != term.to_string())
        {
            return damaged(format!("{name} is not the name of {term}"));
        }
        Ok(Self { weights, rules: document.rules, search: document.search })
    }
}

/// The entries of an object, in its order. Each value is a `what`.
pub(crate) fn entries<T: DeserializeOwned>(map: Map<String, Value>, what: &str) -> Result<Vec<(String, T)>, String> {
    let entry = |(name, value): (String, Value)| match serde_json::from_value(value) {
        Ok(value) => Ok((name, value)),
        Err(error) => Err(format!("the {what} {} has an {error}", quote(&name))),
    };
    map.into_iter().map(entry).collect()
}

fn damaged<T>(problem: impl std::fmt::Display) -> Result<T, Error> {
    malformed(format!("the saved player is damaged: {problem}; restore a copy"))
}
