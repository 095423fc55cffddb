//! A term that a player may have, with its price.

use linesmith_engine::running_cost;
use linesmith_features::{Feature, Formulas, Term, Weights, set_names};
use linesmith_settings::words::same;
use linesmith_sim::Size;

use crate::formula::{Tree, read};

/// No formula of the search's own has more words, or names more features.
const MOST_WORDS: usize = 18;
const MOST_FEATURES: usize = 3;
/// A candidate's formula is called this until it joins a player.
const UNNAMED: &str = "candidate";

pub(crate) struct Candidate {
    pub(crate) term: Term,
    /// Unless it is a user's, which the grammar lacks.
    pub(crate) tree: Option<Tree>,
    /// Its names, numbers and functions.
    pub(crate) words: usize,
}

fn words_in(formula: &str) -> usize {
    formula.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty()).count()
}

impl Candidate {
    /// `None` if it is too long, or has a part that a plain number could stand for.
    pub(crate) fn of_tree(tree: Tree) -> Option<Self> {
        let text = tree.to_string();
        let words = words_in(&text);
        if words > MOST_WORDS || tree.features() > MOST_FEATURES || tree.has_a_constant_part() {
            return None;
        }
        let term = match tree.built_in_name() {
            Some(name) => name.parse(),
            None => Formulas::new(&[(UNNAMED.into(), text)]).and_then(|formulas| formulas.term(UNNAMED)),
        };
        Some(Self { term: term.expect("the grammar's formulas are sound"), tree: Some(tree), words })
    }

    /// A player's term. `features` are those that the search may name.
    pub(crate) fn of_term(term: Term, features: &[Feature]) -> Self {
        let text = formula_of(&term);
        Self { tree: read(&text, features), words: words_in(&text), term }
    }

    /// The instructions that it adds to a player.
    pub(crate) fn cost(&self, size: Size) -> f64 {
        running_cost(&self.term, size)
    }
}

/// A term as one formula.
pub fn formula_of(term: &Term) -> String {
    let text = |feature: &Feature| if feature.is_user_defined() { feature.formula() } else { feature.to_string() };
    match term.factors().collect::<Vec<_>>()[..] {
        [feature] => text(feature),
        ref factors => factors.iter().map(ToString::to_string).collect::<Vec<_>>().join(" * "),
    }
}

/// What a term counts, in a sentence. For a formula that no search could have made, that is the formula.
pub fn sentence_for(term: &Term) -> String {
    let features: Vec<Feature> = Feature::all(Size::STANDARD).collect();
    let is_built_in = |feature: &Feature| !feature.is_user_defined();
    let names_only_built_in = |feature: &Feature| feature.parsed().named().iter().all(|named| !named.is_users);
    let is_readable = match term.factors().collect::<Vec<_>>()[..] {
        [feature] => !is_built_in(feature) && names_only_built_in(feature),
        ref factors => factors.iter().all(|feature| is_built_in(feature)),
    };
    let tree = is_readable.then(|| read(&formula_of(term), &features)).flatten();
    tree.map_or_else(|| term.definition(), |tree| tree.sentence())
}

/// The built-in features that the formulas and the products of `terms` are made of, other than those which are terms too.
pub fn ingredients_of(terms: &[&Term]) -> Vec<Feature> {
    let factors = || terms.iter().flat_map(|term| term.factors());
    let formulas = factors().filter(|feature| feature.is_user_defined());
    let named = formulas.flat_map(|formula| formula.parsed().named()).filter(|named| !named.is_users);
    let mut all: Vec<Feature> =
        named.filter_map(|named| Feature::named(&named.name)).chain(factors().cloned()).collect();
    all.retain(|feature| !feature.is_user_defined() && !terms.contains(&&feature.clone().into()));
    all.sort();
    all.dedup();
    all
}

/// Weights on these candidates. Each new formula gets a name that neither they nor the user's `formulas` have.
pub(crate) fn named<'a>(entries: impl Iterator<Item = (&'a Candidate, f64)> + Clone, formulas: &Formulas) -> Weights {
    let is_new = |candidate: &Candidate| {
        candidate.term.to_string() == UNNAMED && formulas.term(UNNAMED).as_ref() != Ok(&candidate.term)
    };
    let old = entries.clone().filter(|(candidate, _)| !is_new(candidate));
    let mut taken: Vec<String> = old.map(|(candidate, _)| candidate.term.to_string()).collect();
    let mut name = |candidate: &Candidate| {
        let Some(tree) = candidate.tree.as_ref().filter(|_| is_new(candidate)) else { return candidate.term.clone() };
        let plain = tree.name();
        let names = [plain.clone(), format!("other_{plain}")]
            .into_iter()
            .chain((2..).map(|copy| format!("other_{plain}_{copy}")));
        let is_free = |name: &str| formulas.term(name).is_err() && !set_names().any(|set| set == name);
        let term = |name: String| Formulas::new(&[(name.clone(), tree.to_string())]).ok()?.term(&name).ok();
        let term = names
            .filter(|name| is_free(name) && !taken.iter().any(|taken| same(taken, name)))
            .find_map(term)
            .expect("one is free");
        taken.push(term.to_string());
        term
    };
    Weights::new(entries.map(|(candidate, weight)| (name(candidate), weight))).expect("they are distinct and finite")
}
