//! The rules that are picked by name.

use linesmith_settings::choice;

choice! {
    /// A whole set of rules, by the name of its game.
    pub enum KnownGame as "game" {
        /// The papers' game, which the defaults describe.
        Papers = "papers",
        /// NES Tetris, from level 18 to 230 lines at ten taps a second.
        Nes = "nes",
        /// The Guideline's game of two players: a 7-bag, hold, five previews, T-spins and garbage.
        Guideline = "guideline",
        /// TETR.IO's league: the same with half turns, spins of every piece, and its own attack and garbage.
        Tetrio = "tetrio",
        /// Jstris's: the Guideline's with half turns, and its own combos and garbage.
        Jstris = "jstris",
    }
}

choice! {
    /// Which placements a player may use.
    pub enum Moves as "moves" {
        /// Straight drops from above the board, as in the papers.
        Drop = "drop",
        /// Whatever the keys can reach from the spawn point.
        Keys = "keys",
        /// Whatever taps can reach as the piece falls, with the NES's turns and gravity.
        Taps = "taps",
        /// Whatever the keys can reach from the Guideline's spawn above the board, with its T-spins and its lock-out.
        Guideline = "guideline",
    }
}

choice! {
    /// How a piece gets to its straight drop.
    pub enum Reach as "reach" {
        /// It is put over its column, clear of any stack, as in the papers.
        Above = "above",
        /// It is turned and then shifted from its spawn. The player considers only the drops that this reaches.
        Steered = "steered",
        /// The same, but the player may choose any drop. A piece that cannot get there falls where it is stuck.
        Tried = "tried",
    }
}

choice! {
    /// What stays in place as a piece turns on its way to a straight drop.
    pub enum Pivot as "pivot" {
        /// The top left corner of its shape, as when a game turns a matrix that has no empty row or column.
        Corner = "corner",
        /// The middle of a square box around it, as in the Super Rotation System without its kicks.
        Middle = "middle",
    }
}

choice! {
    /// What a blocked rotation tries.
    pub enum Kicks as "kicks" {
        /// The Super Rotation System's kicks.
        Srs = "srs",
        /// TETR.IO's, in which those of the I are the same to the left and to the right.
        SrsPlus = "srs-plus",
        /// Nothing.
        None = "none",
        /// Shifts of +1, −2, +2 and −1 columns.
        Shifts = "shifts",
    }
}

choice! {
    /// Whether a piece can turn by 180 degrees with one key, and what that tries when it is blocked.
    pub enum HalfTurns as "half_turns" {
        /// It cannot.
        None = "none",
        /// One kick for the I, and five for the others.
        Tetrio = "tetrio",
        /// That one kick for every piece.
        Jstris = "jstris",
    }
}

choice! {
    /// What happens to a piece that locks above the top row.
    pub enum Overflow as "overflow" {
        /// It is fatal and clears nothing, as in the papers.
        Fatal = "fatal",
        /// Rows clear first, and it is fatal only if it still sticks out.
        ClearFirst = "clear-first",
        /// As on the NES, with moves by taps: its cells above the board vanish, and the game goes on. Only a piece
        /// that overlaps the stack as it locks is fatal, so one whose spawn is blocked can still be tapped free.
        Nes = "nes",
    }
}

choice! {
    /// How taps are spaced at a rate that does not divide the 60 frames of a second.
    pub enum TapGaps as "tap_gaps" {
        /// Longer and shorter gaps alternate, so that the rate is met: 3, 2, 3, 2 frames at 24 Hz.
        Alternating = "alternating",
        /// Every gap is the longer one, so 24 Hz plays as 20 Hz.
        Equal = "equal",
    }
}

choice! {
    /// What a player is judged by.
    pub enum Aim as "aim" {
        /// Lines before topping out.
        Lines = "lines",
        /// Points in a fixed number of pieces or lines.
        Points = "points",
        /// Rows of attack a piece, alone, in a fixed number of pieces.
        Attack = "attack",
        /// The share of the games against another player that it wins.
        Wins = "wins",
    }
}

choice! {
    /// After which moves the garbage that waits rises.
    pub enum Rising as "garbage_rises" {
        /// After any.
        Always = "always",
        /// Only after one that clears no row.
        WithoutClear = "without-clear",
    }
}

impl Aim {
    /// What a player's score is called under it.
    pub fn score_name(self) -> &'static str {
        match self {
            Self::Lines => "mean lines",
            Self::Points => "mean points",
            Self::Attack => "attack a piece",
            Self::Wins => "win rate",
        }
    }
}
