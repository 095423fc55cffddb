//! Numbers that are learnt by RMSProp (Tieleman and Hinton, 2012), with their running average.
//!
//! Every loop here works on each number by itself, so vectors of any width give the same bits.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The share of the running mean squared gradient that a step replaces.
const SQUARE_SHARE: f32 = 0.01;
/// Added to each squared gradient: it bounds a step, and keeps the means clear of subnormal numbers, which are slow.
const LEAST_SQUARE: f32 = 1e-16;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Learnt {
    pub(crate) values: Vec<f32>,
    /// Of the values, over the latest steps. It is less noisy than they are, and is what a run exports.
    pub(crate) average: Vec<f32>,
    squares: Vec<f32>,
}

impl Learnt {
    pub(crate) fn new(values: Vec<f32>) -> Self {
        Self { average: values.clone(), squares: vec![0.0; values.len()], values }
    }

    /// Moves the numbers in `range` against their gradients.
    #[inline(always)]
    pub(crate) fn descend(&mut self, range: Range<usize>, gradients: &[f32], rate: f32) {
        let squares = &mut self.squares[range.clone()];
        for ((value, square), &gradient) in self.values[range].iter_mut().zip(squares).zip(gradients) {
            *square += SQUARE_SHARE * (gradient * gradient + LEAST_SQUARE - *square);
            *value -= rate * gradient / square.sqrt();
        }
    }

    #[inline(always)]
    pub(crate) fn update_average(&mut self, share: f32) {
        for (average, value) in self.average.iter_mut().zip(&self.values) {
            *average += share * (value - *average);
        }
    }

    /// Whether it has `length` numbers, all finite.
    pub(crate) fn is_sound(&self, length: usize) -> bool {
        let is_sound = |numbers: &Vec<f32>| numbers.len() == length && numbers.iter().all(|number| number.is_finite());
        [&self.values, &self.average, &self.squares].into_iter().all(is_sound)
            && self.squares.iter().all(|&square| square >= 0.0)
    }
}

/// The nearest whole number to `number`, within ±`most`. A cast would saturate, and so not vectorize.
#[inline(always)]
pub(crate) fn nearest(number: f32, most: i32) -> i32 {
    // Beside one and a half times 2²³ an f32 counts in ones, so its fraction bits then hold the whole number.
    const ONES: f32 = (3 << (f32::MANTISSA_DIGITS - 2)) as f32;
    let most = most as f32;
    let within = if number < most { number } else { most };
    let within = if within > -most { within } else { -most };
    (within + ONES).to_bits() as i32 - ONES.to_bits() as i32
}

/// Adds `factor` times `numbers` to `sums`. Their length is a multiple of 16.
#[inline(always)]
pub(crate) fn add_scaled(sums: &mut [f32], factor: f32, numbers: &[f32]) {
    for (sums, numbers) in sums.as_chunks_mut::<16>().0.iter_mut().zip(numbers.as_chunks::<16>().0) {
        let mut added = *sums;
        for (sum, number) in added.iter_mut().zip(numbers) {
            *sum += factor * number;
        }
        *sums = added;
    }
}
