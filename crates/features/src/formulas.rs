//! The features that a user defines, and what a name means beside them.

use std::sync::Arc;

use linesmith_settings::message;
use linesmith_settings::words::{quote, same, squash};

use crate::names::{is_slip, spelled, spellings};
use crate::syntax::{Definition, Kind, OfTheStage, RESERVED, names_in, parse_up_to};
use crate::{Error, Feature, Term};

/// The most formulas that are defined together, the most operations in them all, and the longest name.
const MAX_FORMULAS: usize = 512;
const MAX_OPERATIONS: usize = 5000;
const MAX_NAME_LENGTH: usize = 60;

/// Features that a user defines, each by a name and a formula.
///
/// A formula may name any built-in feature, and any other of these. A defined name hides a built-in
/// name or alias, except in its own formula.
///
/// ```
/// use linesmith_features::{Formulas, Weights};
///
/// let formulas = Formulas::new(&[("spread".into(), "max(h) - min(h)".into())])?;
/// let weights = Weights::new([(formulas.term("holes")?, -4.0), (formulas.term("spread")?, -0.5)])?;
/// assert_eq!(weights.formulas(), formulas);
/// # Ok::<(), linesmith_features::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Formulas(Vec<Arc<Definition>>);

/// What a name means beside some defined ones.
enum Meaning {
    /// An index into those.
    Defined(usize),
    BuiltIn(Feature),
}

/// `defined` are names without case or separators. The one at `except` is passed over.
fn meaning(name: &str, defined: &[String], except: Option<usize>) -> Option<Meaning> {
    let own = |spelling: &str| {
        let index = defined.iter().position(|defined| defined == spelling);
        index.filter(|&index| Some(index) != except).map(Meaning::Defined)
    };
    // An alias follows the name that it stands for, as that is what files hold.
    let built_in = |feature: Feature| own(&squash(&feature.to_string())).unwrap_or(Meaning::BuiltIn(feature));
    spellings(name).iter().find_map(|spelling| own(spelling).or_else(|| spelled(spelling).map(built_in)))
}

impl Formulas {
    /// Reads these names, each with its formula. They may be in any order.
    pub fn new(definitions: &[(String, String)]) -> Result<Self, Error> {
        Self::up_to(Kind::Number, definitions)
    }

    /// The same for a net's inputs, which may also have a value for each column. Such a one cannot be weighted.
    pub fn of_inputs(definitions: &[(String, String)]) -> Result<Self, Error> {
        Self::up_to(Kind::Column, definitions)
    }

    fn up_to(widest: Kind, definitions: &[(String, String)]) -> Result<Self, Error> {
        if definitions.len() > MAX_FORMULAS {
            let count = definitions.len();
            return Err(Error::Invalid(message!("there are {count} formulas; keep at most {MAX_FORMULAS}")));
        }
        let mut names = Vec::new();
        for (name, _) in definitions {
            check_name(name.trim(), &names)?;
            names.push(squash(name));
        }
        let mut read: Vec<Option<Arc<Definition>>> = vec![None; definitions.len()];
        let mut operations = 0;
        for index in in_order_of_need(definitions, &names)? {
            let (name, text) = &definitions[index];
            let tree = parse_up_to(widest, text, &mut |used| match meaning(used, &names, Some(index)) {
                Some(Meaning::Defined(other)) => {
                    nameable(read[other].clone().expect("it comes earlier in the order of need"))
                }
                // `Hole` would be read as the feature `holes`.
                Some(Meaning::BuiltIn(feature)) if in_another_case(used).is_none() => Ok(feature.parsed().clone()),
                _ => Err(unknown_in_a_formula(used, index, definitions)),
            });
            let tree = tree.map_err(|problem| Error::in_formula(name.trim(), text, problem))?;
            operations += tree.operations;
            if operations > MAX_OPERATIONS {
                let problem = format!("the formulas have more than the limit of {MAX_OPERATIONS} operations in all");
                return Err(Error::Invalid(message!("{problem}; leave some out")));
            }
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            read[index] = Some(Definition::new(name.trim().to_owned(), text, tree, true));
        }
        Ok(Self(read.into_iter().flatten().collect()))
    }

    /// These formulas under `upper`, which replaces those of its names and adds the rest.
    pub fn under(&self, upper: &[(String, String)]) -> Result<Self, Error> {
        let mut definitions = self.entries();
        definitions.retain(|(name, _)| !upper.iter().any(|(other, _)| same(name, other)));
        definitions.extend_from_slice(upper);
        Self::new(&definitions)
    }

    /// Each name with its formula.
    pub fn entries(&self) -> Vec<(String, String)> {
        self.0.iter().map(|definition| (definition.name.clone(), definition.text.clone())).collect()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The feature or the product of this name, whether defined here or built in.
    pub fn term(&self, name: &str) -> Result<Term, Error> {
        Term::read(name, &|name| self.feature(name))
    }

    pub(crate) fn definitions(&self) -> &[Arc<Definition>] {
        &self.0
    }

    /// The users' among `definitions` and all that they name, each after those that it names.
    pub(crate) fn needed_by<'a>(definitions: impl IntoIterator<Item = &'a Arc<Definition>>) -> Self {
        let all = Definition::with_all_named(definitions);
        Self(all.into_iter().filter(|definition| definition.is_users).cloned().collect())
    }

