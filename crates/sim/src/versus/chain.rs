//! What one clear leaves to the next: the combo, and back-to-back.

use super::spin::Spin;

/// What a move cleared.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// The number of rows, which may be 0.
    pub lines: u32,
    /// How the piece came to its place.
    pub spin: Spin,
    /// Whether it left the board empty.
    pub is_perfect: bool,
}

impl Clear {
    /// A clear of `lines` rows.
    #[inline]
    pub fn new(lines: u32, spin: Spin, is_perfect: bool) -> Self {
        Self { lines, spin, is_perfect }
    }

    /// Whether it can be back-to-back: it is of four rows, or by a spin.
    #[inline]
    pub fn is_hard(self) -> bool {
        self.lines >= 4 || (self.lines > 0 && self.spin != Spin::None)
    }
}

/// The combo, and whether back-to-back is alive. They share a byte, which is all the room that a position has left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Chain(u8);

impl Chain {
    /// That of a new game.
    pub const NONE: Self = Self(0);
    /// A longer combo counts as this.
    pub const LONGEST_COMBO: u32 = 127;

    /// The chain with these values.
    #[inline]
    pub fn new(combo: u32, back_to_back: bool) -> Self {
        Self((combo.min(Self::LONGEST_COMBO) as u8) << 1 | u8::from(back_to_back))
    }

    /// How many of the latest pieces in a row have cleared.
    #[inline]
    pub fn combo(self) -> u32 {
        u32::from(self.0 >> 1)
    }

    /// Whether the latest clear was of four rows, or by a spin.
    #[inline]
    pub fn back_to_back(self) -> bool {
        self.0 & 1 == 1
    }

    /// The chain after one more move.
    #[inline]
    #[must_use]
    pub fn after(self, clear: Clear) -> Self {
        match clear.lines {
            0 => Self::new(0, self.back_to_back()),
            _ => Self::new(self.combo() + 1, clear.is_hard()),
        }
    }
}
