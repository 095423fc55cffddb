//! Numbers as people and spreadsheets write them.

use linesmith_settings::words::quote;

/// Why text is no usable number.
#[derive(Debug, PartialEq)]
pub(super) enum Problem {
    NotANumber,
    /// `1,234` is above a thousand in some countries and near one in others.
    Ambiguous,
}

/// Reads a number with a decimal point or a decimal comma. `commas` says that the file is known
/// to use decimal commas.
pub(super) fn parse(source: &str, commas: bool) -> Result<f64, Problem> {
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
    cleaned.replace(',', ".").parse().or(Err(Problem::NotANumber))
}

/// Whether some of these can only be numbers with a decimal comma.
pub(super) fn show_decimal_commas<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    cells.any(|cell| cell.contains(',') && parse(cell, false).is_ok())
}

impl Problem {
    pub(super) fn describe(&self, name: &str, value: &str) -> String {
        let name = quote(name);
        let value = quote(value);
        match self {
            Self::NotANumber => {
                format!("the weight of {name} is {value}, which is not a number; write one such as -4.5")
            }
            Self::Ambiguous => format!(
                "the weight of {name} is {value}, where the mark could be a decimal or a thousands separator; \
                 write it with another number of decimals, or with no separator"
            ),
        }
    }
}
