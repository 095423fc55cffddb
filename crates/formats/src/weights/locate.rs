//! Finding the sets of weights in a tree.

use std::collections::HashSet;

use linesmith_settings::words::same;

use super::set::{Scope, Set};
use super::vocabulary::{Kind, TABLES, Vocabulary, is_a_series_key, is_a_weights_key, is_about_clears};
use crate::tree::{Entry, Node};

/// The most scores that one object gives a set.
const MAX_SCORES: usize = 16;

/// Every set under `node`, in the order of the file.
pub(super) fn sets<'a>(node: &'a Node, vocabulary: &Vocabulary) -> Vec<Set<'a>> {
    match node {
        Node::List(items) => in_a_list(items, vocabulary),
        Node::Map(entries) => in_an_object(entries, vocabulary),
        _ => Vec::new(),
    }
}

/// A list of numbers, of `[name, weight]` pairs, of `{name, weight}` records, or of several sets.
fn in_a_list<'a>(items: &'a [Node], vocabulary: &Vocabulary) -> Vec<Set<'a>> {
    if items.is_empty() {
        return Vec::new();
    }
    if let Some(weights) = items.iter().map(as_a_pair).collect::<Option<Vec<_>>>() {
        let is_marked = weights.iter().any(|(name, _)| vocabulary.is_telling(name));
        return vec![Set { weights, is_marked, records: items, ..Set::default() }];
    }
    let sole_item = |item: &'a Node| match item {
        Node::List(row) if row.len() == 1 && !row[0].is_container() => row.first(),
        _ => None,
    };
    if let Some(column) = items.iter().map(sole_item).collect::<Option<Vec<_>>>() {
        return vec![Set::bare(column)];
    }
    // One number beside a list is its score or its index.
    let numbers = items.iter().filter(|item| item.is_meant_as_a_number()).count();
    if numbers > usize::from(items.iter().any(Node::is_container)) {
        return vec![Set::bare(items)];
    }
    let mut found: Vec<Set> = items.iter().flat_map(|item| sets(item, vocabulary)).collect();
    found.iter_mut().for_each(|set| set.is_listed |= items.len() > 1);
    likeliest(found)
}

fn as_a_pair(item: &Node) -> Option<(&str, &Node)> {
    let field = |keys: &[&str]| keys.iter().find_map(|key| item.get(key));
    let (name, weight) = match item {
        Node::List(pair) if pair.len() == 2 => (&pair[0], &pair[1]),
        _ => (field(&["name", "feature"])?, field(&["weight", "value"])?),
    };
    let name = match name {
        Node::Text(text) if name.number().is_none() => text,
        Node::Unread(word) if !word.is_arithmetic => &word.text,
        _ => return None,
    };
    (!weight.is_container()).then_some((name, weight))
}

/// The sets under the first of these that an object has: the key `weights`; a key like it, or an object that
/// names features; features of its own; any other lists and objects; any numbers of its own.
fn in_an_object<'a>(entries: &'a [Entry], vocabulary: &Vocabulary) -> Vec<Set<'a>> {
    let has_features = entries.iter().any(|(key, value)| vocabulary.is_telling(key) && value.is_meant_as_a_number());
    let mut children = children(entries, has_features, vocabulary);
    let key = |index: usize| entries[index].0.as_str();
    let is_sure = |(index, sets): &(usize, Vec<Set>)| {
        is_a_weights_key(key(*index)) || sets.iter().any(|set| set.is_marked && !set.is_listed)
    };
    if children.iter().any(|(index, _)| same(key(*index), "weights")) {
        children.retain(|(index, _)| same(key(*index), "weights"));
    } else if children.iter().any(is_sure) {
        children.retain(|child| is_sure(child) || child.1[0].is_bare);
    } else if has_features || children.is_empty() {
        return own_set(entries, has_features, vocabulary).into_iter().collect();
    }

    let mut found = Vec::new();
    for (index, mut sets) in children {
        sets.iter_mut().for_each(|set| set.scopes.push(Scope { entries, inner: Some(index) }));
        found.append(&mut sets);
    }
    let mut found = likeliest(found);
    add_scores(&mut found, entries, vocabulary);
    found
}

