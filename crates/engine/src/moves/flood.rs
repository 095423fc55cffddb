//! The places that a piece can be steered to, given all the time that it needs.

use linesmith_sim::Size;
use linesmith_sim::keys::{Steering, Turn};

use crate::lanes::Lanes;

/// A piece has at most this many states.
pub(crate) const MOST_STATES: usize = 4;

/// For each state and leftmost column, a bit for each row of the shape's corner.
type Rows<L> = [[L; Size::MAX_WIDTH]; MOST_STATES];

/// Floods all the rows of a column at once, on a vector of boards that face the same piece.
pub struct Flood<L> {
    /// Where the piece fits. Only the columns that keep it within the walls mean anything, here and below.
    pub free: Rows<L>,
    /// Where it can be steered to.
    pub reached: Rows<L>,
    /// For each state, the number of those columns.
    spans: [usize; MOST_STATES],
}

impl<L: Lanes> Default for Flood<L> {
    #[inline(always)]
    fn default() -> Self {
        Self { free: [[L::zero(); _]; _], reached: [[L::zero(); _]; _], spans: [0; _] }
    }
}

impl<L: Lanes> Flood<L> {
    /// Finds where the piece fits among `columns`, and puts it at its spawn if that is not blocked.
    #[inline(always)]
    pub fn start(&mut self, columns: &[L], steering: &Steering) {
        for (index, state) in steering.states.iter().enumerate().take(MOST_STATES) {
            self.spans[index] = columns.len() + 1 - state.shape.width();
            let free = &mut self.free[index][..self.spans[index]];
            free.fill(L::splat(!0));
            self.reached[index][..self.spans[index]].fill(L::zero());
            for (dx, bits) in state.shape.columns().iter().enumerate() {
                for dy in bits.trailing_zeros()..u32::BITS - bits.leading_zeros() {
                    for (free, column) in free.iter_mut().zip(&columns[dx..]) {
                        *free = *free & !column.shr(dy);
                    }
                }
            }
        }
        let x = steering.spawn.column();
        self.reached[steering.first][x] = self.free[steering.first][x] & L::splat(1 << steering.spawn.row());
    }

    /// After [`start`](Self::start), in each lane where the spawn is blocked, takes the lowest free row above it.
    /// `rises` has a bit for each number of rows that the lane's piece may appear higher.
    #[inline(always)]
    pub(crate) fn spawn_higher_where_blocked(&mut self, rises: L, steering: &Steering) {
        let x = steering.spawn.column();
        let reached = &mut self.reached[steering.first][x];
        let above = self.free[steering.first][x] & rises.shl(steering.spawn.row());
        *reached = reached.equals(L::zero()).select(above & (L::zero() - above), *reached);
    }

    /// Spreads from the spawn until nothing new is reached.
    #[inline(always)]
    pub fn spread(&mut self, steering: &Steering) {
        self.spread_within(steering, 1 << steering.first, !0);
    }

    /// The same, where the boards in the lanes of `low` leave the piece room to turn and slide at its spawn. It then
    /// reaches all that is open to the sky, and without an overhang that it fits under, there is nothing to flood.
    #[inline(always)]
    pub(crate) fn spread_over(&mut self, low: L, steering: &Steering) {
        let mut unfinished = 0;
        for state in 0..steering.states.len().min(MOST_STATES) {
            let mut unreached = L::zero();
            for (reached, &free) in self.reached[state].iter_mut().zip(&self.free[state][..self.spans[state]]) {
                *reached = *reached | low & !(!free).bit_length().rows_below();
                unreached = unreached | free & !*reached;
            }
            unfinished |= u32::from(unreached.any()) << state;
        }
        if unfinished != 0 {
            self.spread_within(steering, (1 << steering.states.len()) - 1, unfinished);
        }
    }

    /// Takes the states in turn. There is a bit in `pending` for each that has places not yet spread from, and
    /// in `unfinished` for each that may have places not yet reached.
    #[inline(always)]
    fn spread_within(&mut self, steering: &Steering, mut pending: u32, unfinished: u32) {
        while pending != 0 {
            for (from, state) in steering.states.iter().enumerate().take(MOST_STATES) {
                if pending & 1 << from == 0 {
                    continue;
                }
                pending &= !(1 << from);
                if unfinished & 1 << from != 0 {
                    self.slide(from);
                }
                for turn in state.turns.iter().filter(|turn| unfinished & 1 << turn.to != 0) {
                    pending |= u32::from(self.turn(from, turn)) << turn.to;
                }
            }
        }
    }

    /// Reaches all that moving sideways and falling lead to.
    #[inline(always)]
    fn slide(&mut self, state: usize) {
        let free = &self.free[state][..self.spans[state]];
        let reached = &mut self.reached[state][..self.spans[state]];
        loop {
            let mut carried = L::zero();
            for (reached, &free) in reached.iter_mut().zip(free).rev() {
                carried = (*reached | carried) & free;
                *reached = carried;
            }
            carried = L::zero();
            let mut unreached_on_the_left = L::zero();
            let mut can_go_left = L::zero();
            for (reached, &free) in reached.iter_mut().zip(free) {
                carried = fall((*reached | carried) & free, free);
                *reached = carried;
                can_go_left = can_go_left | carried & unreached_on_the_left;
                unreached_on_the_left = free & !carried;
            }
            if !can_go_left.any() {
                return;
            }
        }
    }

    /// Turns the piece wherever it has got to, and says whether that reaches anything new.
    #[inline(always)]
    fn turn(&mut self, from: usize, turn: &Turn) -> bool {
        let to = turn.to % MOST_STATES;
        let mut news = L::zero();
        for x in 0..self.spans[from].min(Size::MAX_WIDTH) {
            let mut blocked = self.reached[from][x];
            for &(dx, dy) in &turn.tries {
                let target = x.wrapping_add_signed(dx as isize);
                if target >= self.spans[to].min(Size::MAX_WIDTH) {
                    continue;
                }
                let arrived = raised(blocked, dy) & self.free[to][target];
                news = news | arrived & !self.reached[to][target];
                self.reached[to][target] = self.reached[to][target] | arrived;
                blocked = blocked & !raised(arrived, -dy);
            }
        }
        news.any()
    }
}

/// `rows` moved up, or for a negative distance down.
#[inline(always)]
pub(crate) fn raised<L: Lanes>(rows: L, distance: i32) -> L {
    if distance >= 0 { rows.shl(distance as u32) } else { rows.shr(distance.unsigned_abs()) }
}

/// `rows` and the free rows straight below them.
#[inline(always)]
fn fall<L: Lanes>(mut rows: L, mut open: L) -> L {
    for distance in [1, 2, 4, 8, 16] {
        rows = rows | rows.shr(distance) & open;
        open = open & open.shr(distance);
    }
    rows
}
