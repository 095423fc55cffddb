//! A net's numbers. They are whole, so that every back end and language computes the same hazard.
//!
//! ```text
//! sum[u]    = the entries u of the rows that a board picks, added with 16-bit wraparound
//! active[u] = clamp(sum[u], 0, MOST_ACTIVE)
//! hidden[j] = clamp((hidden_bias[j] + Σ hidden_weight[j][u] × active[u]) >> HIDDEN_SHIFT, 0, MOST_HIDDEN)
//! output    = output_bias + Σ output_weight[j] × hidden[j] + DIRECT × sum[0]
//! hazard    = output as f32 / OUTPUT_ONE
//! ```

use linesmith_settings::message;

use crate::Error;

/// The constants of a net's arithmetic. Within these limits no sum after the first overflows 32 bits.
pub mod fixed {
    /// What stands for 1 in an entry, a sum and an active unit.
    pub const ENTRY_ONE: i32 = 1 << 7;
    /// What stands for 1 in a hidden unit's weight.
    pub const HIDDEN_WEIGHT_ONE: i32 = 1 << 9;
    /// What stands for 1 in a hidden unit, and in its weight on the output.
    pub const HIDDEN_ONE: i32 = 1 << 8;
    /// What stands for 1 in a bias and in the output.
    pub const OUTPUT_ONE: i32 = 1 << 16;
    /// From a hidden unit's sum to its value.
    pub const HIDDEN_SHIFT: u32 = (OUTPUT_ONE / HIDDEN_ONE).ilog2();
    /// The weight with which the first sum goes straight to the output.
    pub const DIRECT: i32 = OUTPUT_ONE / ENTRY_ONE;
    /// The greatest active unit.
    pub const MOST_ACTIVE: i32 = 2047;
    /// The greatest hidden unit.
    pub const MOST_HIDDEN: i32 = 16_383;
    /// The largest magnitude of a weight.
    pub const MOST_WEIGHT: i32 = 2047;
    /// The largest magnitude of a bias.
    pub const MOST_BIAS: i32 = 1 << 24;
}

/// The numbers in a [`Block`]. A net's units are a multiple of this.
pub const BLOCK: usize = 32;
/// The most units.
pub const MAX_UNITS: usize = 256;
/// The numbers of hidden units that a net may have.
pub const HIDDEN_SIZES: [usize; 2] = [16, 32];
/// The most entries in all of a net's tables.
pub const MAX_ENTRIES: usize = 2_000_000;

/// Numbers that fill one cache line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; BLOCK]);

/// The tables' rows, and the two layers above them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layers {
    units: usize,
    /// Every table's rows in turn, each of `units` entries.
    pub entries: Vec<Block>,
    /// For each pair of units, and for each hidden unit, its two weights.
    hidden_weights: Vec<Block>,
    /// One for each hidden unit.
    pub hidden_biases: Vec<i32>,
    /// One for each hidden unit.
    pub output_weights: Vec<i32>,
    /// Added to the output.
    pub output_bias: i32,
}

impl Layers {
    /// Layers of zeros, if these sizes are within the limits.
    pub fn zeros(rows: usize, units: usize, hidden: usize) -> Result<Self, Error> {
        let problem = if !(BLOCK..=MAX_UNITS).contains(&units) || !units.is_multiple_of(BLOCK) {
            format!("a net cannot have {units} units; use a multiple of {BLOCK}, up to {MAX_UNITS}")
        } else if !HIDDEN_SIZES.contains(&hidden) {
            format!("a net cannot have {hidden} hidden units; use {} or {}", HIDDEN_SIZES[0], HIDDEN_SIZES[1])
        } else if rows.saturating_mul(units) > MAX_ENTRIES {
            format!(
                "{rows} rows of {units} units exceed a net's limit of {MAX_ENTRIES} entries; use fewer inputs or units"
            )
        } else {
            return Ok(Self {
                units,
                entries: vec![Block::default(); rows * units / BLOCK],
                hidden_weights: vec![Block::default(); units * hidden / BLOCK],
                hidden_biases: vec![0; hidden],
                output_weights: vec![0; hidden],
                output_bias: 0,
            });
        };
        Err(Error::Invalid(problem.into()))
    }

