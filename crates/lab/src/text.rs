//! Numbers, tables and boards as plain text.

use linesmith_evolve::Experiment;
use linesmith_evolve::charts::on_rows;
pub use linesmith_formats::short_number;
pub use linesmith_settings::words::plural;
use linesmith_sim::{Board, Placement, Size};
pub use linesmith_system::shell_word;
use linesmith_system::{cmd_word, posix_word};

/// A number in full, with commas between thousands and decimals only if it is small.
pub fn long_number(value: f64) -> String {
    if !(1000.0..1e15).contains(&value.abs()) {
        return short_number(value);
    }
    let digits = format!("{:.0}", value.abs());
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if value < 0.0 { "-" } else { "" }, groups.join(","))
}

/// Any text as one word of a command for this system's shell.
pub fn word(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./=,+".contains(letter);
    match text {
        _ if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        _ if cfg!(windows) => cmd_word(text),
        _ => posix_word(text),
    }
}

/// As in " on 7 rows" for a generation that played on a low board, and else nothing.
pub(crate) fn on_a_low_board(experiment: &Experiment, generation: u64) -> String {
    on_rows(experiment.low_boards().rows_in(generation))
}

/// A weight with at least three digits that count, so that it can be copied.
pub(crate) fn describe_weight(weight: f64) -> String {
    if weight.fract() == 0.0 && weight.abs() < 1e9 {
        format!("{:.0}", weight + 0.0)
    } else if weight.abs() >= 0.01 {
        format!("{weight:.4}")
    } else {
        format!("{weight:.3e}")
    }
}

/// A share as a percentage, with one decimal.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Rows with their columns lined up. `alignment` has a `<` or a `>` for each column.
pub fn table(alignment: &str, rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<(char, usize)> = alignment.chars().zip((0..).map(width)).collect();
    let line = |row: &Vec<String>| {
        let pad = |(cell, &(side, width)): (&String, &(char, usize))| {
            if side == '<' { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        row.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A table's row, from anything that can be displayed.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { vec![$($cell.to_string()),+] };
}
pub(crate) use row;

/// The counts of the clears of one to four rows.
pub fn clears_row(clears: [u64; 4]) -> Vec<String> {
    let [one, two, three, four] = clears.map(|count| long_number(count as f64));
    row!["Clears", format!("{one} single, {two} double, {three} triple, {four} four-row")]
}

/// The board with the chosen placement as `o`, over its column numbers.
pub fn picture(board: &Board, chosen: Option<Placement>, size: Size) -> String {
    let with_piece = chosen.map_or(*board, |chosen| board.with(chosen));
    let cell = |x, y| {
        if board.is_filled(x, y) {
            'X'
        } else if with_piece.is_filled(x, y) {
            'o'
        } else {
            '.'
        }
    };
    let rows = (0..with_piece.max_height()).rev().map(|y| (0..size.width()).map(|x| cell(x, y)).collect());
    let numbers: String = (0..size.width()).map(|x| (x % 10).to_string()).collect();
    rows.chain([numbers]).collect::<Vec<String>>().join("\n")
}
