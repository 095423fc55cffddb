//! What one clear leaves to the next: the combo, back-to-back, and the garbage that is left.

use super::spin::Spin;
use crate::Size;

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
    /// How many of the rows were garbage.
    pub garbage_rows: u32,
}

impl Clear {
    /// A clear of `lines` rows, none of them garbage.
    #[inline]
    pub fn new(lines: u32, spin: Spin, is_perfect: bool) -> Self {
        Self { lines, spin, is_perfect, garbage_rows: 0 }
    }

    /// A clear of the rows whose bits are set, after the chain `before`.
    #[inline]
    pub fn of_rows(rows: u32, spin: Spin, is_perfect: bool, before: Chain) -> Self {
        let garbage = (1 << before.garbage_rows()) - 1;
        Self { lines: rows.count_ones(), spin, is_perfect, garbage_rows: (rows & garbage).count_ones() }
    }

    #[inline]
    pub(crate) fn is_of_four_or_a_spin(self) -> bool {
        self.lines >= 4 || (self.lines > 0 && self.spin != Spin::None)
    }
}

/// All that the attack of a clear depends on, beside that clear. It has all the room that a position has left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    combo: u8,
    pub(super) difficult_clears: u8,
    garbage_rows: u8,
}

impl Chain {
    /// That of a new game.
    pub const NONE: Self = Self { combo: 0, difficult_clears: 0, garbage_rows: 0 };
    /// A longer combo counts as this.
    pub const LONGEST_COMBO: u32 = 127;

    /// The chain with this combo, and with one difficult clear or none.
    #[inline]
    pub fn new(combo: u32, back_to_back: bool) -> Self {
        Self { combo: combo.min(Self::LONGEST_COMBO) as u8, difficult_clears: back_to_back.into(), garbage_rows: 0 }
    }

    /// The same on a board whose lowest rows, this many, are garbage.
    #[inline]
    #[must_use]
    pub fn with_garbage_rows(self, rows: u32) -> Self {
        Self { garbage_rows: rows.min(Size::MAX_HEIGHT) as u8, ..self }
    }

    #[inline]
    pub(super) fn without_a_combo(self) -> Self {
        Self { combo: 0, ..self }
    }

    /// How many of the latest pieces in a row have cleared.
    #[inline]
    pub fn combo(self) -> u32 {
        self.combo.into()
    }

    /// How many of the latest clears in a row were [difficult](crate::Rules::is_difficult).
    #[inline]
    pub fn difficult_clears(self) -> u32 {
        self.difficult_clears.into()
    }

    /// Whether the latest was.
    #[inline]
    pub fn back_to_back(self) -> bool {
        self.difficult_clears > 0
    }

    /// The rows of garbage on the board. They are always its lowest.
    #[inline]
    pub fn garbage_rows(self) -> u32 {
        self.garbage_rows.into()
    }
}
