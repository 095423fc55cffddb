use std::{cmp::Ordering, fmt, str::FromStr};

use linesmith_settings::words::quote;
use linesmith_settings::{flag, message};

use crate::{Error, Feature};

/// What a weight multiplies: a feature, or a product of two, written `holes*max_height`.
///
/// A product keeps the order that it was written in, but equals its mirror image. Terms sort in the
/// order of summing: the features that have tuned code in catalogue order, and then their products;
/// after those the other features, with users' last and by name, and then the other products.
#[derive(Debug, Clone)]
pub struct Term {
    first: Feature,
    second: Option<Feature>,
}

impl Term {
    /// Its one or two features.
    pub fn factors(&self) -> impl Iterator<Item = &Feature> {
        [&self.first].into_iter().chain(&self.second)
    }

    /// What it counts, in one line.
    pub fn definition(&self) -> String {
        match &self.second {
            None => self.first.definition(),
            Some(second) => format!("({}) times ({})", self.first.definition(), second.definition()),
        }
    }

    /// Whether the engine has tuned code for all its factors.
    pub fn is_tuned(&self) -> bool {
        self.factors().all(Feature::is_tuned)
    }

    /// Reads a feature or a product, whose factors `feature` finds by name.
    pub(crate) fn read(name: &str, feature: &dyn Fn(&str) -> Result<Feature, Error>) -> Result<Self, Error> {
        let mut factors = name.split(['*', '×']).map(str::trim);
        let first = feature(factors.next().unwrap_or_default())?;
        let second = factors.next().map(feature).transpose()?;
        match factors.next() {
            None => Ok(Self { first, second }),
            Some(_) => Err(Error::Invalid(message!(
                "{} has three factors or more, and a product has two; write it as a formula with {}",
                quote(name),
                flag("define")
            ))),
        }
    }

    fn rank(&self) -> (bool, bool, &Feature, &Feature) {
        let (first, second) = (&self.first, self.second.as_ref().unwrap_or(&self.first));
        (!self.is_tuned(), self.second.is_some(), first.min(second), first.max(second))
    }

    /// Whether it reads the move, and not only the board that this leaves.
    pub fn reads_the_move(&self) -> bool {
        self.factors().any(|feature| feature.parsed().reads_the_move())
    }
}

impl From<Feature> for Term {
    fn from(first: Feature) -> Self {
        Self { first, second: None }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for Term {}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Term {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.second {
            None => self.first.fmt(f),
            Some(second) => f.pad(&format!("{}*{second}", self.first)),
        }
    }
}

impl FromStr for Term {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::read(name, &str::parse)
    }
}

linesmith_settings::written_as_text!(Term);
