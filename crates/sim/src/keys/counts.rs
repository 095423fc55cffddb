//! The fewest keys that each move takes.

use super::falling::Falling;
use super::reach::{Rows, fall, free_rows, shift};
use super::rotation::System;
use crate::{Board, Placement, Rules, Size, Spin};

/// For each move of one piece on one board, the fewest keys before its hard drop. A shift and a turn are a key each,
/// and so is a soft drop of any length.
#[derive(Debug, Clone)]
pub struct KeyCounts(Vec<(Placement, Spin, u32)>);

/// A search that takes all the places of one number of keys at once.
struct Search<'a> {
    start: Falling,
    board: &'a Board,
    rules: &'a Rules,
    free: Rows,
    seen: Rows,
    /// The places that one more key has reached first.
    next: Rows,
    /// The places in which a move without a spin is known to lock.
    plain: Rows,
    found: Vec<(Placement, Spin, u32)>,
}

impl KeyCounts {
    /// Those of the piece that is at `start`.
    pub fn from(start: Falling, board: &Board, rules: &Rules) -> Self {
        let (free, none) = (free_rows(start, board, rules.size()), Rows::default());
        let mut search = Search { start, board, rules, free, seen: none, next: none, plain: none, found: Vec::new() };
        search.slide(start.turns, start.x as usize, 1 << start.y, 0);
        for keys in 0.. {
            let latest = std::mem::take(&mut search.next);
            if latest == none {
                break;
            }
            for (turns, columns) in latest.iter().enumerate() {
                for (x, &rows) in columns.iter().enumerate().filter(|&(_, &rows)| rows != 0) {
                    search.press_every_key(turns, x, rows, keys + 1);
                }
            }
        }
        search.found.sort_unstable();
        search.found.dedup_by_key(|&mut (placement, spin, _)| (placement, spin));
        Self(search.found)
    }

    /// That of a move, unless the piece cannot make it.
    pub fn of(&self, placement: Placement, spin: Spin) -> Option<u32> {
        let index = self.0.binary_search_by_key(&(placement, spin), |&(at, spin, _)| (at, spin));
        index.ok().map(|index| self.0[index].2)
    }
}

impl Search<'_> {
    /// `keys` counts the key that is pressed.
    fn press_every_key(&mut self, turns: usize, x: usize, rows: u64, keys: u32) {
        let Falling { piece, system, .. } = self.start;
        let open = self.free[turns][x];
        self.slide(turns, x, fall(rows >> 1 & open, open), keys);
        for beside in [x.wrapping_sub(1), x + 1].into_iter().filter(|&x| x < Size::MAX_WIDTH) {
            self.slide(turns, beside, rows & self.free[turns][beside], keys);
        }
        for to in system.turned_to(piece, turns, self.rules) {
            let mut blocked = rows;
            for (kick, (dx, dy)) in system.tries(piece, turns, to, self.rules).enumerate() {
                let Some(x) = x.checked_add_signed(dx as isize).filter(|&x| x < Size::MAX_WIDTH) else { continue };
                let arrived = shift(blocked, dy) & self.free[to][x];
                blocked &= !shift(arrived, -dy);
                self.arrive(to, x, arrived, keys);
                for y in bits(self.resting(to, x, arrived)) {
                    let is_promoted = System::promoting_try(turns, to, self.rules) == Some(kick);
                    let spin = self.start.at(to, x, y).spun(is_promoted, self.board, self.rules).spin();
                    self.found.push((self.placement(to, x, y), spin, keys));
                }
                if blocked == 0 {
                    break;
                }
            }
        }
    }

    /// Gets to these rows without a turn.
    fn slide(&mut self, turns: usize, x: usize, rows: u64, keys: u32) {
        self.lock_plainly(turns, x, rows, keys);
        self.arrive(turns, x, rows, keys);
    }

    /// Gets to these rows, from which a hard drop takes the piece lower.
    fn arrive(&mut self, turns: usize, x: usize, rows: u64, keys: u32) {
        let (new, open) = (rows & !self.seen[turns][x], self.free[turns][x]);
        if new != 0 {
            self.seen[turns][x] |= new;
            self.next[turns][x] |= new;
            self.lock_plainly(turns, x, fall(new >> 1 & open, open), keys);
        }
    }

    fn lock_plainly(&mut self, turns: usize, x: usize, rows: u64, keys: u32) {
        let new = self.resting(turns, x, rows) & !self.plain[turns][x];
        self.plain[turns][x] |= new;
        for y in bits(new) {
            self.found.push((self.placement(turns, x, y), Spin::None, keys));
        }
    }

    fn resting(&self, turns: usize, x: usize, rows: u64) -> u64 {
        rows & !(self.free[turns][x] << 1)
    }

    fn placement(&self, turns: usize, x: usize, y: u32) -> Placement {
        Placement::new(self.start.system.states(self.start.piece)[turns].0, x, y)
    }
}

fn bits(rows: u64) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(rows), |rows| Some(rows & rows.wrapping_sub(1)))
        .take_while(|&rows| rows != 0)
        .map(u64::trailing_zeros)
}
