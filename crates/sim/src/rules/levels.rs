//! The NES's levels: when they rise, and how fast a piece falls and can be tapped at each.

use super::pace::Pace;
use super::set::Rules;
use super::settings::{DAS_HZ, DOUBLE_GRAVITY_LEVEL, FASTEST_LEVEL};
use crate::Moves;

/// The console counts its level in one byte.
pub const MAX_LEVEL: u32 = 255;
/// After the first level-up there is one for this many lines.
pub(super) const LINES_PER_LEVEL: u64 = 10;
/// The console compares the level with the lines' decimal digits as if they were hexadecimal. So the first level-up
/// waits at 100 lines for the starts 9 to 15, and at 200 for those from 25.
const FIRST_PLATEAU: u64 = 100;
const SECOND_PLATEAU: u64 = 200;
const LINES_SKIPPED_BY_THE_PLATEAU: u64 = 60;

/// The frames that a piece takes to fall a row.
fn frames_per_row(level: u32) -> u32 {
    match level {
        0..=8 => 48 - 5 * level,
        9 => 6,
        10..=12 => 5,
        13..=15 => 4,
        16..=18 => 3,
        19..FASTEST_LEVEL => 2,
        _ => 1,
    }
}

/// The lines of the first level-up in a game that started at level `start`.
fn first_level_up(start: u32) -> u64 {
    let from_level_0 = LINES_PER_LEVEL * (u64::from(start) + 1);
    from_level_0.min(from_level_0.saturating_sub(LINES_SKIPPED_BY_THE_PLATEAU).clamp(FIRST_PLATEAU, SECOND_PLATEAU))
}

/// The level after `lines` in such a game.
fn level_after(start: u32, lines: u64) -> u32 {
    let level_ups = lines.checked_sub(first_level_up(start)).map_or(0, |more| 1 + more / LINES_PER_LEVEL);
    (u64::from(start) + level_ups).min(MAX_LEVEL.into()) as u32
}

impl Rules {
    /// The level that a game starts at, if it has levels.
    #[inline]
    pub fn start_level(&self) -> Option<u32> {
        self.values.level
    }

    /// The level once `lines` rows have been cleared. Without levels it is always 0.
    #[inline]
    pub fn level_after(&self, lines: u64) -> u32 {
        self.values.level.map_or(0, |start| level_after(start, lines))
    }

    /// The fewest lines after which a game is at `level`, or above it. Without levels it is 0.
    pub fn lines_to(&self, level: u32) -> u64 {
        let start = self.values.level.filter(|&start| start < level);
        start.map_or(0, |start| first_level_up(start) + LINES_PER_LEVEL * u64::from(level - start - 1))
    }

    /// The level from which a piece falls no faster.
    pub fn fastest_level(&self) -> u32 {
        if self.values.double_gravity.is_some() { DOUBLE_GRAVITY_LEVEL } else { FASTEST_LEVEL }
    }

    /// The lowest level at which a piece falls as fast as at `level`.
    pub fn first_level_like(&self, level: u32) -> u32 {
        if level >= self.fastest_level() {
            return self.fastest_level();
        }
        (0..level).find(|&lower| frames_per_row(lower) == frames_per_row(level)).unwrap_or(level)
    }

    /// The pace at `level`, if moves are by taps. With DAS its taps are at least as fast as a charged key repeats.
    /// That is how a search sees the moves after its first.
    pub fn pace(&self, level: u32) -> Option<Pace> {
        let is_doubled = self.values.double_gravity.is_some() && level >= DOUBLE_GRAVITY_LEVEL;
        let rate = if self.das() { self.values.tap_hz.max(DAS_HZ) } else { self.values.tap_hz };
        (self.moves() == Moves::Taps).then(|| Pace::new(frames_per_row(level), is_doubled, rate, self.values.tap_gaps))
    }

    /// A pace for only the gaps between presses of keys.
    pub(crate) fn pace_of_presses(&self) -> Pace {
        Pace::new(1, false, self.values.tap_hz, self.values.tap_gaps)
    }

    /// Whether left and right can be held, and then repeat as on the NES.
    #[inline]
    pub fn das(&self) -> bool {
        self.values.das.is_some()
    }

    /// The frames from a spawn until a player can act on the preview, if there is one and that takes time.
    #[inline]
    pub fn reaction(&self) -> Option<u32> {
        self.values.reaction.filter(|_| self.preview() > 0)
    }

    /// The highest flat stack over which an upright I can be tapped to the left wall at `level`, and to the right one.
    /// It is 0 where there is no time even on the floor, and the board's height unless moves are by taps.
    pub fn wall_reach(&self, level: u32) -> [u32; 2] {
        /// The rows of an upright I from its centre down.
        const HANGING_ROWS: u32 = 2;
        let size = self.size();
        let Some(pace) = self.pace(level) else { return [size.height(); 2] };
        let centre = size.width() as u32 / 2;
        [centre, size.width() as u32 - 1 - centre].map(|taps| {
            let rows_fallen = pace.rows_fallen(pace.frame_of_tap(taps - 1));
            size.height().saturating_sub(HANGING_ROWS + rows_fallen)
        })
    }
}
