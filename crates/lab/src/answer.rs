//! A result with its words, and the parts that several results share.

use linesmith_play::Player;
use linesmith_settings::Message;
use linesmith_sim::Placement;
use serde::{Serialize, Serializer};

use crate::failure::Failure;

/// What a request gives. Serialized, its `data` has the keys of `--json`.
#[derive(Debug)]
pub struct Answer<T> {
    /// The result, for programs.
    pub data: T,
    /// The same for people.
    pub text: Message,
    /// What people are told after the result, such as advice or the files that were written.
    pub remarks: Vec<Message>,
    /// Why the request has failed though it has a result, as when a chart could not be written after long work.
    pub failure: Option<Failure>,
}

impl<T> Answer<T> {
    pub(crate) fn new(data: T, text: impl Into<Message>) -> Self {
        Self { data, text: text.into(), remarks: Vec::new(), failure: None }
    }

    /// The same answer with other data.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        let Self { data, text, remarks, failure } = self;
        Answer { data: change(data), text, remarks, failure }
    }
}

/// Values in order, each under a name. They are serialized as an object.
#[derive(Debug, Clone, PartialEq)]
pub struct Named<T = f64>(pub Vec<(String, T)>);

impl Named {
    /// A value for each of the player's terms.
    pub(crate) fn of_terms(player: &Player, values: &[f64]) -> Self {
        Self(player.weights().terms().map(ToString::to_string).zip(values.iter().copied()).collect())
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Where a piece is put.
#[derive(Debug, Serialize)]
pub struct Place {
    pub shape: String,
    pub column: usize,
    pub row: u32,
}

impl From<Placement> for Place {
    fn from(at: Placement) -> Self {
        Self { shape: at.shape().to_string(), column: at.column(), row: at.row() }
    }
}
