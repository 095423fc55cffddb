//! Garbage as a search follows it.

use crate::{Rising, Rules};

/// The garbage that waits as a search starts, after some of the search's moves.
///
/// Nobody knows its holes yet. So rows that rise are only counted, and the board is left as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Incoming {
    waiting: u16,
    /// Those of them that may rise after the next move. `None` if the search takes none to rise.
    due: Option<u16>,
    risen: u16,
}

impl Incoming {
    /// No garbage.
    pub const NONE: Self = Self { waiting: 0, due: None, risen: 0 };

    /// This many rows, which are taken never to rise.
    pub fn of(waiting: u32) -> Self {
        Self { waiting: waiting.try_into().unwrap_or(u16::MAX), ..Self::NONE }
    }

    /// The same, where this many may rise after the next move, and all after the one that follows.
    #[must_use]
    pub fn rising(self, due: u32) -> Self {
        Self { due: Some(due.min(self.waiting.into()) as u16), ..self }
    }

    /// The rows that have not been cancelled, whether or not they have risen.
    #[inline]
    pub fn rows(self) -> u32 {
        (self.waiting + self.risen).into()
    }

    /// Those that have risen.
    #[inline]
    pub fn risen(self) -> u32 {
        self.risen.into()
    }

    /// After a move that clears `lines`, with this attack.
    #[inline]
    #[must_use]
    pub fn after(self, lines: u32, attack: u32, rules: &Rules) -> Self {
        let cancelled = attack.min(self.waiting.into()) as u16;
        let rises = lines == 0 || rules.values.garbage_rises == Rising::Always;
        let due = self.due.filter(|_| rises).map_or(0, |due| due.saturating_sub(cancelled));
        let rising = rules.values.garbage_cap.map_or(due, |cap| due.min(cap as u16));
        let waiting = self.waiting - cancelled - rising;
        Self { waiting, due: self.due.and(Some(waiting)), risen: self.risen + rising }
    }
}
