//! The two layers above the tables as floats: the hazard of a board, and its gradients.
//!
//! The floats are those of the rounded net, so that training sees the net that plays. The gradients then move the
//! numbers from before rounding.

use linesmith_features::net::{BLOCK, HIDDEN_SIZES, Layers, MAX_UNITS, fixed};

use crate::descent::{add_scaled, nearest};

const MOST_HIDDEN_UNITS: usize = HIDDEN_SIZES[HIDDEN_SIZES.len() - 1];
/// The bounds on the units, as floats.
const MOST_ACTIVE: f32 = fixed::MOST_ACTIVE as f32 / fixed::ENTRY_ONE as f32;
const MOST_HIDDEN: f32 = fixed::MOST_HIDDEN as f32 / fixed::HIDDEN_ONE as f32;

/// The numbers of the upper layers in one list: each hidden unit's weights, their biases, the output's weights, its bias.
pub(crate) fn upper_numbers(layers: &Layers) -> Vec<f32> {
    let mut numbers = Vec::new();
    for hidden in 0..layers.hidden() {
        let weights = (0..layers.units()).map(|unit| f32::from(layers.hidden_weight(hidden, unit)));
        numbers.extend(weights.map(|weight| weight / fixed::HIDDEN_WEIGHT_ONE as f32));
    }
    numbers.extend(layers.hidden_biases.iter().map(|&bias| bias as f32 / fixed::OUTPUT_ONE as f32));
    numbers.extend(layers.output_weights.iter().map(|&weight| weight as f32 / fixed::HIDDEN_ONE as f32));
    numbers.push(layers.output_bias as f32 / fixed::OUTPUT_ONE as f32);
    numbers
}

/// Rounds such a list into `layers`.
pub(crate) fn round_upper(numbers: &[f32], layers: &mut Layers) {
    let (units, count) = (layers.units(), layers.hidden());
    let (weights, rest) = numbers.split_at(units * count);
    let bias =
        |bias: f32| (bias * fixed::OUTPUT_ONE as f32).clamp(-fixed::MOST_BIAS as f32, fixed::MOST_BIAS as f32) as i32;
    for (hidden, weights) in weights.chunks(units).enumerate() {
        for (unit, weight) in weights.iter().enumerate() {
            let weight = nearest(weight * fixed::HIDDEN_WEIGHT_ONE as f32, fixed::MOST_WEIGHT);
            layers.set_hidden_weight(hidden, unit, weight as i16);
        }
        layers.hidden_biases[hidden] = bias(rest[hidden]);
        layers.output_weights[hidden] = nearest(rest[count + hidden] * fixed::HIDDEN_ONE as f32, fixed::MOST_WEIGHT);
    }
    layers.output_bias = bias(rest[2 * count]);
}

pub(crate) struct Upper {
    units: usize,
    hidden: usize,
    numbers: Vec<f32>,
    /// The hidden weights again, unit by unit.
    by_unit: Vec<f32>,
}

/// What the layers made of one board.
pub(crate) struct Pass {
    active: [f32; MAX_UNITS],
    hidden: [f32; MOST_HIDDEN_UNITS],
}

impl Pass {
    pub(crate) const ZERO: Self = Self { active: [0.0; _], hidden: [0.0; _] };
}

impl Upper {
    pub(crate) fn of(layers: &Layers) -> Self {
        let (units, hidden) = (layers.units(), layers.hidden());
        let numbers = upper_numbers(layers);
        let by_unit = (0..units * hidden).map(|at| numbers[at % hidden * units + at / hidden]).collect();
        Self { units, hidden, numbers, by_unit }
    }

    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The hazard of the board that picks `rows`.
    #[inline(always)]
    pub(crate) fn forward(&self, layers: &Layers, rows: &[u32], pass: &mut Pass) -> f32 {
        let blocks = self.units / BLOCK;
        let mut direct = 0.0;
        for (block, active) in pass.active.as_chunks_mut::<BLOCK>().0[..blocks].iter_mut().enumerate().rev() {
            let mut sums = [0i16; BLOCK];
            for &row in rows {
                for (sum, &entry) in sums.iter_mut().zip(&layers.entries[row as usize * blocks + block].0) {
                    *sum = sum.wrapping_add(entry);
                }
            }
            for (active, &sum) in active.iter_mut().zip(&sums) {
                *active = f32::from(sum.clamp(0, fixed::MOST_ACTIVE as i16)) / fixed::ENTRY_ONE as f32;
            }
            direct = f32::from(sums[0]) / fixed::ENTRY_ONE as f32;
        }

        let (biases, output) = self.numbers[self.units * self.hidden..].split_at(self.hidden);
        let groups = self.hidden / 16;
        for (group, hidden) in pass.hidden.as_chunks_mut::<16>().0[..groups].iter_mut().enumerate() {
            let mut sums = biases.as_chunks::<16>().0[group];
            for (&active, weights) in pass.active.iter().zip(self.by_unit.as_chunks::<16>().0.chunks_exact(groups)) {
                add_scaled(&mut sums, active, &weights[group]);
            }
            *hidden = sums.map(|sum| sum.clamp(0.0, MOST_HIDDEN));
        }
        let weighted = pass.hidden[..self.hidden].iter().zip(output).map(|(hidden, weight)| hidden * weight);
        weighted.fold(direct + output[self.hidden], |sum, term| sum + term)
    }

    /// For `error` times that hazard: adds the gradients of the upper numbers to `gradients`, and sets those of the
    /// units' sums, which start as zeros. A unit at its upper bound is treated as if it had none, so it can come back.
    #[inline(always)]
    pub(crate) fn backward(&self, pass: &Pass, error: f32, gradients: &mut [f32], unit_gradients: &mut [f32]) {
        let (units, count) = (self.units, self.hidden);
        let (of_weights, rest) = gradients.split_at_mut(units * count);
        let output_weights = &self.numbers[(units + 1) * count..];
        for hidden in (0..count).filter(|&hidden| pass.hidden[hidden] > 0.0) {
            let of_sum = error * output_weights[hidden];
            add_scaled(&mut of_weights[hidden * units..][..units], of_sum, &pass.active);
            add_scaled(unit_gradients, of_sum, &self.numbers[hidden * units..][..units]);
            rest[hidden] += of_sum;
            rest[count + hidden] += error * pass.hidden[hidden];
        }
        rest[2 * count] += error;
        for (gradient, &active) in unit_gradients.iter_mut().zip(&pass.active) {
            *gradient = if active > 0.0 && (active < MOST_ACTIVE || *gradient > 0.0) { *gradient } else { 0.0 };
        }
        unit_gradients[0] += error;
    }
}
