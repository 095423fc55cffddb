//! An evaluation function for a user's own bot: it takes the grid that theirs takes, and leaves their search as it is.
//!
//! A grid shows no piece, so its features read only the board. They are written out by hand in each template, in plain
//! loops that go by the grid's own height, so that the function still serves when the user makes the board higher.

use linesmith_features::{Formulas, Weights};
use linesmith_sim::{Overflow, Rules};
use serde_json::Value;

use crate::BotLanguage;
use crate::template::{fill, one};
use crate::text::wrapped;

/// Its features in the templates' order, with weights to start at. Those are near what training finds on 10x10.
const FEATURES: [(&str, f64); 12] = [
    ("row_transitions", -0.45),
    ("column_transitions", -0.4),
    ("holes", -0.35),
    ("cumulative_wells", -0.26),
    ("hole_depth", -0.15),
    ("rows_with_holes", -1.0),
    ("pattern_diversity", 0.25),
    ("aggregate_height", 0.0),
    ("max_height", -0.2),
    ("bumpiness", -0.05),
    ("heights_squared", -0.014),
    ("crowded_spawn", -0.3),
];
const FORMULAS: [(&str, &str); 2] = [
    ("heights_squared", "sum(h ** 2)"),
    ("crowded_spawn", "sum(max(h + 4 - H, 0) ** 2 * (W // 2 - 2 <= x < W // 2 + 2))"),
];
/// The size of its largest weight. Its scores then differ enough for a bot that keeps them in an integer.
const LARGEST_WEIGHT: f64 = 100.0;
/// A bot starts its search at a score such as 0 or -9999, and may mark a losing move by one. With this added, every
/// score is better than those, even that of a lost game.
const BASE: f64 = 100_000.0;
const LOSS: f64 = 30_000.0;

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

/// A drop-in evaluation function.
#[derive(Debug, Clone)]
pub struct DropIn {
    /// The grid that it takes.
    pub grid: Grid,
    /// The rules of the bot's game.
    pub rules: Rules,
    /// Weights on the features of [`start`](Self::start), in that order.
    pub weights: Weights,
    /// Whether the bot takes the least score.
    pub takes_the_least: bool,
    /// Whether the bot's own scores are all whole numbers, so that its code may need an integer.
    pub has_whole_scores: bool,
}

impl DropIn {
    /// The features that it has, with weights for training to start at.
    pub fn start() -> Weights {
        let formulas = Formulas::new(&FORMULAS.map(|(name, formula)| (name.into(), formula.into())));
        let weights = formulas
            .and_then(|formulas| Weights::named(&FEATURES.map(|(name, weight)| (name.into(), weight)), &formulas));
        weights.expect("its features are sound")
    }

    /// The name of its file in `language`.
    pub fn file_name(language: BotLanguage) -> &'static str {
        match language {
            BotLanguage::Python => "linesmith_evaluate.py",
            BotLanguage::JavaScript => "linesmith_evaluate.js",
            BotLanguage::Java => "LinesmithEvaluate.java",
            BotLanguage::C => "linesmith_evaluate.h",
            BotLanguage::CSharp => "LinesmithEvaluate.cs",
        }
    }

    /// Its code, unless the language cannot tell the grid's empty cells.
    pub fn code(&self, language: BotLanguage) -> Option<String> {
        let template = match language {
            BotLanguage::Python => include_str!("../templates/evaluate/linesmith_evaluate.py.in"),
            BotLanguage::JavaScript => include_str!("../templates/evaluate/linesmith_evaluate.js.in"),
            BotLanguage::Java => include_str!("../templates/evaluate/LinesmithEvaluate.java.in"),
            BotLanguage::C => include_str!("../templates/evaluate/linesmith_evaluate.h.in"),
            BotLanguage::CSharp => include_str!("../templates/evaluate/LinesmithEvaluate.cs.in"),
        };
        let is_python = language == BotLanguage::Python;
        let is_whole = self.has_whole_scores && !is_python && language != BotLanguage::JavaScript;
        let sign = if self.takes_the_least { -1.0 } else { 1.0 };
        let largest = self.weights.iter().fold(f64::MIN_POSITIVE, |largest, (_, weight)| largest.max(weight.abs()));
        let weights =
            self.weights.iter().map(|(term, weight)| match number(sign * LARGEST_WEIGHT * weight / largest) {
                weight if is_python => format!("\"{term}\": {weight},"),
                weight => format!("{weight}, // {term}"),
            });

        let (is_flat, has_bits) = (self.grid.lines == Lines::Flat, self.grid.lines == Lines::Bits);
        // The macro for C reads a grid by two indices.
        if language == BotLanguage::C && self.grid.lines != Lines::Listed {
            return None;
        }
        let empties = if has_bits { &[0.into()][..] } else { &self.grid.empties };
        let tests = empties.iter().map(|empty| test_for(empty, language)).collect::<Option<Vec<_>>>()?;
        let losing_row = match (self.rules.overflow(), is_python) {
            (Overflow::ClearFirst, true) => "len(board) - 1",
            (Overflow::ClearFirst, false) => "kept - 1",
            _ => "y",
        };
        let about = format!(
            "It takes the same grid, of any height, and the {} score is still the best. Add nothing to its score, but keep \
             any code that rules out a losing move.",
            if self.takes_the_least { "least" } else { "greatest" }
        );
        let values = vec![
            ("version", one(&env!("CARGO_PKG_VERSION"))),
            ("about", wrapped(&about, if is_python { "" } else { "// " }, "")),
            ("weights", weights.collect()),
            ("base", one(&number(sign * BASE))),
            ("loss", one(&number(-sign * LOSS))),
            ("width", one(&self.rules.size().width())),
            ("across", one(&self.grid.across)),
            ("wall_rows", one(&(self.grid.floor + self.grid.ceiling))),
            ("hidden_rows", one(&self.grid.hidden)),
            ("is_empty", one(&tests.join(if is_python { " or " } else { " || " }))),
            ("index", one(&self.grid.index())),
            ("losing_row", one(&losing_row)),
            ("depth", one(&if self.grid.lines == Lines::Listed { 2 } else { 1 })),
            ("type", one(&if is_whole { "int" } else { "double" })),
            ("result", one(&if is_whole { "(int) score" } else { "score" })),
        ];
        Some(fill(
            template,
            &is_flat.then_some("flat").into_iter().chain(has_bits.then_some("bits")).collect(),
            &values,
        ))
    }
}

impl Grid {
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
fn number(value: f64) -> String {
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
