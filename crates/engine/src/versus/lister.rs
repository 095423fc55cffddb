//! The Guideline's moves with their spins, on a vector of boards at once.

use std::ops::Range;

use linesmith_sim::keys::{Falling, KeyCounts, Steering};
use linesmith_sim::{Board, Chain, KeyPresses, Move, Piece, Placement, Rules, Size, Spin, TopOut};

use super::children::{Branch, Child};
use super::spins::{Resting, spins};
use crate::lanes::{Lanes, set_bits};
use crate::moves::{Flood, MOST_STATES, SPAWN_ROWS};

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
    /// Whether children get their fewest keys.
    counts_keys: bool,
}

impl<L: Lanes> Lister<L> {
    pub(super) fn new(rules: &Rules, counts_keys: bool) -> Self {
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
            counts_keys,
        }
    }

    pub(super) fn child(&self, chosen: Move, board: &Board) -> Child {
        let on_the_floor = chosen.placement.in_row(0);
        let stamp = self.places.iter().position(|place| place.placement == on_the_floor);
        let effort = KeyPresses::of(chosen, board, &self.rules);
        let mut child =
            [Child::new(0, chosen.placement, chosen.spin, stamp.expect("a move is within the walls"), effort)];
        self.count_keys(&mut child, board, Chain::NONE);
        child[0]
    }

    /// Those of one piece's moves on one board.
    fn count_keys(&self, siblings: &mut [Child], board: &Board, chain: Chain) {
        let piece = siblings[0].placement.shape().piece();
        let start = self.counts_keys.then(|| Falling::spawn_after(chain, piece, board, &self.rules)).flatten();
        let Some(counts) = start.map(|start| KeyCounts::from(start, board, &self.rules)) else { return };
        for child in siblings {
            let keys = counts.of(child.placement, child.spin);
            child.keys = keys.unwrap_or(0).try_into().unwrap_or(u8::MAX);
        }
    }

    pub(super) fn list(
        &mut self,
        piece: Piece,
        boards: &[Board],
        branches: &[Branch],
        picked: Range<usize>,
        children: &mut Vec<Child>,
    ) {
        let earlier = children.len();
        for first in picked.clone().step_by(L::COUNT) {
            let batch = first..picked.end.min(first + L::COUNT);
            let mut lanes = [&boards[branches[first].board as usize]; 16];
            let mut clutching = [0; 16];
            for (lane, branch) in branches[batch.clone()].iter().enumerate() {
                lanes[lane] = &boards[branch.board as usize];
                clutching[lane] = if self.rules.clutches(branch.chain) { !0 } else { 0 };
            }
            L::enabled(
                #[inline(always)]
                || self.find_rests(piece, &lanes, &clutching),
            );
            let places = self.pieces[piece as usize].places.clone();
            add_children(&self.places[places.clone()], &self.rests, places.start, batch, &self.rules, children);
        }
        if self.counts_keys {
            for siblings in children[earlier..].chunk_by_mut(|a, b| a.branch == b.branch) {
                let branch = &branches[siblings[0].branch as usize];
                self.count_keys(siblings, &boards[branch.board as usize], branch.chain);
            }
        }
    }

    #[inline(always)]
    fn find_rests(&mut self, piece: Piece, boards: &[&Board; 16], clutching: &[u32; 16]) {
        let size = self.rules.size();
        let Steered { steering, places, firsts } = &self.pieces[piece as usize];
        let columns = &L::transpose(boards, size.width())[..size.width()];
        let mut filled = L::zero();
        for &column in columns {
            filled = filled | column;
        }
        let flood = &mut self.flood;
        flood.start(columns, steering);
        let locks_out = self.rules.top_out() == TopOut::LockOut;
        // The Guideline tries one row higher, and a clutch any.
        flood.spawn_higher_where_blocked(L::load(clutching) | L::splat(u32::from(locks_out) << 1), steering);
        let spawned = flood.reached[steering.first][steering.spawn.column()];
        flood.spread_over(filled.shr(size.height() - SPAWN_ROWS).equals(L::zero()), steering);
        let rests = &mut self.rests[..places.len()];
        for rests in &mut *rests {
            rests.all = [0; _];
            rests.by_spin = None;
        }
        for (index, state) in steering.states.iter().enumerate().take(MOST_STATES) {
            let safe_rows = if locks_out { size.height() } else { Size::MAX_HEIGHT + 1 - state.shape.height() };
            for x in 0..=size.width() - state.shape.width() {
                let free = flood.free[index][x];
                let resting = flood.reached[index][x] & !free.shl(1) & L::splat((1 << safe_rows) - 1);
                let rests = &mut rests[firsts[index] + x];
                let earlier = L::load(&rests.all);
                rests.all = (earlier | resting).words();
                rests.dropped = (!free).bit_length().words();
                if !self.rules.spins().apply_to(piece) {
                    continue;
                }
                let is_the_spawn = index == steering.first && x == steering.spawn.column();
                let at =
                    Resting { state: index, x, rows: resting, spawned: if is_the_spawn { spawned } else { L::zero() } };
                let own = spins(at, columns, flood, steering, &self.rules);
                if own.is_some() || rests.by_spin.is_some() {
                    // Two states of an I, an S or a Z have the same shape.
                    let known = rests.by_spin.get_or_insert([earlier.words(), [0; _], [0; _]]);
                    for (known, own) in known.iter_mut().zip(own.unwrap_or([resting, L::zero(), L::zero()])) {
                        *known = (L::load(known) | own).words();
                    }
                }
            }
        }
    }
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
