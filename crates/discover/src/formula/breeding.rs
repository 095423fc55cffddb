//! New formulas: random ones, mutations of good ones, and the simpler forms of one.

use linesmith_features::Feature;
use linesmith_sim::Stream;

use super::grammar::{Kind, RULES};
use super::reading::read;
use super::tree::Tree;

/// The constants that a new part gets, the likelier ones several times. Mutations reach the others.
const CONSTANTS: [u8; 16] = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 12, 20];
const LARGEST_CONSTANT: u8 = 99;

/// Makes formulas from the grammar and from some of the catalogue's features.
pub(crate) struct Breeder {
    pub(crate) features: Vec<Feature>,
    /// For each of those, its own formula if the grammar has that.
    unfolded: Vec<Option<Tree>>,
}

fn pick<'a, T>(items: &'a [T], stream: &mut Stream) -> Option<&'a T> {
    items.get(stream.below(items.len()))
}

/// The rules of a kind that `accepts` takes, by their operands.
fn rules(kind: Kind, accepts: impl Fn(&[Kind]) -> bool) -> Vec<usize> {
    (0..RULES.len()).filter(|&rule| RULES[rule].kind == kind && accepts(RULES[rule].operands)).collect()
}

impl Breeder {
    pub(crate) fn new(features: Vec<Feature>) -> Self {
        let unfold = |feature: &Feature| read(&feature.formula(), &features).filter(|tree| tree.rule().is_some());
        Self { unfolded: features.iter().map(unfold).collect(), features }
    }

    /// A formula that owes nothing to any other.
    pub(crate) fn random(&self, stream: &mut Stream) -> Tree {
        let rule = *pick(&rules(Kind::Number, |_| true), stream).expect("the grammar has numbers");
        self.filled_in(rule, Vec::new(), 2, stream)
    }

    /// A part with at most `depth` rules above its leaves.
    fn part(&self, kind: Kind, depth: usize, stream: &mut Stream) -> Tree {
        let is_a_leaf = depth == 0 || stream.below(3) == 0;
        let tree = match kind {
            Kind::Constant => pick(&CONSTANTS, stream).copied().map(Tree::Constant),
            Kind::Number if is_a_leaf => pick(&self.features, stream).cloned().map(Tree::Feature),
            _ => {
                let only_has_constants = |operands: &[Kind]| operands.iter().all(|&operand| operand == Kind::Constant);
                let rule = pick(&rules(kind, |operands| only_has_constants(operands) == is_a_leaf), stream).copied();
                rule.map(|rule| self.filled_in(rule, Vec::new(), depth.saturating_sub(1), stream))
            }
        };
        // A user's formulas may hide every feature.
        tree.unwrap_or_else(|| self.part(kind, 1, stream))
    }

    /// The rule with those of `given` that it has a use for, and with new parts for its other operands.
    fn filled_in(&self, rule: usize, mut given: Vec<Tree>, depth: usize, stream: &mut Stream) -> Tree {
        let kinds = RULES[rule].operands;
        let mut operands = vec![None; kinds.len()];
        let first = stream.below(kinds.len());
        for place in (first..kinds.len()).chain(0..first) {
            operands[place] = Some(match given.iter().position(|tree| tree.kind() == kinds[place]) {
                Some(index) => given.remove(index),
                None => self.part(kinds[place], depth, stream),
            });
        }
        Tree::Node(rule, operands.into_iter().flatten().collect())
    }

