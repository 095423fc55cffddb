//! Random streams keyed by what they are for, so that no result depends on threads or order of work.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

/// What a family of streams is used for. Different purposes never share a stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Measuring a generation's candidates.
    Training = 1,
    /// Picking the champion.
    Validation = 2,
    /// Scoring the champion once it is picked.
    Test = 3,
    /// Measuring or watching a player on request.
    Evaluation = 4,
    /// An optimizer's own draws.
    Optimizer = 5,
    /// Sampling typical positions.
    Survey = 6,
}

/// The name of a random stream: a seed, a purpose and any number of indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StreamKey(u64);

impl StreamKey {
    /// The root key for a seed and a purpose.
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        Self(seed).child(purpose as u64)
    }

    /// The key for one generation, game or replica under this one.
    pub fn child(self, index: u64) -> Self {
        let mix = |word| SplitMix64::seed_from_u64(word).next_u64();
        Self(mix(mix(self.0).wrapping_add(index)))
    }

    /// The key as a number, to seed another program's generator.
    pub fn number(self) -> u64 {
        self.0
    }

    /// The stream from its start.
    pub fn stream(self) -> Stream {
        Stream(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// A stream of random numbers (xoshiro256++), the same on every platform.
#[derive(Debug, Clone)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// A whole number in `0..bound`, biased by less than `bound` / 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A new stream, seeded by this one's next number.
    pub fn fork(&mut self) -> Self {
        StreamKey(self.0.next_u64()).stream()
    }

    /// A number in [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}
