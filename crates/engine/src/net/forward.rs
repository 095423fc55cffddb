//! A net's arithmetic, from the rows that a board picks to its hazard. Here a vector holds one board's units.

use linesmith_features::net::{BLOCK, Block, Layers, MAX_UNITS, fixed};

use crate::lanes::Lanes;

/// The hidden units whose weights for one pair of units fill a block.
const HIDDEN_PER_BLOCK: usize = BLOCK / 2;
/// The most vectors that a block fills.
const MOST_VECTORS: usize = 2;
const MOST_TOGETHER: usize = 4;

/// A board's first layer.
#[repr(C, align(64))]
pub(super) struct Active {
    /// Its active units, two to a word.
    pairs: [[u32; BLOCK / 2]; MAX_UNITS / BLOCK],
    /// The first unit's sum, which also goes straight to the output.
    first_sum: i32,
}

impl Active {
    pub(super) const ZERO: Self = Self { pairs: [[0; _]; _], first_sum: 0 };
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

/// The boards whose rows are added up side by side: as many as leave their sums in registers.
#[inline(always)]
pub(super) fn together<L: Lanes>() -> usize {
    MOST_TOGETHER / vectors::<L>()
}

/// Adds up the rows of the boards from lane `first` on, [`together`], and fills their `active`.
#[inline(always)]
pub(super) fn activate<L: Lanes>(layers: &Layers, rows: &[[u32; 16]], first: usize, active: &mut [Active; 16]) {
    // From the last blocks to the first, which leaves the first unit's sum.
    let mut left = layers.units() / BLOCK;
    while left >= 2 {
        left -= 2;
        add_rows::<L, 2>(layers, left, rows, first, active);
    }
    if left == 1 {
        add_rows::<L, 1>(layers, 0, rows, first, active);
    }
}

/// The same for `N` blocks of units, from `block` on.
#[inline(always)]
fn add_rows<L: Lanes, const N: usize>(
    layers: &Layers,
    block: usize,
    rows: &[[u32; 16]],
    first: usize,
    active: &mut [Active; 16],
) {
    let stride = layers.units() / BLOCK;
    let entries = &layers.entries[block..];
    let first = first.min(16 - together::<L>());
    let mut sums = [[[L::zero(); MOST_VECTORS]; N]; MOST_TOGETHER];
    for rows in rows {
        for board in 0..together::<L>() {
            let start = rows[first + board] as usize * stride;
            for (sums, block) in sums[board].iter_mut().zip(&entries[start..start + N]) {
                for (vector, sum) in sums[..vectors::<L>()].iter_mut().enumerate() {
                    *sum = sum.add_halves(load(block, vector));
                }
            }
        }
    }
    for board in 0..together::<L>() {
        let active = &mut active[first + board];
        for (sums, pairs) in sums[board].iter().zip(&mut active.pairs[block..][..N]) {
            for (sum, pairs) in sums.iter().zip(pairs.chunks_exact_mut(L::COUNT)) {
                pairs.copy_from_slice(&sum.clamp_halves(fixed::MOST_ACTIVE as i16).words()[..L::COUNT]);
            }
        }
        active.first_sum = (sums[board][0][0].words()[0] as i16).into();
    }
}

/// The hazard of a board with these units.
#[inline(always)]
pub(super) fn hazard<L: Lanes>(layers: &Layers, active: &Active) -> f32 {
    let from_hidden = match layers.hidden() / HIDDEN_PER_BLOCK {
        1 => weigh_hidden::<L, 1>(layers, active),
        _ => weigh_hidden::<L, 2>(layers, active),
    };
    (layers.output_bias + from_hidden + fixed::DIRECT * active.first_sum) as f32 / fixed::OUTPUT_ONE as f32
}

/// The weighted sum of hidden units whose weights fill `N` blocks for each pair of units.
#[inline(always)]
fn weigh_hidden<L: Lanes, const N: usize>(layers: &Layers, active: &Active) -> i32 {
    let mut sums = [[L::zero(); MOST_VECTORS]; N];
    let weights = layers.paired_hidden_weights().as_chunks::<N>().0.as_chunks::<{ BLOCK / 2 }>().0;
    for (weights, pairs) in weights.iter().zip(&active.pairs) {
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
