//! The NES's pieces and gravity, cell by cell, for the searches that try every input in every frame.

use std::collections::BTreeSet;

use linesmith_sim::{Board, Piece, Stream};

use crate::nes::{GRAVITY, STATES, State};

pub type Cells = BTreeSet<(usize, u32)>;

pub struct Console<'a> {
    pub board: &'a Board,
    pub piece: Piece,
    pub level: u32,
    pub frames_per_tap: u32,
}

impl Console<'_> {
    pub fn states(&self) -> &'static [State] {
        STATES.iter().find(|(known, _)| *known == self.piece).unwrap().1
    }

    /// Those of a centre with y downwards and a state, if they are free.
    pub fn cells(&self, at: (i32, i32, usize)) -> Option<Cells> {
        self.states()[at.2].iter().map(|cell| self.free(at, cell)).collect()
    }

    pub fn fits(&self, at: (i32, i32, usize)) -> bool {
        self.states()[at.2].iter().all(|cell| self.free(at, cell).is_some())
    }

    fn free(&self, (x, y, _): (i32, i32, usize), (dx, dy): &(i32, i32)) -> Option<(usize, u32)> {
        let (x, y) = (usize::try_from(x + dx).ok()?, u32::try_from(19 - y - dy).ok()?);
        (x < 10 && !self.board.is_filled(x, y)).then_some((x, y))
    }

    /// The rows that gravity takes in a frame. It is doubled from level 39.
    pub fn falls_in(&self, frame: u32) -> u32 {
        if self.level >= 39 { 2 } else { u32::from((frame + 1).is_multiple_of(GRAVITY[self.level.min(29) as usize])) }
    }
}

/// A stack with many overhangs.
pub fn rough_board(height: usize, stream: &mut Stream) -> Board {
    let mut column = |x| (0..height).map(|y| u32::from(x < 10 && stream.below(height) > 2 + y / 2 + y / 3) << y).sum();
    Board::from_columns(std::array::from_fn(&mut column))
}

/// Those that no other contains.
pub fn widest(all: &BTreeSet<BTreeSet<Cells>>) -> Vec<&BTreeSet<Cells>> {
    all.iter().filter(|own| !own.is_empty() && all.iter().all(|other| other == *own || !own.is_subset(other))).collect()
}
