//! Draws from the standard normal distribution, with the same bits on every system.

use rand::distr::Open01;
use rand::{Rng as _, RngCore};
use rand_distr::StandardNormal;

use super::population::Rng;

/// Where the tail of Marsaglia and Tsang's ziggurat with 256 layers starts.
const TAIL: f64 = 3.654_152_885_361_009;

/// `rand_distr` makes a draw in the tail by the system's logarithm, whose last bit differs between systems.
/// So such a draw is made again from the same uniform number, which was the last but one that it took.
pub(super) fn normal(rng: &mut Rng) -> f64 {
    let mut remembering = Remembering { before_the_last_two: [rng.clone(), rng.clone()], rng };
    let drawn: f64 = remembering.sample(StandardNormal);
    if drawn.abs() <= TAIL {
        return drawn;
    }
    let uniform: f64 = remembering.before_the_last_two[0].sample(Open01);
    (TAIL - pxfm::f_log(uniform) / TAIL).copysign(drawn)
}

struct Remembering<'a> {
    rng: &'a mut Rng,
    /// The generator as it was before each of its last two words.
    before_the_last_two: [Rng; 2],
}

impl RngCore for Remembering<'_> {
    fn next_u64(&mut self) -> u64 {
        self.before_the_last_two = [self.before_the_last_two[1].clone(), self.rng.clone()];
        self.rng.next_u64()
    }

    fn next_u32(&mut self) -> u32 {
        self.rng.next_u32()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.rng.fill_bytes(bytes);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn draws_are_the_librarys_but_for_their_last_bits() {
        let (mut own, mut plain) = (Rng::seed_from_u64(1), Rng::seed_from_u64(1));
        let pairs: Vec<(f64, f64)> = (0..100_000).map(|_| (normal(&mut own), plain.sample(StandardNormal))).collect();
        assert!(pairs.iter().filter(|(own, _)| own.abs() > TAIL).count() > 10);
        assert!(pairs.iter().all(|(own, plain)| (own - plain).abs() < 1e-14));
    }
}
