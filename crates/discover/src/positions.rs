//! Positions with every placement and its regret, laid out a position to a lane.

use std::ops::Range;

use linesmith_engine::{Afterstate, Meter, Vector};
use linesmith_sim::Board;

/// In place of a regret, where a position has fewer placements than others in its group.
pub(crate) const NO_PLACEMENT: f32 = -1.0;

/// A piece on a board.
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) board: Board,
    /// How much it counts.
    pub(crate) weight: f32,
    /// Two or more, each with how much worse than the best the teacher finds it. The best is first.
    pub(crate) placements: Vec<(Afterstate, f32)>,
}

/// Sixteen positions. Each of its rows has one placement of each.
pub(crate) struct Group {
    pub(crate) rows: Range<usize>,
    /// Those of all groups add up to 1.
    pub(crate) weights: Vector,
}

/// Some groups that one thread works on. Results are summed shard by shard, so the threads change none.
#[derive(Default)]
pub(crate) struct Shard {
    pub(crate) boards: Vec<Board>,
    pub(crate) groups: Vec<Group>,
    pub(crate) moves: Vec<[Afterstate; Vector::LANES]>,
    pub(crate) regrets: Vec<Vector>,
}

/// The rows after which a shard ends. A few dozen terms' values on one fit in the processor's second cache.
const SHARD_ROWS: usize = 200;

/// Groups positions that have about as many placements.
pub(crate) fn shards(mut positions: Vec<Position>) -> Vec<Shard> {
    positions.sort_by_key(|position| position.placements.len());
    let total: f64 = positions.iter().map(|position| f64::from(position.weight)).sum();
    let mut shards: Vec<Shard> = Vec::new();
    for group in positions.chunks(Vector::LANES) {
        if shards.last().is_none_or(|last| last.moves.len() >= SHARD_ROWS) {
            shards.push(Shard::default());
        }
        shards.last_mut().expect("there is one").add(group, total as f32);
    }
    shards
}

impl Shard {
    fn add(&mut self, positions: &[Position], total: f32) {
        let (first_row, first_board) = (self.moves.len(), self.boards.len());
        let last = positions.len() - 1;
        self.boards.extend(positions.iter().map(|position| position.board));
        for row in 0..positions[last].placements.len() {
            let entries: [(Afterstate, f32); Vector::LANES] = std::array::from_fn(|lane| {
                let placements = &positions[lane.min(last)].placements;
                let (afterstate, regret) = placements.get(row).copied().unwrap_or((placements[0].0, NO_PLACEMENT));
                (Afterstate { board: (first_board + lane.min(last)) as u32, ..afterstate }, regret)
            });
            self.moves.push(entries.map(|(afterstate, _)| afterstate));
            self.regrets.push(Vector(entries.map(|(_, regret)| regret)));
        }
        let weights = std::array::from_fn(|lane| positions.get(lane).map_or(0.0, |position| position.weight / total));
        self.groups.push(Group { rows: first_row..self.moves.len(), weights: Vector(weights) });
    }

    /// Sets `values` to each of the meter's terms in turn. Each is less its value for the position's best placement,
    /// which changes no choice and keeps the sums small.
    #[inline(always)]
    pub(crate) fn measure(&self, meter: &mut dyn Meter, values: &mut Vec<Vector>) {
        meter.measure(&self.boards, &self.moves, values);
        for values in values.chunks_exact_mut(self.moves.len()) {
            for group in &self.groups {
                let best = values[group.rows.start];
                values[group.rows.clone()].iter_mut().for_each(|value| *value = *value - best);
            }
        }
    }

    /// Each of its positions, with the group and the lane that it is in.
    pub(crate) fn lanes(&self) -> impl Iterator<Item = (&Group, usize)> {
        let lanes = self.groups.iter().flat_map(|group| (0..Vector::LANES).map(move |lane| (group, lane)));
        lanes.filter(|(group, lane)| group.weights.0[*lane] > 0.0)
    }

    /// One of those, with the placements in the rows that `keeps` takes.
    pub(crate) fn position(&self, group: &Group, lane: usize, keeps: impl Fn(usize) -> bool) -> Position {
        let rows = group.rows.clone().filter(|&row| self.regrets[row].0[lane] != NO_PLACEMENT && keeps(row));
        Position {
            board: self.boards[self.moves[group.rows.start][lane].board as usize],
            weight: group.weights.0[lane],
            placements: rows.map(|row| (self.moves[row][lane], self.regrets[row].0[lane])).collect(),
        }
    }
}
