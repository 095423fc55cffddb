//! The pieces that pasted text is cut into.

use crate::written_number as number;

#[derive(Debug, PartialEq)]
pub(super) enum Kind<'a> {
    /// A name, a number or an operator: whatever lies between spaces and marks.
    Word,
    Quoted,
    /// A comma, a semicolon, a bar, a line's end, or outside brackets a tab.
    Separator(char),
    /// `:`, or `=` for all else that gives a name its value.
    Assign(char),
    /// An opening bracket, and all up to its closing one.
    Group(char, Vec<Token<'a>>),
}

#[derive(Debug, PartialEq)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    /// As it is written, with its quotes or brackets.
    pub(super) text: &'a str,
    /// Its first byte in the source.
    pub(super) start: usize,
    pub(super) line: usize,
}

impl<'a> Token<'a> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether `next` follows with no space between.
    pub(super) fn touches(&self, next: &Self) -> bool {
        self.end() == next.start
    }

    pub(super) fn word(&self) -> Option<&'a str> {
        (self.kind == Kind::Word).then_some(self.text)
    }

    /// What is between its quotes.
    pub(super) fn quoted(&self) -> Option<&'a str> {
        (self.kind == Kind::Quoted).then(|| &self.text[1..self.text.len() - 1])
    }

    pub(super) fn is_assign(&self) -> bool {
        matches!(self.kind, Kind::Assign(_))
    }

    pub(super) fn is_separator(&self) -> bool {
        matches!(self.kind, Kind::Separator(_))
    }

    /// Whether it is a word that starts as a number does, be it sound or not.
    pub(super) fn is_numeric(&self) -> bool {
        self.word().is_some_and(number::is_attempt)
    }

    /// Whether it is a word that computes with what stands before it: `*`, `/2`, `-x` or `.map`.
    pub(super) fn is_operator(&self) -> bool {
        const OPERATORS: [char; 13] = ['*', '×', '/', '%', '^', '+', '-', '–', '±', '<', '>', '?', '\\'];
        let is_method = |word: &str| word.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        self.word().is_some_and(|word| {
            !number::is_attempt(word) && (word.starts_with(OPERATORS) || is_method(word) || word == "if")
        })
    }
}
