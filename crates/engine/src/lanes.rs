//! The vector of boards that all scoring is written over.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use linesmith_sim::Board;

/// A vector of 32-bit words, one for each board. Arithmetic wraps, and a comparison gives all
/// ones or all zeros. Every back end must give the same bits for the inputs allowed here.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Send
    + 'static
{
    /// The number of lanes, at most 16.
    const COUNT: usize;

    /// Calls `work` in a function that may use this back end's instructions. Vector code is fast
    /// only when inlined into such a function, so it is all `#[inline(always)]`, closures included.
    fn enabled<R>(work: impl FnOnce() -> R) -> R;

    /// `word` in every lane.
    fn splat(word: u32) -> Self;
    /// The first `COUNT` words.
    fn load(words: &[u32; 16]) -> Self;
    /// The lanes, followed by zeros.
    fn words(self) -> [u32; 16];
    /// The first `COUNT` boards' columns, a vector a column. Those from `width` on are unspecified.
    fn transpose(boards: &[&Board; 16], width: usize) -> [Self; 16];
    /// The reverse of [`transpose`](Self::transpose): writes the first `COUNT` boards.
    fn untranspose(columns: &[Self; 16], width: usize, boards: &mut [Board; 16]);

    /// Shifts left by less than 32.
    fn shl(self, bits: u32) -> Self;
    /// Shifts right by less than 32.
    fn shr(self, bits: u32) -> Self;
    /// Shifts each lane left by its own count modulo 32; unspecified if a set bit would be lost.
    fn shl_each(self, bits: Self) -> Self;
    /// Shifts each lane right by its own count; unspecified from 32 up.
    fn shr_each(self, bits: Self) -> Self;
    /// The number of set bits, perhaps split among the four bytes. Up to 31 of these may be added.
    fn partial_count(self) -> Self;
    /// Finishes a sum of partial counts.
    fn total_count(self) -> Self;
    /// The position above the highest set bit; unspecified if bit 31 is set.
    fn bit_length(self) -> Self;
    /// The lesser, as signed numbers.
    fn min(self, other: Self) -> Self;
    /// The greater, as signed numbers.
    fn max(self, other: Self) -> Self;
    /// The magnitude of a signed number.
    fn abs(self) -> Self;
    /// Where the lanes are equal.
    fn equals(self, other: Self) -> Self;
    /// Where `self` is greater, as signed numbers.
    fn exceeds(self, other: Self) -> Self;
    /// `yes` where this comparison held, else `no`.
    fn select(self, yes: Self, no: Self) -> Self;
    /// A bit for each lane that is not zero.
    fn nonzero(self) -> u32;

    /// The first `2 * COUNT` numbers, two to a lane with the first in its low half.
    fn load_halves(halves: &[i16]) -> Self;
    /// Adds each 16-bit half by itself.
    fn add_halves(self, other: Self) -> Self;
    /// Keeps each half, as a signed number, within 0 and `most`.
    fn clamp_halves(self, most: i16) -> Self;
    /// The product of the low halves plus that of the high halves, as signed numbers.
    fn dot_halves(self, other: Self) -> Self;

    /// Converts signed numbers to `f32`.
    fn float(self) -> Floats<Self>;
    /// Adds as `f32`.
    fn float_add(self, other: Self) -> Self;
    /// Multiplies as `f32`.
    fn float_mul(self, other: Self) -> Self;
    /// Divides as `f32`.
    fn float_div(self, other: Self) -> Self;
    /// The greater, as `f32`. Neither may be NaN.
    fn float_max(self, other: Self) -> Self;
    /// Where `self` is greater, as `f32`.
    fn float_exceeds(self, other: Self) -> Self;

    /// Writes the first `COUNT` words, and leaves the others.
    #[inline(always)]
    fn store(self, words: &mut [u32; 16]) {
        words[..Self::COUNT].copy_from_slice(&self.words()[..Self::COUNT]);
    }

    /// The number of set bits.
    #[inline(always)]
    fn count_ones(self) -> Self {
        self.partial_count().total_count()
    }

    /// The set bits of two words together. Each has them only in the four places from `first`.
    #[inline(always)]
    fn count_both_near(a: Self, b: Self, first: Self) -> Self {
        (a | b.shl(4)).shr_each(first).partial_count()
    }

    /// The position of the highest set bit, in a word that has some but no two next to each other. Such a word
    /// cannot round up to the next power of two as a float. Unspecified if bit 31 is set.
    #[inline(always)]
    fn highest_lone_bit(self) -> Self {
        const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
        self.float().0.shr(FRACTION_BITS) - Self::splat(f32::MAX_EXP as u32 - 1)
    }

    /// The sum of the set bits' positions.
    #[inline(always)]
    fn sum_of_positions(self) -> Self {
        /// For each binary digit of a position, from the highest, the bits at which it is 1.
        const DIGITS: [u32; 5] = [0xffff_0000, 0xff00_ff00, 0xf0f0_f0f0, 0xcccc_cccc, 0xaaaa_aaaa];
        // A byte's positions add up to 220 at most, which a partial count can hold.
        let mut sum = Self::zero();
        for digit in DIGITS {
            sum = sum + sum + (self & Self::splat(digit)).partial_count();
        }
        sum.total_count()
    }

    /// Whether any lane is not zero.
    #[inline(always)]
    fn any(self) -> bool {
        self.nonzero() != 0
    }

    /// Zero in every lane.
    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// A mask of the rows below this one, which must be less than 32.
    #[inline(always)]
    fn rows_below(self) -> Self {
        Self::splat(1).shl_each(self) - Self::splat(1)
    }
}

/// Lanes that hold the bits of `f32`s.
#[derive(Clone, Copy)]
pub struct Floats<L>(pub L);

impl<L: Lanes> Floats<L> {
    /// `value` in every lane.
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self(L::splat(value.to_bits()))
    }

    /// The first `COUNT` values.
    #[inline(always)]
    pub fn load(values: &[f32]) -> Self {
        let mut words = [0; 16];
        for (word, value) in words.iter_mut().zip(&values[..L::COUNT]) {
            *word = value.to_bits();
        }
        Self(L::load(&words))
    }

    /// The lanes, followed by zeros.
    #[inline(always)]
    pub fn values(self) -> [f32; 16] {
        self.0.words().map(f32::from_bits)
    }
}

impl<L: Lanes> Add for Floats<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.float_add(other.0))
    }
}

impl<L: Lanes> Mul for Floats<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.float_mul(other.0))
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut word: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
