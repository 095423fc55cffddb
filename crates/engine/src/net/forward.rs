//! A net's arithmetic, from the rows that a board picks to its hazard. Here a vector holds one board's units.

use linesmith_features::net::{BLOCK, Block, Layers, MAX_UNITS, fixed};

use crate::lanes::Lanes;

/// The hidden units whose weights for one pair of units fill a block.
const HIDDEN_PER_BLOCK: usize = BLOCK / 2;
/// The most vectors that a block fills.
const MOST_VECTORS: usize = 2;

/// A board's active units, two to a word.
#[repr(align(64))]
pub(super) struct Active([[u32; BLOCK / 2]; MAX_UNITS / BLOCK]);

impl Active {
    pub(super) const ZERO: Self = Self([[0; _]; _]);
}

/// The vectors that a block fills.
#[inline(always)]
fn vectors<L: Lanes>() -> usize {
    BLOCK / (2 * L::COUNT)
}

#[inline(always)]
fn load<L: Lanes>(block: &Block, vector: usize) -> L {
    L::load_halves(&block.0[vector * 2 * L::COUNT..])
}

/// Adds up the rows of the board in `lane`, fills `active`, and returns the first unit's sum.
#[inline(always)]
pub(super) fn activate<L: Lanes>(layers: &Layers, rows: &[[u32; 16]], lane: usize, active: &mut Active) -> i32 {
    let blocks = layers.units() / BLOCK;
    let mut first_sum = 0;
    // From the last blocks to the first, as many at a time as the registers hold.
    let mut left = blocks;
    while left > 0 {
        let count = 1 << left.min(4).ilog2();
        left -= count;
        let entries = &layers.entries[left..];
        let active = &mut active.0[left..];
        first_sum = match count {
            4 => add_rows::<L, 4>(entries, blocks, rows, lane, active),
            2 => add_rows::<L, 2>(entries, blocks, rows, lane, active),
            _ => add_rows::<L, 1>(entries, blocks, rows, lane, active),
        };
    }
    first_sum
}

/// The same for the first `N` blocks of rows that are `stride` blocks apart.
#[inline(always)]
fn add_rows<L: Lanes, const N: usize>(
    entries: &[Block],
    stride: usize,
    rows: &[[u32; 16]],
    lane: usize,
    active: &mut [[u32; BLOCK / 2]],
) -> i32 {
    let mut sums = [[L::zero(); MOST_VECTORS]; N];
    for rows in rows {
        let start = rows[lane % 16] as usize * stride;
        for (sums, block) in sums.iter_mut().zip(&entries[start..start + N]) {
            for (vector, sum) in sums[..vectors::<L>()].iter_mut().enumerate() {
                *sum = sum.add_halves(load(block, vector));
            }
        }
    }
    for (sums, active) in sums.iter().zip(active) {
        for (sum, active) in sums.iter().zip(active.chunks_exact_mut(L::COUNT)) {
            active.copy_from_slice(&sum.clamp_halves(fixed::MOST_ACTIVE as i16).words()[..L::COUNT]);
        }
    }
    (sums[0][0].words()[0] as i16).into()
}

/// The hazard of a board with these units.
#[inline(always)]
pub(super) fn hazard<L: Lanes>(layers: &Layers, active: &Active, first_sum: i32) -> f32 {
    let from_hidden = match layers.hidden() / HIDDEN_PER_BLOCK {
        1 => weigh_hidden::<L, 1>(layers, active),
        _ => weigh_hidden::<L, 2>(layers, active),
    };
    (layers.output_bias + from_hidden + fixed::DIRECT * first_sum) as f32 / fixed::OUTPUT_ONE as f32
}

/// The weighted sum of hidden units whose weights fill `N` blocks for each pair of units.
#[inline(always)]
fn weigh_hidden<L: Lanes, const N: usize>(layers: &Layers, active: &Active) -> i32 {
    let mut sums = [[L::zero(); MOST_VECTORS]; N];
    let weights = layers.paired_hidden_weights().as_chunks::<N>().0.as_chunks::<{ BLOCK / 2 }>().0;
    for (weights, pairs) in weights.iter().zip(&active.0) {
        for (weights, &pair) in weights.iter().zip(pairs) {
            for (sums, block) in sums.iter_mut().zip(weights) {
                for (vector, sum) in sums[..vectors::<L>()].iter_mut().enumerate() {
                    *sum = *sum + L::splat(pair).dot_halves(load(block, vector));
                }
            }
        }
    }
    let signed = |numbers: &[i32], start: usize| {
        let mut words = [0; 16];
        for (word, &number) in words.iter_mut().zip(&numbers[start..start + L::COUNT]) {
            *word = number as u32;
        }
        words
    };
    let mut total = L::zero();
    for (block, sums) in sums.iter().enumerate() {
        for (vector, &sum) in sums[..vectors::<L>()].iter().enumerate() {
            let start = block * HIDDEN_PER_BLOCK + vector * L::COUNT;
            let sum = (sum + L::load(&signed(&layers.hidden_biases, start))).max(L::zero());
            let hidden = sum.shr(fixed::HIDDEN_SHIFT).min(L::splat(fixed::MOST_HIDDEN as u32));
            total = total + hidden * L::load(&signed(&layers.output_weights, start));
        }
    }
    total.words()[..L::COUNT].iter().fold(0u32, |total, &word| total.wrapping_add(word)) as i32
}
