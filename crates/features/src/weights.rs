use linesmith_sim::Size;

use crate::{Error, Term};

/// The most terms that a player may have.
pub const MAX_TERMS: usize = 512;

/// A finite weight for each of some distinct terms. The placement with the greatest sum wins.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights(Vec<(Term, f64)>);

impl Weights {
    /// Weights on these terms, kept in this order.
    pub fn new(entries: impl IntoIterator<Item = (Term, f64)>) -> Result<Self, Error> {
        let entries: Vec<(Term, f64)> = entries.into_iter().collect();
        let fail = |problem: String| Err(Error::Invalid(problem));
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
        Ok(Self(entries))
    }

    /// Each term with its weight.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Term, f64)> + '_ {
        self.0.iter().copied()
    }

    /// The weight of `term`, if it is named.
    pub fn get(&self, term: Term) -> Option<f64> {
        self.iter().find(|&(other, _)| other == term).map(|(_, weight)| weight)
    }

    /// Fails if a term reads a column that a board of this size lacks.
    pub fn check_board(&self, size: Size) -> Result<(), Error> {
        match self.iter().flat_map(|(term, _)| term.factors()).find(|feature| feature.columns_needed() > size.width()) {
            Some(feature) => Err(Error::Invalid(format!(
                "feature {feature} contradicts board {size}; it needs {} columns, so widen the board or leave it out",
                feature.columns_needed()
            ))),
            None => Ok(()),
        }
    }
}
