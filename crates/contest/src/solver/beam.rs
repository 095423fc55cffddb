//! A beam of boards, one layer a piece. Its result depends on the widths, never on threads or back end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use linesmith_play::Backend;
use linesmith_sim::{Board, Placement};
use rayon::prelude::*;

use super::Evaluation;
use super::ancestry::Ancestry;
use super::expand::{Expand, Layer};
use super::node::{self, Link};
use crate::rules::Position;

/// The parents in one task.
const CHUNK: usize = 1024;
/// The boards that crowding is counted among.
const CENSUS: usize = 256;
const FAMILIES: usize = 4096;

/// Penalties that keep the beam diverse. A family is the boards with one score and one number of
/// cells, which nearly always share their last clear. A level is those with one number of cells.
pub(super) struct Crowding {
    families: Vec<f32>,
    levels: [f32; 20],
}

impl Crowding {
    fn family(node: &Board) -> usize {
        (node::word(node, node::SCORE) as usize * 5 + Self::level(node) * 1021) % FAMILIES
    }

    fn level(node: &Board) -> usize {
        (node::word(node, node::CELLS) as usize / 10).min(19)
    }

    pub(super) fn count(nodes: &[Board], [family_weight, level_weight]: [f32; 2]) -> Self {
        let mut crowding = Self { families: vec![0.0; FAMILIES], levels: [0.0; _] };
        for node in (0..CENSUS).map(|index| &nodes[index * nodes.len() / CENSUS]) {
            crowding.families[Self::family(node)] += 1.0;
            crowding.levels[Self::level(node)] += 1.0;
        }
        for (counts, weight) in [(&mut crowding.families[..], family_weight), (&mut crowding.levels, level_weight)] {
            counts.iter_mut().filter(|count| **count > 0.0).for_each(|count| *count = weight * count.ln_1p());
        }
        crowding
    }

    #[inline(always)]
    pub(super) fn of(&self, node: &Board) -> f32 {
        self.families[Self::family(node)] + self.levels[Self::level(node)]
    }
}

pub(super) struct Beam {
    backend: Backend,
    nodes: Vec<Board>,
    ancestry: Ancestry,
    /// Each task's children. Kept, like the table, to spare allocations.
    broods: Vec<Vec<Board>>,
    table: Vec<AtomicU64>,
    /// The share of children that were no duplicates, lately.
    distinct: f64,
}

impl Beam {
    /// A beam of one board, before piece `first`.
    pub(super) fn new(start: &Position, first: usize, backend: Backend) -> Self {
        Self {
            backend,
            nodes: vec![node::new(start, Link(0))],
            ancestry: Ancestry::new(first),
            broods: vec![],
            table: vec![],
            distinct: 1.0,
        }
    }

