//! Weights in delimited text: a name and a number a row, or a row of names over a row of numbers.

use linesmith_features::{MAX_TERMS, Term};
use linesmith_settings::words::{quote, squash};

use super::found::{Found, MAX_ENTRIES};
use super::number;
use crate::error::{Error, malformed};

/// The most rows, and cells in a row, that are read: the most weights, with room for titles and notes.
const MAX_ROWS: usize = 8 * MAX_TERMS;
const MAX_CELLS_PER_ROW: usize = 4 * MAX_TERMS;

struct Row {
    line: u64,
    /// Without the empty cells at the end.
    cells: Vec<String>,
}

pub(super) fn find(source: &str) -> Result<Found, Error> {
    if source.lines().filter(|line| line.contains(char::is_alphanumeric)).count() > MAX_ROWS {
        return malformed(format!("it has too many rows for a weights file, whose limit is {MAX_TERMS} weights"));
    }
    // The separator is the one that yields the most numbers. A decimal comma yields as many split
    // as whole, so the comma comes last among equals.
    let numbers = |rows: &Vec<Row>| {
        rows.iter().filter(|row| row.cells.len() > 1 && row.cells.iter().any(|cell| is_number(cell))).count()
    };
    let splits = [b' ', b',', b':', b'=', b'|', b'\t', b';'].map(|separator| split(source, separator));
    let mut rows = splits.into_iter().max_by_key(numbers).unwrap_or_default();
    if rows.iter().map(|row| row.cells.len()).sum::<usize>() > MAX_ENTRIES {
        return malformed(format!("it has more cells than the limit of {MAX_ENTRIES}; keep only the weights"));
    }
    while !rows.is_empty() && rows.iter().all(|row| row.cells[0].is_empty()) {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    }
    let commas = number::show_decimal_commas(rows.iter().flat_map(|row| &row.cells).map(String::as_str));
    let mut reader = Reader { found: Found::default(), commas };

    let all_numbers = |row: &Row| row.cells.iter().all(|cell| is_number(cell));
    let least_names = if rows.iter().all(|row| row.cells.len() == 1) { 1 } else { 2 };
    let is_names = |row: &Row| row.cells.iter().filter(|cell| cell.parse::<Term>().is_ok()).count() >= least_names;
    if let Some(header) = rows.iter().position(|row| is_names(row) && !row.cells.iter().any(|cell| is_number(cell))) {
        reader.read_across(&rows[header], &rows[header + 1..])?;
    } else if !rows.is_empty()
        && rows.iter().all(all_numbers)
        && (rows.len() == 1 || rows.iter().all(|row| row.cells.len() == 1))
    {
        for row in &rows {
            row.cells.iter().try_for_each(|cell| reader.push(None, cell, row.line))?;
        }
    } else {
        reader.read_down(&rows)?;
    }
    if reader.found.numbers.is_empty() {
        return malformed("no weights were found in it; write a feature and a number on each line, or use JSON");
    }
    Ok(reader.found)
}

fn is_number(cell: &str) -> bool {
    number::parse(cell, false) != Err(number::Problem::NotANumber)
}

fn split(source: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).comment(Some(b'#'));
    let row = |record: csv::StringRecord| {
        let cells = record.iter().map(|cell| cell.trim().trim_matches('"').to_owned());
        let mut cells: Vec<String> =
            cells.filter(|cell| separator != b' ' || !cell.is_empty()).take(MAX_CELLS_PER_ROW).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line: record.position().map_or(0, csv::Position::line), cells })
    };
    builder.from_reader(source.as_bytes()).records().flatten().filter_map(row).collect()
}

struct Reader {
    found: Found,
    commas: bool,
}

impl Reader {
    fn push(&mut self, name: Option<&str>, value: &str, line: u64) -> Result<(), Error> {
        if name == Some("") {
            return malformed(format!("line {line} has a number with no name; name its feature, or delete it"));
        }
        let describe =
            |problem: number::Problem| format!("line {line}: {}", problem.describe(name.unwrap_or("an entry"), value));
        self.found.numbers.push(number::parse(value, self.commas).map_err(describe).or_else(malformed)?);
        self.found.names.extend(name.map(str::to_owned));
        Ok(())
    }

    fn read_across(&mut self, names: &Row, below: &[Row]) -> Result<(), Error> {
        let mut values = below.iter().filter(|row| row.cells.iter().any(|cell| is_number(cell)));
        let (row, None) = (values.next(), values.next()) else {
            return malformed(format!("several rows of numbers follow the names on line {}; keep one", names.line));
        };
        let Some(row) = row else { return Ok(()) };
        if row.cells.len() != names.cells.len() {
            return malformed(format!(
                "line {} has {} values for {} names; give one for each, and quote decimal commas",
                row.line,
                row.cells.len(),
                names.cells.len()
            ));
        }
        for (name, value) in names.cells.iter().zip(&row.cells) {
            // A nameless first column is a row index.
            if !name.is_empty() && (is_number(value) || name.parse::<Term>().is_ok()) {
                self.push(Some(name), value, row.line)?;
            }
        }
        Ok(())
    }

    fn read_down(&mut self, rows: &[Row]) -> Result<(), Error> {
        let is_feature = |cell: &String| cell.parse::<Term>().is_ok();
        let column = rows.iter().find_map(|row| row.cells.iter().position(is_feature)).unwrap_or(0);
        let is_heading = |cell: &String| ["weight", "weights", "value"].contains(&squash(cell).as_str());
        let header = rows.iter().enumerate().find_map(|(index, row)| {
            Some((index, row.cells.iter().position(is_heading).filter(|&at| at != column)?, row.cells.len()))
        });
        let (titles, rows) = rows.split_at(header.map_or(0, |(index, ..)| index + 1));
        if let Some(row) = titles.iter().find(|row| row.cells.get(column).is_some_and(is_feature)) {
            return malformed(format!("line {} names a feature above the header; move it below", row.line));
        }
        for row in rows {
            let Some(name) = row.cells.get(column) else { continue };
            let values: Vec<&String> = match header {
                Some((_, at, columns)) if row.cells.len() <= columns => row.cells.get(at).into_iter().collect(),
                _ => row.cells[column + 1..].iter().filter(|cell| is_number(cell)).collect(),
            };
            match values[..] {
                [value] if is_number(value) || is_feature(name) => self.push(Some(name), value, row.line)?,
                [] if is_feature(name) => {
                    self.push(Some(name), row.cells.get(column + 1).map_or("", String::as_str), row.line)?
                }
                [] | [_] if self.found.numbers.is_empty() => {}
                [] | [_] => self.found.notes.push(format!("skipped line {}, which holds no weight", row.line)),
                _ => {
                    return malformed(format!(
                        "line {} has several numbers for {}; keep one, head its column \"weight\", or quote a decimal comma",
                        row.line,
                        quote(name)
                    ));
                }
            }
        }
        Ok(())
    }
}
