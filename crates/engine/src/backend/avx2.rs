//! Eight lanes of AVX2.

use std::arch::x86_64::*;

use linesmith_sim::Board;

use super::shared::{always_inline, bit_length_by_exponent, operators, widen};
use crate::lanes::{Floats, Lanes};

macro_rules! lift {
    ($intrinsics:expr) => {
        // SAFETY: `Avx2` is used only where `detected` holds (see the parent module), and memory
        // is touched only through arrays and slices of a whole vector's size.
        unsafe { $intrinsics }
    };
}

pub(super) fn detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

operators! {
    impl [] Avx2, |a, b|
    Add add Self(lift!(_mm256_add_epi32(a.0, b.0)));
    Sub sub Self(lift!(_mm256_sub_epi32(a.0, b.0)));
    Mul mul Self(lift!(_mm256_mullo_epi32(a.0, b.0)));
    BitAnd bitand Self(lift!(_mm256_and_si256(a.0, b.0)));
    BitOr bitor Self(lift!(_mm256_or_si256(a.0, b.0)));
    BitXor bitxor Self(lift!(_mm256_xor_si256(a.0, b.0)));
}

impl Avx2 {
    always_inline! {
        fn floats(self) -> __m256 { lift!(_mm256_castsi256_ps(self.0)) }
        fn from_half(words: &[u32; 8]) -> Self { Self(lift!(_mm256_loadu_si256(words.as_ptr().cast()))) }
        fn half(self) -> [u32; 8] { lift!(std::mem::transmute::<__m256i, [u32; 8]>(self.0)) }
    }

    /// Transposes an 8 by 8 matrix: swaps 128-bit blocks, then transposes within them.
    #[inline(always)]
    fn flip(rows: [Self; 8]) -> [Self; 8] {
        let mut flipped = rows;
        for i in 0..4 {
            flipped[i] = Self(lift!(_mm256_permute2x128_si256::<0x20>(rows[i].0, rows[i + 4].0)));
            flipped[i + 4] = Self(lift!(_mm256_permute2x128_si256::<0x31>(rows[i].0, rows[i + 4].0)));
        }
        for _ in 0..2 {
            let before = flipped;
            for (from, to) in [(0, 0), (1, 2), (4, 4), (5, 6)] {
                flipped[to] = Self(lift!(_mm256_unpacklo_epi32(before[from].0, before[from + 2].0)));
                flipped[to + 1] = Self(lift!(_mm256_unpackhi_epi32(before[from].0, before[from + 2].0)));
            }
        }
        flipped
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn transpose(boards: &[&Board; 16], _: usize) -> [Self; 16] {
        let mut columns = [Self::zero(); 16];
        for (half, columns) in columns.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for (row, board) in columns.iter_mut().zip(boards) {
                *row = Self::from_half(&board.columns().as_chunks().0[half]);
            }
            *columns = Self::flip(*columns);
        }
        columns
    }

    #[inline(always)]
    fn untranspose(columns: &[Self; 16], width: usize, boards: &mut [Board; 16]) {
        let halves = columns.as_chunks().0;
        let left = Self::flip(halves[0]);
        let right = Self::flip(halves[1]);
        let index = Self::from_half(&[0, 1, 2, 3, 4, 5, 6, 7]);
        let inside = |from: u32| Self::splat((width as u32).wrapping_sub(from)).exceeds(index);
        for lane in 0..8 {
            let mut words = (left[lane] & inside(0)).words();
            words[8..].copy_from_slice(&(right[lane] & inside(8)).half());
            boards[lane] = Board::from_columns(words);
        }
    }

    #[inline(always)]
    fn partial_count(self) -> Self {
        let low = self & Self::splat(0x0f0f_0f0f);
        let high = self.shr(4) & Self::splat(0x0f0f_0f0f);
        Self(lift!({
            let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            _mm256_add_epi8(_mm256_shuffle_epi8(table, low.0), _mm256_shuffle_epi8(table, high.0))
        }))
    }

    #[inline(always)]
    fn total_count(self) -> Self {
        Self(lift!(_mm256_madd_epi16(_mm256_maddubs_epi16(self.0, _mm256_set1_epi8(1)), _mm256_set1_epi16(1))))
    }

