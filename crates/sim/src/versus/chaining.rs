//! How a chain goes on under a game's rules.

use super::chain::{Chain, Clear};
use crate::Rules;

impl Chain {
    /// The same after this many difficult clears in a row. Only a game with a surge counts past 1, and that to 255.
    #[inline]
    #[must_use]
    pub fn with_difficult_clears(mut self, count: u32, rules: &Rules) -> Self {
        let most = if rules.values.surge_from.is_some() { u8::MAX } else { 1 };
        self.difficult_clears = count.min(most.into()) as u8;
        self
    }

    /// The chain after one more move.
    #[inline]
    #[must_use]
    pub fn after(self, clear: Clear, rules: &Rules) -> Self {
        if clear.lines == 0 {
            return self.without_a_combo();
        }
        let difficult_clears = if rules.is_difficult(clear) { self.difficult_clears() + 1 } else { 0 };
        let longer = Self::new(self.combo() + 1, false).with_difficult_clears(difficult_clears, rules);
        longer.with_garbage_rows(self.garbage_rows().saturating_sub(clear.garbage_rows))
    }
}