    /// Whether `feature` is what its name means here, and likewise all that its formula names.
    pub(crate) fn gives_back(&self, feature: &Feature) -> bool {
        let is_hidden = |definition: &Arc<Definition>, except: Option<&Arc<Definition>>| {
            self.0.iter().any(|own| own != definition && Some(own) != except && same(&own.name, &definition.name))
        };
        let names_nothing_hidden = |user: &Arc<Definition>| {
            !is_hidden(user, None) && user.named().iter().all(|named| !is_hidden(named, Some(user)))
        };
        match feature.users_definition() {
            Some(definition) => Self::needed_by([definition]).0.iter().all(names_nothing_hidden),
            None => self.is_empty() || !is_hidden(feature.parsed(), None),
        }
    }

    fn feature(&self, name: &str) -> Result<Feature, Error> {
        let names: Vec<String> = self.0.iter().map(|definition| squash(&definition.name)).collect();
        match meaning(name, &names, None) {
            Some(Meaning::Defined(index)) => Ok(Feature::defined_by(self.0[index].clone())),
            Some(Meaning::BuiltIn(feature)) => Ok(feature),
            None => match names.iter().position(|defined| is_slip(&squash(name), defined)) {
                Some(index) => Err(Error::unknown(name, Some(&self.0[index].name))),
                None => name.parse(),
            },
        }
    }
}

/// Only a formula of one number can be named in another.
fn nameable(definition: Arc<Definition>) -> Result<Arc<Definition>, String> {
    match definition.tree.kind {
        Kind::Number => Ok(definition),
        _ => Err(format!("{} has a value for each column, so it cannot be named; write it out", definition.name)),
    }
}

fn check_name(name: &str, earlier: &[String]) -> Result<(), Error> {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let problem = if !is_plain || name.len() > MAX_NAME_LENGTH {
        let quotes =
            if name.starts_with('\'') { ", and in cmd.exe only double quotes around NAME=FORMULA" } else { "" };
        format!("cannot name a formula; use a letter and then letters, digits and _, {MAX_NAME_LENGTH} at most{quotes}")
    } else if RESERVED.contains(&name) {
        "already means something in every formula; choose another name".to_owned()
    } else if earlier.contains(&squash(name)) {
        "is defined twice, as case and _ make no difference to a name; keep one".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::Invalid(message!("{} {problem}", quote(name))))
}

/// The indices of `definitions`, each after those that its formula names.
fn in_order_of_need(definitions: &[(String, String)], names: &[String]) -> Result<Vec<usize>, Error> {
    let needs_of = |index: usize| -> Vec<usize> {
        let meanings =
            names_in(&definitions[index].1).into_iter().filter_map(|used| meaning(&used, names, Some(index)));
        meanings.filter_map(|meaning| if let Meaning::Defined(other) = meaning { Some(other) } else { None }).collect()
    };
    let needs: Vec<Vec<usize>> = (0..names.len()).map(needs_of).collect();
    let mut is_placed = vec![false; names.len()];
    let mut order = Vec::new();
    // A chain of formulas, each of which waits for the next.
    let mut chain = Vec::new();
    while let Some(index) = chain.pop().or_else(|| is_placed.iter().position(|&is_placed| !is_placed)) {
        let Some(&needed) = needs[index].iter().find(|&&needed| !is_placed[needed]) else {
            is_placed[index] = true;
            order.push(index);
            continue;
        };
        if chain.contains(&needed) {
            let [one, other] = [needed, index].map(|index| quote(definitions[index].0.trim()));
            return Err(Error::Invalid(message!("formulas {one} and {other} need each other; write one out in full")));
        }
        chain.extend([index, needed]);
    }
    Ok(order)
}

/// The word of the language that `name` is, but for its case.
fn in_another_case(name: &str) -> Option<&'static str> {
    RESERVED.into_iter().find(|word| word.eq_ignore_ascii_case(name))
}

fn unknown_in_a_formula(used: &str, index: usize, definitions: &[(String, String)]) -> String {
    let spelling = squash(used);
    let quoted = quote(used);
    if same(used, &definitions[index].0) {
        return format!("{quoted} is the feature that is being defined; write it in terms of others");
    }
    let of_the_language = match spelling.as_str() {
        "heights" | "columnheights" => Some("h"),
        "width" | "columns" | "cols" => Some("W"),
        "board" | "grid" | "cells" => Some("filled"),
        _ => {
            let mut words = RESERVED.into_iter().chain(OfTheStage::ALL.map(OfTheStage::name));
            in_another_case(used).or(words.find(|word| same(used, word) || is_slip(&spelling, &squash(word))))
        }
    };
    let defined = definitions.iter().map(|(name, _)| name.trim()).find(|name| is_slip(&spelling, &squash(name)));
    let built_in = Feature::suggestion(used).map(|feature| feature.to_string());
    let likely: Vec<String> =
        [defined, built_in.as_deref(), of_the_language].into_iter().flatten().map(quote).collect();
    match used.parse::<Feature>() {
        _ if !likely.is_empty() => format!("unknown name {quoted}; did you mean {}?", likely.join(" or ")),
        Err(Error::Ambiguous { meanings, .. }) => format!("{quoted} is ambiguous; it could mean:{meanings}"),
        _ => format!("unknown name {quoted}; use filled, empty, hole, piece, h, x, y, W, H or a feature"),
    }
}
