//! A bot's source file: finding its weights, and writing others in their places. Nothing in it is run.
//!
//! It is kept as bytes, so that a copy has the same encoding and line ends, and differs only in those numbers.

mod finding;
mod lexer;
mod literal;
mod names;

use std::ops::Range;

pub(crate) use finding::{Finding, Wanted};
pub use literal::Literal;

use self::lexer::{Syntax, lex};
use crate::error::{Error, unusable};

/// The most numbers of different sizes that are compared with the weights.
const MOST_SIZES: usize = 20_000;

/// A source file.
#[derive(Debug, Clone)]
pub struct Source {
    bytes: Vec<u8>,
    /// If it is UTF-16, which of a unit's two bytes is the low one.
    low_byte: Option<usize>,
    literals: Vec<Literal>,
}

impl Source {
    /// Reads the contents of a file whose name has this ending, such as `py`.
    pub fn new(bytes: Vec<u8>, ending: &str) -> Result<Self, Error> {
        let low_byte = [[0xff, 0xfe], [0xfe, 0xff]].iter().position(|mark| bytes.starts_with(mark));
        // A byte for each unit. Only ASCII matters here.
        let mut code: Vec<u8> = match low_byte {
            Some(low) => bytes.chunks_exact(2).map(|unit| if unit[1 - low] == 0 { unit[low] } else { b' ' }).collect(),
            None => bytes.clone(),
        };
        if code.contains(&0) {
            return unusable("it is not text; give the source file that has your bot's weights");
        }
        // Code that was copied from a web page may have no-break spaces.
        for blank in ["\u{feff}", "\u{a0}"].map(str::as_bytes) {
            for start in 0..code.len() {
                if code[start..].starts_with(blank) {
                    code[start..][..blank.len()].fill(b' ');
                }
            }
        }
        let source = Self { literals: literal::literals(&code, lex(&code, Syntax::of(ending))), bytes, low_byte };
        if source.sizes().len() > MOST_SIZES {
            return unusable(format!(
                "it has more than the limit of {MOST_SIZES} different numbers; put the weights that your bot plays with in a file of their own"
            ));
        }
        Ok(source)
    }

    /// Every number that could be a weight.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// Their sizes, each once, in rising order.
    pub(crate) fn sizes(&self) -> Vec<f64> {
        let mut sizes: Vec<f64> = self.literals.iter().map(Literal::size).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.dedup();
        sizes
    }

    pub(crate) fn find(&self, wanted: &[Wanted], is_scaled: bool) -> Finding {
        finding::find(wanted, &self.literals, is_scaled)
    }

    /// The file as it is.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file with another value for each of these numbers, which are its own and differ from one another.
    pub fn rewritten(&self, changes: &[(&Literal, f64)]) -> Vec<u8> {
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for &(literal, value) in changes.iter().filter(|(literal, value)| literal.value != *value) {
            let digits = literal.written(value.abs());
            match (literal.sign, value < 0.0) {
                (None, true) => edits.push((literal.digits.clone(), format!("-{digits}"))),
                (Some((at, is_between_terms)), is_negative) if is_negative != (literal.value < 0.0) => {
                    let sign = if is_negative { "-" } else { &"+"[..usize::from(is_between_terms)] };
                    edits.extend([(at..at + 1, sign.to_owned()), (literal.digits.clone(), digits)]);
                }
                _ => edits.push((literal.digits.clone(), digits)),
            }
        }
        edits.sort_by_key(|(span, _)| span.start);
        let unit = if self.low_byte.is_some() { 2 } else { 1 };
        let mut bytes = Vec::new();
        let mut copied = 0;
        for (span, text) in edits {
            bytes.extend(&self.bytes[copied..span.start * unit]);
            for letter in text.bytes() {
                bytes.extend(&if self.low_byte == Some(1) { [0, letter] } else { [letter, 0] }[..unit]);
            }
            copied = span.end * unit;
        }
        bytes.extend(&self.bytes[copied..]);
        bytes
    }
}

impl Literal {
    /// `size` as it would be written in its place. A number that has a point keeps one, so that it keeps its type.
    pub fn written(&self, size: f64) -> String {
        if self.is_whole {
            format!("{size:.0}")
        } else if size.fract() == 0.0 {
            format!("{size:.1}")
        } else {
            size.to_string()
        }
    }
}
