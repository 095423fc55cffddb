//! Numbers as people, spreadsheets and programs write them.

use linesmith_settings::words::quote;

/// What gives a number its type in C, Java, C# and Rust, longest first.
const TYPE_SUFFIXES: [&str; 12] = ["f32", "f64", "i32", "i64", "f", "F", "d", "D", "l", "L", "m", "_"];

/// Why text is no usable number.
#[derive(Debug, PartialEq)]
pub(crate) enum Problem {
    NotANumber,
    /// `1,234` is above a thousand in some countries and near one in others.
    Ambiguous,
    /// It would have to be computed.
    Arithmetic,
}

/// Reads a number with a decimal point or a decimal comma. `commas` says that the file is known
/// to use decimal commas.
pub(crate) fn parse(source: &str, commas: bool) -> Result<f64, Problem> {
    let cleaned = source.trim().trim_start_matches('\'').replace(['−', '–'], "-");
    let grouped = |mark: char| {
        cleaned.trim_start_matches(['-', '+']).split_once(mark).is_some_and(|(whole, rest)| {
            let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && rest.len() == 3
                && digits(whole)
                && digits(rest)
        })
    };
    if grouped(if commas { '.' } else { ',' }) {
        return Err(Problem::Ambiguous);
    }
    let literal = || {
        let digits = TYPE_SUFFIXES.iter().find_map(|suffix| cleaned.strip_suffix(suffix)).unwrap_or(&cleaned);
        is_attempt(digits).then(|| digits.replace('_', "").parse().ok())?
    };
    cleaned.replace(',', ".").parse().ok().or_else(literal).ok_or(Problem::NotANumber)
}

/// Whether a word starts as a number does, and is no date.
pub(crate) fn is_attempt(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['\'', '-', '–', '+']);
    unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|first: char| first.is_ascii_digit()) && !is_date(word)
}

/// Whether a word is a date, a time or a version: `2026-01-31`, `12:30`, `1.2.3`.
pub(crate) fn is_date(word: &str) -> bool {
    let has_three_parts = |mark: char| word.split(mark).take(3).filter(|part| starts_with_a_digit(part)).count() == 3;
    starts_with_a_digit(word) && (word.contains(':') || ['-', '/', '.'].into_iter().any(has_three_parts))
}

fn starts_with_a_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether this is one number with commas in it: a decimal one, or those between thousands.
pub(crate) fn has_commas(text: &str) -> bool {
    let is_whole = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<&str> = text.trim_start_matches(['\'', '-', '–', '+']).split([',', '.']).collect();
    match parts[..] {
        [whole, fraction] => is_whole(whole) && starts_with_a_digit(fraction) && fraction.parse::<f64>().is_ok(),
        [first, ref thousands @ .., last] => {
            let is_a_group = |part: &&str| part.len() == 3 && is_whole(part);
            first.len() <= 3
                && is_whole(first)
                && !first.starts_with('0')
                && thousands.iter().all(is_a_group)
                && is_whole(last)
        }
        _ => false,
    }
}

/// Whether some of these can only be numbers with a decimal comma.
pub(crate) fn show_decimal_commas<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    cells.any(|cell| cell.contains(',') && parse(cell, false).is_ok())
}

impl Problem {
    /// The problem of text that stands for a number, and was not read as one.
    pub(crate) fn of_unread(text: &str, is_arithmetic: bool) -> Self {
        if [true, false].iter().any(|&commas| parse(text.trim_matches('"'), commas) == Err(Self::Ambiguous)) {
            Self::Ambiguous
        } else if is_arithmetic && !has_commas(text) {
            Self::Arithmetic
        } else {
            Self::NotANumber
        }
    }

    pub(crate) fn describe(&self, name: &str, value: &str) -> String {
        let name = quote(name);
        let value = quote(value);
        match self {
            Self::NotANumber => {
                format!("the weight of {name} is {value}, which is not a number; write one such as -4.5")
            }
            Self::Arithmetic => {
                format!("the weight of {name} is {value}, and nothing in a file is computed; write the result")
            }
            Self::Ambiguous => format!(
                "the weight of {name} is {value}, where the mark could be a decimal or a thousands separator; \
                 write it with another number of decimals, or with no separator"
            ),
        }
    }
}
