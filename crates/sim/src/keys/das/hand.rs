//! What one frame does to a held key and to the console's counter for it.

use crate::keys::Key;

/// After a press, the frames that a held key waits before the one in which it shifts again.
pub const FIRST_DAS_DELAY: u8 = 15;
/// The same after a shift by the auto-repeat.
const REPEAT_DELAY: u8 = 5;
const DELAYS: usize = FIRST_DAS_DELAY as usize + 1;
/// What can be held.
pub(super) const HELD: [Option<Key>; 3] = [None, Some(Key::Left), Some(Key::Right)];
/// The pairs of a held key and a delay.
pub(super) const GRIPS: usize = HELD.len() * DELAYS;

/// The player's hand and the console's counter, as a frame begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hand {
    /// A place in [`HELD`].
    pub(super) held: u8,
    /// The frames that a held key waits before it shifts. It stays as it is while none is held.
    pub(super) delay: u8,
    /// The frames until the next tap may come.
    pub(super) wait: u8,
}

/// What the held key does in a frame.
#[derive(Clone, Copy)]
pub(super) enum Shift {
    None,
    Moves(Key),
    IsBlocked(Key),
}

/// One way to spend a frame.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) shift: Shift,
    /// Whether the frame has a tap, so that the piece may also turn.
    pub(super) taps: bool,
    pub(super) after: Hand,
}

impl Hand {
    /// Its place among those with the same wait.
    pub(super) fn grip(self) -> usize {
        usize::from(self.held) * DELAYS + usize::from(self.delay)
    }

    /// Its place among all, where shorter waits come first.
    pub(super) fn index(self) -> usize {
        usize::from(self.wait) * GRIPS + self.grip()
    }

    pub(super) fn at(index: usize) -> Self {
        Self { held: (index % GRIPS / DELAYS) as u8, delay: (index % DELAYS) as u8, wait: (index / GRIPS) as u8 }
    }

    /// Calls `take` with each way to spend a frame. After a tap in it, the next may come `gap` frames later.
    #[inline(always)]
    pub(super) fn each_step(self, gap: u32, mut take: impl FnMut(Step)) {
        for (held, key) in (0..).zip(HELD) {
            let is_pressed = key.is_some() && held != self.held;
            for taps in [false, true] {
                if (taps && self.wait > 0) || (is_pressed && !taps) {
                    continue;
                }
                let wait = if taps { gap as u8 - 1 } else { self.wait.saturating_sub(1) };
                let mut take = |shift, delay| take(Step { shift, taps, after: Self { held, delay, wait } });
                match key {
                    None => take(Shift::None, self.delay),
                    Some(_) if !is_pressed && self.delay > 0 => take(Shift::None, self.delay - 1),
                    Some(key) => {
                        take(Shift::Moves(key), if is_pressed { FIRST_DAS_DELAY } else { REPEAT_DELAY });
                        take(Shift::IsBlocked(key), 0);
                    }
                }
            }
        }
    }
}
