//! What the back ends with vectors of 128 bits share.

use linesmith_sim::Board;

use super::shared::{always_inline, operators, widen};
use crate::lanes::{Floats, Lanes};

/// Four lanes.
pub(super) trait Narrow: Lanes {
    fn from_array(words: [u32; 4]) -> Self;
    fn to_array(self) -> [u32; 4];
    /// The lanes of the two in turn: first those of their low halves, and then those of their high halves.
    fn interleave(self, other: Self) -> [Self; 2];
}

/// Transposes a 4 by 4 matrix.
#[inline(always)]
fn flip<N: Narrow>([a, b, c, d]: [N; 4]) -> [N; 4] {
    let ([low_ac, high_ac], [low_bd, high_bd]) = (a.interleave(c), b.interleave(d));
    let ([first, second], [third, fourth]) = (low_ac.interleave(low_bd), high_ac.interleave(high_bd));
    [first, second, third, fourth]
}

/// [`Lanes::transpose`] of four boards.
#[inline(always)]
pub(super) fn transpose<N: Narrow>(boards: &[&Board], width: usize) -> [N; 16] {
    let mut columns = [N::zero(); 16];
    for (block, columns) in columns.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        if 4 * block < width {
            for (row, board) in columns.iter_mut().zip(boards) {
                *row = N::from_array(board.columns().as_chunks().0[block]);
            }
            *columns = flip(*columns);
        }
    }
    columns
}

/// [`Lanes::untranspose`] of four boards.
#[inline(always)]
pub(super) fn untranspose<N: Narrow>(columns: &[N; 16], width: usize, boards: &mut [Board]) {
    let mut words = [[0; 16]; 4];
    for (block, columns) in columns.as_chunks::<4>().0.iter().enumerate() {
        let first = 4 * block as u32;
        if first < width as u32 {
            let inside = N::splat(width as u32).exceeds(N::from_array([first, first + 1, first + 2, first + 3]));
            for (words, row) in words.iter_mut().zip(flip(*columns)) {
                words.as_chunks_mut().0[block] = (row & inside).to_array();
            }
        }
    }
    for (board, words) in boards.iter_mut().zip(words) {
        *board = Board::from_columns(words);
    }
}

/// Eight lanes as two vectors, which share the work that is not on vectors.
#[derive(Clone, Copy)]
pub(super) struct Pair<N>(N, N);

operators! {
    impl [N: Narrow] Pair<N>, |a, b|
    Add add Self(a.0 + b.0, a.1 + b.1);
    Sub sub Self(a.0 - b.0, a.1 - b.1);
    Mul mul Self(a.0 * b.0, a.1 * b.1);
    BitAnd bitand Self(a.0 & b.0, a.1 & b.1);
    BitOr bitor Self(a.0 | b.0, a.1 | b.1);
    BitXor bitxor Self(a.0 ^ b.0, a.1 ^ b.1);
}

/// Methods that are those of each half, with these further vectors as arguments.
macro_rules! on_each_half {
    ($($name:ident($($other:ident),*))+) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)*) -> Self {
            Self(self.0.$name($($other.0),*), self.1.$name($($other.1),*))
        }
    )+};
}

impl<N: Narrow> Lanes for Pair<N> {
    const COUNT: usize = 8;

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn transpose(boards: &[&Board; 16], width: usize) -> [Self; 16] {
        let (low, high) = (transpose(&boards[..4], width), transpose(&boards[4..8], width));
        let mut columns = [Self::zero(); 16];
        for x in 0..16 {
            columns[x] = Self(low[x], high[x]);
        }
        columns
    }

    #[inline(always)]
    fn untranspose(columns: &[Self; 16], width: usize, boards: &mut [Board; 16]) {
        let (mut low, mut high) = ([N::zero(); 16], [N::zero(); 16]);
        for x in 0..16 {
            Self(low[x], high[x]) = columns[x];
        }
        untranspose(&low, width, &mut boards[..4]);
        untranspose(&high, width, &mut boards[4..8]);
    }

    #[inline(always)]
    fn words(self) -> [u32; 16] {
        let mut words = widen(self.0.to_array());
        words.as_chunks_mut().0[1] = self.1.to_array();
        words
    }

    on_each_half! {
        shl_each(bits) shr_each(bits) partial_count() total_count() bit_length() highest_lone_bit()
        min(other) max(other) abs() equals(other) exceeds(other) select(yes, no) add_halves(other) dot_halves(other)
        float_add(other) float_mul(other) float_div(other) float_max(other) float_exceeds(other)
    }

    always_inline! {
        fn splat(word: u32) -> Self { Self(N::splat(word), N::splat(word)) }
        fn load(words: &[u32; 16]) -> Self { Self(N::load(words), N::from_array(words.as_chunks().0[1])) }
        fn shl(self, bits: u32) -> Self { Self(self.0.shl(bits), self.1.shl(bits)) }
        fn shr(self, bits: u32) -> Self { Self(self.0.shr(bits), self.1.shr(bits)) }
        fn nonzero(self) -> u32 { self.0.nonzero() | self.1.nonzero() << 4 }
        fn any(self) -> bool { (self.0 | self.1).any() }
        fn load_halves(halves: &[i16]) -> Self { Self(N::load_halves(halves), N::load_halves(&halves[8..])) }
        fn clamp_halves(self, most: i16) -> Self { Self(self.0.clamp_halves(most), self.1.clamp_halves(most)) }
        fn float(self) -> Floats<Self> { Floats(Self(self.0.float().0, self.1.float().0)) }
        fn count_both_near(a: Self, b: Self, first: Self) -> Self {
            Self(N::count_both_near(a.0, b.0, first.0), N::count_both_near(a.1, b.1, first.1))
        }
    }
}