    /// `parent` with one part changed. That part may come from `other`.
    pub(crate) fn mutation(&self, parent: &Tree, other: &Tree, stream: &mut Stream) -> Tree {
        let subtrees = parent.subtrees();
        let index = stream.below(subtrees.len());
        let old = subtrees[index];
        let kind = old.kind();
        let of_its_kind = |tree: &Tree, stream: &mut Stream| {
            let parts: Vec<&Tree> = tree.subtrees().into_iter().filter(|part| part.kind() == kind).collect();
            pick(&parts, stream).map(|&part| part.clone())
        };
        let new = match (old, stream.below(10)) {
            (Tree::Constant(number), _) => pick(&nearby(*number), stream).copied().map(Tree::Constant),
            (Tree::Feature(feature), 0..4) if self.unfolded(feature).is_some() => {
                self.unfolded(feature).map(|tree| self.mutation(tree, other, stream))
            }
            (_, 0 | 1) if !old.operands().is_empty() => {
                let shares_one = |kinds: &[Kind]| kinds.contains(&old.operands()[0].kind());
                let rule = pick(&rules(kind, shares_one), stream).copied();
                rule.map(|rule| self.filled_in(rule, old.operands().to_vec(), 0, stream))
            }
            (_, 2) => of_its_kind(old, stream).filter(|part| part != old),
            (_, 3) => of_its_kind(other, stream),
            (_, 4..8) => {
                let rule = pick(&rules(kind, |kinds| kinds.contains(&kind)), stream).copied();
                let partner = pick(&other.subtrees(), stream).map(|&part| part.clone());
                let given = [old.clone()].into_iter().chain(partner).collect();
                rule.map(|rule| self.filled_in(rule, given, stream.below(2), stream))
            }
            _ => None,
        };
        parent.replacing(index, new.unwrap_or_else(|| self.part(kind, stream.below(3), stream)))
    }

    fn unfolded(&self, feature: &Feature) -> Option<&Tree> {
        self.unfolded[self.features.iter().position(|own| own == feature)?].as_ref()
    }

    /// All that `tree` becomes if a part gives way to one of its own parts, or a constant changes a little.
    pub(crate) fn trimmings(&self, tree: &Tree) -> Vec<Tree> {
        replacements(tree, |old| match old {
            Tree::Constant(number) => nearby(*number).map(Tree::Constant).into(),
            _ => old.subtrees().into_iter().skip(1).filter(|part| part.kind() == old.kind()).cloned().collect(),
        })
    }

    /// Those, and all that it becomes if a part gives way to any of the simplest.
    pub(crate) fn neighbours(&self, tree: &Tree) -> Vec<Tree> {
        let simplest = |old: &Tree| {
            let mut all = leaves(old.kind());
            all.extend(old.subtrees().into_iter().skip(1).flat_map(|part| around(part, old.kind())));
            all.extend(self.simplest().filter(|_| old.kind() == Kind::Number && old.rule().is_some()));
            all
        };
        [self.trimmings(tree), replacements(tree, simplest)].concat()
    }

    /// The catalogue's features, and the numbers that one rule makes of the heights.
    pub(crate) fn simplest(&self) -> impl Iterator<Item = Tree> {
        self.features.iter().cloned().map(Tree::Feature).chain(around(&leaves(Kind::Value)[0], Kind::Number))
    }
}

/// `tree` with each of its parts in turn replaced by each that `others` gives for it.
fn replacements(tree: &Tree, others: impl Fn(&Tree) -> Vec<Tree>) -> Vec<Tree> {
    let of_a_part = |(index, old)| others(old).into_iter().map(move |new| tree.replacing(index, new));
    tree.subtrees().into_iter().enumerate().flat_map(of_a_part).collect()
}

fn leaves(kind: Kind) -> Vec<Tree> {
    rules(kind, <[Kind]>::is_empty).into_iter().map(|rule| Tree::Node(rule, Vec::new())).collect()
}

/// The parts of this kind whose one operand is `part`.
fn around(part: &Tree, kind: Kind) -> Vec<Tree> {
    rules(kind, |kinds| kinds == [part.kind()]).into_iter().map(|rule| Tree::Node(rule, vec![part.clone()])).collect()
}

fn nearby(number: u8) -> [u8; 4] {
    [number - 1, number.saturating_add(1), number / 2, number.saturating_mul(2)]
        .map(|near| near.clamp(1, LARGEST_CONSTANT))
}
