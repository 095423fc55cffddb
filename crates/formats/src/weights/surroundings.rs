//! What stands beside the chosen weights: their names, settings and formulas, and what is skipped.

use std::collections::HashSet;

use linesmith_features::Feature;
use linesmith_settings::words::{nearest, quote, same, squash};
use linesmith_settings::{Message, flag, flag_with, message};

use super::locate;
use super::resolve::as_typed;
use super::set::{Scope, Set};
use super::settings::{MAYBE_RULES, Recorded, names_a_game};
use super::unapplied::Unapplied;
use super::vocabulary::{Kind, MIXED_TABLES, TABLES, Vocabulary, is_a_series_key, is_a_weights_key};
use crate::error::{Error, malformed};
use crate::tree::{Entry, Node};

#[derive(Default)]
pub(super) struct Surroundings {
    pub(super) recorded: Recorded,
    /// The names of a bare list's numbers, from a list beside it.
    pub(super) names: Option<Vec<String>>,
    /// Every key that stands among the weights or beside them, and is no weight.
    pub(super) other_keys: Vec<String>,
    pub(super) notes: Vec<String>,
    unapplied: Unapplied,
    /// The keys beside the weights that hold more than text, quoted.
    outside: Vec<String>,
    /// The keys among the weights that only record something about them, quoted.
    records: Vec<String>,
}

impl Surroundings {
    /// The entries that lead to any of these sets.
    pub(super) fn ways_to(sets: &[Set]) -> HashSet<*const Entry> {
        let scopes = sets.iter().flat_map(|set| &set.scopes);
        scopes.filter_map(|scope| Some(std::ptr::from_ref(&scope.entries[scope.inner?]))).collect()
    }

    pub(super) fn of(set: &Set, ways_to_sets: &HashSet<*const Entry>, vocabulary: &Vocabulary) -> Result<Self, Error> {
        let mut found = Self::default();
        for scope in &set.scopes {
            // Both are in the order of the file.
            let mut weights = set.weights.iter().peekable();
            for (index, entry) in scope.entries.iter().enumerate() {
                let is_a_weight = weights.next_if(|(_, value)| std::ptr::eq(*value, &entry.1)).is_some();
                if !is_a_weight && Some(index) != scope.inner {
                    found.other_keys.push(entry.0.clone());
                    let is_another_set = ways_to_sets.contains(&std::ptr::from_ref(entry));
                    found.take(entry, scope, set, is_another_set, vocabulary)?;
                }
            }
        }
        for (keys, note) in [
            (&found.outside, "skipped what stands outside the weights"),
            (&found.records, "took these for notes, and no weights"),
        ] {
            found.notes.extend((!keys.is_empty()).then(|| format!("{note}: {}", keys.join(", "))));
        }
        found.notes.extend(found.unapplied.add_fields(&other_fields(set), vocabulary));
        std::mem::take(&mut found.unapplied).check()?;
        found.notes.extend(found.recorded.settle_sides());
        Ok(found)
    }

    fn take(
        &mut self,
        entry: &Entry,
        scope: &Scope,
        set: &Set,
        is_another_set: bool,
        vocabulary: &Vocabulary,
    ) -> Result<(), Error> {
        let (key, value) = entry;
        let is_one_of = |names: &[&str]| names.iter().any(|name| same(name, key));
        match value {
            Node::Map(entries) if is_one_of(&TABLES) => self.recorded.add_table(key, entries)?,
            Node::Null => {}
            _ if vocabulary.is_ignored(key) => {}
            _ if is_one_of(&TABLES) => self.unapplied.add(key, "is no table; write its keys and values under it"),
            Node::Map(entries) if is_one_of(&MIXED_TABLES) || is_one_of(&["board"]) => {
                for entry in entries {
                    if !self.take_if_a_setting(entry, vocabulary) && !is_another_set {
                        self.skip(entry, vocabulary);
                    }
                }
            }
            _ if self.take_if_a_setting(entry, vocabulary) => {}
            _ if set.is_bare && self.names.is_none() && lists_names(entry, vocabulary) => {
                self.names = value.texts().map(|names| names.into_iter().map(str::to_owned).collect());
            }
            _ if is_another_set => {}
            Node::Map(entries) if mistyped(key, entries, vocabulary).is_some() => {
                let meant = mistyped(key, entries, vocabulary).unwrap_or_default();
                self.unapplied.add(key, format!("is a table that is not read; did you mean \"{meant}\"?"));
            }
            _ => match scope.inner {
                Some(inner) if is_a_rival(entry, set, vocabulary) => {
                    let other = as_typed(&scope.entries[inner].0);
                    let instead = if other.is_empty() {
                        Message::default()
                    } else {
                        message!(", or read it alone with {}", flag_with("ignore", &other))
                    };
                    self.unapplied
                        .add(key, message!("could hold weights too; move them in with the others{}", instead));
                }
                Some(_) if value.is_container() => self.skip(entry, vocabulary),
                Some(inner) => self.beside(entry, &scope.entries[inner].0, vocabulary)?,
                None => self.among(entry, vocabulary)?,
            },
        }
        Ok(())
    }

    fn take_if_a_setting(&mut self, (key, value): &Entry, vocabulary: &Vocabulary) -> bool {
        let is_setting = vocabulary.is_setting_beside_weights(key, value);
        let takes_a_list = same(key, "points") || same(key, "thresholds");
        let is_maybe_a_rule = MAYBE_RULES.iter().any(|rule| same(key, rule)) && !matches!(value, Node::Map(_));
        if vocabulary.is_ignored(key) {
            return false;
        } else if (is_setting && (takes_a_list || !value.is_container())) || names_a_game(key, value) {
            self.recorded.add_loose(key, value);
            return true;
        } else if self.recorded.add_side(key, value) {
            return true;
        } else if is_setting || is_maybe_a_rule {
            let fix = "if it is a rule, write it under \"rules\", as in board = \"10x20\"";
            self.notes.push(format!("skipped {}; {fix}", quote(key)));
            return true;
        }
        is_setting
    }

