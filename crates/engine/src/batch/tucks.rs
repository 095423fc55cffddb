//! From straight drops to the moves of a steered piece: some drops are out of reach, and some moves are no drops.

use std::ops::Range;

use super::drops::Scored;
use super::queue::Stamp;
use crate::lanes::{Lanes, set_bits};
use crate::move_scorer::{FATAL, ScoredMove};

/// A move that ends under an overhang, by a slide or a spin.
#[derive(Clone, Copy)]
pub(super) struct Tuck {
    /// Its board's place among those that are scored together.
    pub(super) board: usize,
    pub(super) scored: ScoredMove,
}

/// Rules out the drops whose rows are not among `rests`, and lists the other rests as tucks, not scored yet.
/// `boards` are the places of the boards in the lanes.
#[inline(always)]
pub(super) fn keep_to<L: Lanes>(
    rests: &[L],
    stamps: &[Stamp],
    boards: Range<usize>,
    scored: &mut Scored,
    tucks: &mut Vec<Tuck>,
) {
    for (drop, (&rests, stamp)) in rests.iter().zip(stamps).enumerate() {
        let reached = rests & L::splat(1).shl_each(L::load(&scored.rows[drop]));
        let scores = L::load(&scored.scores[drop]);
        reached.equals(L::zero()).select(L::splat(FATAL.to_bits()), scores).store(&mut scored.scores[drop]);
        scored.clearing[drop] &= reached.nonzero() as u16;

        let tucked = rests ^ reached;
        for lane in set_bits(tucked.nonzero() & ((1 << boards.len()) - 1)) {
            for row in set_bits(tucked.words()[lane as usize]) {
                let scored = ScoredMove { score: FATAL, placement: stamp.placement(row) };
                tucks.push(Tuck { board: boards.start + lane as usize, scored });
            }
        }
    }
}
