//! Playing a record, a step at a time.

use std::fmt;

use linesmith_sim::{Board, Placement};

use crate::Record;
use crate::rules::{Active, PIECES, Position, Step};

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The record had no more pieces.
    RecordEnded,
    /// The 10,000th piece was played.
    LastPiece,
    /// A piece could not spawn.
    BlockedSpawn,
    /// A piece locked in the top row or above.
    TooHigh,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::RecordEnded => "the record ran out",
            Self::LastPiece => "all pieces were played",
            Self::BlockedSpawn => "a spawn was blocked",
            Self::TooHigh => "a piece locked in the top row",
        })
    }
}

/// How a game stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameState {
    /// The score.
    pub score: u32,
    /// The pieces locked, one that ended the game included.
    pub pieces: usize,
    /// The numbers of clears of 1, 2, 3 and 4 rows.
    pub clears: [u64; 4],
    /// Why it ended, or `None` while it goes on.
    pub ending: Option<Ending>,
}

/// A record being played.
#[derive(Debug, Clone)]
pub struct Replay {
    record: Record,
    position: Position,
    outcome: GameState,
    active: Option<Active>,
    /// The active piece's remaining steps, last first.
    steps: Vec<Step>,
    /// The locks that did not end the game.
    pub(crate) line: Vec<Placement>,
}

impl Record {
    /// The record's game, before its first step.
    pub fn replay(&self) -> Replay {
        Replay::new(self.clone())
    }
}

impl Replay {
    fn new(record: Record) -> Self {
        let mut replay = Self {
            record,
            position: Position::default(),
            outcome: GameState::default(),
            active: None,
            steps: vec![],
            line: vec![],
        };
        replay.spawn();
        replay
    }

    /// The board, 10 by 20.
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// Where the piece in play is. It may reach above the board.
    pub fn active(&self) -> Option<Placement> {
        self.active.map(Active::placement)
    }

    /// How the game stands.
    pub fn outcome(&self) -> GameState {
        self.outcome
    }

    /// Takes the next step. When the piece has none left, locks it and returns where.
    pub fn step(&mut self) -> Option<Placement> {
        let active = self.active?;
        if let Some(step) = self.steps.pop() {
            self.active = active.after(step, self.board()).or(self.active);
            return None;
        }
        self.active = None;
        self.outcome.pieces += 1;
        match self.position.lock(active.placement()) {
            _ if self.outcome.pieces == PIECES => self.outcome.ending = Some(Ending::LastPiece),
            None => self.outcome.ending = Some(Ending::TooHigh),
            Some((position, lines)) => {
                self.position = position;
                self.outcome.score = position.score;
                self.outcome.clears.iter_mut().zip(1..).for_each(|(count, size)| *count += u64::from(size == lines));
                self.line.push(active.placement());
                self.spawn();
            }
        }
        Some(active.placement())
    }

    /// Plays to the end.
    pub fn finish(&mut self) -> GameState {
        while self.active.is_some() {
            self.step();
        }
        self.outcome
    }

    fn spawn(&mut self) {
        let Some(moves) = self.record.pieces.get(self.outcome.pieces) else {
            self.outcome.ending = Some(Ending::RecordEnded);
            return;
        };
        self.steps = moves.iter().rev().flat_map(|&(step, count)| std::iter::repeat_n(step, count.into())).collect();
        self.active = Active::spawn(self.outcome.pieces, self.board());
        self.outcome.ending = self.active.is_none().then_some(Ending::BlockedSpawn);
    }
}
