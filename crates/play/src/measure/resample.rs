//! Resampling walkers so that every level of danger has its share, and keeps its weight.

use linesmith_sim::Stream;

/// Walkers come in batches of seven: one for each piece.
pub const BATCH_OF_SEVEN: usize = 7;
/// Within a bin, walkers are ordered by danger to this many levels, which a counting sort can do.
pub const LEVELS_PER_BIN: usize = 8;
const BINS: usize = 128;
/// Keeps the weights of a player that never loses clear of underflow.
const LEAST_WEIGHT: f64 = 1e-150;

#[derive(Clone, Copy, Default)]
struct Bin {
    weight: f64,
    children_per_weight: f64,
    offset: f64,
}

/// Room for resampling, and its last result.
pub struct Resampler {
    counts: Vec<u32>,
    bins: [Bin; BINS],
    order: Vec<u32>,
    /// Each child's parent, batch by batch.
    pub parents: Vec<u32>,
    /// The weight of each child in a batch.
    pub batch_weights: Vec<f64>,
}

impl Default for Resampler {
    fn default() -> Self {
        Self {
            counts: vec![0; BINS * LEVELS_PER_BIN],
            bins: [Bin::default(); _],
            order: vec![],
            parents: vec![],
            batch_weights: vec![],
        }
    }
}

impl Resampler {
    /// Systematic resampling within each bin. A walker's bin is its level divided by [`LEVELS_PER_BIN`].
    /// The occupied bins share evenly the batches that `batches` gives for their number, which is at least one each.
    #[inline(always)]
    pub fn resample(
        &mut self,
        levels: &[u32],
        weights: &[f64],
        batches: impl FnOnce(usize) -> usize,
        stream: &mut Stream,
    ) {
        const LAST: usize = BINS * LEVELS_PER_BIN - 1;
        let level = |level: u32| (level as usize).min(LAST);
        let bins = level(levels.iter().copied().fold(0, u32::max)) / LEVELS_PER_BIN + 1;
        let counts = &mut self.counts[..=LAST];
        counts[..bins * LEVELS_PER_BIN].fill(0);
        self.bins[..bins].fill(Bin::default());
        for (&walker, weight) in levels.iter().zip(weights) {
            counts[level(walker)] += 1;
            self.bins[level(walker) / LEVELS_PER_BIN].weight += weight;
        }
        let mut start = 0;
        for count in &mut counts[..bins * LEVELS_PER_BIN] {
            start += std::mem::replace(count, start);
        }
        self.order.resize(levels.len(), 0);
        for (index, &walker) in (0..).zip(levels) {
            self.order[counts[level(walker)] as usize] = index;
            counts[level(walker)] += 1;
        }

        let occupied = self.bins[..bins].iter().filter(|bin| bin.weight > 0.0).count();
        let batches = batches(occupied);
        self.batch_weights.clear();
        for (rank, bin) in (1..).zip(self.bins[..bins].iter_mut().filter(|bin| bin.weight > 0.0)) {
            let dealt = (rank * batches) as u32 / occupied as u32;
            let children = ((dealt as usize - self.batch_weights.len()) * BATCH_OF_SEVEN) as f64;
            self.batch_weights.resize(dealt as usize, (bin.weight / children).max(LEAST_WEIGHT));
            bin.children_per_weight = children / bin.weight;
            bin.offset = stream.unit();
        }

        // Each walker marks where its children start; one without children is overwritten by the
        // next. A running maximum then fills the gaps, all without a branch.
        let children = batches * BATCH_OF_SEVEN;
        self.parents.clear();
        self.parents.resize(children + 1, 0);
        let mut before = 0.0;
        for (rank, &walker) in (0..).zip(&self.order) {
            let bin = &self.bins[level(levels[walker as usize]) / LEVELS_PER_BIN];
            self.parents[((before + bin.offset) as u32 as usize).min(children)] = rank;
            before += weights[walker as usize] * bin.children_per_weight;
        }
        self.parents.pop();
        let mut rank = 0;
        for parent in &mut self.parents {
            rank = rank.max(*parent);
            *parent = self.order[rank as usize];
        }
    }

    /// Makes each batch seven clones of one of its walkers.
    pub(super) fn clone_one_for_each_batch(&mut self, stream: &mut Stream) {
        for batch in self.parents.as_chunks_mut::<BATCH_OF_SEVEN>().0 {
            *batch = [batch[stream.below(BATCH_OF_SEVEN)]; BATCH_OF_SEVEN];
        }
    }
}

#[cfg(test)]
mod tests {
    use linesmith_sim::{Purpose, StreamKey};

    use super::*;

    #[test]
    fn each_bin_keeps_its_weight_and_each_walker_does_on_average() {
        let levels = [3, 90, 1, 17, 95, 5000];
        let weights = [0.5, 1e-9, 0.2, 0.3, 3e-9, 1e-20];
        let mut resampler = Resampler::default();
        let mut stream = StreamKey::new(1, Purpose::Test).stream();
        let mut average = [0.0; 6];
        for _ in 0..10_000 {
            resampler.resample(&levels, &weights, |_| 16, &mut stream);
            let mut kept = [0.0; 6];
            for (child, &parent) in resampler.parents.iter().enumerate() {
                kept[parent as usize] += resampler.batch_weights[child / BATCH_OF_SEVEN];
            }
            for (bin, total) in [(kept[0] + kept[2], 0.7), (kept[1] + kept[4], 4e-9), (kept[3], 0.3), (kept[5], 1e-20)]
            {
                assert!((bin / total - 1.0f64).abs() < 1e-12);
            }
            average = std::array::from_fn(|walker| average[walker] + kept[walker] / 10_000.0);
        }
        assert!(average.iter().zip(weights).all(|(average, weight)| (average / weight - 1.0).abs() < 0.005));
    }
}
