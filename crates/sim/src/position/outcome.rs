//! What a move did.

use crate::{Chain, Clear, Spin};

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It was lost.
    ToppedOut,
    /// It reached its limit on pieces or lines.
    Finished,
    /// Its fixed sequence ran out.
    OutOfPieces,
}

/// What a move did. A fatal move clears nothing and leaves the board as it was.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of rows cleared.
    pub lines: u32,
    /// A bit for each of those rows, from the floor.
    pub cleared_rows: u32,
    /// The points scored.
    pub points: u32,
    /// Why the game ended with this move, if it did.
    pub ending: Option<Ending>,
    /// Its spin. This and all below are kept only under the Guideline's moves.
    pub spin: Spin,
    /// Whether it left the board empty.
    pub is_perfect: bool,
    /// The chain that it followed.
    pub chain_before: Chain,
    /// Its rows of attack.
    pub attack: u32,
    /// Those that cancelled no garbage, and go to the opponent. A [`Fight`](crate::Fight) sets this, and has them
    /// as separate attacks.
    pub sent: u32,
}

impl Outcome {
    /// What it cleared, under the Guideline's moves.
    #[inline]
    pub fn clear(&self) -> Clear {
        Clear::of_rows(self.cleared_rows, self.spin, self.is_perfect, self.chain_before)
    }

    /// Whether the move lost the game.
    #[inline]
    pub fn is_fatal(&self) -> bool {
        self.ending == Some(Ending::ToppedOut)
    }
}
