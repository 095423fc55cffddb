//! What the back ends have in common.

use crate::lanes::Lanes;

/// Implements the operators of `Lanes`, each from an expression in the two operands.
macro_rules! operators {
    (impl $generics:tt $lanes:ty, |$a:ident, $b:ident| $($operator:ident $method:ident $result:expr;)+) => {
        $(operators!(@one $generics $lanes, $operator, fn $method(self, $b: Self) -> Self { let $a = self; $result });)+
        operators!(@one $generics $lanes, Not, fn not(self) -> Self { self ^ Self::splat(!0) });
    };
    (@one [$($generics:tt)*] $lanes:ty, $operator:ident, $method:item) => {
        impl<$($generics)*> std::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            $method
        }
    };
}

/// Marks each function `#[inline(always)]`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! always_inline {
    ($($function:item)+) => { $(#[inline(always)] $function)+ };
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) use always_inline;
pub(super) use operators;

/// `bit_length` without a leading-zero count: the exponent of the number as a float. Bits eight
/// places under a set bit are cleared first, so that the conversion cannot round up to a power of two.
#[inline(always)]
pub(super) fn bit_length_by_exponent<L: Lanes>(word: L) -> L {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    /// The stored exponent of a number whose bit length is 0 by this reckoning, which is one half.
    const BIAS: u32 = 126;
    ((word & !word.shr(8)).float().0.shr(FRACTION_BITS) - L::splat(BIAS)).max(L::zero())
}

/// The words followed by zeros.
#[inline(always)]
pub(super) fn widen<const N: usize>(lanes: [u32; N]) -> [u32; 16] {
    let mut words = [0; 16];
    words[..N].copy_from_slice(&lanes);
    words
}
