//! Sixteen lanes of AVX-512, with or without its vector bit count.

use std::arch::x86_64::*;

use linesmith_sim::Board;

use super::shared::{always_inline, operators};
use crate::lanes::{Floats, Lanes};

macro_rules! lift {
    ($intrinsics:expr) => {
        // SAFETY: `Avx512` is used only where `detected` holds (see the parent module), the bit
        // count only if `COUNTS`, and memory is touched only through arrays and slices of a whole vector's size.
        unsafe { $intrinsics }
    };
}

pub(super) fn detected(counts: bool) -> bool {
    super::avx2::detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && (!counts || is_x86_feature_detected!("avx512vpopcntdq"))
}

#[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512dq,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn basic<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512dq,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn counting<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
pub(super) struct Avx512<const COUNTS: bool>(__m512i);

operators! {
    impl [const COUNTS: bool] Avx512<COUNTS>, |a, b|
    Add add Self(lift!(_mm512_add_epi32(a.0, b.0)));
    Sub sub Self(lift!(_mm512_sub_epi32(a.0, b.0)));
    Mul mul Self(lift!(_mm512_mullo_epi32(a.0, b.0)));
    BitAnd bitand Self(lift!(_mm512_and_si512(a.0, b.0)));
    BitOr bitor Self(lift!(_mm512_or_si512(a.0, b.0)));
    BitXor bitxor Self(lift!(_mm512_xor_si512(a.0, b.0)));
}

impl<const COUNTS: bool> Avx512<COUNTS> {
    #[inline(always)]
    fn floats(self) -> __m512 {
        lift!(_mm512_castsi512_ps(self.0))
    }

    /// Transposes a 16 by 16 matrix: four rounds that each interleave the two halves.
    #[inline(always)]
    fn flip(mut rows: [Self; 16]) -> [Self; 16] {
        let low = Self::load(&[0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23]);
        let high = low + Self::splat(8);
        for _ in 0..4 {
            let before = rows;
            for i in 0..8 {
                rows[2 * i] = Self(lift!(_mm512_permutex2var_epi32(before[i].0, low.0, before[i + 8].0)));
                rows[2 * i + 1] = Self(lift!(_mm512_permutex2var_epi32(before[i].0, high.0, before[i + 8].0)));
            }
        }
        rows
    }
}

impl<const COUNTS: bool> Lanes for Avx512<COUNTS> {
    const COUNT: usize = 16;

    #[inline(always)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        lift!(if COUNTS { counting(work) } else { basic(work) })
    }

    #[inline(always)]
    fn transpose(boards: &[&Board; 16], _: usize) -> [Self; 16] {
        let mut rows = [Self::zero(); 16];
        for (row, board) in rows.iter_mut().zip(boards) {
            *row = Self::load(board.columns());
        }
        Self::flip(rows)
    }

    #[inline(always)]
    fn untranspose(columns: &[Self; 16], width: usize, boards: &mut [Board; 16]) {
        let inside = ((1u32 << width) - 1) as u16;
        for (board, row) in boards.iter_mut().zip(&Self::flip(*columns)) {
            *board = Board::from_columns(Self(lift!(_mm512_maskz_mov_epi32(inside, row.0))).words());
        }
    }

    #[inline(always)]
    fn partial_count(self) -> Self {
        if COUNTS {
            return Self(lift!(_mm512_popcnt_epi32(self.0)));
        }
        let low = self & Self::splat(0x0f0f_0f0f);
        let high = self.shr(4) & Self::splat(0x0f0f_0f0f);
        Self(lift!({
            let table = _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            _mm512_add_epi8(_mm512_shuffle_epi8(table, low.0), _mm512_shuffle_epi8(table, high.0))
        }))
    }

    #[inline(always)]
    fn total_count(self) -> Self {
        if COUNTS {
            return self;
        }
        Self(lift!(_mm512_madd_epi16(_mm512_maddubs_epi16(self.0, _mm512_set1_epi8(1)), _mm512_set1_epi16(1))))
    }

    always_inline! {
        fn splat(word: u32) -> Self { Self(lift!(_mm512_set1_epi32(word as i32))) }
        fn load(words: &[u32; 16]) -> Self { Self(lift!(_mm512_loadu_si512(words.as_ptr().cast()))) }
        fn words(self) -> [u32; 16] { lift!(std::mem::transmute::<__m512i, [u32; 16]>(self.0)) }
        fn shl(self, bits: u32) -> Self { Self(lift!(_mm512_sllv_epi32(self.0, Self::splat(bits).0))) }
        fn shr(self, bits: u32) -> Self { self.shr_each(Self::splat(bits)) }
        // A rotation, because the compiler surrounds a shift with a check of its count.
        fn shl_each(self, bits: Self) -> Self { Self(lift!(_mm512_rolv_epi32(self.0, bits.0))) }
        fn shr_each(self, bits: Self) -> Self { Self(lift!(_mm512_srlv_epi32(self.0, bits.0))) }
        fn bit_length(self) -> Self { Self::splat(32) - Self(lift!(_mm512_lzcnt_epi32(self.0))) }
        fn min(self, other: Self) -> Self { Self(lift!(_mm512_min_epi32(self.0, other.0))) }
        fn max(self, other: Self) -> Self { Self(lift!(_mm512_max_epi32(self.0, other.0))) }
        fn abs(self) -> Self { Self(lift!(_mm512_abs_epi32(self.0))) }
        fn equals(self, other: Self) -> Self { Self(lift!(_mm512_movm_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0)))) }
        fn exceeds(self, other: Self) -> Self { Self(lift!(_mm512_movm_epi32(_mm512_cmpgt_epi32_mask(self.0, other.0)))) }
        fn select(self, yes: Self, no: Self) -> Self {
            Self(lift!(_mm512_mask_blend_epi32(_mm512_movepi32_mask(self.0), no.0, yes.0)))
        }
        fn nonzero(self) -> u32 { lift!(_mm512_test_epi32_mask(self.0, self.0)).into() }
        fn load_halves(halves: &[i16]) -> Self { Self(lift!(_mm512_loadu_si512(halves[..32].as_ptr().cast()))) }
        fn add_halves(self, other: Self) -> Self { Self(lift!(_mm512_add_epi16(self.0, other.0))) }
        fn clamp_halves(self, most: i16) -> Self {
            Self(lift!(_mm512_min_epi16(_mm512_max_epi16(self.0, Self::zero().0), _mm512_set1_epi16(most))))
        }
        fn dot_halves(self, other: Self) -> Self { Self(lift!(_mm512_madd_epi16(self.0, other.0))) }
        fn float(self) -> Floats<Self> { Floats(Self(lift!(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0))))) }
        fn float_add(self, other: Self) -> Self { Self(lift!(_mm512_castps_si512(_mm512_add_ps(self.floats(), other.floats())))) }
        fn float_mul(self, other: Self) -> Self { Self(lift!(_mm512_castps_si512(_mm512_mul_ps(self.floats(), other.floats())))) }
        fn float_div(self, other: Self) -> Self { Self(lift!(_mm512_castps_si512(_mm512_div_ps(self.floats(), other.floats())))) }
        fn float_max(self, other: Self) -> Self { Self(lift!(_mm512_castps_si512(_mm512_max_ps(self.floats(), other.floats())))) }
        fn float_exceeds(self, other: Self) -> Self {
            Self(lift!(_mm512_movm_epi32(_mm512_cmp_ps_mask::<_CMP_GT_OQ>(self.floats(), other.floats()))))
        }
    }
}
