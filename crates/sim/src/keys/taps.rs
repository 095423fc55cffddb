//! Moves by taps: a piece that falls frame by frame, and is steered at a limited rate.

use std::collections::BTreeMap;
use std::fmt;

use super::das::{Fall, das_ends};
use super::falling::{Falling, Key};
use crate::{Board, Pace, Placement, Rules};

const SHIFTS: [Option<Key>; 3] = [None, Some(Key::Left), Some(Key::Right)];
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
    falling: Falling,
    pub(super) pace: Pace,
    frame: u32,
    /// The first frame in which it may be tapped.
    next_tap: u32,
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

/// A way to a place, with the taps that it has taken.
pub(super) type Route = (Tapping, Vec<Tap>);

/// Each placement that taps reach, with the fewest taps that do. Of as few, it takes those that end soonest.
fn routes(start: Tapping, board: &Board, rules: &Rules) -> BTreeMap<Placement, Vec<Tap>> {
    let cost = |taps: &[Tap]| (taps.len(), taps.last().map(|tap| tap.frame));
    let mut locked: BTreeMap<Placement, Vec<Tap>> = BTreeMap::new();
    let mut live: Vec<Route> = vec![(start, Vec::new())];
    while !live.is_empty() {
        play_a_frame(&mut live, board, rules, |at, taps| {
            let placement = at.falling.landing(board, rules);
            let is_free = placement.cells().all(|(x, y)| !board.is_filled(x, y));
            if is_free && locked.get(&placement).is_none_or(|known| cost(&taps) < cost(known)) {
                locked.insert(placement, taps);
            }
        });
    }
    locked
}

/// Takes the routes a frame further in every way. Those that lock in it go to `lock`.
fn play_a_frame(live: &mut Vec<Route>, board: &Board, rules: &Rules, mut lock: impl FnMut(Tapping, Vec<Tap>)) {
    for index in 0..live.len() {
        branch(live, index, board, rules);
    }
    live.retain_mut(|(at, taps)| {
        let later = at.after_gravity(board, rules);
        match later {
            Some(later) => *at = later,
            None => lock(*at, std::mem::take(taps)),
        }
        later.is_some()
    });
}

/// Adds the routes that one more tap makes of `live[index]`, unless one with no more taps is at that place already.
fn branch(live: &mut Vec<Route>, index: usize, board: &Board, rules: &Rules) {
    let from = live[index].0;
    if from.frame < from.next_tap {
        return;
    }
    for tap in SHIFTS.into_iter().flat_map(|shift| TURNS.map(|turn| Tap { frame: from.frame, shift, turn, hold: None }))
    {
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
    if rules.das() {
        return das_ends(start, board, rules).into_iter().map(|(placement, _)| placement).collect();
    }
    routes(start, board, rules).into_keys().collect()
}

/// The fewest taps that lock the piece at `target`, or `None` if none do. With DAS, keeping the charge comes first.
pub fn taps_to(target: Placement, start: Tapping, board: &Board, rules: &Rules) -> Option<Vec<Tap>> {
    if rules.das() {
        return Fall::new(start, board, rules).taps_to(target, None);
    }
    routes(start, board, rules).remove(&target)
}

/// The taps before `frame` that take the piece to `place` soonest, and the piece as that frame begins.
pub(super) fn taps_until(frame: u32, place: Falling, start: Tapping, board: &Board, rules: &Rules) -> Option<Route> {
    let mut live: Vec<Route> = vec![(start, Vec::new())];
    (start.frame..frame).for_each(|_| play_a_frame(&mut live, board, rules, |_, _| ()));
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
