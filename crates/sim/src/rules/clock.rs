//! How long moves take in a game between two players.

use linesmith_settings::words::{quote, squash};

use super::attacks::{listed, whole_numbers};
use super::pace::FRAMES_PER_SECOND;
use super::settings::RuleValues;
use crate::Error;

const MOST_TICKS: u32 = 10_000;
/// The slowest pace, and the fastest growth of attacks.
const LEAST_PPS: f64 = 0.01;
const MOST_GROWTH: f64 = 1.0;

/// Each named clock, in the order of the setting: spawn, key, a clear of 1 to 4 rows, a perfect clear, garbage.
const NAMED: [(&str, [u32; 8]); 4] = [
    ("turns", [1, 0, 0, 0, 0, 0, 0, 0]),
    // Its configuration `ppt`. The spawn includes the tick in which it waits for a bot's answer.
    ("battletris", [8, 2, 36, 41, 41, 46, 1, 30]),
    ("tetrio", [1, 0, 0, 0, 0, 0, 0, 20]),
    ("jstris", [1, 0, 0, 0, 0, 0, 0, 30]),
];

/// Times in ticks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Clock {
    /// From the end of one move to the next piece.
    pub(crate) spawn: u64,
    /// For each shift, turn and row of soft drop.
    pub(crate) key: u64,
    clears: [u64; 4],
    perfect: u64,
    /// From an attack until it may rise.
    pub(crate) garbage: u64,
    /// The least mean time of a piece, which is 0 without a pace.
    pub(crate) period: f64,
    /// The seconds after which attacks grow, and the share that each second then adds.
    growth: [f64; 2],
}

impl Clock {
    /// Reads a name or a list, and leaves it spelled in the one way.
    pub(super) fn read(values: &mut RuleValues) -> Result<Self, Error> {
        let pps = values.pps.filter(|&pps| pps > 0.0);
        if let Some(pps) = pps.filter(|&pps| pps < LEAST_PPS) {
            return Err(Error::Rule(format!("pps cannot be {pps}; give at least {LEAST_PPS}, or 0 for no limit")));
        }
        let growth @ [seconds, rate] = values.attack_growth.unwrap_or_default();
        if !(seconds.is_finite() && seconds >= 0.0 && (0.0..=MOST_GROWTH).contains(&rate)) {
            return Err(Error::Rule(format!(
                "attack_growth cannot be {seconds},{rate}; give seconds from 0 and a rate from 0 to 1, as in 180,0.008"
            )));
        }
        let text = &mut values.clock;
        let named = NAMED.iter().find(|(name, _)| *name == squash(text)).map(|&(_, ticks)| ticks);
        let ticks = named.or_else(|| whole_numbers(text, MOST_TICKS)?.try_into().ok()).filter(|ticks| ticks[0] > 0);
        let ticks: [u32; 8] = ticks.ok_or_else(|| {
            Error::Rule(format!(
                "clock {} cannot be used; use turns, battletris, tetrio, jstris, or eight numbers of ticks up to {MOST_TICKS}: a spawn \
                 (1 or more), a key, a clear of 1, 2, 3 and 4 rows, a perfect clear, and the wait of garbage",
                quote(text)
            ))
        })?;
        *text =
            NAMED.iter().find(|(_, known)| *known == ticks).map_or_else(|| listed(&ticks), |&(name, _)| name.into());
        let [spawn, key, clears @ .., perfect, garbage] = ticks.map(u64::from);
        let period = pps.map_or(0.0, |pps| FRAMES_PER_SECOND / pps);
        Ok(Self { spawn, key, clears, perfect, garbage, period, growth })
    }

    /// The factor by which attacks have grown at `tick`.
    pub(crate) fn factor(&self, tick: u64) -> f64 {
        let [seconds, rate] = self.growth;
        1.0 + rate * (tick as f64 / FRAMES_PER_SECOND - seconds).max(0.0)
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