    /// The entries in a row.
    #[inline]
    pub fn units(&self) -> usize {
        self.units
    }

    /// The number of hidden units.
    #[inline]
    pub fn hidden(&self) -> usize {
        self.hidden_biases.len()
    }

    /// The rows of all the tables.
    pub fn rows(&self) -> usize {
        self.entries.len() * BLOCK / self.units
    }

    /// The entries of one row, counting through all the tables.
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = i16> {
        let blocks = self.units / BLOCK;
        self.entries[row * blocks..][..blocks].iter().flat_map(|block| block.0)
    }

    /// Sets them.
    pub fn set_row(&mut self, row: usize, entries: &[i16]) {
        let blocks = self.units / BLOCK;
        for (block, entries) in self.entries[row * blocks..][..blocks].iter_mut().zip(entries.as_chunks().0) {
            block.0 = *entries;
        }
    }

    /// Sets one entry of a row.
    pub fn set_entry(&mut self, row: usize, unit: usize, entry: i16) {
        self.entries[(row * self.units + unit) / BLOCK].0[unit % BLOCK] = entry;
    }

    /// The weight of a unit on a hidden unit.
    #[inline]
    pub fn hidden_weight(&self, hidden: usize, unit: usize) -> i16 {
        let place = self.place_of_weight(hidden, unit);
        self.hidden_weights[place / BLOCK].0[place % BLOCK]
    }

    /// Sets that weight.
    #[inline]
    pub fn set_hidden_weight(&mut self, hidden: usize, unit: usize, weight: i16) {
        let place = self.place_of_weight(hidden, unit);
        self.hidden_weights[place / BLOCK].0[place % BLOCK] = weight;
    }

    #[inline]
    fn place_of_weight(&self, hidden: usize, unit: usize) -> usize {
        (unit / 2 * self.hidden() + hidden) * 2 + unit % 2
    }

    /// The same weights as vectors multiply them: for each pair of units, and for each hidden unit, its two.
    #[inline]
    pub fn paired_hidden_weights(&self) -> &[Block] {
        &self.hidden_weights
    }

    /// The hazard of a board that picks these rows, one number at a time.
    pub fn hazard(&self, rows: &[u32]) -> f32 {
        let mut sums = vec![0i16; self.units];
        for &row in rows {
            sums.iter_mut().zip(self.row(row as usize)).for_each(|(sum, entry)| *sum = sum.wrapping_add(entry));
        }
        let mut output = self.output_bias + fixed::DIRECT * i32::from(sums[0]);
        for hidden in 0..self.hidden() {
            let active = |unit: usize| i32::from(sums[unit]).clamp(0, fixed::MOST_ACTIVE);
            let weighted = (0..self.units).map(|unit| active(unit) * i32::from(self.hidden_weight(hidden, unit)));
            let sum = self.hidden_biases[hidden] + weighted.sum::<i32>();
            output += self.output_weights[hidden] * (sum >> fixed::HIDDEN_SHIFT).clamp(0, fixed::MOST_HIDDEN);
        }
        output as f32 / fixed::OUTPUT_ONE as f32
    }

    /// Fails if a weight or a bias is so large that a sum could overflow.
    pub(super) fn check(&self) -> Result<(), Error> {
        let hidden_weights: Vec<i32> = self.hidden_weights.iter().flat_map(|block| block.0).map(i32::from).collect();
        for (what, numbers, most) in [
            ("hidden weight", &hidden_weights[..], fixed::MOST_WEIGHT),
            ("hidden bias", &self.hidden_biases, fixed::MOST_BIAS),
            ("output weight", &self.output_weights, fixed::MOST_WEIGHT),
            ("output bias", &[self.output_bias], fixed::MOST_BIAS),
        ] {
            if let Some(number) = numbers.iter().find(|number| !(-most..=most).contains(*number)) {
                return Err(Error::Invalid(message!("the net's {what} {number} is beyond ±{most}; export it again")));
            }
        }
        Ok(())
    }
}
