//! What a formula can read of the stage that a move is made at.

use linesmith_sim::{MAX_LEVEL, Rules, Size, Stage};

/// A number that is the same for all the moves at one stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum OfTheStage {
    /// The level.
    Level,
    /// The highest stack over which a piece can be tapped to the left wall.
    LeftReach,
    /// The same for the right wall.
    RightReach,
    /// The lines that the game has left.
    LinesLeft,
}

impl OfTheStage {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::Level, Self::LeftReach, Self::RightReach, Self::LinesLeft];

    /// Its name in formulas.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::LeftReach => "left_reach",
            Self::RightReach => "right_reach",
            Self::LinesLeft => "lines_left",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|value| value.name() == name)
    }

    /// Its value at `stage`.
    pub fn at(self, stage: Stage, rules: &Rules) -> u32 {
        match self {
            Self::Level => stage.level,
            Self::LeftReach => rules.wall_reach(stage.level)[0],
            Self::RightReach => rules.wall_reach(stage.level)[1],
            Self::LinesLeft => stage.lines_left,
        }
    }

    /// The most that it can be on a board of this size.
    pub fn most(self, size: Size) -> u32 {
        match self {
            Self::Level => MAX_LEVEL,
            Self::LeftReach | Self::RightReach => size.height(),
            Self::LinesLeft => Stage::MOST_LINES_LEFT,
        }
    }
}
