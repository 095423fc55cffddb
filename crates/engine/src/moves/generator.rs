//! The placements that keys or taps reach, under one set of rules.

use linesmith_sim::keys::Steering;
use linesmith_sim::{Board, Pace, Piece, Rules};

use super::flood::Flood;
use super::frames::{Frames, Stances};
use crate::lanes::Lanes;

/// A piece that turns at its spawn stays within this many of the board's top rows.
pub(crate) const SPAWN_ROWS: u32 = 3;

/// What is known of one piece.
struct Steered {
    steering: Steering,
    stances: Stances,
    /// For each state, the place of its leftmost drop among the piece's straight drops.
    firsts: Vec<usize>,
    drops: usize,
}

/// Finds the moves of one piece on a vector of boards.
pub(crate) struct Generator<L> {
    rules: Rules,
    /// That of the level, if moves are by taps.
    pace: Option<Pace>,
    pieces: [Steered; 7],
    flood: Flood<L>,
    frames: Frames<L>,
    rests: Vec<L>,
}

impl<L: Lanes> Generator<L> {
    /// For moves by keys or by taps, at the level that a game starts at.
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            pace: rules.pace(rules.level_after(0)),
            pieces: Piece::ALL.map(|piece| Steered::of(piece, rules)),
            flood: Flood::default(),
            frames: Frames::new(rules),
            rests: Vec::new(),
        }
    }

    pub(crate) fn set_level(&mut self, level: u32) {
        self.pace = self.rules.pace(level);
    }

    /// For each shape and column, in the order of the straight drops, a bit for each row that `piece` can lock at.
    #[inline(never)]
    pub(crate) fn rests(&mut self, piece: Piece, boards: &[&Board; 16]) -> &[L] {
        L::enabled(
            #[inline(always)]
            || self.find(piece, boards),
        );
        &self.rests
    }

    #[inline(always)]
    fn find(&mut self, piece: Piece, boards: &[&Board; 16]) {
        let size = self.rules.size();
        let Steered { steering, stances, firsts, drops } = &self.pieces[piece as usize];
        let columns = &L::transpose(boards, size.width())[..size.width()];
        self.rests.clear();
        self.rests.resize(*drops, L::zero());
        if let Some(pace) = self.pace {
            return self.frames.follow(columns, stances, pace, firsts, &mut self.rests);
        }
        let mut filled = L::zero();
        for &column in columns {
            filled = filled | column;
        }
        self.flood.start(columns, steering);
        self.flood.spread_over(filled.shr(size.height() - SPAWN_ROWS).equals(L::zero()), steering);
        for (index, state) in steering.states.iter().enumerate() {
            let rests = &mut self.rests[firsts[index]..][..size.width() + 1 - state.shape.width()];
            for ((rest, &reached), &free) in
                rests.iter_mut().zip(&self.flood.reached[index]).zip(&self.flood.free[index])
            {
                *rest = *rest | reached & !free.shl(1);
            }
        }
    }
}

impl Steered {
    fn of(piece: Piece, rules: &Rules) -> Self {
        let steering = Steering::of(piece, rules);
        Self {
            firsts: steering.first_drops(rules.size()),
            stances: Stances::of(&steering, rules),
            drops: Board::EMPTY.drops(piece, rules.size()).count(),
            steering,
        }
    }
}