    /// Mentions an entry outside the weights, unless it is mere text, or its name says that it only records something.
    fn skip(&mut self, entry: &Entry, vocabulary: &Vocabulary) {
        let (key, value) = entry;
        if self.unapplied.add_if_it_matters(entry, false, vocabulary) {
            return;
        }
        let has_a_bearing = value.is_container() || value.is_meant_as_a_number() || matches!(value, Node::Bool(_));
        let is_a_record = matches!(vocabulary.kind(key), Kind::Note | Kind::Ignored)
            || (is_a_series_key(key) && matches!(value, Node::List(_)));
        if has_a_bearing && !is_a_record && !key.is_empty() {
            self.outside.push(quote(key));
        } else if key.is_empty() && !locate::sets(value, vocabulary).is_empty() {
            self.outside.push(quote(&value.to_text()));
        }
    }

    /// An entry of the object that holds the weights themselves.
    fn among(&mut self, entry: &Entry, vocabulary: &Vocabulary) -> Result<(), Error> {
        let (key, value) = entry;
        match value {
            Node::List(items) if key.is_empty() && items.len() == 1 && items[0].is_a_count() => {
                self.notes.push(format!("skipped {}, a number with no name", items[0].to_text()));
            }
            _ if key.is_empty() && !locate::sets(value, vocabulary).is_empty() => {
                let stray = quote(&value.to_text());
                return malformed(format!(
                    "{stray} stands among named weights; name each number's feature, or delete it"
                ));
            }
            _ if key.is_empty() || self.unapplied.add_if_it_matters(entry, true, vocabulary) => {}
            _ if matches!(vocabulary.kind(key), Kind::Note | Kind::Measure) => self.records.push(quote(key)),
            _ => self.notes.push(format!("skipped {}, which is neither a feature nor a number", quote(key))),
        }
        Ok(())
    }

    /// An entry of an object that holds the weights further in, under the key `inner`.
    fn beside(&mut self, entry: &Entry, inner: &str, vocabulary: &Vocabulary) -> Result<(), Error> {
        let (key, value) = entry;
        let is_an_item = !inner.is_empty() && key.strip_prefix(inner).is_some_and(|index| index.starts_with('['));
        if is_an_item || (key == inner && value.is_computed_from(key)) {
            let list = quote(inner);
            return malformed(format!(
                "{list} is changed by code, and nothing in a file is computed; write the result"
            ));
        }
        if !vocabulary.is_feature(key) || !value.is_meant_as_a_number() {
            self.skip(entry, vocabulary);
            return Ok(());
        }
        let place = if inner.is_empty() { "the weights".to_owned() } else { quote(inner) };
        // An alias such as "lines" is a result there far more often than a weight.
        if vocabulary.is_telling(key) || Feature::named(key).is_none_or(|feature| same(&feature.to_string(), key)) {
            let key = quote(key);
            return malformed(message!(
                "{key} stands outside {place}; move it in, or {} it if it is no weight",
                flag("ignore")
            ));
        }
        self.notes.push(format!("skipped {}, which stands outside {place}", quote(key)));
        Ok(())
    }
}

/// The table that this one is meant for, if its name is near that table's and it holds settings or formulas.
fn mistyped(key: &str, entries: &[Entry], vocabulary: &Vocabulary) -> Option<&'static str> {
    let belongs_in = |table: &str, (name, value): &Entry| match table {
        "formulas" => value.number().is_none(),
        _ => vocabulary.is_setting_beside_weights(name, value),
    };
    nearest(key, TABLES).filter(|table| entries.iter().any(|entry| belongs_in(table, entry)))
}

/// Whether an entry beside the set could be the weights that are meant, or a part of them. A population is neither.
fn is_a_rival((key, value): &Entry, set: &Set, vocabulary: &Vocabulary) -> bool {
    let is_alike = |other: &Set| other.is_marked || (other.is_bare && other.weights.len() == set.weights.len());
    let has_a_feature = |other: &Set| other.weights.iter().any(|(name, _)| vocabulary.is_feature(name));
    let is_likely = |other: &Set| has_a_feature(other) || (is_alike(other) && !is_a_series_key(key));
    let others = locate::sets(value, vocabulary);
    !["", "test_positions"].contains(&key.as_str())
        && matches!(&others[..], [other] if !other.is_listed && is_likely(other))
}

/// The keys that the weights' records have besides a name and a number, each once.
fn other_fields<'a>(set: &Set<'a>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let mut fields = Vec::new();
    for (record, &(name, weight)) in set.records.iter().zip(&set.weights) {
        let Node::Map(entries) = record else { continue };
        let others = entries.iter().filter(|(_, value)| !std::ptr::eq(value, weight) && value.to_text() != name);
        fields.extend(others.map(|(key, _)| key.as_str()).filter(|&key| seen.insert(key)));
    }
    fields
}

/// Whether this is a list of the weights' names.
fn lists_names((key, value): &Entry, vocabulary: &Vocabulary) -> bool {
    let Some(names) = value.texts() else { return false };
    same(key, "names")
        || squash(key).contains("feature")
        || is_a_weights_key(key)
        || names.iter().any(|name| vocabulary.is_telling(name))
}
