//! The paths of one length, and the ways to make them longer.

use std::collections::HashSet;
use std::ops::Range;

use linesmith_engine::{Branch, Child};
use linesmith_sim::{Board, Chain, Incoming, Move, Piece, Position};

use super::sight::Sight;

/// What a path keeps beside its position.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// What it adds to the score of its next move.
    pub(super) carried: f32,
    pub(super) first: Option<Move>,
    pub(super) garbage: Incoming,
}

/// Paths, best first, one entry each in every list.
#[derive(Default)]
pub(super) struct Layer {
    pub(super) paths: Vec<Path>,
    pub(super) positions: Vec<Position>,
    pub(super) boards: Vec<Board>,
    /// All paths of one length face the same pieces, so this is all that tells their futures apart.
    states: HashSet<(Board, Option<Piece>, Chain, u32)>,
}

impl Layer {
    pub(super) fn clear(&mut self) {
        self.paths.clear();
        self.positions.clear();
        self.boards.clear();
        self.states.clear();
    }

    /// Adds a path, unless a better one has reached the same state.
    pub(super) fn add(&mut self, path: Path, position: Position) {
        if self.states.insert((*position.board(), position.supply().held(), position.chain(), path.garbage.risen())) {
            self.paths.push(path);
            self.positions.push(position);
            self.boards.push(*position.board());
        }
    }
}

/// Each path with each piece that it can play, in runs of one piece.
#[derive(Default)]
pub(super) struct Branches {
    pub(super) all: Vec<Branch>,
    pub(super) runs: Vec<(Piece, Range<usize>)>,
    /// Those before this index play the current piece, and the others the held one.
    first_held: usize,
}

impl Branches {
    /// Those of `layer`, whose paths are `depth` moves long.
    pub(super) fn fill(&mut self, layer: &Layer, sight: &Sight, depth: usize) {
        self.all.clear();
        self.runs.clear();
        let Some(current) = sight.piece(depth) else { return };
        let slots = Piece::ALL.map(|piece| sight.slots(depth, Some(piece)));
        let branch = |index: usize, held: Option<Piece>| Branch {
            board: index as u32,
            chain: layer.positions[index].chain(),
            garbage: layer.paths[index].garbage,
            held,
            slots: held.map_or_else(|| sight.slots(depth, None), |held| slots[held as usize]),
        };
        let held = |index: usize| layer.positions[index].supply().held();
        let indices = 0..layer.paths.len();
        self.add_run(current, &mut indices.clone().map(|index| branch(index, held(index))));
        self.first_held = self.all.len();
        for piece in Piece::ALL.into_iter().filter(|&piece| piece != current) {
            let holders =
                indices.clone().filter(|&index| held(index) == Some(piece) && layer.positions[index].may_hold());
            self.add_run(piece, &mut holders.map(|index| branch(index, Some(current))));
        }
    }

    fn add_run(&mut self, piece: Piece, branches: &mut dyn Iterator<Item = Branch>) {
        let first = self.all.len();
        self.all.extend(branches);
        self.runs.extend((self.all.len() > first).then_some((piece, first..self.all.len())));
    }

    /// The move that makes `child` of its branch.
    #[inline]
    pub(super) fn move_of(&self, child: &Child) -> Move {
        let mut chosen = Move::new(child.placement).spinning(child.spin);
        chosen.hold = child.branch as usize >= self.first_held;
        chosen
    }
}
