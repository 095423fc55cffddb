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
    /// What is odd in a message that can still be used is added to `doubts`.
    pub fn read(line: &str, doubts: &mut Vec<&'static str>) -> Result<Self, Fault> {
        let value: Value =
            serde_json::from_str(line).map_err(|error| Fault::Malformed(format!("it is not JSON: {error}")))?;
        Ok(match value["type"].as_str().ok_or(Fault::Malformed("it has no type".into()))? {
            "rules" => Self::Rules,
            "start" => Self::Start(field(&value, doubts)?),
            "suggest" => Self::Suggest,
            "play" => played(&value["move"], doubts).map_err(Fault::Malformed)?,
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

fn played(value: &Value, doubts: &mut Vec<&'static str>) -> Result<Message, String> {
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
    let spin = value["spin"].as_str().and_then(|spin| spin.parse().ok());
    doubts.extend(spin.is_none().then_some("its spin is not none, mini or full, and is taken as none"));
    Ok(Message::Play(location, spin.unwrap_or_default()))
}

fn columns(board: &Value) -> Result<[u64; WIDTH], Fault> {
    let rows = board.as_array().and_then(|rows| rows.iter().map(Value::as_array).collect::<Option<Vec<_>>>());
    let rows = rows.filter(|rows| rows.len() <= u64::BITS as usize);
    let rows = rows.ok_or(Fault::NoPosition("its board is not a list of up to 64 rows".into()))?;
    let mut columns = [0; WIDTH];
    for (y, row) in rows.into_iter().enumerate() {
        if row.len() != WIDTH {
            return Err(Fault::Width(row.len()));
        }
        for (x, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_null()) {
            if !cell.as_str().is_some_and(|text| text.starts_with(char::is_alphabetic)) {
                let why = format!("its cell at x {x}, y {y} is neither null, for empty, nor a letter such as \"G\"");
                return Err(Fault::NoPosition(why));
            }
            columns[x] |= 1 << y;
        }
    }
    Ok(columns)
}

fn field(value: &Value, doubts: &mut Vec<&'static str>) -> Result<Field, Fault> {
    let mut field = Field { columns: columns(&value["board"])?, ..Field::default() };
    let mut doubt_if = |is_odd: bool, doubt| doubts.extend(is_odd.then_some(doubt));
    doubt_if(field.clear_rows() > 0, "its board has full rows, which are taken as cleared");
    let used_rows = field.columns.iter().fold(0, |rows, column| rows | column);
    doubt_if(used_rows != 0 && used_rows & 1 == 0, "its stack floats; the board's first row must be the bottom one");

    field.queue = pieces(&value["queue"], "queue").map_err(Fault::NoPosition)?.into();
    let held = Some(&value["hold"]).filter(|held| !held.is_null());
    field.held = held.map(|held| piece(held, "hold")).transpose().map_err(Fault::NoPosition)?;
    field.bag = pieces(&value["randomizer"]["bag_state"], "bag").ok().filter(|bag| !bag.is_empty());

    let combo = value["combo"].as_u64();
    let back_to_back = value["back_to_back"].as_bool();
    doubt_if(combo.is_none(), "its combo is not a whole number from 0, and is taken as 0");
    doubt_if(back_to_back.is_none(), "its back_to_back is not true or false, and is taken as false");
    field.chain = Chain::new(combo.unwrap_or(0).try_into().unwrap_or(u32::MAX), back_to_back.unwrap_or(false));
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

/// The frontend plays the first of `ranked` that its rules allow. With none, the bot gives up.
pub fn suggestion(ranked: &[Move], nodes: u64, width: usize) -> Value {
    let as_json = |chosen: &Move| {
        let Location { piece, turns, x, y } = Location::of(chosen.placement);
        let location = json!({ "type": piece.to_string(), "orientation": ORIENTATIONS[turns], "x": x, "y": y });
        json!({ "location": location, "spin": chosen.spin })
    };
    let moves: Value = ranked.iter().map(as_json).collect();
    json!({ "type": "suggestion", "moves": moves, "move_info": { "nodes": nodes, "extra": format!("width {width}") } })
}
