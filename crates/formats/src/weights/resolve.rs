//! From the names in a file to features.

use std::collections::BTreeSet;

use linesmith_features::{Error as FeatureError, Feature, Formulas, Term, parse_terms};
use linesmith_settings::words::{quote, squash};
use linesmith_settings::{Diagnose, Message, flag_with, message};
use linesmith_sim::Size;

use super::choices::{Choices, SKIPPED_NUMBER};
use crate::error::{ASK_THE_LOG, Error};

/// The features of the published players. A bot that has just these is a copy of one, and defines them as the papers do.
const PUBLISHED: [&str; 4] =
    ["dellacherie", "dellacherie,-eroded_cells,rows_cleared", "bcts", "bcts,pattern_diversity"];

/// The term of each weight, or none for one that is left out.
pub(super) type Terms = Vec<Option<Term>>;

/// The terms for named weights. Every name that is no feature, or could be several, is in the one error, unless its
/// weight is 0. A name that is renamed to several features comes once for each.
pub(super) fn named(
    weights: &[(&str, f64)],
    choices: &Choices,
    formulas: &Formulas,
    notes: &mut Vec<String>,
) -> Result<Terms, Error> {
    let mut read: Vec<Result<Option<Term>, FeatureError>> = Vec::new();
    for (at, &(name, _)) in weights.iter().enumerate() {
        let earlier = weights[..at].iter().filter(|(other, _)| *other == name).count();
        read.push(match choices.renamed(name).map(|features| features[earlier % features.len()]) {
            _ if choices.ignores(name) => Ok(None),
            Some(SKIPPED_NUMBER) => Ok(None),
            Some(feature) => Ok(Some(formulas.term(feature)?)),
            None => formulas.term(name).map(Some),
        });
    }
    let is_published = is_a_published_player(&read);

    let mut terms = Vec::new();
    let mut unknown = Vec::new();
    for (&(name, weight), read) in weights.iter().zip(read) {
        let is_renamed = choices.renamed(name).is_some();
        let doubt = |term: &Term| ambiguity(name, term).filter(|_| !is_renamed && !is_published);
        match read.and_then(|term| term.as_ref().and_then(doubt).map_or(Ok(term), Err)) {
            Ok(term) => {
                let alias = term.as_ref().filter(|term| !is_renamed && term.to_string() != name);
                notes.extend(alias.map(|term| format!("read {} as {term}", quote(name))));
                terms.push(term);
            }
            Err(FeatureError::Unknown { .. } | FeatureError::Ambiguous { .. }) if weight == 0.0 => {
                notes.push(format!("skipped {}, which is no feature here but has a weight of 0", quote(name)));
                terms.push(None);
            }
            Err(error @ (FeatureError::Unknown { .. } | FeatureError::Ambiguous { .. })) => unknown.push((name, error)),
            Err(error) => return Err(error.into()),
        }
    }
    if unknown.is_empty() { Ok(terms) } else { Err(unknown_names(&unknown)) }
}

fn is_a_published_player(read: &[Result<Option<Term>, FeatureError>]) -> bool {
    let terms: BTreeSet<Term> = read.iter().flatten().flatten().cloned().collect();
    let is_its_set =
        |list: &&str| parse_terms(list, Size::STANDARD).is_ok_and(|set| terms == set.into_iter().collect());
    PUBLISHED.iter().any(is_its_set)
}

/// The error for the first factor of `name` that the user has not defined, and that bots define in several ways.
fn ambiguity(name: &str, term: &Term) -> Option<FeatureError> {
    let factors = name.split(['*', '×']).zip(term.factors());
    factors.filter(|(_, feature)| !feature.is_user_defined()).find_map(|(name, _)| FeatureError::if_ambiguous(name))
}

pub(super) fn unknown_names(unknown: &[(&str, FeatureError)]) -> Error {
    let describe = |(name, error): &(&str, FeatureError)| match error {
        FeatureError::Unknown { hint, .. } if *hint == Message::default() => {
            message!("unknown feature {}", quote(name))
        }
        FeatureError::Unknown { hint, .. } => {
            Message::of(|voice| format!("unknown feature {}; {}", quote(name), hint.in_voice(voice).trim()))
        }
        other => other.diagnostic().text(),
    };
    let rename = |(name, error): &(&str, FeatureError)| match (error, Feature::suggestion(name)) {
        (FeatureError::Ambiguous { .. }, _) => format!("{}=FEATURE", as_typed(name)),
        (_, Some(feature)) => format!("{}={feature}", as_typed(name)),
        (_, None) => format!("{}=FEATURE", as_typed(name)),
    };
    let renames: Vec<String> = unknown.iter().map(rename).collect();
    let names: Vec<String> = unknown.iter().map(|(name, _)| as_typed(name)).collect();
    let count = if unknown.len() == 1 { String::new() } else { format!("{} names need a meaning:\n  ", unknown.len()) };
    let ways_out = [
        flag_with("rename", renames.join(",")),
        flag_with("define", format!("\"{}=FORMULA\"", names[0])),
        flag_with("ignore", names.join(",")),
    ];
    let message = message!(
        "{count}{}\nA name cannot tell what your bot computes, but {ASK_THE_LOG}.\nOr say which feature a name means, write its formula, or leave it out (see: linesmith features):\n  {}",
        Message::joined(unknown.iter().map(describe), "\n  "),
        Message::joined(&ways_out, "\n  ")
    );
    Error::UnknownNames { names: unknown.iter().map(|(name, _)| (*name).to_owned()).collect(), message }
}

/// The name in a spelling that needs no quotes in a shell.
pub(super) fn as_typed(name: &str) -> String {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_plain { name.to_owned() } else { squash(name) }
}
