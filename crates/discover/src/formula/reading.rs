//! From a formula's text back to its tree. So a search saves only players, and can go on from any whose formulas it knows.

use std::collections::HashMap;

use linesmith_features::Feature;

use super::grammar::{Kind, Part, RULES, parts};
use super::tree::Tree;

/// Reading tries every way to cut a text, so it leaves a long one alone. The search makes none that is nearly as long.
const LONGEST: usize = 200;

/// The tree whose text is just `text`, if the grammar has one. `features` are those that it may name.
pub(crate) fn read(text: &str, features: &[Feature]) -> Option<Tree> {
    let names: Vec<(String, &Feature)> = features.iter().map(|feature| (feature.to_string(), feature)).collect();
    (text.len() <= LONGEST).then(|| Reader { names, known: HashMap::new() }.read(text, Kind::Number))?
}

struct Reader<'a> {
    names: Vec<(String, &'a Feature)>,
    known: HashMap<(&'a str, u8), Option<Tree>>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, text: &'a str, kind: Kind) -> Option<Tree> {
        if kind == Kind::Constant {
            return text.parse().ok().filter(|&number| number > 0).map(Tree::Constant);
        }
        if let Some((_, feature)) = self.names.iter().find(|(name, _)| kind == Kind::Number && name == text) {
            return Some(Tree::Feature((*feature).clone()));
        }
        if let Some(known) = self.known.get(&(text, kind as u8)) {
            return known.clone();
        }
        let mut rules = (0..RULES.len()).filter(|&rule| RULES[rule].kind == kind);
        let tree = rules.find_map(|rule| self.fit(rule, &parts(RULES[rule].formula), text, text, &[]));
        self.known.insert((text, kind as u8), tree.clone());
        tree
    }

    /// The rule's tree for `whole`, if `rest` of that fits the `parts` that are left, after these operands.
    fn fit(&mut self, rule: usize, parts: &[Part], whole: &str, rest: &'a str, operands: &[Tree]) -> Option<Tree> {
        match *parts {
            [] => Some(Tree::Node(rule, operands.to_vec())).filter(|tree| rest.is_empty() && tree.to_string() == whole),
            [Part::Text(text), ref later @ ..] => self.fit(rule, later, whole, rest.strip_prefix(text)?, operands),
            [Part::Operand { index, .. }, ref later @ ..] => balanced_starts(rest).find_map(|own| {
                let rest = &rest[own.len()..];
                match later {
                    [Part::Text(last)] if rest != *last => return None,
                    [Part::Text(next), ..] if !rest.starts_with(next) => return None,
                    _ => {}
                }
                if index < operands.len() {
                    return self.fit(rule, later, whole, rest, operands);
                }
                let bare = own.strip_prefix('(').and_then(|own| own.strip_suffix(')'));
                let kind = RULES[rule].operands[index];
                let operand = self.read(own, kind).or_else(|| self.read(bare?, kind))?;
                self.fit(rule, later, whole, rest, &[operands, &[operand]].concat())
            }),
        }
    }
}

/// The starts of `text` that close all the brackets which they open, the shortest first.
fn balanced_starts(text: &str) -> impl Iterator<Item = &str> {
    let depths = text.char_indices().scan(0_u32, |depth, (at, letter)| {
        *depth = depth.checked_add_signed(i32::from(letter == '(') - i32::from(letter == ')'))?;
        Some((at + letter.len_utf8(), *depth))
    });
    depths.filter(|&(_, depth)| depth == 0).map(|(end, _)| &text[..end])
}
