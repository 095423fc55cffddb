//! One set of weights in a file's tree, with what surrounds it.

use linesmith_settings::words::quote;
use linesmith_settings::{flag, message};

use super::choices::Choices;
use super::unapplied::{numbers_in, several_numbers};
use crate::error::{Error, malformed};
use crate::tree::{Entry, Node};
use crate::written_number as number;

/// An object on the way from the root to a set.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) entries: &'a [Entry],
    /// The index of the entry that leads to the set, or none if the weights are among these entries.
    pub(super) inner: Option<usize>,
}

#[derive(Default)]
pub(super) struct Set<'a> {
    /// Each weight, unchecked, with its name. Those of a bare list have empty names.
    pub(super) weights: Vec<(&'a str, &'a Node)>,
    pub(super) is_bare: bool,
    /// The records that the weights stand in, if each has one with its name.
    pub(super) records: &'a [Node],
    /// From the inside out.
    pub(super) scopes: Vec<Scope<'a>>,
    /// The numbers beside it that may be its score.
    pub(super) scores: Vec<(&'a str, f64)>,
    /// Whether a feature's name, or a key such as `weights`, shows that these are weights.
    pub(super) is_marked: bool,
    /// Whether it is in a list of several.
    pub(super) is_listed: bool,
}

impl<'a> Set<'a> {
    pub(super) fn bare(items: impl IntoIterator<Item = &'a Node>) -> Self {
        Self { weights: items.into_iter().map(|item| ("", item)).collect(), is_bare: true, ..Self::default() }
    }

    /// Its names and numbers. A name that is renamed to several features comes once with each of its numbers.
    pub(super) fn numbers(&self, choices: &Choices) -> Result<(Vec<String>, Vec<f64>), Error> {
        let mut weights = Vec::new();
        for &(name, value) in &self.weights {
            let wanted = choices.renamed(name).map_or(1, |features| features.len());
            let values = numbers_in(value).filter(|_| wanted > 1).unwrap_or(vec![value]);
            if values.len() != wanted {
                let (name, count) = (quote(name), values.len());
                return malformed(message!(
                    "{} gives {name} {wanted} features, and it has {count}; give one for each number",
                    flag("rename")
                ));
            }
            weights.extend(values.into_iter().map(|value| (name, value)));
        }
        Ok((weights.iter().map(|&(name, _)| name.to_owned()).collect(), numbers(&weights, self.is_bare)?))
    }
}

fn numbers(weights: &[(&str, &Node)], is_bare: bool) -> Result<Vec<f64>, Error> {
    let unread = weights.iter().filter(|(_, value)| matches!(as_code(value), Node::Unread(_))).count();
    let more = if unread > 1 { ", or if this is a whole program keep only the lines that set its weights" } else { "" };
    let number = |(index, &(name, value)): (usize, &(&str, &Node))| {
        if name.is_empty() && !is_bare {
            return malformed(format!("{} has no name; name its feature, or delete it", quote(&value.to_text())));
        }
        let name = if name.is_empty() { format!("entry {}", index + 1) } else { name.to_owned() };
        let text = value.to_text();
        match as_code(value) {
            Node::Number(number) => Ok(*number),
            Node::Text(_) => number::parse(&text, false).or_else(|problem| malformed(problem.describe(&name, &text))),
            Node::Unread(unread) => {
                let problem = number::Problem::of_unread(&text, unread.is_arithmetic || value.is_computed_from(&name));
                malformed(format!("line {}: {}{more}", unread.line, problem.describe(&name, &text)))
            }
            _ if numbers_in(value).is_some_and(|numbers| numbers.len() > 2) && !is_bare => {
                malformed(format!("{} {}", quote(&name), several_numbers(&name, value)))
            }
            Node::List(items) if items.len() > 1 => malformed(format!(
                "there are several numbers for {}; keep one, head its column \"weight\", or quote a decimal comma",
                quote(&name)
            )),
            _ => malformed(number::Problem::NotANumber.describe(&name, &text)),
        }
    };
    weights.iter().enumerate().map(number).collect()
}

/// Code that could give a list stands in one. Where a number is wanted, it is just code.
fn as_code(value: &Node) -> &Node {
    match value {
        Node::List(items) if matches!(items[..], [Node::Unread(_)]) => &items[0],
        _ => value,
    }
}
