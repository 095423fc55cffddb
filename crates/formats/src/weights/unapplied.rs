//! What stands beside the weights and may change how their bot plays, though it cannot be applied.
//!
//! A file with any of it is refused until `--ignore` or `--rename` says what it is.

use linesmith_settings::words::quote;
use linesmith_settings::{Message, flag_with, message, switch};

use super::resolve::as_typed;
use super::vocabulary::{Kind, Vocabulary, has, is_a_series_key, is_about_clears, words};
use crate::error::{Error, malformed};
use crate::tree::{Entry, Node};

/// Words for what changes the sign of a weight, or its effect.
const SIGNS: &str = "sign signs negate negated negative invert inverted minimize minimise maximize maximise";
const POWERS: &str = "power powers pow exponent exponents";
/// Words for what matters only if each weight has its own.
const FOR_EACH: &str = "scale scales multiplier factor divisor norm normalizer direction enabled disabled active";
/// The last word in the name of a weight.
const WORTHS: &str = "weight penalty bonus reward";
const CLEARS: &str = "single_clear+double_clear+triple_clear+tetris_clear";
/// The most keys, or places for features, that an error shows.
const MOST_SHOWN: usize = 20;

/// The keys that are in the way, each with the reason.
#[derive(Default)]
pub(super) struct Unapplied(Vec<(String, Message)>);

impl Unapplied {
    pub(super) fn add(&mut self, key: &str, reason: impl Into<Message>) {
        self.0.push((as_typed(key), Message::joined([quote(key).into(), reason.into()], " ")));
    }

    /// Adds an entry that is not read, if it looks like a weight or like a change to the weights. Says whether it did.
    pub(super) fn add_if_it_matters(&mut self, entry: &Entry, is_among_weights: bool, vocabulary: &Vocabulary) -> bool {
        let (key, value) = entry;
        if key.is_empty() || matches!(vocabulary.kind(key), Kind::Note | Kind::Ignored) {
            return false;
        }
        let words = words(key);
        let names_a_weight = matches!(&words[..], [_, .., last] if has(WORTHS, last));
        let holds_terms = is_about_clears(key) || names_a_weight || (is_among_weights && !is_a_series_key(key));
        let reason = match value {
            _ if changes_the_weights(&words, value) => {
                message!(
                    "may change the weights, and is not applied; write the result, or use {} for a sign",
                    switch("negate")
                )
            }
            _ if holds_terms && numbers_in(value).is_some() => {
                let place = if is_among_weights { "" } else { "stands outside the weights, so move it in. It " };
                message!("{place}{}", several_numbers(key, value))
            }
            Node::Number(number) if names_a_weight && *number != 0.0 => "stands outside the weights; move it in".into(),
            Node::Unread(unread) if names_a_weight && is_among_weights => {
                message!("is {}, and nothing in a file is computed; write the result", quote(&unread.text))
            }
            _ => return false,
        };
        self.add(key, reason);
        true
    }

    /// Adds those of the columns or keys, which each weight has besides its name and its number, that would change it.
    /// Gives a note about the rest.
    pub(super) fn add_fields(&mut self, fields: &[&str], vocabulary: &Vocabulary) -> Option<String> {
        let mut skipped = Vec::new();
        for field in fields.iter().filter(|field| !matches!(vocabulary.kind(field), Kind::Note | Kind::Ignored)) {
            let has_any = |list: &str| words(field).iter().any(|word| has(list, word));
            if [SIGNS, POWERS, FOR_EACH].into_iter().any(has_any) {
                self.add(field, "is given for each weight, and is not applied; write the result");
            } else if !has_any("description definition comment note notes") {
                skipped.push(quote(field));
            }
        }
        (!skipped.is_empty()).then(|| format!("read each weight's name and number, and skipped {}", skipped.join(", ")))
    }

    pub(super) fn check(self) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        let (keys, reasons): (Vec<String>, Vec<Message>) = self.0.into_iter().take(MOST_SHOWN).unzip();
        malformed(message!(
            "{}\nTo read the file without that, add {}",
            Message::joined(&reasons, "\n"),
            flag_with("ignore", keys.join(","))
        ))
    }
}

fn changes_the_weights(words: &[String], value: &Node) -> bool {
    let [word] = words else { return false };
    match value {
        Node::Bool(is_on) => has(SIGNS, word) && *is_on != word.starts_with("max"),
        Node::Number(number) if has(POWERS, word) => *number != 1.0,
        Node::Number(number) => (has(SIGNS, word) || has(FOR_EACH, word)) && *number < 0.0,
        _ => value.is_container() && [SIGNS, POWERS, FOR_EACH].iter().any(|list| has(list, word)),
    }
}

/// The values of a list or a table, if it has nothing but numbers.
pub(super) fn numbers_in(value: &Node) -> Option<Vec<&Node>> {
    let values: Vec<&Node> = match value {
        // That is code, which could give a list or a number.
        Node::List(items) if matches!(items[..], [Node::Unread(_)]) => return None,
        Node::List(items) => items.iter().collect(),
        Node::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
        _ => return None,
    };
    (!values.is_empty() && values.iter().all(|value| value.is_meant_as_a_number())).then_some(values)
}

/// What to say of a name that has several numbers.
pub(super) fn several_numbers(key: &str, value: &Node) -> Message {
    let numbers = numbers_in(value).unwrap_or_default();
    let (what, features) = match numbers[..] {
        [_, _, _, _] => ("the rewards for clearing 1 to 4 rows", CLEARS.to_owned()),
        [none, _, _, _, _] if none.number() == Some(0.0) => {
            ("the rewards for clearing 0 to 4 rows", format!("_+{CLEARS}"))
        }
        _ => ("weights", vec!["FEATURE"; numbers.len().min(MOST_SHOWN)].join("+")),
    };
    message!(
        "has several numbers; if they are {what}, add {}",
        flag_with("rename", format!("{}={features}", as_typed(key)))
    )
}
