use std::sync::Arc;

use linesmith_settings::message;
use linesmith_sim::Size;

use crate::syntax::{Definition, Op};
use crate::{Error, Feature, Formulas, Term};

/// The most terms that a player may have.
pub const MAX_TERMS: usize = 512;

/// A finite weight for each of some distinct terms. The placement with the greatest sum wins.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights(Vec<(Term, f64)>);

impl Weights {
    /// Weights on these terms, kept in this order.
    pub fn new(entries: impl IntoIterator<Item = (Term, f64)>) -> Result<Self, Error> {
        let entries: Vec<(Term, f64)> = entries.into_iter().collect();
        let fail = |problem: String| Err(Error::Invalid(problem.into()));
        if !(1..=MAX_TERMS).contains(&entries.len()) {
            return fail(format!("there are {} features; use 1 to {MAX_TERMS}", entries.len()));
        }
        for (index, (term, weight)) in entries.iter().enumerate() {
            if !weight.is_finite() {
                return fail(format!("the weight of {term} is {weight}; give a finite number"));
            }
            if entries[..index].iter().any(|(earlier, _)| earlier == term) {
                return fail(format!("{term} is named twice; keep one"));
            }
        }
        let weights = Self(entries);
        weights.check_names()?;
        Ok(weights)
    }

    /// Weights on the terms of these names, among which may be those of `formulas`.
    pub fn named(entries: &[(String, f64)], formulas: &Formulas) -> Result<Self, Error> {
        let entries = entries.iter().map(|(name, weight)| Ok((formulas.term(name)?, *weight)));
        Self::new(entries.collect::<Result<Vec<_>, Error>>()?)
    }

    /// Files hold names and formulas, so each name must give its feature back under the formulas of them all.
    fn check_names(&self) -> Result<(), Error> {
        let formulas = self.formulas();
        match self.factors().find(|&feature| !formulas.gives_back(feature)) {
            None => Ok(()),
            Some(feature) => Err(Error::Invalid(message!(
                "in {feature}, a name stands for two different features; define them all in one Formulas"
            ))),
        }
    }

    /// The users' formulas that its terms need, each after those that it names.
    pub fn formulas(&self) -> Formulas {
        Formulas::needed_by(self.users_definitions())
    }

    /// The same weights on the same names, which these formulas, each with its name, define anew.
    pub fn redefined(&self, formulas: &[(String, String)]) -> Result<Self, Error> {
        let entries: Vec<(String, f64)> = self.iter().map(|(term, weight)| (term.to_string(), weight)).collect();
        Self::named(&entries, &self.formulas().under(formulas)?)
    }

    /// Whether a term reads the level, or a wall's reach.
    pub fn reads_the_stage(&self) -> bool {
        self.factors().any(|feature| feature.parsed().reads_the_stage())
    }

    /// Whether one reads the lines that are left.
    pub fn reads_the_lines_left(&self) -> bool {
        self.factors().any(|feature| feature.parsed().reads_of_the_stage(crate::syntax::OfTheStage::LinesLeft))
    }

    /// Whether a term reads what only the Guideline's game knows.
    pub fn reads_a_versus_value(&self) -> bool {
        self.factors().any(|feature| feature.parsed().reads_a_versus_value())
    }

    /// Whether a term counts T slots.
    pub fn reads_slots(&self) -> bool {
        self.factors().any(|feature| feature.parsed().reads_slots())
    }

    /// Its terms, in the order that they were given in.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = &Term> {
        self.0.iter().map(|(term, _)| term)
    }

    /// The features of all its terms.
    pub fn factors(&self) -> impl Iterator<Item = &Feature> {
        self.terms().flat_map(Term::factors)
    }

    fn users_definitions(&self) -> impl Iterator<Item = &Arc<Definition>> {
        self.factors().filter_map(Feature::users_definition)
    }

    /// Each term with its weight.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Term, f64)> + '_ {
        self.0.iter().cloned()
    }

    /// The weight of `term`, if it is named.
    pub fn get(&self, term: &Term) -> Option<f64> {
        self.0.iter().find(|(other, _)| other == term).map(|&(_, weight)| weight)
    }

    /// Fails if a term reads a column or a row that a board of this size lacks.
    pub fn check_board(&self, size: Size) -> Result<(), Error> {
        let definitions = Definition::with_all_named(self.users_definitions());
        let built_in = definitions.iter().filter(|definition| !definition.is_users);
        let named = built_in.filter_map(|definition| Feature::named(&definition.name));
        let mut features = self.factors().cloned().chain(named);
        if let Some(feature) = features.find(|feature| feature.columns_needed() > size.width()) {
            return Err(Error::Invalid(message!(
                "feature {feature} contradicts board {size}; it needs {} columns, so widen the board or leave it out",
                feature.columns_needed()
            )));
        }
        definitions.iter().try_for_each(|definition| check_indices(definition, size))
    }
}

fn check_indices(definition: &Definition, size: Size) -> Result<(), Error> {
    let mut outside = None;
    definition.tree.walk(&mut |part| match &part.op {
        Op::Index(value, index) if index.position(value.kind, size).is_none() => {
            outside = index.constant(size).map(|index| (index, value.kind.has_columns()));
        }
        _ => {}
    });
    let Some((index, is_column)) = outside else { return Ok(()) };
    let (what, length) = if is_column { ("column", size.width()) } else { ("row", size.height() as usize) };
    Err(Error::Invalid(message!(
        "formula \"{}\" contradicts board {size}, which has no {what} {index}; use a whole index from 0 to {}, or from \
         -{length} to -1 to count from the end",
        definition.name,
        length - 1
    )))
}
