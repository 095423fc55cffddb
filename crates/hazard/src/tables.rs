//! One table as it is learnt.
//!
//! A row is its own numbers plus a slope times its place in the table. The slope lets every row of a count, such as
//! that of holes, learn from the boards of all the others. It is folded into the rows of the net.

use linesmith_features::net::{BLOCK, Block, fixed};
use serde::{Deserialize, Serialize};

use crate::descent::{Learnt, add_scaled, nearest};
use crate::mini_batch::MiniBatch;
use crate::schedule::Pace;

/// An entry is kept within this, so that the sum of a board's rows stays far from wrapping round.
const MOST_ENTRY: i32 = 64 * fixed::ENTRY_ONE;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct LearntTable {
    /// Its rows, and then the slope.
    pub(crate) numbers: Learnt,
}

/// Room for one table's gradients, which is all zeros between uses.
#[derive(Default)]
pub(crate) struct Gradients {
    rows: Vec<f32>,
    is_picked: Vec<bool>,
    slope: Vec<f32>,
}

/// Where a table stands among all the tables that have rows.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) table: usize,
    pub(crate) first_row: usize,
    pub(crate) rows: usize,
}

/// What the slope is multiplied by in `row`: from -1 in the first to 1 in the last.
#[inline(always)]
fn position(row: usize, rows: usize) -> f32 {
    (2 * row + 1) as f32 / rows as f32 - 1.0
}

impl LearntTable {
    /// A table with these entries, and no slope.
    pub(crate) fn of(entries: &[Block], units: usize) -> Self {
        let entries = entries.iter().flat_map(|block| block.0).map(|entry| f32::from(entry) / fixed::ENTRY_ONE as f32);
        Self { numbers: Learnt::new(entries.chain(vec![0.0; units]).collect()) }
    }

    /// Learns from the boards of `mini_batches`, in order. Only the rows that they picked are changed, and the slope.
    #[inline(always)]
    pub(crate) fn learn(&mut self, place: Place, mini_batches: &[MiniBatch], pace: Pace, room: &mut Gradients) {
        let units = self.numbers.values.len() / (place.rows + 1);
        room.rows.resize(room.rows.len().max(place.rows * units), 0.0);
        room.is_picked.resize(room.is_picked.len().max(place.rows), false);
        room.slope.resize(units, 0.0);
        for mini_batch in mini_batches {
            for (row, gradients) in mini_batch.rows_of(place.table).zip(mini_batch.unit_gradients.chunks_exact(units)) {
                let row = row - place.first_row;
                room.is_picked[row] = true;
                add_scaled(&mut room.rows[row * units..][..units], 1.0, gradients);
            }
        }
        for row in 0..place.rows {
            if std::mem::take(&mut room.is_picked[row]) {
                let range = row * units..(row + 1) * units;
                let gradients = &mut room.rows[range.clone()];
                add_scaled(&mut room.slope, position(row, place.rows), gradients);
                self.numbers.descend(range, gradients, pace.rate);
                gradients.fill(0.0);
            }
        }
        self.numbers.descend(place.rows * units..(place.rows + 1) * units, &room.slope, pace.rate);
        room.slope.fill(0.0);
        if let Some(share) = pace.averaging {
            self.numbers.update_average(share);
        }
    }
}

/// Rounds a table's numbers into its `entries`.
#[inline(always)]
pub(crate) fn round_table(numbers: &[f32], entries: &mut [Block]) {
    let (rows, slope) = numbers.as_chunks::<BLOCK>().0.split_at(entries.len());
    let count = rows.len() / slope.len();
    for (row, (entries, own)) in entries.chunks_exact_mut(slope.len()).zip(rows.chunks_exact(slope.len())).enumerate() {
        let position = position(row, count);
        for ((entries, own), slope) in entries.iter_mut().zip(own).zip(slope) {
            let mut rounded = [0; BLOCK];
            for ((entry, own), slope) in rounded.iter_mut().zip(own).zip(slope) {
                *entry = nearest((own + position * slope) * fixed::ENTRY_ONE as f32, MOST_ENTRY) as i16;
            }
            entries.0 = rounded;
        }
    }
}
