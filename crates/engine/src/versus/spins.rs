//! Which of a flooded piece's resting places are reached by which spin.

use linesmith_sim::keys::Steering;
use linesmith_sim::{Piece, Rules, Spin, Spins};

use crate::lanes::Lanes;
use crate::moves::{Flood, MOST_STATES, raised};

/// The rows at which a piece can lock in one state and column, and the row that it spawns at there, if any.
#[derive(Clone, Copy)]
pub(super) struct Resting<L> {
    pub(super) state: usize,
    pub(super) x: usize,
    pub(super) rows: L,
    pub(super) spawned: L,
}

/// Those rows for no spin, a mini and a full spin, unless none is a place for a spin.
#[inline(always)]
pub(super) fn spins<L: Lanes>(
    at: Resting<L>,
    columns: &[L],
    flood: &Flood<L>,
    steering: &Steering,
    rules: &Rules,
) -> Option<[L; 3]> {
    let span = |state: usize| columns.len() + 1 - steering.states[state].shape.width();
    let free = &flood.free[at.state][..span(at.state)];
    let shape = steering.states[at.state].shape;
    let mut filled = [L::zero(); 4];
    if shape.piece() == Piece::T {
        for (filled, (dx, dy)) in filled.iter_mut().zip(Spin::corners(shape)) {
            *filled = match columns.get(at.x.wrapping_add_signed(dx as isize)) {
                Some(&column) => raised(column, -dy) | L::splat(u32::from(dy < 0)),
                None => L::splat(!0),
            };
        }
    }
    let [a, b, c, d] = filled;
    let cornered = at.rows & (a & b & (c | d) | (a | b) & c & d);
    let mut stuck = L::zero();
    if rules.spins() == Spins::OfAll {
        // Past a word's top row all is free.
        stuck = at.rows & (!free[at.x]).shr(1) & !beside(free, at.x);
    }
    if !(cornered | stuck).any() {
        return None;
    }
    let own = &flood.reached[at.state][..span(at.state)];
    let without_a_turn = own[at.x].shr(1) | at.spawned | beside(own, at.x);
    let mut by_a_turn = [L::zero(); 2];
    for (from, state) in steering.states.iter().enumerate().take(MOST_STATES) {
        for turn in state.turns.iter().filter(|turn| turn.to == at.state) {
            for (kick, &(dx, dy)) in turn.tries.iter().enumerate() {
                let x = at.x.wrapping_add_signed(-dx as isize);
                let Some(&(mut blocked)) = flood.reached[from][..span(from)].get(x) else { continue };
                for &(dx, dy) in &turn.tries[..kick] {
                    let fits = free.get(x.wrapping_add_signed(dx as isize)).copied().unwrap_or(L::zero());
                    blocked = blocked & !raised(fits, -dy);
                }
                let arrived = &mut by_a_turn[usize::from(turn.promoting_try == Some(kick))];
                *arrived = *arrived | raised(blocked, dy);
            }
        }
    }
    let [by_another_kick, promoted] = by_a_turn;
    let plain = at.rows & (!(cornered | stuck) | without_a_turn);
    let mini = cornered & by_another_kick & !(a & b) | stuck & !cornered & (by_another_kick | promoted);
    let full = cornered & (by_another_kick & a & b | promoted);
    Some([plain, mini, full])
}

/// The rows that are set in either of the columns beside `x`.
#[inline(always)]
fn beside<L: Lanes>(columns: &[L], x: usize) -> L {
    let mut rows = L::zero();
    for x in [x.wrapping_sub(1), x + 1] {
        rows = rows | columns.get(x).copied().unwrap_or(L::zero());
    }
    rows
}
