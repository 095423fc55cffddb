//! Telling where a comment starts, as each of its marks has other uses too.

use super::token::{Kind, Token};
use crate::weights::vocabulary::{Kind as NameKind, Vocabulary};
use crate::written_number as number;

/// What a spreadsheet writes after `#` in a cell that it cannot compute.
const CELL_ERRORS: [&str; 6] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NUM!", "NAME?"];

/// Whether the rest of the line is a comment from byte `at` on. `before` are the tokens so far, at its level.
pub(super) fn starts_at(source: &str, at: usize, before: &[Token], vocabulary: &Vocabulary) -> bool {
    let mut letters = source[at..].chars();
    let first = letters.next();
    let after = letters.as_str();
    let starts_the_line = || source[..at].trim_end_matches([' ', '\t']).ends_with('\n') || at == 0;
    let rest_of_line = || after.split('\n').next().unwrap_or_default();
    match first {
        // Neither `Bot #2` nor a spreadsheet's `#N/A` is one.
        Some('#') => {
            starts_the_line()
                || !(after.starts_with(|c: char| c.is_ascii_digit())
                    || CELL_ERRORS.iter().any(|error| after.starts_with(error)))
        }
        Some('/') if after.starts_with('/') => {
            let follows_a_number = before.last().is_some_and(Token::is_numeric);
            !(follows_a_number && number::parse(&rest_of_line()[1..], false).is_ok())
        }
        Some('-') => after.starts_with("- ") || (after.starts_with('-') && starts_the_line()),
        Some('%') if starts_the_line() => true,
        Some('%') => match before.split_last() {
            Some((last, statement)) if last.kind == Kind::Separator(';') => ends_in_a_value(statement),
            // `4 % n` is a remainder.
            _ => ends_in_a_value(before) && remark(after).is_some_and(|words| words.len() > 1),
        },
        Some(';') if starts_the_line() => rest_of_line().contains('=') && !rest_of_line().contains(';'),
        Some(';') if ends_in_a_value(before) => remark(after).is_some_and(|words| {
            vocabulary.kind(words[0]) == NameKind::Other && !words.iter().any(|word| vocabulary.is_feature(word))
        }),
        _ => false,
    }
}

/// Whether the last tokens are `=` and a number or a list.
fn ends_in_a_value(tokens: &[Token]) -> bool {
    let [.., assign, value] = tokens else { return false };
    assign.kind == Kind::Assign('=') && (value.is_numeric() || matches!(value.kind, Kind::Group('[', _)))
}

/// The words up to the line's end, if they start with a letter and have none of the marks of code.
fn remark(text: &str) -> Option<Vec<&str>> {
    let end = text.find(|letter| "\n;=:()[]{}*/+".contains(letter)).unwrap_or(text.len());
    let is_prose = text[..end].trim_start().starts_with(char::is_alphabetic);
    (is_prose && text[end..].chars().next().is_none_or(|mark| mark == '\n'))
        .then(|| text[..end].split_whitespace().collect())
}
