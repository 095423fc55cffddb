//! A feature: one of the catalogue's, or one that a user has defined.

use std::fmt;
use std::sync::Arc;

use linesmith_sim::Size;

use crate::rows::{Row, Sign, TUNED, WRITTEN};
use crate::syntax::Definition;
use crate::versus_rows::VERSUS;

/// A number that describes a move, or the board after it.
///
/// Parse a built-in one from its name. [`Formulas`](crate::Formulas) makes a user's own.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(Kind);

/// In the order of summing.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    /// An index into [`TUNED`].
    Tuned(u8),
    Height(u8),
    Step(u8),
    /// An index into [`WRITTEN`].
    Written(u8),
    /// An index into [`VERSUS`].
    Versus(u8),
    Defined(Arc<Definition>),
}

impl Feature {
    /// Every built-in feature that exists on a board of this size, in catalogue order.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let tuned = (0..TUNED.len() as u8).map(Kind::Tuned).map(Self);
        let written = (0..WRITTEN.len() as u8).map(Kind::Written).map(Self);
        let versus = (0..VERSUS.len() as u8).map(Kind::Versus).map(Self);
        tuned.chain(Self::per_column(size)).chain(written).chain(versus)
    }

    /// Every built-in feature of any board.
    pub(crate) fn every() -> impl Iterator<Item = Self> {
        Self::all(Size::new(Size::MAX_WIDTH, Size::MAX_HEIGHT).unwrap_or(Size::STANDARD))
    }

    /// Each column's height, then each step.
    pub(crate) fn per_column(size: Size) -> impl Iterator<Item = Self> {
        let width = size.width() as u8;
        (0..width).map(Kind::Height).chain((0..width - 1).map(Kind::Step)).map(Self)
    }

    pub(crate) fn defined_by(definition: Arc<Definition>) -> Self {
        Self(Kind::Defined(definition))
    }

    /// What it counts, in one line. For a user's feature that is its formula.
    pub fn definition(&self) -> String {
        match self.0 {
            Kind::Height(x) => format!("the height of column {}, from 1 at the left", x + 1),
            Kind::Step(x) => format!("the absolute height difference of columns {} and {}, from 1", x + 1, x + 2),
            _ => self.row().map_or_else(|| self.formula(), |row| row.definition.to_owned()),
        }
    }

    /// The formula that gives its value.
    pub fn formula(&self) -> String {
        match self.0 {
            Kind::Tuned(index) => TUNED[usize::from(index)].formula.to_owned(),
            Kind::Height(x) => format!("h[{x}]"),
            Kind::Step(x) => format!("abs(h[{}] - h[{x}])", x + 1),
            Kind::Written(index) => WRITTEN[usize::from(index)].formula.to_owned(),
            Kind::Versus(index) => VERSUS[usize::from(index)].formula.to_owned(),
            Kind::Defined(ref definition) => definition.text.clone(),
        }
    }

    /// The sign that its weight usually has.
    pub fn usual_sign(&self) -> Sign {
        match self.0 {
            Kind::Step(_) => Sign::Negative,
            _ => self.row().map_or(Sign::Either, |row| row.sign),
        }
    }

    /// Whether a user defined it.
    pub fn is_user_defined(&self) -> bool {
        self.users_definition().is_some()
    }

    /// Whether the engine has tuned code for it. Any other is computed from its formula.
    pub fn is_tuned(&self) -> bool {
        matches!(self.0, Kind::Tuned(_) | Kind::Height(_) | Kind::Step(_))
    }

    /// Whether it is the height or the step of one column.
    pub fn is_of_one_column(&self) -> bool {
        matches!(self.0, Kind::Height(_) | Kind::Step(_))
    }

    pub(crate) fn users_definition(&self) -> Option<&Arc<Definition>> {
        if let Kind::Defined(definition) = &self.0 { Some(definition) } else { None }
    }

    /// The number of columns that a board needs for this built-in feature to exist.
    pub(crate) fn columns_needed(&self) -> usize {
        match self.0 {
            Kind::Height(x) => usize::from(x) + 1,
            Kind::Step(x) => usize::from(x) + 2,
            _ => 0,
        }
    }

    fn row(&self) -> Option<&'static Row> {
        match self.0 {
            Kind::Tuned(index) => Some(&TUNED[usize::from(index)]),
            Kind::Written(index) => Some(&WRITTEN[usize::from(index)]),
            Kind::Versus(index) => Some(&VERSUS[usize::from(index)]),
            _ => None,
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Tuned(index) => f.pad(TUNED[usize::from(index)].name),
            Kind::Height(x) => f.pad(&format!("height_{}", x + 1)),
            Kind::Step(x) => f.pad(&format!("step_{}", x + 1)),
            Kind::Written(index) => f.pad(WRITTEN[usize::from(index)].name),
            Kind::Versus(index) => f.pad(VERSUS[usize::from(index)].name),
            Kind::Defined(ref definition) => f.pad(&definition.name),
        }
    }
}

impl fmt::Debug for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.users_definition() {
            Some(definition) => write!(f, "Feature({definition:?})"),
            None => write!(f, "Feature({self})"),
        }
    }
}
