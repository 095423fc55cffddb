//! The record of how a champion was picked.

use std::fmt;
use std::str::FromStr;

use linesmith_settings::{SettingType, Value};
use serde::{Deserialize, Serialize};

/// The longest selection.
pub(super) const MOST_ROUNDS: usize = 12;

/// How a run's champion was picked, or is to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Picking {
    /// It leads after this many rounds. With none, it is the champion of a run that is stopped there.
    Rounds(u64),
    /// The start keeps its place.
    Start,
}

impl fmt::Display for Picking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rounds(rounds) => rounds.fmt(f),
            Self::Start => f.pad("start"),
        }
    }
}

impl FromStr for Picking {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse() {
            Ok(rounds) if rounds <= MOST_ROUNDS as u64 => Ok(Self::Rounds(rounds)),
            _ if text.trim().eq_ignore_ascii_case("start") => Ok(Self::Start),
            _ => Err(format!("give a number of rounds from 0 to {MOST_ROUNDS}, or start")),
        }
    }
}

impl SettingType for Picking {
    fn from_text(text: &str) -> Result<Self, String> {
        text.parse()
    }

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }
}

/// How the final champion came to be picked. It is a checkpoint's section `picking`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picked {
    /// What [picks the same one](crate::Run::set_picking) after the same generations.
    pub picking: Picking,
    /// Whether a run with the same settings picks it unasked.
    pub is_usual: bool,
}