    /// Tables give the positions within each half of a byte, and its bits are then counted once for where it starts.
    #[inline(always)]
    fn sum_of_positions(self) -> Self {
        let low = self & Self::splat(0x0f0f_0f0f);
        let high = self.shr(4) & Self::splat(0x0f0f_0f0f);
        let within_bytes = Self(lift!({
            let of_low = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6));
            let of_high =
                _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 4, 5, 9, 6, 10, 11, 15, 7, 11, 12, 16, 13, 17, 18, 22));
            _mm256_add_epi8(_mm256_shuffle_epi8(of_low, low.0), _mm256_shuffle_epi8(of_high, high.0))
        }));
        let byte_starts = Self::splat(u32::from_le_bytes([0, 8, 16, 24]));
        let of_starts = Self(lift!(_mm256_madd_epi16(
            _mm256_maddubs_epi16(self.partial_count().0, byte_starts.0),
            _mm256_set1_epi16(1)
        )));
        within_bytes.total_count() + of_starts
    }

    always_inline! {
        fn enabled<R>(work: impl FnOnce() -> R) -> R { lift!(with_avx2(work)) }
        fn splat(word: u32) -> Self { Self(lift!(_mm256_set1_epi32(word as i32))) }
        fn load(words: &[u32; 16]) -> Self { Self::from_half(&words.as_chunks().0[0]) }
        fn words(self) -> [u32; 16] { widen(self.half()) }
        fn shl(self, bits: u32) -> Self { self.shl_each(Self::splat(bits)) }
        fn shr(self, bits: u32) -> Self { self.shr_each(Self::splat(bits)) }
        // Masking the count spares the compiler's costlier check of it.
        fn shl_each(self, bits: Self) -> Self { Self(lift!(_mm256_sllv_epi32(self.0, (bits & Self::splat(31)).0))) }
        fn shr_each(self, bits: Self) -> Self { Self(lift!(_mm256_srlv_epi32(self.0, bits.0))) }
        fn bit_length(self) -> Self { bit_length_by_exponent(self) }
        fn min(self, other: Self) -> Self { Self(lift!(_mm256_min_epi32(self.0, other.0))) }
        fn max(self, other: Self) -> Self { Self(lift!(_mm256_max_epi32(self.0, other.0))) }
        fn abs(self) -> Self { Self(lift!(_mm256_abs_epi32(self.0))) }
        fn equals(self, other: Self) -> Self { Self(lift!(_mm256_cmpeq_epi32(self.0, other.0))) }
        fn exceeds(self, other: Self) -> Self { Self(lift!(_mm256_cmpgt_epi32(self.0, other.0))) }
        fn select(self, yes: Self, no: Self) -> Self { Self(lift!(_mm256_blendv_epi8(no.0, yes.0, self.0))) }
        fn nonzero(self) -> u32 { lift!(_mm256_movemask_ps(self.equals(Self::zero()).floats())) as u32 ^ 0xff }
        fn any(self) -> bool { lift!(_mm256_testz_si256(self.0, self.0)) == 0 }
        fn load_halves(halves: &[i16]) -> Self { Self(lift!(_mm256_loadu_si256(halves[..16].as_ptr().cast()))) }
        fn add_halves(self, other: Self) -> Self { Self(lift!(_mm256_add_epi16(self.0, other.0))) }
        fn clamp_halves(self, most: i16) -> Self {
            Self(lift!(_mm256_min_epi16(_mm256_max_epi16(self.0, Self::zero().0), _mm256_set1_epi16(most))))
        }
        fn dot_halves(self, other: Self) -> Self { Self(lift!(_mm256_madd_epi16(self.0, other.0))) }
        fn float(self) -> Floats<Self> { Floats(Self(lift!(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))))) }
        fn float_add(self, other: Self) -> Self { Self(lift!(_mm256_castps_si256(_mm256_add_ps(self.floats(), other.floats())))) }
        fn float_mul(self, other: Self) -> Self { Self(lift!(_mm256_castps_si256(_mm256_mul_ps(self.floats(), other.floats())))) }
        fn float_div(self, other: Self) -> Self { Self(lift!(_mm256_castps_si256(_mm256_div_ps(self.floats(), other.floats())))) }
        fn float_max(self, other: Self) -> Self { Self(lift!(_mm256_castps_si256(_mm256_max_ps(self.floats(), other.floats())))) }
        fn float_exceeds(self, other: Self) -> Self {
            Self(lift!(_mm256_castps_si256(_mm256_cmp_ps::<_CMP_GT_OQ>(self.floats(), other.floats()))))
        }
    }
}
