//! From the names in a file, or in `--features`, to features.

use linesmith_features::{Error as FeatureError, Feature, Formulas, Term};
use linesmith_settings::words::{quote, same, squash};
use linesmith_sim::Size;

use super::choices::{Choices, SKIPPED_NUMBER};
use crate::error::{Error, malformed};

/// The term of each weight, or none for one that is left out.
pub(super) type Terms = Vec<Option<Term>>;

/// The terms for a bare list of this length.
pub(super) fn listed(count: usize, choices: &Choices, formulas: &Formulas, size: Size) -> Result<Terms, Error> {
    let entries: Vec<&str> = choices.features.ok_or(Error::Unnamed(count))?.split(',').map(str::trim).collect();
    let mut terms = Vec::new();
    for (index, run) in entries.split(|&entry| entry == SKIPPED_NUMBER).enumerate() {
        terms.extend((index > 0).then_some(None));
        if run.iter().any(|entry| !entry.is_empty()) {
            terms.extend(formulas.terms(&run.join(","), size)?.into_iter().map(Some));
        }
    }
    if terms.len() != count {
        return malformed(format!(
            "it holds {count} numbers, but {} features are named; name one for each number, and write {SKIPPED_NUMBER} \
             for a number that is no weight",
            terms.len()
        ));
    }
    Ok(terms)
}

/// The terms for named weights. Every name that is no feature is in the one error, unless its weight is 0.
pub(super) fn named(
    weights: &[(&str, f64)],
    choices: &Choices,
    formulas: &Formulas,
    notes: &mut Vec<String>,
) -> Result<Terms, Error> {
    let mut terms = Vec::new();
    let mut unknown = Vec::new();
    for &(name, weight) in weights {
        let renamed = choices.renames.iter().find(|(old, _)| same(old, name));
        let term = match (renamed, formulas.term(name)) {
            _ if choices.ignore.iter().any(|ignored| same(ignored, name)) => None,
            (Some((_, feature)), _) => Some(formulas.term(feature)?),
            (None, Ok(term)) => {
                notes.extend((term.to_string() != name).then(|| format!("read {} as {term}", quote(name))));
                Some(term)
            }
            (None, Err(FeatureError::Unknown { .. } | FeatureError::Ambiguous { .. })) if weight == 0.0 => {
                notes.push(format!("skipped {}, which is no feature here but has a weight of 0", quote(name)));
                None
            }
            (None, Err(error @ (FeatureError::Unknown { .. } | FeatureError::Ambiguous { .. }))) => {
                unknown.push((name, error));
                None
            }
            (None, Err(error)) => return Err(error.into()),
        };
        terms.push(term);
    }
    if unknown.is_empty() { Ok(terms) } else { Err(unknown_names(&unknown)) }
}

fn unknown_names(unknown: &[(&str, FeatureError)]) -> Error {
    let describe = |(name, error): &(&str, FeatureError)| match error {
        FeatureError::Unknown { hint, .. } if hint.is_empty() => format!("unknown feature {}", quote(name)),
        FeatureError::Unknown { hint, .. } => format!("unknown feature {}; {}", quote(name), hint.trim()),
        other => other.to_string(),
    };
    let rename = |(name, error): &(&str, FeatureError)| match (error, Feature::suggestion(name)) {
        (FeatureError::Ambiguous { .. }, _) => format!("{}=FEATURE", squash(name)),
        (_, Some(feature)) => format!("{}={feature}", as_typed(name)),
        (_, None) => format!("{}=FEATURE", as_typed(name)),
    };
    let faults: Vec<String> = unknown.iter().map(describe).collect();
    let renames: Vec<String> = unknown.iter().map(rename).collect();
    let names: Vec<String> = unknown.iter().map(|(name, _)| as_typed(name)).collect();
    let count =
        if unknown.len() == 1 { String::new() } else { format!("{} names are no features here:\n  ", unknown.len()) };
    let message = format!(
        "{count}{}\nSay which feature a name means, write its formula, or leave it out (see: linesmith features):\n  \
         --rename {}\n  --define \"{}=FORMULA\"\n  --ignore {}",
        faults.join("\n  "),
        renames.join(","),
        names[0],
        names.join(",")
    );
    Error::UnknownNames { names: unknown.iter().map(|(name, _)| (*name).to_owned()).collect(), message }
}

/// The name in a spelling that needs no quotes in a shell.
fn as_typed(name: &str) -> String {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_plain { name.to_owned() } else { squash(name) }
}
