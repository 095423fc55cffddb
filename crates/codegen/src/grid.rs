//! The grid that a user's bot scores, and the code that reads it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::BotLanguage;
use crate::template::{Values, one};

/// How a grid is cut into lines, which are its rows or its columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    /// It is a list of them.
    Listed,
    /// It is one list of all its cells.
    Flat,
    /// It has a number for each row, with a bit for each cell.
    Bits,
}

/// The grid that a bot scores.
#[derive(Debug, Clone)]
pub struct Grid {
    /// How it is cut into lines.
    pub lines: Lines,
    /// Whether each line is a column.
    pub by_columns: bool,
    /// Whether the top row comes first.
    pub top_first: bool,
    /// Its columns, walls included.
    pub across: usize,
    /// The columns to the left of the board.
    pub left: usize,
    /// The rows under the board.
    pub floor: u32,
    /// The rows of wall over it.
    pub ceiling: u32,
    /// The rows under that wall that are no part of the board.
    pub hidden: u32,
    /// What an empty cell holds.
    pub empties: Vec<Value>,
}

impl Grid {
    /// The parts of a template that read it, and what is filled in there. `None` if the language cannot read it.
    pub(crate) fn reading(&self, language: BotLanguage) -> Option<(BTreeSet<&'static str>, Values)> {
        let (is_flat, has_bits) = (self.lines == Lines::Flat, self.lines == Lines::Bits);
        // The macro for C reads a grid by two indices.
        if language == BotLanguage::C && self.lines != Lines::Listed {
            return None;
        }
        let empties = if has_bits { &[0.into()][..] } else { &self.empties };
        let tests = empties.iter().map(|empty| test_for(empty, language)).collect::<Option<Vec<_>>>()?;
        let values = vec![
            ("version", one(&env!("CARGO_PKG_VERSION"))),
            ("across", one(&self.across)),
            ("wall_rows", one(&(self.floor + self.ceiling))),
            ("is_empty", one(&tests.join(if language == BotLanguage::Python { " or " } else { " || " }))),
            ("index", one(&self.index())),
            ("depth", one(&if self.lines == Lines::Listed { 2 } else { 1 })),
        ];
        Some((is_flat.then_some("flat").into_iter().chain(has_bits.then_some("bits")).collect(), values))
    }

    /// Where the cell at `x` and `y` is among all the cells, in a grid of `rows` rows.
    fn index(&self) -> String {
        let plus = |name: &str, offset: usize| if offset == 0 { name.to_owned() } else { format!("{name} + {offset}") };
        let column = plus("x", self.left);
        let row =
            if self.top_first { format!("rows - {} - y", self.floor + 1) } else { plus("y", self.floor as usize) };
        let times = |sum: &str| if sum.contains(' ') { format!("({sum})") } else { sum.to_owned() };
        match self.by_columns {
            true => format!("{} * rows + {row}", times(&column)),
            false => format!("{} * {} + {column}", times(&row), self.across),
        }
    }
}

/// To five digits, and with a point or an exponent.
pub(crate) fn number(value: f64) -> String {
    format!("{:?}", format!("{value:.4e}").parse::<f64>().unwrap_or(value) + 0.0)
}

/// A string in ASCII that all five languages read as `text`.
fn literal(text: &str, language: BotLanguage) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        // Java would read these as line ends even in the form below.
        '\n' => "\\n".into(),
        '\r' => "\\r".into(),
        ' '..='~' => letter.into(),
        _ if language == BotLanguage::Python => format!("\\U{:08x}", u32::from(letter)),
        _ => letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// Code that tells whether `cell`, or its `text`, is what was logged as `empty`.
fn test_for(empty: &Value, language: BotLanguage) -> Option<String> {
    let text = || literal(&empty.as_str().map_or_else(|| empty.to_string(), str::to_owned), language);
    Some(match (language, empty) {
        (BotLanguage::Python, Value::Null) => "cell is None".into(),
        (BotLanguage::Python, Value::Bool(truth)) => format!("cell == {}", u8::from(*truth)),
        (BotLanguage::Python | BotLanguage::C, Value::Number(number)) => format!("cell == {number}"),
        (BotLanguage::Python, Value::String(_)) => format!("str(cell) == {}", text()),
        (BotLanguage::Python, Value::Array(parts)) if parts.iter().all(Value::is_number) => {
            format!("hasattr(cell, \"__len__\") and list(cell) == {empty}")
        }
        (BotLanguage::JavaScript, Value::Null) => "cell === null || cell === undefined".into(),
        (BotLanguage::JavaScript, Value::Bool(_) | Value::Number(_)) => format!("cell === {empty}"),
        (BotLanguage::JavaScript, Value::String(_)) => format!("cell === {}", text()),
        (BotLanguage::JavaScript, _) => format!("JSON.stringify(cell) === {}", text()),
        (BotLanguage::C, Value::Null | Value::Bool(false)) => "cell == 0".into(),
        (BotLanguage::C, Value::String(mark)) if mark.len() == 1 => format!("cell == {}", mark.as_bytes()[0]),
        (_, Value::Array(_) | Value::Object(_)) | (BotLanguage::C, _) => return None,
        (BotLanguage::Java, _) => format!("text.equals({})", text()),
        (BotLanguage::CSharp, Value::Bool(truth)) => format!("text == \"{}\"", if *truth { "True" } else { "False" }),
        (BotLanguage::CSharp, _) => format!("text == {}", text()),
    })
}
