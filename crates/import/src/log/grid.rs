//! A bot's own grid as lines of cells, whatever those hold.

use serde_json::Value;

/// The most lines in a grid, and the most cells in a line.
pub(super) const MOST: usize = 64;
/// What stands between the cells of a row that was printed as a list.
const BETWEEN_CELLS: &str = ",;[]";

/// How a grid is cut into lines, which are its rows or its columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    /// It is a list of them, or a text with a line for each.
    Listed,
    /// It is one list of all its cells, with this many in a line.
    Flat(usize),
    /// It is a list of numbers, with a bit for each cell.
    Bits,
}

/// A cell as it was logged.
#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    Mark(char),
    Value(&'a Value),
}

impl Cell<'_> {
    pub(super) fn to_value(self) -> Value {
        match self {
            Self::Mark(mark) => mark.to_string().into(),
            Self::Value(value) => value.clone(),
        }
    }

    fn is(self, other: &Value) -> bool {
        match (self, other) {
            (Self::Mark(mark), Value::String(text)) => text.chars().eq([mark]),
            (Self::Mark(_), _) => false,
            (Self::Value(Value::Number(own)), Value::Number(other)) => own.as_f64() == other.as_f64(),
            (Self::Value(value), _) => value == other,
        }
    }
}

fn marks(text: &str) -> Vec<Cell<'static>> {
    let is_a_list = text.contains(|mark| BETWEEN_CELLS.contains(mark));
    let is_spaced = text.len() > 2 && text.chars().enumerate().all(|(place, mark)| (mark == ' ') == (place % 2 == 1));
    let is_between = |mark: char| (is_a_list || is_spaced) && (mark == ' ' || BETWEEN_CELLS.contains(mark));
    text.chars().filter(|&mark| !is_between(mark)).map(Cell::Mark).collect()
}

fn cells_of(line: &Value) -> Option<Vec<Cell<'_>>> {
    match line {
        Value::Array(cells) => Some(cells.iter().map(Cell::Value).collect()),
        Value::String(text) => Some(marks(text)),
        _ => None,
    }
}

impl Lines {
    /// The cells of `grid`, line by line, if it has this form. Bits have no cells of their own.
    pub(super) fn cells(self, grid: &Value) -> Option<Vec<Vec<Cell<'_>>>> {
        let lines: Vec<Vec<Cell>> = match (self, grid) {
            (Self::Listed, Value::Array(lines)) => lines.iter().map(cells_of).collect::<Option<_>>()?,
            (Self::Listed, Value::String(text)) => {
                text.split(['\n', '/']).filter(|line| !line.is_empty()).map(marks).collect()
            }
            (Self::Flat(length), _) => {
                let all = cells_of(grid).filter(|all| all.len() > MOST / 2 && all.len().is_multiple_of(length))?;
                all.chunks(length).map(<[Cell]>::to_vec).collect()
            }
            _ => return None,
        };
        (lines.len() <= MOST && lines.iter().all(|line| line.len() <= MOST)).then_some(lines)
    }

    /// For each line, a bit for each cell that is none of `empties`, and the number of its cells.
    pub(super) fn filled(self, grid: &Value, empties: &[Value]) -> Option<Vec<(u64, usize)>> {
        if self == Self::Bits {
            let number = |line: &Value| line.as_u64().or_else(|| line.as_str()?.parse().ok());
            let lines = grid.as_array().filter(|lines| lines.len() <= MOST)?;
            return lines.iter().map(|line| Some((number(line)?, MOST))).collect();
        }
        let is_filled = |cell: &Cell| !empties.iter().any(|empty| cell.is(empty));
        let bits = |line: &[Cell]| line.iter().rfold(0, |bits, cell| bits << 1 | u64::from(is_filled(cell)));
        Some(self.cells(grid)?.iter().map(|line| (bits(line), line.len())).collect())
    }
}
