//! Listing the drops that clear a row, without a branch for each.

use super::bounds::bounded;
use super::drops::MOST_DROPS;

/// A drop's mask has a bit for each lane of the widest back end.
const MASK_BITS: usize = u16::BITS as usize;
/// The masks that are searched together, as one 64-bit word.
const MASKS_PER_WORD: usize = 4;
/// The factor that copies one mask to every place in a word.
const TO_EVERY_MASK: u64 = 0x0001_0001_0001_0001;
/// The entries that are written at a time, needed or not, because a branch for each would be mispredicted.
const BURST: usize = 6;

/// The drops of one vector of boards that clear a row. An entry is the place of a bit in the row of masks.
pub(super) struct ClearingDrops([u16; MASK_BITS * MOST_DROPS]);

impl ClearingDrops {
    pub(super) fn new() -> Self {
        Self([0; _])
    }

    /// Lists the set bits among the first `lanes` of the first `drops` masks, and returns their number.
    #[inline(always)]
    pub(super) fn list(&mut self, masks: &mut [u16; MOST_DROPS], drops: usize, lanes: usize) -> usize {
        masks[drops..][..MASKS_PER_WORD].fill(0);
        let words = masks[..drops.next_multiple_of(MASKS_PER_WORD)].as_chunks::<MASKS_PER_WORD>().0;
        let in_use = ((1 << lanes) - 1) * TO_EVERY_MASK;
        let mut count = 0;
        for (index, masks) in (0..).zip(words) {
            let mut word = masks.iter().rev().fold(0, |word, &mask| word << MASK_BITS | u64::from(mask)) & in_use;
            let end = count + word.count_ones() as usize;
            loop {
                for entry in &mut self.0[count..count + BURST] {
                    *entry = u64::BITS as u16 * index + word.trailing_zeros() as u16;
                    word &= word.wrapping_sub(1);
                }
                count = end.min(count + BURST);
                if word == 0 {
                    break;
                }
            }
        }
        count
    }

    /// The drop and the lane of an entry.
    #[inline(always)]
    pub(super) fn drop_and_lane(&self, index: usize) -> (usize, usize) {
        let place = usize::from(self.0[index]);
        (bounded(place / MASK_BITS, MOST_DROPS), place % MASK_BITS)
    }
}
