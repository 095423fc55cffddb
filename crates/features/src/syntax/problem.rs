//! What is wrong with a formula and where, and the limits on one.

use linesmith_settings::Message;

/// The most characters in a formula.
pub(super) const MAX_LENGTH: usize = 1000;
/// The most operations and brackets inside one another, through the features that a formula names.
pub(super) const MAX_DEPTH: usize = 100;
/// The most operations in a formula. Only chained comparisons, which repeat their middle, can reach it.
pub(super) const MAX_OPERATIONS: usize = 2 * MAX_LENGTH;

/// The cause and the fix.
#[derive(Debug)]
pub(crate) struct Problem {
    /// The character at fault, from 0.
    pub(crate) at: usize,
    pub(crate) message: Message,
}

pub(super) fn refuse<T>(at: usize, message: impl Into<Message>) -> Result<T, Problem> {
    Err(Problem { at, message: message.into() })
}
