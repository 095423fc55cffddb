//! A beam of boards, one layer a piece. Its result depends on the widths, never on threads or back end.

use linesmith_engine::Backend;
use linesmith_sim::{Board, Placement};
use rayon::prelude::*;

use super::ancestry::Ancestry;
use super::crowding::Crowding;
use super::duplicates::Auction;
use super::evaluation::Evaluation;
use super::expand::{Expand, Layer};
use super::node::{self, Link};
use crate::rules::Position;

/// The parents in one task.
const CHUNK: usize = 1024;
/// The cutoff comes from one parent in this many, or as near as gives a sample between these sizes.
const SAMPLE_ONE_IN: usize = 8;
const LEAST_SAMPLE: usize = 128;
const MOST_SAMPLE: usize = 1024;
/// In the running share of distinct children, the weights of the past and of the last layer.
const PAST_WEIGHT: f64 = 0.7;
const LAST_WEIGHT: f64 = 0.3;
/// A layer is cut back if it comes out more than this many times as wide as was asked.
const MOST_EXCESS: usize = 2;

pub(super) struct Beam {
    backend: Backend,
    nodes: Vec<Board>,
    ancestry: Ancestry,
    /// Each task's children. Kept to spare allocations.
    broods: Vec<Vec<Board>>,
    auction: Auction,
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
            auction: Auction::default(),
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

    /// Plays the next piece, and makes sure that the board at `place`, which is that of `from`, goes on by
    /// `placement`.
    /// Returns where the resulting board is now, which may have been reached with a higher score.
    pub(super) fn advance_guided(
        &mut self,
        evaluation: &Evaluation,
        trust: f32,
        width: usize,
        place: usize,
        from: &Position,
        placement: Placement,
    ) -> usize {
        let before = Position { score: node::word(&self.nodes[place], node::SCORE), ..*from };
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
        let layer = &Layer { index: self.next(), evaluation, trust, crowding: &crowding };
        let backend = self.backend;
        let stride = (self.nodes.len() / LEAST_SAMPLE).clamp(1, SAMPLE_ONE_IN).max(self.nodes.len() / MOST_SAMPLE);
        let sample: Vec<Board> = self.nodes.iter().step_by(stride).copied().collect();
        let mut children = Vec::new();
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
        self.auction.drop_duplicates(&mut self.broods);
        self.distinct = PAST_WEIGHT * self.distinct + LAST_WEIGHT * (self.brood_size() + 1) as f64 / (born + 1) as f64;

        // Ties at the cutoff, or a misleading sample, can let far too many through.
        let most = (MOST_EXCESS * width).min(Link::MOST_PARENTS - 1);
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
