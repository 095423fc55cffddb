//! When a setting applies, and what to say when it does not.

use crate::diagnostic::{Code, Diagnostic};
use crate::message;
use crate::message::{Message, flag, flag_with};

/// What a setting needs in order to have an effect. Its row lists those after `needs`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The objective is Tetris.
    Tetris,
    /// The optimizer has candidates, as all but the trainer of nets and the search for features have.
    Candidates,
    /// Pieces are dealt, and games are played to their end and scored.
    WholeGames,
    /// More is played than one piece on a given board.
    SeveralPieces,
    /// Moves are straight drops.
    Drops,
    /// With straight drops, it matters where a piece appears.
    Spawn,
    /// With straight drops, a piece is steered from there.
    Steering,
    /// Pieces are turned by keys.
    Rotation,
    /// Moves are by taps.
    Taps,
    /// Moves are the Guideline's.
    Guideline,
    /// The aim is points.
    Points,
    /// The game has an end other than losing.
    AnEnd,
    /// Garbage comes, from an opponent or at a rate.
    Garbage,
    /// Two players meet.
    Opponent,
}

impl Need {
    /// When it is met, in a few words for a table.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Tetris => "in Tetris",
            Self::Candidates => "not for a net or discover",
            Self::WholeGames => "where pieces are dealt",
            Self::SeveralPieces => "beyond one piece",
            Self::Drops => "with straight drops",
            Self::Spawn => "with block_out or a reach",
            Self::Steering => "with a reach",
            Self::Rotation => "with moves by keys or the Guideline's",
            Self::Taps => "with taps",
            Self::Guideline => "in the Guideline's game",
            Self::Points => "for points",
            Self::AnEnd => "for any aim but lines",
            Self::Garbage => "when garbage comes",
            Self::Opponent => "between two players",
        }
    }
}

/// A setting that has no effect, or less than it says, beside the others.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Idle {
    /// Its key.
    pub key: String,
    /// Its value, if only that value is at fault.
    pub value: Option<String>,
    /// Why, and what would give it one.
    pub reason: Message,
}

impl Idle {
    /// The setting with this key is idle for this reason.
    pub fn new(key: impl Into<String>, reason: impl Into<Message>) -> Self {
        Self { key: key.into(), value: None, reason: reason.into() }
    }

    /// The same for one of its values.
    pub fn value(key: &str, value: impl Into<String>, reason: impl Into<Message>) -> Self {
        Self { value: Some(value.into()), ..Self::new(key, reason) }
    }

    /// The warning for a flag or an argument.
    pub fn as_flag(&self) -> Diagnostic {
        self.warning(self.value.as_ref().map_or_else(|| flag(&self.key), |value| flag_with(&self.key, value)))
    }

    /// The warning for a setting that a file may have given.
    pub fn as_key(&self) -> Diagnostic {
        self.warning(Message::joined([&self.key].into_iter().chain(&self.value), " "))
    }

    fn warning(&self, name: Message) -> Diagnostic {
        Diagnostic::warning(Code::NoEffect, message!("{} has no effect: {}", name, self.reason)).about(&self.key)
    }
}
