//! How long moves take in a game between two players.

use linesmith_settings::words::{quote, squash};

use super::attacks::{listed, whole_numbers};
use crate::Error;

const MOST_TICKS: u32 = 10_000;

/// Each named clock, in the order of the setting: spawn, key, a clear of 1 to 4 rows, a perfect clear, garbage.
const NAMED: [(&str, [u32; 8]); 2] = [
    ("turns", [1, 0, 0, 0, 0, 0, 0, 0]),
    // Its configuration `ppt`. The spawn includes the tick in which it waits for a bot's answer.
    ("battletris", [8, 2, 36, 41, 41, 46, 1, 30]),
];

/// Times in ticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clock {
    /// From the end of one move to the next piece.
    pub(crate) spawn: u64,
    /// For each shift, turn and row of soft drop.
    pub(crate) key: u64,
    clears: [u64; 4],
    perfect: u64,
    /// From an attack until it may rise.
    pub(crate) garbage: u64,
}

impl Clock {
    /// Reads a name or a list, and leaves `text` spelled in the one way.
    pub(super) fn read(text: &mut String) -> Result<Self, Error> {
        let named = NAMED.iter().find(|(name, _)| *name == squash(text)).map(|&(_, ticks)| ticks);
        let ticks = named.or_else(|| whole_numbers(text, MOST_TICKS)?.try_into().ok()).filter(|ticks| ticks[0] > 0);
        let ticks: [u32; 8] = ticks.ok_or_else(|| {
            Error::Rule(format!(
                "clock {} cannot be used; use turns, battletris, or eight numbers of ticks up to {MOST_TICKS}: a spawn \
                 (1 or more), a key, a clear of 1, 2, 3 and 4 rows, a perfect clear, and the wait of garbage",
                quote(text)
            ))
        })?;
        *text =
            NAMED.iter().find(|(_, known)| *known == ticks).map_or_else(|| listed(&ticks), |&(name, _)| name.into());
        let [spawn, key, clears @ .., perfect, garbage] = ticks.map(u64::from);
        Ok(Self { spawn, key, clears, perfect, garbage })
    }

    /// The time that it takes to clear this many rows.
    pub(crate) fn clearing(&self, lines: u32, is_perfect: bool) -> u64 {
        match lines {
            0 => 0,
            _ if is_perfect => self.perfect,
            _ => self.clears[(lines as usize).min(self.clears.len()) - 1],
        }
    }
}
