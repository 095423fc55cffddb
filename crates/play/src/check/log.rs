//! Reading a log of moves: a JSON object for each.

use std::borrow::Cow;

use linesmith_settings::words::quote;
use linesmith_settings::{Message, SettingType, flag, message};
use linesmith_sim::{Board, MAX_LEVEL, Piece, Size};
use serde_json::Value;

use super::objects::{self, FORMS};
use crate::Error;
use crate::error::EXAMPLE_MOVE;

const EMPTY_CELLS: &str = ". 0_-";
const FILLED_CELLS: &str = "Xx#*@█123456789";
const BETWEEN_CELLS: &str = " \t,;|[]";
/// Red, green and blue. A fourth part is the opacity.
const COLOUR_PARTS: usize = 3;
/// The most characters of a row that an error shows.
const SHOWN_OF_A_ROW: usize = 100;
const FULL_ROW_CAUSES: &str = "The likely causes:
  an empty cell is written as -1, \"black\" or the like: write 0 or .
  the grid has a row for the floor: leave it out
  the grid is a list of columns, as in grid[x][y]: write a list of rows, top first
  full rows were not yet cleared: log the board once they are gone";

struct Row<'a> {
    cells: Vec<bool>,
    written: Cow<'a, Value>,
}

/// The moves of a log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Log {
    /// At least one.
    pub moves: Vec<LoggedMove>,
    /// Whether some share a line of the file. Each move's `line` is then its place among the moves.
    pub shares_lines: bool,
}

/// The highest that the console's counter for DAS goes.
pub(super) const FULL_CHARGE: u32 = 16;

/// One move of a log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoggedMove {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The board before the move.
    pub board: Board,
    /// The rows that it was written with, empty ones included.
    pub written_rows: usize,
    /// The piece to play.
    pub piece: Piece,
    /// The pieces on show, nearest first.
    pub previews: Vec<Piece>,
    /// The piece in hold before the move.
    pub held: Option<Piece>,
    /// The level that the piece was played at, if that is logged.
    pub level: Option<u32>,
    /// The lines that the game had before the move, if those are logged.
    pub total_lines: Option<u32>,
    /// With DAS, the console's counter before the move, if that is logged.
    pub charge: Option<u32>,
    /// Those of these three keys whose values make no sense. That matters only to a player who needs them.
    pub unreadable: Vec<&'static str>,
    /// The board after the move, as it was written. It may stick out, or have full rows.
    pub after: Board,
}

/// Reads a log for a board of this size.
pub fn read_log(source: &str, size: Size) -> Result<Log, Error> {
    let mut moves: Vec<LoggedMove> = Vec::new();
    let mut shares_lines = false;
    for (line, text) in objects::texts(source) {
        shares_lines |= moves.last().is_some_and(|last| last.line == line);
        let place = if shares_lines { format!(", move {}", moves.len() + 1) } else { String::new() };
        let logged = read_move(line, text, size);
        moves.push(logged.map_err(|problem| Error::LoggedMove { place: format!("line {line}{place}"), problem })?);
    }
    if moves.is_empty() {
        return Err(Error::EmptyLog);
    }
    if shares_lines {
        (1..).zip(&mut moves).for_each(|(number, logged)| logged.line = number);
    }
    Ok(Log { moves, shares_lines })
}

fn read_move(line: usize, text: &str, size: Size) -> Result<LoggedMove, Message> {
    let fields = objects::read(text)?;
    let holds_moves = |(_, value): &(&String, &Value)| value[0].get("rows").is_some();
    if let Some((key, _)) = fields.iter().find(holds_moves).filter(|_| !fields.contains_key("rows")) {
        return Err(message!("the moves are inside {}; save only that list, or {FORMS}", quote(key)));
    }
    let required =
        |key: &str| fields.get(key).ok_or_else(|| format!("\"{key}\" is missing; a move reads {EXAMPLE_MOVE}"));
    // Under these keys a bot may also log whether it swapped, which the boards show anyway.
    let optional = |keys: [&str; 2]| {
        let found = keys.into_iter().find_map(|key| Some((key, fields.get(key).filter(|value| !value.is_boolean())?)));
        found.map_or(Ok(Vec::new()), |(key, value)| read_pieces(key, value))
    };

    let rows = read_rows("rows", required("rows")?, size)?;
    if let Some(index) = rows.iter().position(|row| !row.cells.contains(&false)) {
        let written: String = rows[index].written.to_string().chars().take(SHOWN_OF_A_ROW).collect();
        return Err(message!(
            "\"rows\" has a full row, number {} of {} from the top: {written}\n{FULL_ROW_CAUSES}",
            index + 1,
            rows.len()
        ));
    }
    let board = to_board("rows", &rows, size)?;
    if board.max_height() > size.height() {
        let height = board.max_height();
        return Err(message!(
            "\"rows\" is {height} high, but the board is {size}; give your game's size with {}",
            flag("board")
        ));
    }
    let [piece] = read_pieces("piece", required("piece")?)?[..] else {
        return Err("\"piece\" must be one piece; write one of I, O, T, Z, S, J and L".into());
    };
    let held = optional(["held", "hold"])?;
    if held.len() > 1 {
        return Err("several pieces are held; write one letter, or null".into());
    }
    let previews = optional(["preview", "next"])?;
    let after = to_board("after", &read_rows("after", required("after")?, size)?, size)?;
    let mut unreadable = Vec::new();
    let [level, total_lines, charge] =
        [("level", MAX_LEVEL), ("total_lines", u32::MAX), ("charge", FULL_CHARGE)].map(|(key, most)| {
            let number =
                read_number(fields.get(key).filter(|value| !value.is_null())?).filter(|&number| number <= most);
            unreadable.extend(number.is_none().then_some(key));
            number
        });
    let (held, written_rows) = (held.first().copied(), rows.len());
    Ok(LoggedMove { line, board, written_rows, piece, previews, held, level, total_lines, charge, unreadable, after })
}

