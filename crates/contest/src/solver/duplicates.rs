//! Dropping the children that another child equals with a higher score, on all threads at once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use linesmith_sim::Board;
use rayon::prelude::*;

use super::node;

/// The table has at least this many slots for each child, and at least that many in all.
const SLOTS_PER_CHILD: usize = 2;
const LEAST_SLOTS: usize = 16;
/// The fewest slots that are worth a thread's while to empty.
const SLOTS_PER_TASK: usize = 1 << 15;

/// A child's claim to a slot. From the top, its bits are a fingerprint of the board, the score, and
/// the link to break ties. So among equal boards the highest score has the greatest bid.
#[derive(Clone, Copy, PartialEq)]
struct Bid(u64);

impl Bid {
    const LINK_BITS: u32 = 25;
    const SCORE_BITS: u32 = 21;
    const FINGERPRINT_BITS: u32 = u64::BITS - Self::SCORE_BITS - Self::LINK_BITS;

    fn of(child: &Board) -> Self {
        let word = |which| u64::from(node::word(child, which));
        let fingerprint = word(node::FINGERPRINT) >> (u32::BITS - Self::FINGERPRINT_BITS);
        let score = word(node::SCORE) % (1 << Self::SCORE_BITS);
        let link = (word(node::LINK) ^ word(node::LINK) >> Self::LINK_BITS) % (1 << Self::LINK_BITS);
        Self((fingerprint << Self::SCORE_BITS | score) << Self::LINK_BITS | link)
    }

    fn fingerprint(self) -> u64 {
        self.0 >> (Self::SCORE_BITS + Self::LINK_BITS)
    }
}

/// The table of bids, which is kept from layer to layer to spare allocations.
#[derive(Default)]
pub(super) struct Auction(Vec<AtomicU64>);

impl Auction {
    /// Each child bids for a slot with its score, and is dropped if an equal board outbids it.
    /// Bids are totally ordered, so the winner is the same in any order. The few duplicates that
    /// lose their slot to another board stay.
    pub(super) fn drop_duplicates(&mut self, broods: &mut [Vec<Board>]) {
        let children: usize = broods.iter().map(Vec::len).sum();
        let slots = (SLOTS_PER_CHILD * children).next_power_of_two().max(LEAST_SLOTS);
        self.0.resize_with(slots, AtomicU64::default);
        self.0.par_iter_mut().with_min_len(SLOTS_PER_TASK).for_each(|slot| *slot.get_mut() = 0);
        let slot = |child: &Board| {
            let hash = u64::from(node::word(child, node::HASH));
            &self.0[((hash * slots as u64) >> u32::BITS) as usize]
        };
        broods.par_iter().for_each(|brood| {
            for child in brood {
                slot(child).fetch_max(Bid::of(child).0, Relaxed);
            }
        });
        broods.par_iter_mut().for_each(|brood| {
            brood.retain(|child| {
                let bid = Bid::of(child);
                let winner = Bid(slot(child).load(Relaxed));
                winner == bid || winner.fingerprint() != bid.fingerprint()
            });
        });
    }
}
