//! How far a game has got: its level, and the lines that it has left.

use super::levels::{LINES_PER_LEVEL, MAX_LEVEL};
use super::set::Rules;

/// What is the same for all the moves of a turn, and changes only when rows clear.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stage {
    /// The level, which is 0 without levels.
    pub level: u32,
    /// The lines until [the last line](Rules::last_line).
    pub lines_left: u32,
}

impl Stage {
    /// The lines left are counted one by one up to this. A greater number is rounded up to a ten, so that a search
    /// finds many games at the same stage.
    pub const EXACT_LINES_LEFT: u32 = 20;
    /// The most lines that count as left. A game without an end always has this many.
    pub const MOST_LINES_LEFT: u32 = 250;
}

impl Rules {
    /// The stage once `lines` rows have been cleared. Past a limit on lines, where only a search goes, the level stays
    /// as it was just before.
    #[inline]
    pub fn stage_after(&self, lines: u64) -> Stage {
        let left = self.last_line().map_or(u64::MAX, |last| last.saturating_sub(lines));
        let left = left.min(Stage::MOST_LINES_LEFT.into());
        let left = if left > Stage::EXACT_LINES_LEFT.into() { left.next_multiple_of(LINES_PER_LEVEL) } else { left };
        let level = self.level_after(lines.min(self.line_limit().map_or(u64::MAX, |limit| limit - 1)));
        Stage { level, lines_left: left as u32 }
    }

    /// The stage at which `level` begins. A level below the first has all the game's lines left.
    pub fn stage_at(&self, level: u32) -> Stage {
        let level = level.min(MAX_LEVEL);
        Stage { level, ..self.stage_after(self.lines_to(level)) }
    }

    /// The lines at which the game is as good as over: its limit, or its kill screen if that comes first.
    #[inline]
    pub fn last_line(&self) -> Option<u64> {
        self.last_line
    }

    /// The kill screen is a later level at which a piece cannot be tapped to either wall.
    pub(super) fn find_the_last_line(&self) -> Option<u64> {
        let is_too_fast = |&level: &u32| self.wall_reach(level) == [0, 0];
        let kill_screen = self.start_level().and_then(|start| (start..=self.fastest_level()).find(is_too_fast));
        let lines = kill_screen.map(|level| self.lines_to(level)).filter(|&lines| lines > 0);
        lines.into_iter().chain(self.line_limit()).min()
    }
}
