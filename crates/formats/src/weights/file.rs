//! A weights file in any supported format, and the features that its names mean.

use linesmith_features::{Formulas, MAX_TERMS, Sign, Term, Weights};
use linesmith_settings::words::{quote, same, squash};
use linesmith_sim::{RuleSettings, Size};
use serde::de::DeserializeOwned;

use super::choices::Choices;
use super::found::Found;
use super::{locate, mdptetris, table};
use crate::error::{Error, malformed};
use crate::text::plain_punctuation;
use crate::tree::Node;

/// The contents of a weights file.
#[derive(Debug)]
pub struct WeightsFile(Found);

impl WeightsFile {
    /// Reads JSON, TOML, delimited text or MdpTetris's format, told apart by content.
    pub fn parse(source: &str) -> Result<Self, Error> {
        let found = find(&plain_punctuation(source))?;
        if found.numbers.len() > MAX_TERMS {
            return malformed(format!("there are {} weights, and the limit is {MAX_TERMS}", found.numbers.len()));
        }
        Ok(Self(found))
    }

    /// The names of its weights as they are written, which a bare list lacks.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// The rules that it records.
    pub fn rules(&self) -> Result<RuleSettings, Error> {
        settings("rules", self.0.rules.as_ref())
    }

    /// The settings of the search that it records.
    pub fn search<T: DeserializeOwned + Default>(&self) -> Result<T, Error> {
        settings("search", self.0.search.as_ref())
    }

    /// Its weights on a board of this size, and what the user should know about how they were read.
    pub fn into_weights(self, choices: &Choices, size: Size) -> Result<(Weights, Vec<String>), Error> {
        let Found { names, numbers, mut notes, .. } = self.0;
        let formulas = Formulas::new(choices.formulas)?;
        let terms = match (names.is_empty(), choices.features) {
            (false, _) => names
                .iter()
                .map(|name| resolve(name, choices.renames, &formulas, &mut notes))
                .collect::<Result<_, _>>()?,
            (true, Some(list)) => formulas.terms(list, size)?,
            (true, None) => return Err(Error::Unnamed(numbers.len())),
        };
        if terms.len() != numbers.len() {
            return malformed(format!(
                "it holds {} numbers, but {} features are named; name one for each number",
                numbers.len(),
                terms.len()
            ));
        }
        let weights = Weights::new(terms.into_iter().zip(numbers))?;
        notes.extend(sign_warning(&weights));
        Ok((weights, notes))
    }
}

fn settings<T: DeserializeOwned + Default>(key: &str, table: Option<&Node>) -> Result<T, Error> {
    let Some(table) = table else { return Ok(T::default()) };
    serde_json::from_value(table.to_json()).or_else(|error| malformed(format!("in \"{key}\": {error}")))
}

fn find(source: &str) -> Result<Found, Error> {
    let mut content = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let Some(first) = content.next() else {
        return malformed("it is empty; the least that loads is {\"weights\": {\"holes\": -4}}");
    };
    let is_header = first.trim_start_matches(['[', ' ', '"']).starts_with(char::is_alphabetic)
        && !first.contains(',')
        && content.clone().any(|line| line.contains('='));
    if first.starts_with(['{', '[', '/']) && !is_header {
        return locate::find(&Node::from_json(source)?);
    }
    if is_header && first.starts_with('[') {
        return locate::find(&Node::from_toml(source)?);
    }
    if first.contains('=')
        && let Ok(tree) = Node::from_toml(source)
    {
        return locate::find(&tree);
    }
    mdptetris::find(source).unwrap_or_else(|| table::find(source))
}

fn resolve(
    name: &str,
    renames: &[(String, String)],
    formulas: &Formulas,
    notes: &mut Vec<String>,
) -> Result<Term, Error> {
    if let Some((_, feature)) = renames.iter().find(|(old, _)| same(old, name)) {
        return Ok(formulas.term(feature)?);
    }
    match formulas.term(name) {
        Ok(term) => {
            if term.to_string() != name {
                notes.push(format!("read {} as {term}", quote(name)));
            }
            Ok(term)
        }
        Err(source @ linesmith_features::Error::Ambiguous { .. }) => {
            Err(Error::AmbiguousName { name: squash(name), source })
        }
        Err(error) => Err(error.into()),
    }
}

/// Many bots store each penalty's size and subtract it in code.
fn sign_warning(weights: &Weights) -> Option<String> {
    let is_penalty = |term: Term| term.factors().map(|feature| feature.usual_sign()).eq([Sign::Negative]);
    let penalties: Vec<(Term, f64)> =
        weights.iter().filter(|&(term, weight)| is_penalty(term) && weight != 0.0).collect();
    let positive: Vec<String> =
        penalties.iter().filter(|(_, weight)| *weight > 0.0).map(|(term, _)| term.to_string()).collect();
    (3 * positive.len() > 2 * penalties.len()).then(|| {
        format!(
            "warning: the weights of {} are positive, but these are usually penalties; the greatest sum wins here, \
             so negate them if your bot subtracts them",
            positive.join(", ")
        )
    })
}
