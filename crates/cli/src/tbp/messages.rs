//! The protocol's messages. What is not known in one is passed over, as the protocol asks.

use linesmith_settings::words::quote;
use linesmith_sim::{Chain, Move, Piece, Spin};
use serde_json::{Value, json};

use super::field::{Field, WIDTH};
use super::location::{Location, ORIENTATIONS};

/// A message from the frontend.
pub enum Message {
    Rules,
    Start(Field),
    Suggest,
    Play(Location, Spin),
    NewPiece(Piece),
    Stop,
    Quit,
}

/// Why a line gave no message.
pub enum Fault {
    Malformed(String),
    /// A `start` that cannot be read.
    NoPosition(String),
    /// A `start` on a board of this many columns.
    Width(usize),
}

impl Message {
    pub fn read(line: &str) -> Result<Self, Fault> {
        let value: Value =
            serde_json::from_str(line).map_err(|error| Fault::Malformed(format!("it is not JSON: {error}")))?;
        Ok(match value["type"].as_str().ok_or(Fault::Malformed("it has no type".into()))? {
            "rules" => Self::Rules,
            "start" => Self::Start(field(&value)?),
            "suggest" => Self::Suggest,
            "play" => played(&value["move"]).map_err(Fault::Malformed)?,
            "new_piece" => Self::NewPiece(piece(&value["piece"], "piece").map_err(Fault::Malformed)?),
            "stop" => Self::Stop,
            "quit" => Self::Quit,
            other => return Err(Fault::Malformed(format!("the type {} is unknown", quote(other)))),
        })
    }
}

fn piece(value: &Value, what: &str) -> Result<Piece, String> {
    let piece = value.as_str().and_then(|letter| letter.parse().ok());
    piece.ok_or_else(|| format!("its {what} is not one of I, O, T, Z, S, J and L"))
}

fn pieces(value: &Value, what: &str) -> Result<Vec<Piece>, String> {
    let list = value.as_array().ok_or_else(|| format!("its {what} is not a list"))?;
    list.iter().map(|entry| piece(entry, &format!("{what} has a piece that"))).collect()
}

fn played(value: &Value) -> Result<Message, String> {
    let location = &value["location"];
    let coordinate = |key: &str| {
        let number = location[key].as_i64().and_then(|number| i32::try_from(number).ok());
        number.ok_or_else(|| format!("its location has no whole number {key}"))
    };
    let turns = ORIENTATIONS.iter().position(|&name| location["orientation"] == name);
    let location = Location {
        piece: piece(&location["type"], "location's type")?,
        turns: turns.ok_or("its orientation is not north, east, south or west")?,
        x: coordinate("x")?,
        y: coordinate("y")?,
    };
    Ok(Message::Play(location, value["spin"].as_str().and_then(|spin| spin.parse().ok()).unwrap_or_default()))
}

fn field(value: &Value) -> Result<Field, Fault> {
    let rows = value["board"].as_array().and_then(|rows| rows.iter().map(Value::as_array).collect::<Option<Vec<_>>>());
    let rows = rows.filter(|rows| rows.len() <= u64::BITS as usize);
    let mut field = Field::default();
    for (y, row) in rows.ok_or(Fault::NoPosition("its board is not a list of up to 64 rows".into()))?.iter().enumerate()
    {
        if row.len() != WIDTH {
            return Err(Fault::Width(row.len()));
        }
        for (column, cell) in field.columns.iter_mut().zip(*row) {
            *column |= u64::from(!cell.is_null()) << y;
        }
    }
    field.clear_rows();
    field.queue = pieces(&value["queue"], "queue").map_err(Fault::NoPosition)?.into();
    let held = Some(&value["hold"]).filter(|held| !held.is_null());
    field.held = held.map(|held| piece(held, "hold")).transpose().map_err(Fault::NoPosition)?;
    let combo = value["combo"].as_u64().unwrap_or(0).try_into().unwrap_or(u32::MAX);
    field.chain = Chain::new(combo, value["back_to_back"] == true);
    field.bag = pieces(&value["randomizer"]["bag_state"], "bag").ok().filter(|bag| !bag.is_empty());
    Ok(field)
}

pub fn info(player: &str) -> Value {
    let version = format!("{} ({player})", env!("CARGO_PKG_VERSION"));
    json!({ "type": "info", "name": "linesmith", "version": version, "author": "linesmith", "features": [] })
}

pub fn ready() -> Value {
    json!({ "type": "ready" })
}

pub fn unsupported_rules() -> Value {
    json!({ "type": "error", "reason": "unsupported_rules" })
}

/// With no move, the bot gives up.
pub fn suggestion(chosen: Option<Move>, nodes: u64, width: usize) -> Value {
    let as_json = |chosen: Move| {
        let Location { piece, turns, x, y } = Location::of(chosen.placement);
        let location = json!({ "type": piece.to_string(), "orientation": ORIENTATIONS[turns], "x": x, "y": y });
        json!({ "location": location, "spin": chosen.spin })
    };
    let moves: Value = chosen.into_iter().map(as_json).collect();
    json!({ "type": "suggestion", "moves": moves, "move_info": { "nodes": nodes, "extra": format!("width {width}") } })
}
