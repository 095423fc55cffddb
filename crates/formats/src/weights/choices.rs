//! What the user says about a weights file that it cannot say for itself.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use linesmith_settings::words::{same, squash};
use linesmith_settings::{flag, message, written_as_text};

use crate::error::{Error, malformed};

/// What stands in a list of features for a number that is no weight.
pub const SKIPPED_NUMBER: &str = "_";

/// What stands in place of the names to negate, to say that a file's signs are meant as written.
pub const NEGATE_NONE: &str = "none";

/// Which of a file's sets of weights is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// The one at this place in the file, from 1.
    Number(NonZeroUsize),
    /// The last in the file.
    Last,
    /// The one with the greatest score, which the file must name.
    Best,
}

written_as_text!(Pick);

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Last => f.pad("last"),
            Self::Best => f.pad("best"),
        }
    }
}

impl FromStr for Pick {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match (text.trim().parse(), squash(text).as_str()) {
            (Ok(number), _) => Ok(Self::Number(number)),
            (_, "last") => Ok(Self::Last),
            (_, "best") => Ok(Self::Best),
            _ => malformed("give a set's number, counting from 1, or last or best"),
        }
    }
}

/// How to read a weights file.
#[derive(Debug, Clone, Copy, Default)]
pub struct Choices<'a> {
    /// The features that a bare list is for, with commas between. `_` skips a number.
    pub features: Option<&'a str>,
    /// Names in the file, each with the feature to read it as. A name for several numbers takes `a+b+c`.
    pub renames: &'a [(String, String)],
    /// Names in the file whose weights are left out.
    pub ignore: &'a [String],
    /// Definitions that go over the file's own.
    pub formulas: &'a [(String, String)],
    /// Which of several sets is wanted.
    pub pick: Option<Pick>,
    /// Whether every weight changes its sign.
    pub negate: bool,
    /// Names, as in the file or as features, whose weights alone change their sign.
    pub negated: &'a [String],
}

impl<'a> Choices<'a> {
    /// The feature that a name is to be read as, or one for each of its numbers.
    pub(super) fn renamed(&self, name: &str) -> Option<Vec<&'a str>> {
        let (_, features) = self.renames.iter().find(|(old, _)| same(old, name))?;
        Some(features.split('+').map(str::trim).collect())
    }

    /// Refuses two renames that read one name in different ways.
    pub(super) fn check_renames(&self) -> Result<(), Error> {
        for (at, (name, feature)) in self.renames.iter().enumerate() {
            let contradicts = |(old, new): &&(String, String)| same(old, name) && !same(new, feature);
            if let Some((_, earlier)) = self.renames[..at].iter().find(contradicts) {
                let rename = flag("rename");
                return malformed(message!("{} reads {name:?} both as {earlier} and as {feature}; keep one", rename));
            }
        }
        Ok(())
    }

    pub(super) fn ignores(&self, name: &str) -> bool {
        self.ignore.iter().any(|ignored| same(ignored, name))
    }
}
