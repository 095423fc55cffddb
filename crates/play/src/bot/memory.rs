//! What a player remembers of a game.

use linesmith_sim::Stream;

/// What a risk-taker remembers from move to move.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Mode {
    /// Whether it has given up guarding the leftmost column.
    pub(crate) cautious: bool,
    /// The mode that a person holds it in.
    pub(crate) forced: Option<bool>,
}

/// What a player keeps of one game, beside its position.
#[derive(Debug, Clone)]
pub(crate) struct PlayerMemory {
    pub(crate) mode: Mode,
    /// For a search's guesses, so that looking ahead never changes the pieces that come.
    pub(crate) guesses: Stream,
}
