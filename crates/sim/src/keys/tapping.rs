//! A piece that falls frame by frame, and the taps that steer it at a limited rate.

use std::fmt;

use super::falling::{Falling, Key};
use crate::{Board, Pace, Rules};

pub(super) const TURNS: [Option<Key>; 3] = [None, Some(Key::Clockwise), Some(Key::Anticlockwise)];

/// A shift, a turn or both, in one frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tap {
    /// The frame, from 0 at the spawn.
    pub frame: u32,
    /// Left or right. It comes first.
    pub shift: Option<Key>,
    /// Clockwise or anticlockwise.
    pub turn: Option<Key>,
    /// With DAS it takes the place of `shift`.
    pub hold: Option<Hold>,
}

/// A change of the key that is held, with DAS.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hold {
    /// Left or right goes down while there is no piece, which keeps the charge.
    FromBeforeTheSpawn(Key),
    /// Left or right goes down and stays down. The other is let go.
    Press(Key),
    /// The held key is let go.
    Release,
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromBeforeTheSpawn(key) | Self::Press(key) => write!(f, "hold {key}"),
            Self::Release => write!(f, "release"),
        }
    }
}

impl Tap {
    /// Its keys, in the order that they act.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        self.shift.into_iter().chain(self.turn)
    }

    /// Its frame, or -1 if it comes before the spawn.
    pub fn frame_from_the_spawn(self) -> i64 {
        if matches!(self.hold, Some(Hold::FromBeforeTheSpawn(_))) { -1 } else { self.frame.into() }
    }

    /// Its keys as words, after any change of the held key.
    pub fn words(self) -> Vec<String> {
        self.hold.iter().map(Hold::to_string).chain(self.keys().map(|key| key.to_string())).collect()
    }
}

impl fmt::Display for Tap {
    /// As in `left+cw in frame 6`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in frame {}", self.words().join("+"), self.frame_from_the_spawn())
    }
}

/// A piece in the air at the start of a frame.
#[derive(Debug, Clone, Copy)]
pub struct Tapping {
    pub(super) falling: Falling,
    pub(super) pace: Pace,
    pub(super) frame: u32,
    /// The first frame in which it may be tapped.
    pub(super) next_tap: u32,
    /// With DAS, the frames that a held key waits before it shifts, if that is known.
    pub(super) das_delay: Option<u8>,
}

impl Tapping {
    /// The piece at frame 0, in which it may be tapped.
    pub fn new(falling: Falling, pace: Pace) -> Self {
        Self { falling, pace, frame: 0, next_tap: 0, das_delay: None }
    }

    /// The same with this delay of the auto-repeat, where there is DAS. Otherwise it may have any.
    #[must_use]
    pub fn with_das_delay(self, delay: u8) -> Self {
        Self { das_delay: Some(delay), ..self }
    }

    /// Where it is.
    pub fn falling(self) -> Falling {
        self.falling
    }

    /// The frame that comes next.
    pub fn frame(self) -> u32 {
        self.frame
    }

    /// The piece after the tap's shift and then its turn. Each does nothing if it is blocked, or if the last tap
    /// was too recent.
    #[must_use]
    pub fn tapped(self, tap: Tap, board: &Board, rules: &Rules) -> Self {
        if self.frame < self.next_tap {
            return self;
        }
        let falling = tap.keys().fold(self.falling, |at, key| at.press(key, board, rules).unwrap_or(at));
        Self { falling, next_tap: self.frame + self.pace.gap_after(self.frame), ..self }
    }

    /// Ends the frame. Returns the piece in the next one, or `None` if gravity has locked it where a hard drop would.
    pub fn after_gravity(self, board: &Board, rules: &Rules) -> Option<Self> {
        let frame = self.frame + 1;
        let mut rows = self.pace.rows_fallen(self.frame)..self.pace.rows_fallen(frame);
        let falling = rows.try_fold(self.falling, |at, _| at.press(Key::SoftDrop, board, rules))?;
        Some(Self { falling, frame, ..self })
    }
}