/// The sets under each entry that has some, with the entry's index.
fn children<'a>(entries: &'a [Entry], has_features: bool, vocabulary: &Vocabulary) -> Vec<(usize, Vec<Set<'a>>)> {
    let mut children: Vec<(usize, Vec<Set>)> = Vec::new();
    for (index, (key, value)) in entries.iter().enumerate().filter(|(_, (_, value))| value.is_container()) {
        let is_taken = TABLES.iter().any(|table| same(table, key)) || vocabulary.is_setting(key, value);
        // A formula may be called "weights" too.
        let is_taken = is_taken || (has_features && is_about_clears(key));
        if !is_taken && (key == "weights" || !vocabulary.is_telling(key)) {
            children.push((index, sets(value, vocabulary)));
        }
    }
    children.retain(|(_, sets)| !sets.is_empty());
    let key = |index: usize| entries[index].0.as_str();
    if has_features || !children.iter().all(|(index, _)| vocabulary.is_ignored(key(*index))) {
        children.retain(|(index, _)| !vocabulary.is_ignored(key(*index)));
    }
    let is_a_series = |(index, sets): &(usize, Vec<Set>)| is_a_series_key(key(*index)) && !sets[0].is_marked;
    if has_features || !children.iter().all(is_a_series) {
        children.retain(|child| !is_a_series(child));
    }
    for (_, sets) in children.iter_mut().filter(|(index, _)| is_a_weights_key(key(*index))) {
        sets.iter_mut().for_each(|set| set.is_marked = true);
    }

    // Beside `A = -0.6`, or `A = 0.6` and `B = 0.4`, neither `SIZE = (10, 20)` nor code is a list of weights.
    let unknown = entries.iter().filter(|(key, value)| vocabulary.kind(key) == Kind::Other && !value.is_a_count());
    let numbers: Vec<f64> = unknown.filter_map(|(_, value)| value.number()).collect();
    if numbers.len() > 1 || numbers.iter().any(|&number| number < 0.0) {
        let is_a_count_or_code = |(_, weight): &(&str, &Node)| weight.is_a_count() || matches!(weight, Node::Unread(_));
        let is_no_set = |set: &Set| !set.is_marked && set.weights.iter().all(is_a_count_or_code);
        children.retain(|(_, sets)| !sets.iter().all(is_no_set));
    }
    children
}

/// The weights among an object's own entries.
fn own_set<'a>(entries: &'a [Entry], is_marked: bool, vocabulary: &Vocabulary) -> Option<Set<'a>> {
    let has_notes = entries.iter().any(|(name, _)| vocabulary.kind(name) == Kind::Note);
    let is_a_weight = |(name, value): &&Entry| match vocabulary.kind(name) {
        Kind::Feature | Kind::FeatureOrResult => true,
        Kind::Note | Kind::Ignored => false,
        Kind::Measure if has_notes && !value.number().is_some_and(|number| number < 0.0) => false,
        _ => value.is_meant_as_a_number() && !vocabulary.is_setting(name, value),
    };
    let (weights, others): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(is_a_weight);
    let set = Set {
        weights: weights.iter().map(|(name, value)| (name.as_str(), value)).collect(),
        scopes: vec![Scope { entries, inner: None }],
        scores: scores(others.into_iter(), vocabulary),
        is_marked,
        is_bare: are_numbered(&weights, vocabulary),
        ..Set::default()
    };
    (!weights.is_empty()).then_some(set)
}

/// Whether the names only count the weights, as `w0`, `w1` and `w2` do.
fn are_numbered(weights: &[&Entry], vocabulary: &Vocabulary) -> bool {
    let split = |(name, _): &&Entry| {
        let name = name.trim_end_matches(']');
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<usize>().ok()?))
    };
    let Some((stem, first @ (0 | 1))) = weights.first().and_then(split) else { return false };
    weights.len() > 1
        && weights.iter().zip(first..).all(|(entry, number)| {
            !vocabulary.is_feature(&entry.0) && split(entry).is_some_and(|found| found.0 == stem && found.1 == number)
        })
}

fn scores<'a>(entries: impl Iterator<Item = &'a Entry>, vocabulary: &Vocabulary) -> Vec<(&'a str, f64)> {
    let named = entries.filter_map(|(name, value)| Some((name.as_str(), value.number()?)));
    named.filter(|(name, _)| vocabulary.score_rank(name).is_some()).take(MAX_SCORES).collect()
}

/// A number is the score of the only set beside it, and a list holds one for each of as many sets.
fn add_scores<'a>(found: &mut [Set<'a>], entries: &'a [Entry], vocabulary: &Vocabulary) {
    if let [only] = found {
        only.scores.extend(scores(entries.iter(), vocabulary));
        // As in `[1, 2] (score: 5)`.
        let asides = entries.iter().filter_map(|(key, value)| match value {
            Node::Map(aside) if key.is_empty() && only.is_bare => Some(aside),
            _ => None,
        });
        let more = scores(asides.flatten(), vocabulary);
        only.scores.extend(more);
        return;
    }
    let lists = entries.iter().filter_map(|(name, value)| match value {
        Node::List(items)
            if items.len() == found.len() && is_a_series_key(name) && vocabulary.score_rank(name).is_some() =>
        {
            Some((name, items))
        }
        _ => None,
    });
    for (name, items) in lists.take(MAX_SCORES).collect::<Vec<_>>() {
        for (set, item) in found.iter_mut().zip(items) {
            set.scores.extend(item.number().map(|score| (name.as_str(), score)));
        }
    }
}

/// Those that are most surely weights, and any bare list as long as one of them.
fn likeliest(mut found: Vec<Set>) -> Vec<Set> {
    let sureness = |set: &Set| (set.is_marked, set.weights.len() > 1, set.is_bare);
    let is_sure = |set: &Set, best: (bool, bool, bool)| set.is_marked || sureness(set) == best;
    let best = found.iter().map(sureness).max().unwrap_or_default();
    let lengths: HashSet<usize> = found.iter().filter(|set| is_sure(set, best)).map(|set| set.weights.len()).collect();
    found.retain(|set| is_sure(set, best) || (set.is_bare && lengths.contains(&set.weights.len())));
    found
}
