//! Lanes as a plain array. Every operation is the same branch-free step on each element, which the
//! compiler turns into whatever vector instructions its target always has.

use linesmith_sim::Board;

use super::shared::{bit_length_by_exponent, operators, widen};
use crate::lanes::{Floats, Lanes};

const COUNT: usize = 8;

/// Marks each function `#[inline]`. With `#[inline(always)]` the compiler would unroll a function's
/// loop afresh at each of its thousands of uses, which triples the time to build the same code.
macro_rules! inline_after_optimizing {
    ($($function:item)+) => { $(#[inline] $function)+ };
}

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Portable([u32; COUNT]);

operators! {
    impl [] Portable, |a, b|
    Add add a.zip(b, u32::wrapping_add);
    Sub sub a.zip(b, u32::wrapping_sub);
    Mul mul a.zip(b, u32::wrapping_mul);
    BitAnd bitand a.zip(b, std::ops::BitAnd::bitand);
    BitOr bitor a.zip(b, std::ops::BitOr::bitor);
    BitXor bitxor a.zip(b, std::ops::BitXor::bitxor);
}

impl Portable {
    inline_after_optimizing! {
        fn zip(mut self, other: Self, step: impl Fn(u32, u32) -> u32) -> Self {
            for lane in 0..COUNT {
                self.0[lane] = step(self.0[lane], other.0[lane]);
            }
            self
        }

        fn map(self, step: impl Fn(u32) -> u32) -> Self {
            self.zip(self, |word, _| step(word))
        }

        fn halves(self) -> [i16; 2 * COUNT] {
            std::array::from_fn(|half| (self.0[half / 2] >> (half % 2 * 16)) as i16)
        }

        fn of_halves(halves: [i16; 2 * COUNT]) -> Self {
            let bits = |half: usize| u32::from(halves[half] as u16);
            Self(std::array::from_fn(|lane| bits(2 * lane) | bits(2 * lane + 1) << 16))
        }

        fn zip_floats(self, other: Self, step: impl Fn(f32, f32) -> f32) -> Self {
            self.zip(other, |a, b| step(f32::from_bits(a), f32::from_bits(b)).to_bits())
        }
    }
}

#[inline(always)]
fn mask(holds: bool) -> u32 {
    u32::from(holds).wrapping_neg()
}

impl Lanes for Portable {
    const COUNT: usize = COUNT;

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inline_after_optimizing! {
        fn transpose(boards: &[&Board; 16], width: usize) -> [Self; 16] {
            let mut columns = [Self::zero(); 16];
            for (x, column) in columns.iter_mut().enumerate().take(width) {
                *column = Self(std::array::from_fn(|lane| boards[lane].columns()[x]));
            }
            columns
        }

        fn untranspose(columns: &[Self; 16], width: usize, boards: &mut [Board; 16]) {
            for (lane, board) in boards.iter_mut().enumerate().take(COUNT) {
                *board = Board::from_columns(std::array::from_fn(|x| if x < width { columns[x].0[lane] } else { 0 }));
            }
        }

        fn splat(word: u32) -> Self { Self([word; COUNT]) }
        fn load(words: &[u32; 16]) -> Self { Self(words.as_chunks().0[0]) }
        fn words(self) -> [u32; 16] { widen(self.0) }
        fn shl(self, bits: u32) -> Self { self.map(|word| word.wrapping_shl(bits)) }
        fn shr(self, bits: u32) -> Self { self.map(|word| word.wrapping_shr(bits)) }
        fn shl_each(self, bits: Self) -> Self { self.zip(bits, u32::wrapping_shl) }
        fn shr_each(self, bits: Self) -> Self { self.zip(bits, u32::wrapping_shr) }
        fn partial_count(self) -> Self { self.map(u32::count_ones) }
        fn total_count(self) -> Self { self }
        fn bit_length(self) -> Self { bit_length_by_exponent(self) }
        fn min(self, other: Self) -> Self { self.zip(other, |a, b| (a as i32).min(b as i32) as u32) }
        fn max(self, other: Self) -> Self { self.zip(other, |a, b| (a as i32).max(b as i32) as u32) }
        fn abs(self) -> Self { self.map(|word| (word as i32).unsigned_abs()) }
        fn equals(self, other: Self) -> Self { self.zip(other, |a, b| mask(a == b)) }
        fn exceeds(self, other: Self) -> Self { self.zip(other, |a, b| mask(a as i32 > b as i32)) }
        fn select(self, yes: Self, no: Self) -> Self { self & yes | !self & no }
        fn nonzero(self) -> u32 { (0..COUNT).fold(0, |bits, lane| bits | mask(self.0[lane] != 0) & 1 << lane) }
        fn any(self) -> bool { self.0.iter().fold(0, |all, word| all | word) != 0 }
        fn load_halves(halves: &[i16]) -> Self { Self::of_halves(halves.as_chunks().0[0]) }
        fn add_halves(self, other: Self) -> Self {
            let [a, b] = [self.halves(), other.halves()];
            Self::of_halves(std::array::from_fn(|half| a[half].wrapping_add(b[half])))
        }
        fn clamp_halves(self, most: i16) -> Self { Self::of_halves(self.halves().map(|half| half.max(0).min(most))) }
        fn dot_halves(self, other: Self) -> Self {
            let product = |a: u32, b: u32| (i32::from(a as i16) * i32::from(b as i16)) as u32;
            self.zip(other, |a, b| product(a, b).wrapping_add(product(a >> 16, b >> 16)))
        }
        fn float(self) -> Floats<Self> { Floats(self.map(|word| (word as i32 as f32).to_bits())) }
        fn float_add(self, other: Self) -> Self { self.zip_floats(other, |a, b| a + b) }
        fn float_mul(self, other: Self) -> Self { self.zip_floats(other, |a, b| a * b) }
        fn float_div(self, other: Self) -> Self { self.zip_floats(other, |a, b| a / b) }
        fn float_max(self, other: Self) -> Self { self.zip_floats(other, |a, b| if a > b { a } else { b }) }
        fn float_exceeds(self, other: Self) -> Self { self.zip(other, |a, b| mask(f32::from_bits(a) > f32::from_bits(b))) }
    }
}
