//! The protocol's messages.

use linesmith_sim::Piece;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::room::Room;

/// What the host sends.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Message {
    Config {
        #[serde(default)]
        queue: Vec<Letter>,
        #[serde(flatten)]
        room: Room,
    },
    State(State),
    Pieces {
        pieces: Vec<Letter>,
    },
    Play {
        garbage_multiplier: Option<f64>,
    },
}

impl Message {
    /// That of a line, or why it is none.
    pub fn read(line: &str) -> Result<Self, String> {
        let value: Value = serde_json::from_str(line).map_err(|_| "it is not JSON; send one object a line")?;
        Self::deserialize(value).map_err(|error| format!("it is not one of the protocol's messages ({error})"))
    }
}

#[derive(Deserialize)]
pub struct State {
    /// From the floor. A cell that is not null is filled.
    pub board: Vec<Vec<Option<Cell>>>,
    pub current: Letter,
    pub hold: Option<Letter>,
    pub queue: Vec<Letter>,
    /// The sizes of the attacks that wait, oldest first.
    #[serde(default)]
    pub garbage: Vec<u32>,
    /// Both are -1 where there is none, and 0 after the first clear.
    pub combo: i32,
    pub b2b: i32,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Cell {
    Named(String),
    Other(IgnoredAny),
}

impl Cell {
    pub fn is_garbage(&self) -> bool {
        matches!(self, Self::Named(name) if name.eq_ignore_ascii_case("gb"))
    }
}

/// A piece, in either case.
#[derive(Clone, Copy)]
pub struct Letter(pub Piece);

impl<'de> Deserialize<'de> for Letter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

/// The message that a bot opens with.
pub fn greeting(player: &str) -> Value {
    let name = format!("linesmith {player}");
    json!({ "type": "info", "name": name, "version": env!("CARGO_PKG_VERSION"), "author": "linesmith" })
}
