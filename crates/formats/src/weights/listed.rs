//! Bare lists of numbers: what `--features` calls them, and lists that are parts of one set.

use linesmith_features::{Error as FeatureError, Formulas, set_names};
use linesmith_settings::words::same;
use linesmith_sim::Size;

use super::choices::{Choices, SKIPPED_NUMBER};
use super::resolve::{Terms, unknown_names};
use super::set::Set;
use super::vocabulary::{Kind, Vocabulary};
use crate::error::{Error, malformed};

/// The most lists that one set is taken to be printed in.
const MOST_PARTS: usize = 4;

impl<'a> Choices<'a> {
    /// The names in `features`, as they are written.
    pub fn listed_names(&self) -> Vec<&'a str> {
        self.features.map_or_else(Vec::new, |list| list.split(',').map(str::trim).collect())
    }

    /// The same as they are meant: renamed, and with `_` for a note such as `fitness` or an unknown name to ignore.
    pub fn listed_features(&self) -> Vec<&'a str> {
        let without_ignores = Self { ignore: &[], ..*self };
        let vocabulary = Vocabulary::new(&without_ignores, &[], &[]);
        let meant = |name: &'a str| match (self.renamed(name), vocabulary.kind(name)) {
            (Some(features), _) => features,
            (None, Kind::Note) => vec![SKIPPED_NUMBER],
            (None, Kind::Other | Kind::Measure) if self.ignores(name) => vec![SKIPPED_NUMBER],
            _ => vec![name],
        };
        self.listed_names().into_iter().flat_map(meant).collect()
    }
}

/// The terms for a bare list of this length. Every name that is no feature is in the one error.
pub(super) fn terms(count: usize, choices: &Choices, formulas: &Formulas, size: Size) -> Result<Terms, Error> {
    choices.features.ok_or(Error::Unnamed(count))?;
    let entries = choices.listed_features();
    let names = entries.iter().filter(|entry| ![SKIPPED_NUMBER, ""].contains(entry) && !entry.starts_with('-'));
    let faults = names.filter_map(|&name| Some((name, formulas.terms(name, size).err()?)));
    let unknown: Vec<_> = faults
        .filter(|(_, fault)| matches!(fault, FeatureError::Unknown { .. } | FeatureError::Ambiguous { .. }))
        .collect();
    if !unknown.is_empty() {
        return Err(unknown_names(&unknown));
    }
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

/// Gives each whole row the scores that `--features` names among its numbers, as in `fitness,holes,bumpiness`.
pub(super) fn add_scores<'a>(sets: &mut [Set<'a>], choices: &Choices<'a>, vocabulary: &Vocabulary) {
    let names = choices.listed_names();
    let width = sets.iter().filter(|set| set.is_bare).map(|set| set.weights.len()).max().unwrap_or(0);
    let are_single = |names: &[&str]| !names.iter().any(|name| set_names().any(|set| same(set, name)));
    for (at, &name) in names.iter().enumerate() {
        if vocabulary.score_rank(name).is_none() || vocabulary.is_feature(name) {
            continue;
        }
        // A set of features stands for several numbers, so the count is from the side that has none.
        let from_the_end = || width.checked_sub(names.len() - at).filter(|_| are_single(&names[at..]));
        let Some(column) = are_single(&names[..at]).then_some(at).or_else(from_the_end) else { continue };
        for set in sets.iter_mut().filter(|set| set.is_bare && set.weights.len() == width) {
            let score = set.weights.get(column).and_then(|(_, value)| value.number());
            set.scores.extend(score.map(|score| (name, score)));
        }
    }
}

/// Joins bare lists whose different lengths come round in turn, as when a log prints each set on two lines.
/// Gives the joined sets, and a note.
pub(super) fn join_parts<'a>(sets: &[Set<'a>]) -> Option<(Vec<Set<'a>>, String)> {
    let lengths: Vec<usize> = sets.iter().map(|set| set.is_bare.then_some(set.weights.len())).collect::<Option<_>>()?;
    let parts =
        (1..lengths.len()).find(|&at| lengths[at] == lengths[0]).filter(|parts| (2..=MOST_PARTS).contains(parts))?;
    let round = &lengths[..parts];
    let all_differ = (1..parts).all(|at| !round[..at].contains(&round[at]));
    if !all_differ || !lengths.chunks(parts).all(|chunk| chunk == round) {
        return None;
    }
    let joined = |lists: &[Set<'a>]| Set {
        scopes: lists[0].scopes.clone(),
        scores: lists.iter().flat_map(|list| list.scores.iter().copied()).collect(),
        ..Set::bare(lists.iter().flat_map(|list| &list.weights).map(|&(_, value)| value))
    };
    let round: Vec<String> = round.iter().map(usize::to_string).collect();
    let note = format!("lists of {} numbers come in turn, and are read together as one set", round.join(" and "));
    Some((sets.chunks(parts).map(joined).collect(), note))
}
