//! Changes to a tree that make its weights easier to find.

use std::collections::HashSet;

use linesmith_features::Feature;
use linesmith_settings::words::{quote, same, squash};

use super::vocabulary::{MIXED_TABLES, TABLES, Vocabulary, is_a_weights_key};
use crate::player_file::{DESCRIPTIVE, EXPORT_FORMAT};
use crate::tree::{Entry, Node};

/// A table whose name has one of these in it holds weights, even if `lines` is its only name.
const KINDS_OF_WEIGHT: [&str; 3] = ["reward", "penalt", "bonus"];

/// Drops an export's descriptions, and joins the tables that one set is spread over.
pub(super) fn tidy(node: &mut Node, vocabulary: &Vocabulary, notes: &mut Vec<String>) {
    let is_an_export = node.get("format").and_then(Node::text).is_some_and(|format| same(format, EXPORT_FORMAT));
    match node {
        Node::List(items) => items.iter_mut().for_each(|item| tidy(item, vocabulary, notes)),
        Node::Map(entries) => {
            entries.retain(|(key, _)| !(is_an_export && DESCRIPTIVE.contains(&key.as_str())));
            entries.iter_mut().for_each(|(_, value)| tidy(value, vocabulary, notes));
            notes.extend(join_tables(entries, vocabulary).filter(|note| notes.last() != Some(note)));
        }
        _ => {}
    }
}

/// Joins tables such as `penalties` and `rewards`, if no feature is in two, and says so. A table called `weights` is whole.
fn join_tables(entries: &mut Vec<Entry>, vocabulary: &Vocabulary) -> Option<String> {
    let tables: Vec<_> =
        entries.iter().filter_map(|entry| Some((&entry.0, part_of_a_set(entry, vocabulary)?))).collect();
    if tables.len() < 2 || entries.iter().any(|(key, _)| same(key, "weights")) {
        return None;
    }
    let mut seen = HashSet::new();
    let mut features = tables.iter().flat_map(|(_, table)| *table).filter(|(name, _)| vocabulary.is_feature(name));
    if !features.all(|(name, _)| seen.insert(Feature::named(name).map_or_else(|| squash(name), |one| one.to_string())))
    {
        return None;
    }
    let keys: Vec<String> = tables.iter().map(|(key, _)| quote(key)).collect();
    let joined = (tables[0].0.clone(), Node::Map(tables.iter().flat_map(|(_, table)| table.to_vec()).collect()));
    entries.retain(|entry| part_of_a_set(entry, vocabulary).is_none());
    entries.push(joined);
    Some(format!("read these tables as one set of weights: {}", keys.join(", ")))
}

/// The entries of a named table that surely holds weights, and nothing nested.
fn part_of_a_set<'a>((key, value): &'a Entry, vocabulary: &Vocabulary) -> Option<&'a [Entry]> {
    let Node::Map(entries) = value else { return None };
    let is_for_settings = TABLES.iter().chain(&MIXED_TABLES).chain(&["board"]).any(|table| same(table, key));
    if key.is_empty()
        || is_for_settings
        || vocabulary.is_ignored(key)
        || entries.iter().any(|(_, value)| value.is_container())
    {
        return None;
    }
    let says_so = is_a_weights_key(key) || KINDS_OF_WEIGHT.iter().any(|word| squash(key).contains(word));
    let is_a_weight = |(name, value): &Entry| {
        value.is_meant_as_a_number() && (vocabulary.is_telling(name) || (says_so && vocabulary.is_feature(name)))
    };
    entries.iter().any(is_a_weight).then_some(entries)
}