/// A whole number, which may be in quotes or have a point.
fn read_number(value: &Value) -> Option<u32> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    u32::from_text(&text).ok()
}

/// Letters, a list of them, or null.
fn read_pieces(key: &str, value: &Value) -> Result<Vec<Piece>, String> {
    let refuse =
        |found: &str| format!("\"{key}\" has {}, which is not a piece; write I, O, T, Z, S, J or L", quote(found));
    match value {
        Value::Null => Ok(Vec::new()),
        Value::String(text) if text.trim().is_empty() => Ok(Vec::new()),
        Value::String(text) => Piece::parse_sequence(text).map_err(|_| refuse(text)),
        Value::Array(items) => {
            Ok(items.iter().map(|item| read_pieces(key, item)).collect::<Result<Vec<_>, _>>()?.concat())
        }
        other => Err(refuse(&other.to_string())),
    }
}

fn read_rows<'a>(key: &str, value: &'a Value, size: Size) -> Result<Vec<Row<'a>>, Message> {
    let width = size.width();
    let of_value = |row: &'a Value| Ok(Row { cells: read_row(row, width)?, written: Cow::Borrowed(row) });
    let of_text = |row: &str| Ok(Row { cells: read_text_row(row, width)?, written: Cow::Owned(row.into()) });
    let rows: Result<Vec<Row>, Message> = match value {
        Value::Array(rows) => rows.iter().map(of_value).collect(),
        Value::String(text) => text.split(['\n', '/']).filter(|row| !row.is_empty()).map(of_text).collect(),
        _ => Err("is not a board; write a list of rows, top first".into()),
    };
    let rows = rows.map_err(|problem| format!("\"{key}\" {problem}"))?;
    if let Some(count) = rows.iter().map(|row| row.cells.len()).find(|&count| count != width) {
        return Err(message!(
            "\"{key}\" has a row of {count} cells, but the board is {size}; give your game's size with {}, \
             and leave out any walls{}",
            flag("board"),
            or_columns(&rows, size)
        ));
    }
    Ok(rows)
}

/// A further fix, if there are as many rows as the board has columns.
fn or_columns(rows: &[Row], size: Size) -> &'static str {
    if rows.len() == size.width() { ", or write rows if these are columns, as in grid[x][y]" } else { "" }
}

fn to_board(key: &str, rows: &[Row], size: Size) -> Result<Board, String> {
    let is_used = |row: &Row| row.cells.contains(&true);
    if rows.first().is_some_and(is_used) && !rows.last().is_some_and(is_used) {
        return Err(format!(
            "\"{key}\" has cells above an empty bottom row, so it is upside down; write the top row first{}",
            or_columns(rows, size)
        ));
    }

    let used = &rows[rows.iter().position(is_used).unwrap_or(rows.len())..];
    if used.len() > u32::BITS as usize {
        return Err(format!(
            "\"{key}\" is {} high, and no board has over {} rows; log a lower game",
            used.len(),
            Size::MAX_HEIGHT
        ));
    }
    let mut columns = [0; Size::MAX_WIDTH];
    for row in used {
        for (column, &is_filled) in columns.iter_mut().zip(&row.cells) {
            *column = *column << 1 | u32::from(is_filled);
        }
    }
    Ok(Board::from_columns(columns))
}

fn read_row(row: &Value, width: usize) -> Result<Vec<bool>, String> {
    match row {
        Value::String(text) => read_text_row(text, width),
        Value::Array(cells) => Ok(cells.iter().map(is_filled).collect()),
        other => {
            Err(format!("has {} for a row; write each row as a string or a list of cells", quote(&other.to_string())))
        }
    }
}

/// A space is an empty cell if the row has a character for each column, and else parts the cells.
fn read_text_row(text: &str, width: usize) -> Result<Vec<bool>, String> {
    let is_spaced = text.chars().count() != width;
    let read = |cell: char| {
        if EMPTY_CELLS.contains(cell) {
            Ok(false)
        } else if FILLED_CELLS.contains(cell) || Piece::from_letter(cell).is_some() {
            Ok(true)
        } else {
            Err(format!("has {cell:?} for a cell; write X for filled and . for empty"))
        }
    };
    text.chars().filter(|&cell| !(is_spaced && BETWEEN_CELLS.contains(cell))).map(read).collect()
}

/// A cell of a list may be a number, a boolean, a name or a colour's components.
fn is_filled(cell: &Value) -> bool {
    match cell {
        Value::Null => false,
        Value::Bool(is_filled) => *is_filled,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.chars().all(|letter| EMPTY_CELLS.contains(letter)),
        Value::Array(parts) => parts.iter().take(COLOUR_PARTS).any(is_filled),
        Value::Object(_) => true,
    }
}
