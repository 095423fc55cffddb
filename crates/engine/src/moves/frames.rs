//! The places that taps reach in time.
//!
//! The frame fixes the piece's row, so all that it can be doing in one frame is a word for each of its states,
//! with a bit for each column. Turns must have no kicks, and lead only to the next state and the last.

use linesmith_sim::keys::Steering;
use linesmith_sim::{Overflow, Pace, Rules, Size};

use super::flood::MOST_STATES;
use crate::lanes::Lanes;

/// The rows that a piece can cover.
const ROWS: usize = Size::MAX_HEIGHT as usize + 4;
/// The bit of a spawned shape's leftmost column is this far up its word, so that turned shapes' bits are in it too.
const MARGIN: i32 = 4;

/// One state of a piece, placed so that turning changes neither its bit nor its height.
#[derive(Clone, Copy)]
struct Stance {
    /// Its cells from its corner, to the right and up.
    cells: [(u32, usize); 4],
    /// The bit that stands for column 0.
    first_bit: u32,
    /// The number of columns that keep it within the walls.
    span: usize,
    /// The row of its corner at frame 0.
    row: i32,
}

/// A piece as taps steer it.
pub(super) struct Stances {
    all: Vec<Stance>,
    spawn_bit: u32,
    /// Whether it appears even where the stack is, as under the NES's top-out.
    always_spawns: bool,
}

impl Stances {
    pub(super) fn of(steering: &Steering, rules: &Rules) -> Self {
        let size = rules.size();
        let mut all = Vec::new();
        for (state, (column, row)) in steering.states.iter().zip(steering.corners()) {
            let first_bit = MARGIN + steering.spawn.column() as i32 - column;
            let mut cells = state.shape.cells().map(|(x, y)| (x as u32, y as usize));
            let cells = [(); 4].map(|()| cells.next().expect("a piece has four cells"));
            all.push(Stance { cells, first_bit: first_bit as u32, span: size.width() + 1 - state.shape.width(), row });
        }
        Self {
            all,
            spawn_bit: steering.spawn.column() as u32 + MARGIN as u32,
            always_spawns: rules.overflow() == Overflow::Nes,
        }
    }
}

/// Room to follow a piece on a vector of boards.
pub(super) struct Frames<L> {
    /// The filled cells of each row, a bit for each column.
    rows: [L; ROWS],
    /// The places that each of the last frames reached first. The piece must wait there before it is tapped again.
    waiting: Vec<[L; MOST_STATES]>,
    /// The longest gap between taps, which is how many frames wait.
    longest_gap: usize,
    /// For each frame, whether a gap that is one frame shorter ends there. It is empty if all gaps are equal.
    short_gap_ends: Vec<bool>,
}

impl<L: Lanes> Frames<L> {
    /// For the rate of taps that `rules` have, which is the same at every level.
    pub(super) fn new(rules: &Rules) -> Self {
        let mut frames = Self { rows: [L::zero(); _], waiting: Vec::new(), longest_gap: 1, short_gap_ends: Vec::new() };
        let Some(slowest) = rules.pace(0) else { return frames };
        let longest = slowest.frame_of_tap(1);
        frames.longest_gap = longest as usize;
        if slowest.frames_per_tap < longest {
            let ends =
                |frame: u32| (frame + 1).checked_sub(longest).is_some_and(|tap| slowest.gap_after(tap) < longest);
            frames.short_gap_ends = (0..ROWS as u32 * slowest.frames_per_row).map(ends).collect();
        }
        frames
    }

    /// Sets in `rests` the rows at which the piece can lock. `firsts` has the index there of each state's column 0.
    #[inline(always)]
    pub(super) fn follow(&mut self, columns: &[L], stances: &Stances, pace: Pace, firsts: &[usize], rests: &mut [L]) {
        self.set_rows(columns);
        match stances.all.len() {
            1 => self.follow_states::<1>(stances, pace, firsts, rests),
            2 => self.follow_states::<2>(stances, pace, firsts, rests),
            _ => self.follow_states::<MOST_STATES>(stances, pace, firsts, rests),
        }
    }

