//! Moves by taps: a piece that falls frame by frame, and is steered at a limited rate.

use std::collections::BTreeMap;
use std::fmt;

use super::falling::{Falling, Key};
use crate::{Board, Pace, Placement, Rules};

const SHIFTS: [Option<Key>; 3] = [None, Some(Key::Left), Some(Key::Right)];
const TURNS: [Option<Key>; 3] = [None, Some(Key::Clockwise), Some(Key::Anticlockwise)];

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
}

impl Tap {
    /// Its keys, in the order that they act.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        self.shift.into_iter().chain(self.turn)
    }
}

impl fmt::Display for Tap {
    /// As in `left+cw in frame 6`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys: Vec<String> = self.keys().map(|key| key.to_string()).collect();
        write!(f, "{} in frame {}", keys.join("+"), self.frame)
    }
}

/// A piece in the air at the start of a frame.
#[derive(Debug, Clone, Copy)]
pub struct Tapping {
    falling: Falling,
    pub(super) pace: Pace,
    frame: u32,
    /// The first frame in which it may be tapped.
    next_tap: u32,
}

impl Tapping {
    /// The piece at frame 0, in which it may be tapped.
    pub fn new(falling: Falling, pace: Pace) -> Self {
        Self { falling, pace, frame: 0, next_tap: 0 }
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

/// A way to a place, with the taps that it has taken.
pub(super) type Route = (Tapping, Vec<Tap>);

/// Each placement that taps reach, with the fewest taps that do. Of as few, it takes those that end soonest.
fn routes(start: Tapping, board: &Board, rules: &Rules) -> BTreeMap<Placement, Vec<Tap>> {
    let cost = |taps: &[Tap]| (taps.len(), taps.last().map(|tap| tap.frame));
    let mut locked: BTreeMap<Placement, Vec<Tap>> = BTreeMap::new();
    let mut live: Vec<Route> = vec![(start, Vec::new())];
    while !live.is_empty() {
        for index in 0..live.len() {
            branch(&mut live, index, board, rules);
        }
        live.retain_mut(|(at, taps)| {
            if let Some(later) = at.after_gravity(board, rules) {
                *at = later;
                return true;
            }
            let placement = at.falling.landing(board, rules);
            let is_free = placement.cells().all(|(x, y)| !board.is_filled(x, y));
            if is_free && locked.get(&placement).is_none_or(|known| cost(taps) < cost(known)) {
                locked.insert(placement, std::mem::take(taps));
            }
            false
        });
    }
    locked
}

/// Adds the routes that one more tap makes of `live[index]`, unless one with no more taps is at that place already.
fn branch(live: &mut Vec<Route>, index: usize, board: &Board, rules: &Rules) {
    let from = live[index].0;
    if from.frame < from.next_tap {
        return;
    }
    for tap in SHIFTS.into_iter().flat_map(|shift| TURNS.map(|turn| Tap { frame: from.frame, shift, turn })) {
        let to = from.tapped(tap, board, rules);
        let count = live[index].1.len() + 1;
        if !live.iter().any(|(at, taps)| at.falling == to.falling && taps.len() <= count) {
            live.push((to, [&live[index].1[..], &[tap]].concat()));
        }
    }
}

/// Every placement that taps reach from `start`, fatal ones included, in the order that breaks ties.
/// A place that overlaps the stack is none.
pub fn tapped_placements(start: Tapping, board: &Board, rules: &Rules) -> Vec<Placement> {
    routes(start, board, rules).into_keys().collect()
}

/// The fewest taps that lock the piece at `target`, or `None` if none do.
pub fn taps_to(target: Placement, start: Tapping, board: &Board, rules: &Rules) -> Option<Vec<Tap>> {
    routes(start, board, rules).remove(&target)
}

/// The taps before `frame` that take the piece to `place` soonest, and the piece as that frame begins.
pub(super) fn taps_until(frame: u32, place: Falling, start: Tapping, board: &Board, rules: &Rules) -> Option<Route> {
    let mut live: Vec<Route> = vec![(start, Vec::new())];
    for _ in start.frame..frame {
        for index in 0..live.len() {
            branch(&mut live, index, board, rules);
        }
        live.retain_mut(|(at, _)| at.after_gravity(board, rules).map(|later| *at = later).is_some());
    }
    live.into_iter().filter(|(at, _)| at.falling == place).min_by_key(|(at, taps)| (at.next_tap.max(frame), taps.len()))
}

/// The keys that do what `taps` do at `pace`, with a soft drop for each row of gravity and a hard drop at the end.
pub fn keys_of(taps: &[Tap], pace: Pace) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut fallen = 0;
    for tap in taps {
        let due = pace.rows_fallen(tap.frame);
        keys.extend((fallen..due).map(|_| Key::SoftDrop));
        keys.extend(tap.keys());
        fallen = due;
    }
    keys.push(Key::HardDrop);
    keys
}
