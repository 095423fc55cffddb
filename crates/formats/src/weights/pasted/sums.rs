//! Telling that weights stand in a bot's evaluation itself, as in `score = -0.5 * holes + ...`.
//!
//! What such code computes cannot be known without running it, so it is not read. `identify` learns it from a log.

use super::token::{Kind, Token};
use super::words::last_of_path;
use crate::weights::vocabulary::Vocabulary;
use crate::written_number as number;

/// The line of the first number that multiplies a feature, if there are several such.
pub(super) fn line_of_a_sum(tokens: &[Token], vocabulary: &Vocabulary) -> Option<usize> {
    let mut words = Vec::new();
    add_words(tokens, &mut words);
    let weighs = |number: &str, name: &str| number::is_attempt(number) && vocabulary.is_telling(last_of_path(name));
    let is_a_term = |three: &&[(&str, usize)]| {
        let [(left, line), (middle, _), (right, last_line)] = three else { return false };
        *middle == "*" && line == last_line && (weighs(left, right) || weighs(right, left))
    };
    let mut terms = words.windows(3).filter(is_a_term);
    terms.next().zip(terms.next()).map(|(first, _)| first[0].1)
}

/// Adds each name, number and `*` with its line. A minus parts words, so an exponent such as `1e-3` leaves its `3`.
fn add_words<'a>(tokens: &[Token<'a>], words: &mut Vec<(&'a str, usize)>) {
    for token in tokens {
        match &token.kind {
            Kind::Group(_, inside) => add_words(inside, words),
            Kind::Word => {
                for (index, factor) in token.text.split('*').enumerate() {
                    let parts = factor.split(['+', '-']).filter(|part| !part.is_empty());
                    words.extend((index > 0).then_some("*").into_iter().chain(parts).map(|word| (word, token.line)));
                }
            }
            _ => words.push(("", token.line)),
        }
    }
}
