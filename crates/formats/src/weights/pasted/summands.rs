//! The terms of a sum in code, each a number times a name.

use super::words::last_of_path;
use crate::weights::vocabulary::Vocabulary;
use crate::written_number as number;

pub(super) enum Summand {
    /// A number alone, which changes no choice.
    Constant,
    /// A name, or a product of two features, with its number.
    Weighted(String, f64),
    /// A name with no number, and its sign as 1 or -1.
    Plain(String, f64),
    /// Anything else, as it is written.
    Other(String),
}

pub(super) fn summands(sum: &str, vocabulary: &Vocabulary) -> Vec<Summand> {
    let sum = without_brackets(sum);
    // A sign parts two terms unless it follows an operator, or the `e` of a number.
    let is_between_terms = |at: usize| {
        let before = sum[..at].trim_end();
        let word = || before.rsplit(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)).next();
        let is_an_exponent = before.ends_with(['e', 'E']) && word().is_some_and(number::is_attempt);
        !before.is_empty() && !before.ends_with(['+', '-', '*', '/']) && !is_an_exponent
    };
    let mut starts = vec![0];
    starts.extend(outside_brackets(sum, &['+', '-']).filter(|&at| is_between_terms(at)));
    starts.push(sum.len());
    let read = |text: &str| summand(text, vocabulary).unwrap_or_else(|| Summand::Other(text.trim().to_owned()));
    starts.windows(2).map(|ends| read(&sum[ends[0]..ends[1]])).collect()
}

fn summand(text: &str, vocabulary: &Vocabulary) -> Option<Summand> {
    let mut sign = 1.0;
    let mut numbers = Vec::new();
    let mut names = Vec::new();
    let text = unsigned(text, &mut sign);
    let mut start = 0;
    for end in outside_brackets(text, &['*']).chain([text.len()]) {
        let factor = unsigned(&text[start..end], &mut sign);
        match number::is_attempt(factor) {
            true => numbers.push(number::parse(factor, false).ok().filter(|_| !factor.contains(','))?),
            false => names.push(name(factor)?),
        }
        start = end + 1;
    }
    let is_one_term = names.len() == 1 || (names.len() == 2 && names.iter().all(|name| vocabulary.is_feature(name)));
    match numbers[..] {
        _ if names.is_empty() => Some(Summand::Constant),
        [] if is_one_term => Some(Summand::Plain(names.join("*"), sign)),
        [number] if is_one_term => Some(Summand::Weighted(names.join("*"), sign * number)),
        _ => None,
    }
}

/// The text without the signs before it, which go into `sign`, and without brackets around it.
fn unsigned<'a>(mut text: &'a str, sign: &mut f64) -> &'a str {
    loop {
        text = text.trim();
        let inner = without_brackets(text);
        if let Some(rest) = text.strip_prefix(['+', '-']) {
            *sign *= if text.starts_with('-') { -1.0 } else { 1.0 };
            text = rest;
        } else if inner != text {
            text = inner;
        } else {
            return text;
        }
    }
}

/// `holes`, of `board.holes`, `holes(board)`, `values["holes"]` or `holes as f32`.
fn name(factor: &str) -> Option<&str> {
    let factor = factor.strip_suffix(" as f32").or(factor.strip_suffix(" as f64")).unwrap_or(factor);
    let (path, rest) = factor.split_at(factor.find(['(', '[']).unwrap_or(factor.len()));
    let name = match rest.strip_prefix('[').and_then(|key| key.strip_suffix(']')) {
        Some(key) => last_of_path(key.trim_matches(['"', '\''])),
        None if rest.is_empty() || without_brackets(rest) != rest => last_of_path(path),
        None => return None,
    };
    let is_a_path = path.chars().all(|letter| letter.is_alphanumeric() || "_.:".contains(letter));
    let is_a_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    (is_a_path && is_a_name).then_some(name)
}

/// Where these marks stand outside all brackets.
fn outside_brackets<'a>(text: &'a str, marks: &'a [char]) -> impl Iterator<Item = usize> + 'a {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, letter)| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        (depth == 0 && marks.contains(&letter)).then_some(at)
    })
}

/// The text without round brackets that enclose all of it.
fn without_brackets(text: &str) -> &str {
    let text = text.trim();
    let is_enclosed = text.starts_with('(') && outside_brackets(text, &[')']).next() == Some(text.len() - 1);
    if is_enclosed { text[1..text.len() - 1].trim() } else { text }
}
