//! Moves with the NES's auto-repeat (DAS): beside taps, left or right may be held.
//!
//! The frame fixes the piece's row. So all that can be the case in one frame is a set of places for each [`Hand`].

mod hand;
mod openings;
mod places;
mod routes;

use std::collections::BTreeMap;

pub use self::hand::FIRST_DAS_DELAY;
pub(super) use self::hand::Hand;

use self::hand::{GRIPS, HELD};
use super::falling::Falling;
use super::reach::free_rows;
use super::tapping::Tapping;
use crate::{Board, Pace, Placement, Rules};

/// A placement, and the least delay of the auto-repeat that a move to it can leave for the next piece.
pub type DasEnd = (Placement, u8);

/// A piece in the air and the hand that steers it, as a frame begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Steered {
    frame: u32,
    hand: Hand,
    place: u64,
}

/// Each placement that taps and held keys reach from `start`, which is the piece at its spawn. They are in the order
/// that breaks ties, fatal ones included.
pub fn das_ends(start: Tapping, board: &Board, rules: &Rules) -> Vec<DasEnd> {
    let fall = Fall::new(start, board, rules);
    fall.ends(&fall.starts())
}

/// One piece's way down one board.
pub(super) struct Fall {
    start: Tapping,
    /// It gives the gaps between taps.
    tapping: Pace,
    /// For each number of rows fallen, the places where the piece fits. Further down there are none.
    free: Vec<u64>,
}

impl Fall {
    pub(super) fn new(start: Tapping, board: &Board, rules: &Rules) -> Self {
        let spawned = start.falling();
        let states = spawned.system.states(spawned.piece);
        let rows = free_rows(spawned, board, rules.size());
        let mut free = vec![0; spawned.y as usize + 2];
        for (lane, (turns, &(_, dx, _))) in (0..4).zip(states.iter().enumerate().cycle()) {
            for (centre, rows) in (dx.unsigned_abs()..).zip(rows[turns]).take(rules.size().width()) {
                for (free, row) in free.iter_mut().zip((0..=spawned.row_when_turned(turns)).rev()) {
                    *free |= (rows >> row & 1).unbounded_shl(lane * places::COLUMNS + centre);
                }
            }
        }
        Self { start, tapping: rules.pace_of_presses(), free }
    }

    /// How frame 0 can begin. A key may have been pressed before the spawn, which the counter does not notice.
    fn starts(&self) -> Vec<Steered> {
        let spawned = self.start.falling();
        let place = 1 << (spawned.x - spawned.system.states(spawned.piece)[0].1);
        let delays = self.start.das_delay.map_or(0..=FIRST_DAS_DELAY, |delay| delay..=delay);
        let hands = delays.flat_map(|delay| (0..HELD.len() as u8).map(move |held| Hand { held, delay, wait: 0 }));
        hands.map(|hand| Steered { frame: 0, hand, place }).collect()
    }

    fn hands(&self) -> usize {
        GRIPS * self.tapping.frame_of_tap(1) as usize
    }

    fn free_after(&self, fallen: u32) -> u64 {
        self.free.get(fallen as usize).copied().unwrap_or(0)
    }

    /// The rows that the piece has fallen as `frame` begins, up to those as it ends.
    fn falls_in(&self, frame: u32) -> std::ops::Range<u32> {
        self.start.pace.rows_fallen(frame)..self.start.pace.rows_fallen(frame + 1)
    }

    /// The places where the piece cannot fall further. One that overlaps the stack is none.
    fn rests_after(&self, fallen: u32) -> u64 {
        self.free_after(fallen) & !self.free_after(fallen + 1)
    }

    fn placement(&self, place: u64, fallen: u32) -> Placement {
        let spawned: Falling = self.start.falling();
        let states = spawned.system.states(spawned.piece);
        let (lane, centre) = (place.trailing_zeros() / places::COLUMNS, place.trailing_zeros() % places::COLUMNS);
        let turns = lane as usize % states.len();
        let (shape, dx, _) = states[turns];
        Placement::new(shape, centre.wrapping_add_signed(dx) as usize, spawned.row_when_turned(turns) - fallen)
    }

    /// The placements within reach of any of `from`, which are all in one frame.
    pub(super) fn ends(&self, from: &[Steered]) -> Vec<DasEnd> {
        self.spread(from, u32::MAX).1
    }

    /// For each hand, the places that the piece can be in as frame `end` begins, and where it can have locked by then.
    /// A hand is left out where the same can tap sooner.
    fn spread(&self, from: &[Steered], end: u32) -> (Vec<u64>, Vec<DasEnd>) {
        let [mut now, mut next] = [(); 2].map(|()| vec![0; self.hands()]);
        from.iter().for_each(|one| now[one.hand.index()] |= one.place);
        let mut locked = vec![[0; FIRST_DAS_DELAY as usize + 1]; self.free.len()];
        for frame in from[0].frame..end {
            let (falls, gap) = (self.falls_in(frame), self.tapping.gap_after(frame));
            let free = self.free_after(falls.start);
            next.fill(0);
            for (index, &places) in now.iter().enumerate().filter(|&(_, &places)| places != 0) {
                Hand::at(index).each_step(gap, |step| {
                    let shifted = places::after(step.shift, places, free);
                    let turned = if step.taps { places::turned_either_way(shifted) & free } else { 0 };
                    next[step.after.index()] |= shifted | turned;
                });
            }
            let mut sooner = [0; GRIPS];
            for hands in next.chunks_exact_mut(GRIPS) {
                for (places, sooner) in hands.iter_mut().zip(&mut sooner) {
                    (*places, *sooner) = (*places & !*sooner, *places | *sooner);
                }
            }
            for fallen in falls {
                let (rests, below) = (self.rests_after(fallen), self.free_after(fallen + 1));
                for (grip, places) in sooner.iter_mut().enumerate().filter(|(_, places)| **places != 0) {
                    locked[fallen as usize][usize::from(Hand::at(grip).delay)] |= *places & rests;
                    *places &= below;
                }
                next.iter_mut().for_each(|places| *places &= below);
            }
            std::mem::swap(&mut now, &mut next);
            if sooner == [0; GRIPS] {
                break;
            }
        }
        (now, self.listed(&locked))
    }

    /// From the places where the piece locks, for each number of rows fallen and each delay.
    fn listed(&self, locked: &[[u64; FIRST_DAS_DELAY as usize + 1]]) -> Vec<DasEnd> {
        let mut ends = BTreeMap::new();
        for (fallen, by_delay) in (0..).zip(locked) {
            let mut known = 0;
            for (delay, &places) in (0..).zip(by_delay) {
                for place in places::each(places & !known) {
                    let least = ends.entry(self.placement(place, fallen)).or_insert(delay);
                    *least = delay.min(*least);
                }
                known |= places;
            }
        }
        ends.into_iter().collect()
    }
}
