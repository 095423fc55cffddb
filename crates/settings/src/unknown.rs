use crate::words::quote;

/// A name that is none of those on offer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} {}; use one of: {}", quote(name), choices.join(", "))]
pub struct UnknownChoice {
    what: &'static str,
    name: String,
    choices: &'static [&'static str],
}

impl UnknownChoice {
    /// `name` was given for `what`, which is one of `choices`.
    pub fn new(what: &'static str, name: &str, choices: &'static [&'static str]) -> Self {
        Self { what, name: name.to_owned(), choices }
    }

    /// The names on offer.
    pub fn choices(&self) -> &'static [&'static str] {
        self.choices
    }
}
