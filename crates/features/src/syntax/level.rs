//! What a formula can read of the level that a move is made at.

use linesmith_sim::{MAX_LEVEL, Rules, Size};

/// A number that is the same for all the moves at one level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum OfTheLevel {
    /// The level itself.
    Level,
    /// The highest stack over which a piece can be tapped to the left wall.
    LeftReach,
    /// The same for the right wall.
    RightReach,
}

impl OfTheLevel {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Level, Self::LeftReach, Self::RightReach];

    /// Its name in formulas.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::LeftReach => "left_reach",
            Self::RightReach => "right_reach",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|value| value.name() == name)
    }

    /// Its value at `level`.
    pub fn at(self, level: u32, rules: &Rules) -> u32 {
        match self {
            Self::Level => level,
            Self::LeftReach => rules.wall_reach(level)[0],
            Self::RightReach => rules.wall_reach(level)[1],
        }
    }

    /// The most that it can be on a board of this size.
    pub fn most(self, size: Size) -> u32 {
        if self == Self::Level { MAX_LEVEL } else { size.height() }
    }
}
