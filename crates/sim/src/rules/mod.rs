//! The rules that games differ in.

mod settings;

use std::{fmt, sync::Arc};

pub use settings::RuleSettings;

use crate::{Piece, Size, choice};

/// How pieces are dealt.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Randomizer {
    /// Independent and uniform, as in the papers.
    Uniform,
    /// All seven pieces in a random order, again and again.
    Bag,
    /// As on the NES: one re-roll against repeats.
    Nes,
    /// Independent, with these relative odds in the order of [`Piece::ALL`].
    Odds([f64; 7]),
    /// These pieces, after which the game ends.
    Sequence(Arc<[Piece]>),
}

choice! {
    /// Which placements a player may use.
    pub enum Moves as "moves" {
        /// Straight drops from above the board, as in the papers.
        Drop = "drop",
        /// Whatever the keys can reach from the spawn point.
        Keys = "keys",
    }
}

choice! {
    /// What a blocked rotation tries.
    pub enum Kicks as "kicks" {
        /// The Super Rotation System's kicks.
        Srs = "srs",
        /// Nothing.
        None = "none",
        /// Shifts of +1, −2, +2 and −1 columns.
        Shifts = "shifts",
    }
}

choice! {
    /// What happens to a piece that locks above the top row.
    pub enum Overflow as "overflow" {
        /// It is fatal and clears nothing, as in the papers.
        Fatal = "fatal",
        /// Rows clear first, and it is fatal only if it still sticks out.
        ClearFirst = "clear-first",
    }
}

choice! {
    /// What a player is judged by.
    pub enum Aim as "aim" {
        /// Lines before topping out.
        Lines = "lines",
        /// Points in a fixed number of pieces.
        Points = "points",
    }
}

/// A consistent set of rules. The default is the papers' game on 10x20; [`RuleSettings`] makes others.
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    size: Size,
    randomizer: Randomizer,
    preview: u32,
    hold: bool,
    moves: Moves,
    kicks: Kicks,
    overflow: Overflow,
    aim: Aim,
    points: [u32; 4],
    length: u64,
}

const NES_POINTS: [u32; 4] = [40, 100, 300, 1200];
const GUIDELINE_POINTS: [u32; 4] = [100, 300, 500, 800];

impl Default for Rules {
    fn default() -> Self {
        Self::reference(Size::STANDARD)
    }
}

impl Rules {
    /// The papers' rules on a board of this size.
    pub fn reference(size: Size) -> Self {
        Self {
            size,
            randomizer: Randomizer::Uniform,
            preview: 0,
            hold: false,
            moves: Moves::Drop,
            kicks: Kicks::Srs,
            overflow: Overflow::Fatal,
            aim: Aim::Lines,
            points: NES_POINTS,
            length: 1000,
        }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// How pieces are dealt.
    #[inline]
    pub fn randomizer(&self) -> &Randomizer {
        &self.randomizer
    }

    /// How many coming pieces are on show, 0 to 6.
    #[inline]
    pub fn preview(&self) -> u32 {
        self.preview
    }

    /// Whether a piece may be put in hold, once a turn.
    #[inline]
    pub fn hold(&self) -> bool {
        self.hold
    }

    /// Which placements may be used.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// What a blocked rotation tries.
    pub fn kicks(&self) -> Kicks {
        self.kicks
    }

    /// What happens above the top row.
    #[inline]
    pub fn overflow(&self) -> Overflow {
        self.overflow
    }

    /// What a player is judged by.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// The points for clearing `lines` rows at once.
    #[inline]
    pub fn points(&self, lines: u32) -> u32 {
        self.points.get((lines as usize).wrapping_sub(1)).copied().unwrap_or(0)
    }

    /// The number of pieces in a game for points.
    pub fn length(&self) -> Option<u64> {
        (self.aim == Aim::Points).then_some(self.length)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, ", self.size)?;
        match &self.randomizer {
            Randomizer::Uniform => write!(f, "uniform pieces")?,
            Randomizer::Bag => write!(f, "7-bag")?,
            Randomizer::Nes => write!(f, "NES pieces")?,
            Randomizer::Odds(odds) => write!(f, "odds {}", settings::odds_text(odds))?,
            Randomizer::Sequence(pieces) => write!(f, "a fixed sequence of {} pieces", pieces.len())?,
        }
        match self.preview {
            0 => write!(f, ", no preview")?,
            count => write!(f, ", preview {count}")?,
        }
        write!(f, ", {}hold", if self.hold { "" } else { "no " })?;
        match self.moves {
            Moves::Drop => write!(f, ", straight drops")?,
            Moves::Keys => write!(f, ", moves by keys (kicks {})", self.kicks)?,
        }
        write!(f, ", overflow {}", self.overflow)?;
        match self.aim {
            Aim::Lines => write!(f, ", for lines"),
            Aim::Points => write!(f, ", for points ({}) in {} pieces", settings::points_text(self.points), self.length),
        }
    }
}
