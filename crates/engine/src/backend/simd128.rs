//! Four lanes of WebAssembly's SIMD.

use std::arch::wasm32::*;

use linesmith_sim::Board;

use super::narrow::{self, Narrow};
use super::shared::{always_inline, bit_length_by_exponent, operators, widen};
use crate::lanes::{Floats, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

operators! {
    impl [] Simd128, |a, b|
    Add add Self(i32x4_add(a.0, b.0));
    Sub sub Self(i32x4_sub(a.0, b.0));
    Mul mul Self(i32x4_mul(a.0, b.0));
    BitAnd bitand Self(v128_and(a.0, b.0));
    BitOr bitor Self(v128_or(a.0, b.0));
    BitXor bitxor Self(v128_xor(a.0, b.0));
}

impl Simd128 {
    /// Two to the power of each lane modulo 32. Every byte looks up its own part: the bit that is so far above the
    /// byte's lowest, or else nothing.
    #[inline(always)]
    fn power_of_two(self) -> Self {
        let count = (self & Self::splat(31)).0;
        let in_every_byte = u8x16_shuffle::<0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12>(count, count);
        let above_the_byte = u8x16_sub(in_every_byte, u32x4_splat(u32::from_le_bytes([0, 8, 16, 24])));
        Self(u8x16_swizzle(u8x16(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0), above_the_byte))
    }
}

impl Narrow for Simd128 {
    always_inline! {
        fn from_array(words: [u32; 4]) -> Self {
            // SAFETY: the array has a vector's size, and the load needs no alignment.
            Self(unsafe { v128_load(words.as_ptr().cast()) })
        }
        fn to_array(self) -> [u32; 4] {
            // SAFETY: the two have one size, and any bits are valid in both.
            unsafe { std::mem::transmute::<v128, [u32; 4]>(self.0) }
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [Self(u32x4_shuffle::<0, 4, 1, 5>(self.0, other.0)), Self(u32x4_shuffle::<2, 6, 3, 7>(self.0, other.0))]
        }
    }
}

impl Lanes for Simd128 {
    const COUNT: usize = 4;

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        let (mut words, bits) = (self.to_array(), bits.to_array());
        for lane in 0..Self::COUNT {
            words[lane] = words[lane].wrapping_shr(bits[lane]);
        }
        Self::from_array(words)
    }

    always_inline! {
        fn transpose(boards: &[&Board; 16], width: usize) -> [Self; 16] { narrow::transpose(boards, width) }
        fn untranspose(columns: &[Self; 16], width: usize, boards: &mut [Board; 16]) {
            narrow::untranspose(columns, width, boards);
        }
        fn splat(word: u32) -> Self { Self(u32x4_splat(word)) }
        fn load(words: &[u32; 16]) -> Self { Self::from_array(words.as_chunks().0[0]) }
        fn words(self) -> [u32; 16] { widen(self.to_array()) }
        fn shl(self, bits: u32) -> Self { Self(u32x4_shl(self.0, bits)) }
        fn shr(self, bits: u32) -> Self { Self(u32x4_shr(self.0, bits)) }
        // WebAssembly shifts all lanes by one count. A drop shifts several words by its row, which share the power.
        fn shl_each(self, bits: Self) -> Self { self * bits.power_of_two() }
        fn partial_count(self) -> Self { Self(u8x16_popcnt(self.0)) }
        fn total_count(self) -> Self { Self(i32x4_extadd_pairwise_i16x8(u16x8_extadd_pairwise_u8x16(self.0))) }
        fn count_both_near(a: Self, b: Self, _: Self) -> Self { (a | b.shl(4)).count_ones() }
        fn bit_length(self) -> Self { bit_length_by_exponent(self) }
        fn min(self, other: Self) -> Self { Self(i32x4_min(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(i32x4_max(self.0, other.0)) }
        fn abs(self) -> Self { Self(i32x4_abs(self.0)) }
        fn equals(self, other: Self) -> Self { Self(i32x4_eq(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(i32x4_gt(self.0, other.0)) }
        fn select(self, yes: Self, no: Self) -> Self { Self(v128_bitselect(yes.0, no.0, self.0)) }
        fn nonzero(self) -> u32 { u32::from(i32x4_bitmask(self.equals(Self::zero()).0)) ^ 0xf }
        fn any(self) -> bool { v128_any_true(self.0) }
        fn load_halves(halves: &[i16]) -> Self {
            // SAFETY: the slice has a vector's size, and the load needs no alignment.
            Self(unsafe { v128_load(halves[..8].as_ptr().cast()) })
        }
        fn add_halves(self, other: Self) -> Self { Self(i16x8_add(self.0, other.0)) }
        fn clamp_halves(self, most: i16) -> Self { Self(i16x8_min(i16x8_max(self.0, Self::zero().0), i16x8_splat(most))) }
        fn dot_halves(self, other: Self) -> Self { Self(i32x4_dot_i16x8(self.0, other.0)) }
        fn float(self) -> Floats<Self> { Floats(Self(f32x4_convert_i32x4(self.0))) }
        fn float_add(self, other: Self) -> Self { Self(f32x4_add(self.0, other.0)) }
        fn float_mul(self, other: Self) -> Self { Self(f32x4_mul(self.0, other.0)) }
        fn float_div(self, other: Self) -> Self { Self(f32x4_div(self.0, other.0)) }
        fn float_max(self, other: Self) -> Self { Self(f32x4_pmax(other.0, self.0)) }
        fn float_exceeds(self, other: Self) -> Self { Self(f32x4_gt(self.0, other.0)) }
    }
}
