//! The settings of a search for features, each declared once.

use linesmith_settings::{Flag, settings};

/// The most terms of a player that a search works on.
pub const MOST_TERMS: usize = 64;

settings! {
    /// The settings of a search for features.
    pub struct DiscoverSettings in "discover", filled as pub DiscoverValues {
        /// The terms of the player that is wanted. Any of the start's may be replaced [default: 8, or the start's if
        /// it has more].
        terms: usize, in 1..=MOST_TERMS, flag Flag::taking("N");
        /// Keep the start's terms, and find this many more.
        add: usize, in 1..=MOST_TERMS, flag Flag::taking("N");
        /// Try only features that need no more than the board after the move.
        board_only: bool = false, flag Flag::SWITCH;
        /// The positions that each generation judges formulas on.
        positions: usize = 24_000, in 1000..=200_000;
        /// The share of the loss that each word of a formula must save [default: 0.0035 over the square root of the terms].
        word_price: f64, in 0.0..=1.0;
        /// The same for each instruction that a formula takes to run [default: 0.0004 over that root].
        instruction_price: f64, in 0.0..=1.0;
    }
}

/// Each term of a larger player saves less. So these are the prices in a player of one.
const WORD_PRICE: f64 = 0.0035;
const INSTRUCTION_PRICE: f64 = 0.0004;

impl DiscoverValues {
    /// The terms of the player that is wanted, from a start with this many.
    pub fn size(&self, start: usize) -> usize {
        const USUAL: usize = 8;
        self.add.map(|more| start + more).or(self.terms).unwrap_or(start.max(USUAL))
    }

    /// The price of a word and that of an instruction, in a player of this size.
    pub fn prices(&self, size: usize) -> [f64; 2] {
        [(self.word_price, WORD_PRICE), (self.instruction_price, INSTRUCTION_PRICE)]
            .map(|(given, usual)| given.unwrap_or(usual / (size as f64).sqrt()))
    }
}
