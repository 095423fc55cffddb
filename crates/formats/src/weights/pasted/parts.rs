//! Putting names and values together.

use crate::tree::{Entry, Node};
use crate::weights::vocabulary::Vocabulary;

/// A piece of a line, or of what a bracket holds.
#[derive(Debug)]
pub(super) enum Part<'a> {
    Name(&'a str),
    Value(Node),
    /// A name that `=`, `:` or a bracket ties to a value.
    Pair(&'a str, Node),
}

/// Each name with the values that follow it, which are a list if they are several. Values that follow
/// no name get an empty one, and a name that no value follows is left out.
pub(super) fn entries(parts: Vec<Part>, vocabulary: &Vocabulary) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut name = "";
    let mut run: Vec<Node> = Vec::new();
    let mut end_run = |name: &mut &str, run: &mut Vec<Node>| {
        let value = match run.len() {
            0 => return,
            1 => run.remove(0),
            _ => Node::List(std::mem::take(run)),
        };
        entries.push((std::mem::take(name).to_owned(), value));
    };
    for part in with_a_trailing_score(parts, vocabulary) {
        let value = match part {
            Part::Name(next) => {
                end_run(&mut name, &mut run);
                // Of several names in a row, the others are a category or a description.
                if name.is_empty() || (vocabulary.is_feature(next) && !vocabulary.is_feature(name)) {
                    name = next;
                }
                continue;
            }
            Part::Pair(key, value) => {
                end_run(&mut name, &mut run);
                name = key;
                if !matches!(value, Node::Number(_)) {
                    end_run(&mut name, &mut vec![value]);
                    continue;
                }
                value
            }
            Part::Value(value) => value,
        };
        if value.is_container() {
            end_run(&mut name, &mut run);
            end_run(&mut name, &mut vec![value]);
        } else {
            run.push(value);
        }
    }
    end_run(&mut name, &mut run);
    entries
}

/// Ties a number to the score's name after it, as in `[1, 2] made 50 lines`.
fn with_a_trailing_score<'a>(mut parts: Vec<Part<'a>>, vocabulary: &Vocabulary) -> Vec<Part<'a>> {
    if let [before @ .., Part::Value(Node::Number(score)) | Part::Pair("", Node::Number(score)), Part::Name(name)] =
        &parts[..]
        && vocabulary.score_rank(name).is_some()
        && before.iter().any(|part| matches!(part, Part::Value(Node::List(_)) | Part::Pair(_, Node::List(_))))
    {
        let start = before.len();
        let pair = Part::Pair(name, Node::Number(*score));
        parts.splice(start.., [pair]);
    }
    parts
}

/// The parts in a bracket as one: a pair such as `("holes", -4)`, an object or a list. Mere words give none.
pub(super) fn gathered<'a>(
    mut parts: Vec<Part<'a>>,
    has_pairs: bool,
    has_quotes: bool,
    vocabulary: &Vocabulary,
) -> Option<Part<'a>> {
    let is_name = |part: &Part| matches!(part, Part::Name(_));
    let names = parts.iter().filter(|part| is_name(part)).count();
    if names == parts.len() && !(has_quotes && names > 1) {
        return None;
    }
    if let [Part::Name(name), Part::Value(value)] = &mut parts[..]
        && !has_pairs
        && !value.is_container()
    {
        return Some(Part::Pair(name, std::mem::replace(value, Node::Null)));
    }
    let alternates = has_quotes && names < parts.len() && is_name(&parts[0]);
    if has_pairs || alternates || parts.iter().any(|part| matches!(part, Part::Pair(..))) {
        return Some(Part::Value(Node::Map(entries(parts, vocabulary))));
    }
    let item = |part| match part {
        Part::Name(name) => Node::Text(name.to_owned()),
        Part::Value(node) | Part::Pair(_, node) => node,
    };
    Some(Part::Value(Node::List(parts.into_iter().map(item).collect())))
}