    /// The number of the next piece.
    pub(super) fn next(&self) -> usize {
        self.ancestry.next()
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The place of a board with the highest score, and that score.
    pub(super) fn leader(&self) -> (usize, u32) {
        let scores = self.nodes.iter().map(|node| node::word(node, node::SCORE));
        scores.enumerate().max_by_key(|&(_, score)| score).unwrap_or_default()
    }

    pub(super) fn line(&self, place: usize) -> Vec<Placement> {
        self.ancestry.line(place)
    }

    /// Plays the next piece, keeping about `width` boards. Returns false, and changes nothing, if none survives.
    pub(super) fn advance(&mut self, evaluation: &Evaluation, trust: f32, width: usize) -> bool {
        let survived = self.breed(evaluation, trust, width);
        if survived {
            self.gather();
            self.record_links();
        }
        survived
    }

    /// Plays the next piece, and makes sure that the board at `place` goes on by `placement`.
    /// Returns where the resulting board is now, which may have been reached with a higher score.
    pub(super) fn advance_guided(
        &mut self,
        evaluation: &Evaluation,
        trust: f32,
        width: usize,
        place: usize,
        step: (&Position, Placement),
    ) -> usize {
        let (before, placement) = (Position { score: node::word(&self.nodes[place], node::SCORE), ..*step.0 }, step.1);
        let after = before.lock(placement).map_or(before, |(after, _)| after);
        self.breed(evaluation, trust, width);
        self.gather();
        let rivals = self.nodes.par_iter().enumerate().filter(|(_, node)| node::has_board(node, &after.board));
        let best = rivals
            .map(|(place, node)| (node::word(node, node::SCORE), place))
            .max()
            .filter(|&(score, _)| score >= after.score);
        let place = best.map(|(_, place)| place).unwrap_or_else(|| {
            self.nodes.push(node::new(&after, Link::new(place, self.ancestry.next(), placement)));
            self.nodes.len() - 1
        });
        self.record_links();
        place
    }

    /// Fills the broods with distinct children. Their cutoff comes from a sample of the parents,
    /// so that the many children below it are never stored.
    fn breed(&mut self, evaluation: &Evaluation, trust: f32, width: usize) -> bool {
        let crowding = Crowding::count(&self.nodes, evaluation.crowding());
        let (layer, backend) = (&Layer { index: self.next(), evaluation, trust, crowding: &crowding }, self.backend);
        let stride = (self.nodes.len() / 128).clamp(1, 8).max(self.nodes.len() / 1024);
        let (sample, mut children) = (self.nodes.iter().step_by(stride).copied().collect::<Vec<_>>(), Vec::new());
        backend.run(Expand { layer, parents: &sample, first: 0, cutoff: f32::MIN, children: &mut children });
        let mut ranks: Vec<f32> = children.iter().map(node::rank).collect();
        let wanted = (width as f64 / self.distinct / stride as f64) as usize;
        let cutoff = if wanted < ranks.len() {
            *ranks.select_nth_unstable_by(wanted, |a, b| b.total_cmp(a)).1
        } else {
            f32::MIN
        };

        self.broods.resize_with(self.nodes.len().div_ceil(CHUNK), Vec::new);
        self.broods.par_iter_mut().zip(self.nodes.par_chunks(CHUNK)).enumerate().for_each(
            |(task, (children, parents))| {
                children.clear();
                backend.run(Expand { layer, parents, first: task * CHUNK, cutoff, children });
                // Each task has a good layer now and then, and must not hold on to that much memory.
                children.shrink_to(2 * children.len().max(2 * CHUNK));
            },
        );
        let born = self.brood_size();
        self.merge_duplicates(born);
        self.distinct = 0.7 * self.distinct + 0.3 * (self.brood_size() + 1) as f64 / (born + 1) as f64;

        // Ties at the cutoff, or a misleading sample, can let far too many through.
        let most = (2 * width).min(node::MOST - 1);
        if self.brood_size() > most {
            let mut ranks: Vec<f32> = self.broods.iter().flatten().map(node::rank).collect();
            let floor = *ranks.select_nth_unstable_by(most, |a, b| b.total_cmp(a)).1;
            let mut ties = most - ranks.iter().filter(|&&rank| rank > floor).count();
            let mut keep =
                |rank| rank > floor || (rank == floor && ties.checked_sub(1).inspect(|&left| ties = left).is_some());
            self.broods.iter_mut().for_each(|brood| brood.retain(|child| keep(node::rank(child))));
        }
        born > 0
    }

    fn brood_size(&self) -> usize {
        self.broods.iter().map(Vec::len).sum()
    }

    /// Each child bids for a slot with its score, and is dropped if an equal board outbids it.
    /// Bids are totally ordered, so the winner is the same in any order. The few duplicates that
    /// lose their slot to another board stay.
    fn merge_duplicates(&mut self, born: usize) {
        let slots = (2 * born).next_power_of_two().max(16);
        self.table.resize_with(slots, AtomicU64::default);
        self.table.par_iter_mut().with_min_len(1 << 15).for_each(|slot| *slot.get_mut() = 0);
        let bid = |child: &Board| {
            let [slot, check, score, link] =
                [node::HASH + 1, node::HASH, node::SCORE, node::LINK].map(|which| u64::from(node::word(child, which)));
            (
                &self.table[((slot * slots as u64) >> 32) as usize],
                check >> 14 << 46 | (score & 0x1f_ffff) << 25 | (link ^ link >> 25) & 0x1ff_ffff,
            )
        };
        self.broods
            .par_iter()
            .for_each(|brood| brood.iter().map(bid).for_each(|(slot, bid)| _ = slot.fetch_max(bid, Relaxed)));
        self.broods.par_iter_mut().for_each(|brood| {
            brood.retain(|child| {
                let (slot, bid) = bid(child);
                let winner = slot.load(Relaxed);
                winner == bid || winner >> 46 != bid >> 46
            });
        });
    }

    fn gather(&mut self) {
        self.nodes.resize(self.brood_size(), Board::EMPTY);
        let mut rest = &mut self.nodes[..];
        let parts: Vec<&mut [Board]> =
            self.broods.iter().filter_map(|brood| rest.split_off_mut(..brood.len())).collect();
        parts.into_par_iter().zip(&self.broods).for_each(|(part, brood)| part.copy_from_slice(brood));
    }

    fn record_links(&mut self) {
        self.ancestry.push(
            self.nodes.par_iter().with_min_len(4 * CHUNK).map(|node| Link(node::word(node, node::LINK))).collect(),
        );
    }
}
