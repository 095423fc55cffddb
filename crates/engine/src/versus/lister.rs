//! The Guideline's moves with their spins, on a vector of boards at once.

use std::ops::Range;

use linesmith_sim::keys::{Falling, Steering};
use linesmith_sim::{Board, KeyPresses, Move, Piece, Placement, Rules, Size, Spin};

use super::children::{Branch, Child};
use crate::lanes::{Lanes, set_bits};
use crate::moves::{Flood, MOST_STATES, SPAWN_ROWS, raised};

/// A shape in a column, on the floor.
struct Place {
    placement: Placement,
    presses: u32,
}

/// What is known of one piece.
struct Steered {
    steering: Steering,
    /// Its straight drops, among all pieces'.
    places: Range<usize>,
    /// For each state, the leftmost of those that has its shape, counted from the piece's first.
    firsts: Vec<usize>,
}

/// For each lane, a bit for each row that a shape can lock at in one column.
#[derive(Clone, Copy, Default)]
struct Rests {
    /// With or without a spin.
    all: [u32; 16],
    /// By each kind of spin, if any lane has one.
    by_spin: Option<[[u32; 16]; 3]>,
    /// The row of the straight drop, as a number.
    dropped: [u32; 16],
}

pub(super) struct Lister<L> {
    rules: Rules,
    pieces: [Steered; 7],
    places: Vec<Place>,
    flood: Flood<L>,
    rests: Vec<Rests>,
}

impl<L: Lanes> Lister<L> {
    pub(super) fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let mut places = Vec::new();
        let pieces = Piece::ALL.map(|piece| {
            let first = places.len();
            let place = |placement| Place { placement, presses: Falling::presses_over(placement, size) };
            places.extend(Board::EMPTY.drops(piece, size).map(place));
            let steering = Steering::of(piece, rules);
            Steered { firsts: steering.first_drops(size), steering, places: first..places.len() }
        });
        Self {
            rules: rules.clone(),
            pieces,
            rests: vec![Rests::default(); places.len()],
            places,
            flood: Flood::default(),
        }
    }

    pub(super) fn child(&self, chosen: Move, board: &Board) -> Child {
        let on_the_floor = chosen.placement.in_row(0);
        let stamp = self.places.iter().position(|place| place.placement == on_the_floor);
        let effort = KeyPresses::of(chosen, board, &self.rules);
        Child::new(0, chosen.placement, chosen.spin, stamp.expect("a move is within the walls"), effort)
    }

    pub(super) fn list(
        &mut self,
        piece: Piece,
        boards: &[Board],
        branches: &[Branch],
        picked: Range<usize>,
        children: &mut Vec<Child>,
    ) {
        for first in picked.clone().step_by(L::COUNT) {
            let batch = first..picked.end.min(first + L::COUNT);
            let mut lanes = [&boards[branches[first].board as usize]; 16];
            for (lane, branch) in lanes.iter_mut().zip(&branches[batch.clone()]) {
                *lane = &boards[branch.board as usize];
            }
            L::enabled(
                #[inline(always)]
                || self.find_rests(piece, &lanes),
            );
            let places = self.pieces[piece as usize].places.clone();
            add_children(&self.places[places.clone()], &self.rests, places.start, batch, &self.rules, children);
        }
    }

    #[inline(always)]
    fn find_rests(&mut self, piece: Piece, boards: &[&Board; 16]) {
        let size = self.rules.size();
        let Steered { steering, places, firsts } = &self.pieces[piece as usize];
        let columns = &L::transpose(boards, size.width())[..size.width()];
        let mut filled = L::zero();
        for &column in columns {
            filled = filled | column;
        }
        let flood = &mut self.flood;
        flood.start(columns, steering);
        flood.spawn_higher_where_blocked(steering);
        let spawned = flood.reached[steering.first][steering.spawn.column()];
        flood.spread_over(filled.shr(size.height() - SPAWN_ROWS).equals(L::zero()), steering);
        let rests = &mut self.rests[..places.len()];
        for rests in &mut *rests {
            rests.all = [0; _];
            rests.by_spin = None;
        }
        for (index, state) in steering.states.iter().enumerate().take(MOST_STATES) {
            let corners = (piece == Piece::T).then(|| Spin::corners(state.shape));
            for x in 0..=size.width() - state.shape.width() {
                let free = flood.free[index][x];
                let resting = flood.reached[index][x] & !free.shl(1) & L::splat(size.full_column());
                let rests = &mut rests[firsts[index] + x];
                rests.all = (L::load(&rests.all) | resting).words();
                rests.dropped = (!free).bit_length().words();
                let Some(corners) = corners else { continue };
                let is_the_spawn = index == steering.first && x == steering.spawn.column();
                let at =
                    Resting { state: index, x, rows: resting, spawned: if is_the_spawn { spawned } else { L::zero() } };
                rests.by_spin = spins(at, corners, columns, flood, steering, size);
            }
        }
    }
}

