//! Sixteen floats, for sums that must come out the same on every back end.

use std::ops::{Add, AddAssign, Mul, Sub};

/// Its operations are plain loops, which become vector instructions within [`Backend::enabled`](crate::Backend::enabled).
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; Self::LANES]);

impl Vector {
    /// The numbers in one.
    pub const LANES: usize = 16;
    /// Zero in every lane.
    pub const ZERO: Self = Self::splat(0.0);

    /// `number` in every lane.
    #[inline(always)]
    pub const fn splat(number: f32) -> Self {
        Self([number; _])
    }

    /// `operation` on each lane.
    #[inline(always)]
    #[must_use]
    pub fn map(self, operation: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |own, _| operation(own))
    }

    /// `operation` on each lane of the two.
    #[inline(always)]
    #[must_use]
    pub fn zip(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..Self::LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    /// The sum of its lanes, from the first.
    #[inline]
    pub fn total(self) -> f64 {
        self.0.iter().map(|&lane| f64::from(lane)).sum()
    }
}

macro_rules! lane_by_lane {
    ($($name:ident $method:ident $operator:tt),+) => {$(
        impl $name for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, |a, b| a $operator b)
            }
        }
    )+};
}
lane_by_lane!(Add add +, Sub sub -, Mul mul *);

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
