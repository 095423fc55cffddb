//! Four lanes of Arm's NEON.

use std::arch::aarch64::*;

use linesmith_sim::Board;

use super::narrow::{self, Narrow};
use super::shared::{always_inline, operators, widen};
use crate::lanes::{Floats, Lanes};

macro_rules! lift {
    ($intrinsics:expr) => {
        // SAFETY: every 64-bit Arm processor that runs the standard library has NEON, and memory
        // is touched only through arrays and slices of a whole vector's size.
        unsafe { $intrinsics }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Neon(uint32x4_t);

operators! {
    impl [] Neon, |a, b|
    Add add Self(lift!(vaddq_u32(a.0, b.0)));
    Sub sub Self(lift!(vsubq_u32(a.0, b.0)));
    Mul mul Self(lift!(vmulq_u32(a.0, b.0)));
    BitAnd bitand Self(lift!(vandq_u32(a.0, b.0)));
    BitOr bitor Self(lift!(vorrq_u32(a.0, b.0)));
    BitXor bitxor Self(lift!(veorq_u32(a.0, b.0)));
}

impl Neon {
    always_inline! {
        fn signed(self) -> int32x4_t { lift!(vreinterpretq_s32_u32(self.0)) }
        fn halves(self) -> int16x8_t { lift!(vreinterpretq_s16_u32(self.0)) }
        fn floats(self) -> float32x4_t { lift!(vreinterpretq_f32_u32(self.0)) }
        fn of_signed(lanes: int32x4_t) -> Self { Self(lift!(vreinterpretq_u32_s32(lanes))) }
        fn of_halves(halves: int16x8_t) -> Self { Self(lift!(vreinterpretq_u32_s16(halves))) }
        fn of_floats(lanes: float32x4_t) -> Self { Self(lift!(vreinterpretq_u32_f32(lanes))) }
        fn leading_zeros(self) -> Self { Self(lift!(vclzq_u32(self.0))) }
    }
}

impl Narrow for Neon {
    always_inline! {
        fn from_array(words: [u32; 4]) -> Self { Self(lift!(vld1q_u32(words.as_ptr()))) }
        fn to_array(self) -> [u32; 4] { lift!(std::mem::transmute::<uint32x4_t, [u32; 4]>(self.0)) }
        fn interleave(self, other: Self) -> [Self; 2] {
            lift!([Self(vzip1q_u32(self.0, other.0)), Self(vzip2q_u32(self.0, other.0))])
        }
    }
}

impl Lanes for Neon {
    const COUNT: usize = 4;

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    always_inline! {
        fn transpose(boards: &[&Board; 16], width: usize) -> [Self; 16] { narrow::transpose(boards, width) }
        fn untranspose(columns: &[Self; 16], width: usize, boards: &mut [Board; 16]) {
            narrow::untranspose(columns, width, boards);
        }
        fn splat(word: u32) -> Self { Self(lift!(vdupq_n_u32(word))) }
        fn load(words: &[u32; 16]) -> Self { Self::from_array(words.as_chunks().0[0]) }
        fn words(self) -> [u32; 16] { widen(self.to_array()) }
        fn shl(self, bits: u32) -> Self { self.shl_each(Self::splat(bits)) }
        fn shr(self, bits: u32) -> Self { self.shr_each(Self::splat(bits)) }
        fn shl_each(self, bits: Self) -> Self { Self(lift!(vshlq_u32(self.0, (bits & Self::splat(31)).signed()))) }
        // A negative count shifts right.
        fn shr_each(self, bits: Self) -> Self { Self(lift!(vshlq_u32(self.0, vnegq_s32(bits.signed())))) }
        fn partial_count(self) -> Self { Self(lift!(vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(self.0))))) }
        fn total_count(self) -> Self { Self(lift!(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u32(self.0))))) }
        fn bit_length(self) -> Self { Self::splat(u32::BITS) - self.leading_zeros() }
        fn highest_lone_bit(self) -> Self { Self::splat(u32::BITS - 1) - self.leading_zeros() }
        fn min(self, other: Self) -> Self { Self::of_signed(lift!(vminq_s32(self.signed(), other.signed()))) }
        fn max(self, other: Self) -> Self { Self::of_signed(lift!(vmaxq_s32(self.signed(), other.signed()))) }
        fn abs(self) -> Self { Self::of_signed(lift!(vabsq_s32(self.signed()))) }
        fn equals(self, other: Self) -> Self { Self(lift!(vceqq_u32(self.0, other.0))) }
        fn exceeds(self, other: Self) -> Self { Self(lift!(vcgtq_s32(self.signed(), other.signed()))) }
        fn select(self, yes: Self, no: Self) -> Self { Self(lift!(vbslq_u32(self.0, yes.0, no.0))) }
        fn nonzero(self) -> u32 { lift!(vaddvq_u32(vandq_u32(vtstq_u32(self.0, self.0), Self::from_array([1, 2, 4, 8]).0))) }
        fn any(self) -> bool { lift!(vmaxvq_u32(self.0)) != 0 }
        fn load_halves(halves: &[i16]) -> Self { Self::of_halves(lift!(vld1q_s16(halves[..8].as_ptr()))) }
        fn add_halves(self, other: Self) -> Self { Self::of_halves(lift!(vaddq_s16(self.halves(), other.halves()))) }
        fn clamp_halves(self, most: i16) -> Self {
            Self::of_halves(lift!(vminq_s16(vmaxq_s16(self.halves(), vdupq_n_s16(0)), vdupq_n_s16(most))))
        }
        fn dot_halves(self, other: Self) -> Self {
            let (a, b) = (self.halves(), other.halves());
            Self::of_signed(lift!(vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))))
        }
        fn float(self) -> Floats<Self> { Floats(Self::of_floats(lift!(vcvtq_f32_s32(self.signed())))) }
        fn float_add(self, other: Self) -> Self { Self::of_floats(lift!(vaddq_f32(self.floats(), other.floats()))) }
        fn float_mul(self, other: Self) -> Self { Self::of_floats(lift!(vmulq_f32(self.floats(), other.floats()))) }
        fn float_div(self, other: Self) -> Self { Self::of_floats(lift!(vdivq_f32(self.floats(), other.floats()))) }
        // NEON's own maximum would choose otherwise between 0 and -0.
        fn float_max(self, other: Self) -> Self { self.float_exceeds(other).select(self, other) }
        fn float_exceeds(self, other: Self) -> Self { Self(lift!(vcgtq_f32(self.floats(), other.floats()))) }
    }
}