/// The rows at which a T can lock in one state and column, and the row that it spawns at there, if any.
#[derive(Clone, Copy)]
struct Resting<L> {
    state: usize,
    x: usize,
    rows: L,
    spawned: L,
}

/// Those rows for no spin, a mini and a full spin, unless none has three corners filled.
#[inline(always)]
fn spins<L: Lanes>(
    at: Resting<L>,
    corners: [(i32, i32); 4],
    columns: &[L],
    flood: &Flood<L>,
    steering: &Steering,
    size: Size,
) -> Option<[[u32; 16]; 3]> {
    let mut filled = [L::splat(!0); 4];
    for (filled, (dx, dy)) in filled.iter_mut().zip(corners) {
        if let Some(&column) = columns.get(at.x.wrapping_add_signed(dx as isize)) {
            *filled = raised(column, -dy) | L::splat(u32::from(dy < 0));
        }
    }
    let [a, b, c, d] = filled;
    let cornered = at.rows & (a & b & (c | d) | (a | b) & c & d);
    if !cornered.any() {
        return None;
    }
    let span = |state: usize| size.width() + 1 - steering.states[state].shape.width();
    let own = &flood.reached[at.state][..span(at.state)];
    let mut without_a_turn = own[at.x].shr(1) | at.spawned;
    for beside in [at.x.wrapping_sub(1), at.x + 1] {
        without_a_turn = without_a_turn | own.get(beside).copied().unwrap_or(L::zero());
    }
    let free = &flood.free[at.state][..span(at.state)];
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
                let arrived = &mut by_a_turn[usize::from(kick == Spin::LAST_KICK)];
                *arrived = *arrived | raised(blocked, dy);
            }
        }
    }
    let [by_an_early_kick, by_the_last_kick] = by_a_turn;
    let plain = at.rows & (!cornered | without_a_turn);
    let mini = cornered & by_an_early_kick & !(a & b);
    let full = cornered & (by_an_early_kick & a & b | by_the_last_kick);
    Some([plain.words(), mini.words(), full.words()])
}

/// Adds the moves in `rests`, for the branches in the lanes. `places` start at `first_stamp` among all pieces'.
fn add_children(
    places: &[Place],
    rests: &[Rests],
    first_stamp: usize,
    branches: Range<usize>,
    rules: &Rules,
    children: &mut Vec<Child>,
) {
    for (lane, branch) in (0..16).zip(branches) {
        for (stamp, (place, rests)) in (first_stamp..).zip(places.iter().zip(rests)) {
            for row in set_bits(rests.all[lane]) {
                let child = |spin| {
                    let effort = match spin == Spin::None && row == rests.dropped[lane] {
                        true => KeyPresses::of_a_drop(place.presses),
                        false => KeyPresses::of_a_tuck(place.presses, row, rules),
                    };
                    Child::new(branch, place.placement.in_row(row), spin, stamp, effort)
                };
                let Some(by_spin) = &rests.by_spin else {
                    children.push(child(Spin::None));
                    continue;
                };
                let spins = Spin::ALL.iter().zip(by_spin).filter(|(_, rows)| rows[lane] >> row & 1 == 1);
                children.extend(spins.map(|(&spin, _)| child(spin)));
            }
        }
    }
}
