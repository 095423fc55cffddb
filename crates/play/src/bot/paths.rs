//! What a search remembers of its paths.

use std::cmp::Ordering;
use std::ops::Range;

use linesmith_engine::ScoredMove;
use linesmith_sim::{Board, Move, Placement, Position, Reach, Stream};

use crate::Player;

/// The moves so far of one path in the beam.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// What it adds to the score of its next move.
    pub(super) carried: f32,
    pub(super) first: Option<Move>,
    /// The step that made it, unless it has no move yet.
    pub(super) made_by: Option<Step>,
}

impl Path {
    /// The path of no moves.
    pub(super) const ROOT: Self = Self { carried: 0.0, first: None, made_by: None };

    /// The better of two paths of one game comes first.
    #[inline]
    pub(super) fn order(&self, other: &Self) -> Ordering {
        self.made_by.zip(other.made_by).map_or(Ordering::Equal, |(own, other)| own.order(&other))
    }

    /// Its first move, once `step` has been taken.
    #[inline]
    pub(super) fn first_after(&self, step: &Step) -> Move {
        self.first.unwrap_or(step.chosen())
    }
}

/// A path made one move longer.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) value: f32,
    pub(super) parent: u32,
    pub(super) hold: bool,
    pub(super) placement: Placement,
}

impl Step {
    /// The better comes first, and of equals the one with the earlier parent.
    #[inline]
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let by_value = other.value.partial_cmp(&self.value).unwrap_or(Ordering::Equal);
        by_value
            .then_with(|| (self.parent, self.hold, self.placement).cmp(&(other.parent, other.hold, other.placement)))
    }

    #[inline]
    pub(super) fn chosen(&self) -> Move {
        if self.hold { Move::holding(self.placement) } else { Move::new(self.placement) }
    }
}

/// The paths of one length, in all the games that are searched together.
#[derive(Default)]
pub(super) struct Layer {
    pub(super) paths: Vec<Path>,
    /// Where each has led, with its next piece dealt. The paths of no moves leave that to the caller.
    pub(super) positions: Vec<Position>,
    /// Each game's paths.
    pub(super) games: Vec<Range<usize>>,
}

impl Layer {
    pub(super) fn clear(&mut self) {
        self.paths.clear();
        self.positions.clear();
        self.games.clear();
    }

    /// The step that `scored` makes of a path.
    #[inline]
    pub(super) fn step(&self, parent: usize, hold: bool, scored: ScoredMove) -> Step {
        Step {
            value: self.paths[parent].carried + scored.score,
            parent: parent as u32,
            hold,
            placement: scored.placement,
        }
    }

    /// The first move of a game's best path.
    pub(super) fn best_first_move(&self, game: usize) -> Option<Move> {
        self.paths[self.games[game].clone()].iter().min_by(|a, b| a.order(b))?.first
    }
}

/// A path as far as the search went.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// At the move scorer's scale.
    pub(crate) value: f32,
    pub(crate) first: Move,
    /// Its last placement, and the board that this was made on.
    pub(crate) last: Placement,
    pub(crate) before_last: Board,
}

/// Appends the position that each step leads to. If it `is_dealt`, that has its next piece: the preview if there is
/// one, else a guess.
#[inline(always)]
pub(super) fn follow(
    steps: &[Step],
    parents: &[Position],
    player: &Player,
    guesses: &mut Stream,
    is_dealt: bool,
    positions: &mut Vec<Position>,
) {
    let rules = player.rules();
    let search = &player.search;
    let shared = guesses.clone();
    let first = positions.len();
    positions.extend(steps.iter().map(|step| parents[step.parent as usize]));
    for (step, position) in steps.iter().zip(&mut positions[first..]) {
        // A player that tries its moves expects each piece to arrive.
        if search.clear_rows && search.avoid_fatal && rules.reach() != Reach::Tried {
            position.advance_unchecked(step.chosen(), rules, guesses);
        } else {
            position.suppose(step.chosen(), rules, guesses, search.clear_rows);
        }
        if is_dealt {
            if search.shared_samples {
                *guesses = shared.clone();
            }
            position.deal_expected(rules, guesses);
        }
    }
}
