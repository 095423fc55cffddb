//! Picking the placements that a net looks at, from their weighted sums.

use linesmith_features::net::{ROWS_WITHOUT_MARGIN, Shortlist};
use linesmith_sim::Board;

use crate::move_scorer::FATAL;
use crate::scale::Scale;

/// The keys that are ranked at once, as one vector.
const GROUP: usize = 8;

pub(super) struct Sieve {
    most: usize,
    /// At the scale of the scores.
    margin: Option<f32>,
    /// Indices of placements, and keys that put them in order. Each has room for all the placements.
    kept: Vec<u32>,
    keys: Vec<i64>,
}

/// A float's bits as a whole number in the same order, and back. The compiler can compare those a vector at a time.
#[inline(always)]
fn ordered(bits: i32) -> i32 {
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}

impl Sieve {
    pub(super) fn new(shortlist: Shortlist, scale: Scale) -> Self {
        Self { most: shortlist.most, margin: scale.margin(shortlist), kept: Vec::new(), keys: Vec::new() }
    }

    /// The indices of the shortlist on `board`, in order. No fatal placement is on it.
    #[inline(always)]
    pub(super) fn sift(&mut self, board: &Board, scores: &[f32]) -> &[u32] {
        let best = scores.iter().map(|score| ordered(score.to_bits() as i32)).max();
        let best = best.map_or(FATAL, |best| f32::from_bits(ordered(best) as u32));
        let rows = board.max_height().saturating_sub(ROWS_WITHOUT_MARGIN);
        let least = self.margin.map_or(FATAL, |margin| best - margin * rows as f32).max(f32::MIN);
        if self.kept.len() < scores.len() {
            self.kept.resize(scores.len(), 0);
            self.keys.resize(scores.len() + GROUP, 0);
        }
        let mut count = 0;
        for (index, &score) in (0..).zip(scores) {
            self.kept[count] = index;
            count += usize::from(score >= least);
        }
        if count > self.most {
            self.keep_best(count, scores);
        }
        &self.kept[..count.min(self.most)]
    }

    /// Moves the best of the first `count` to the front, in order. Counting each one's betters takes no branch.
    #[inline(always)]
    fn keep_best(&mut self, count: usize, scores: &[f32]) {
        for (key, &index) in self.keys.iter_mut().zip(&self.kept[..count]) {
            // Adding zero makes a negative zero equal the other.
            *key =
                (i64::from(ordered((scores[index as usize] + 0.0).to_bits() as i32)) << u32::BITS) - i64::from(index);
        }
        let mut kept = 0;
        for (first, group) in (0..count).step_by(GROUP).zip(self.keys.as_chunks::<GROUP>().0) {
            let mut betters = [0i64; GROUP];
            for &other in &self.keys[..count] {
                betters = std::array::from_fn(|lane| betters[lane] + i64::from(other > group[lane]));
            }
            for (place, betters) in (first..count).zip(betters) {
                self.kept[kept] = self.kept[place];
                kept += usize::from(betters < self.most as i64);
            }
        }
    }
}