    #[inline(always)]
    fn set_rows(&mut self, columns: &[L]) {
        let mut above = L::zero();
        for &column in columns {
            above = above | column;
        }
        for (y, row) in (0..).zip(&mut self.rows) {
            *row = L::zero();
            if above.shr(y).any() {
                for column in columns.iter().rev() {
                    *row = *row + *row + (column.shr(y) & L::splat(1));
                }
            }
        }
    }

    /// Where the piece fits once it has fallen this many rows.
    #[inline(always)]
    fn free(&self, stance: &Stance, fallen: i32) -> L {
        let Ok(row) = usize::try_from(stance.row - fallen) else { return L::zero() };
        let mut free = L::splat((1 << stance.span) - 1);
        for (dx, dy) in stance.cells {
            free = free & !self.rows[(row + dy) % ROWS].shr(dx);
        }
        free.shl(stance.first_bit)
    }

    #[inline(always)]
    fn follow_states<const N: usize>(&mut self, stances: &Stances, pace: Pace, firsts: &[usize], rests: &mut [L]) {
        let all = &stances.all[..N];
        self.waiting.clear();
        self.waiting.resize(self.longest_gap, [L::zero(); _]);
        let mut free = [L::zero(); N];
        for state in 0..N {
            free[state] = self.free(&all[state], 0);
        }
        // Where the piece can be, and where it can also be tapped.
        let mut reached = [L::zero(); N];
        reached[0] = L::splat(1 << stances.spawn_bit);
        if !stances.always_spawns {
            reached[0] = reached[0] & free[0];
        }
        let mut ready = reached;
        let mut slot = 0;
        let mut short_gap_ends = self.short_gap_ends.iter();
        for fallen in 0.. {
            for _ in 0..pace.frames_after(fallen as u32) {
                let next = if slot + 1 == self.waiting.len() { 0 } else { slot + 1 };
                if short_gap_ends.next() == Some(&true) {
                    for (ready, &waited) in ready.iter_mut().zip(&self.waiting[next]) {
                        *ready = *ready | waited;
                    }
                }
                tap(&mut reached, &mut ready, &mut self.waiting[slot], &free);
                slot = next;
            }
            let mut in_the_air = L::zero();
            for state in 0..N {
                let stance = &all[state];
                // A piece that still overlaps the stack where it appeared locks nowhere.
                let clear_of_the_stack = reached[state] & free[state];
                free[state] = self.free(stance, fallen + 1);
                let locked = (clear_of_the_stack & !free[state]).shr(stance.first_bit);
                if locked.any() {
                    for (x, rest) in (0..).zip(&mut rests[firsts[state]..][..stance.span]) {
                        *rest = *rest | (locked.shr(x) & L::splat(1)).shl((stance.row - fallen) as u32);
                    }
                }
                reached[state] = reached[state] & free[state];
                ready[state] = ready[state] & free[state];
                in_the_air = in_the_air | reached[state];
            }
            if !in_the_air.any() {
                return;
            }
            for places in &mut self.waiting {
                for state in 0..N {
                    places[state] = places[state] & free[state];
                }
            }
        }
    }
}

/// One frame's taps. `waiting` has the places whose wait ends now, and is left with those that are new.
/// A place that is reached already gains nothing by a later tap.
#[inline(always)]
fn tap<L: Lanes, const N: usize>(
    reached: &mut [L; N],
    ready: &mut [L; N],
    waiting: &mut [L; MOST_STATES],
    free: &[L; N],
) {
    let mut shifted = [L::zero(); N];
    for state in 0..N {
        ready[state] = ready[state] | waiting[state];
        shifted[state] = ready[state] | (ready[state].shl(1) | ready[state].shr(1)) & free[state];
    }
    for state in 0..N {
        let turned = (shifted[(state + 1) % N] | shifted[(state + N - 1) % N]) & free[state];
        waiting[state] = (shifted[state] | turned) & !reached[state];
        reached[state] = reached[state] | waiting[state];
    }
}
