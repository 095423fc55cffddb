//! All that the trainer has learnt, as plain data that can be saved.

use linesmith_features::net::{BLOCK, Block, Net};
use serde::{Deserialize, Serialize};

use crate::descent::Learnt;
use crate::tables::{LearntTable, Place, round_table};
use crate::upper::{round_upper, upper_numbers};
use crate::walkers::Walkers;

/// A net's numbers before rounding, and the ensemble that they learn from. It is saved by position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Learner {
    /// One for each of the net's tables that has rows.
    pub(crate) tables: Vec<LearntTable>,
    pub(crate) upper: Learnt,
    pub(crate) walkers: Walkers,
    /// The steps taken, which set the discount and the rate.
    pub(crate) steps: u64,
}

/// The places of a net's tables that have rows.
pub(crate) fn places(net: &Net) -> Vec<Place> {
    let mut places = Vec::new();
    let mut first_row = 0;
    for table in net.inputs.iter().flat_map(|input| &input.tables).filter(|table| table.rows > 0) {
        places.push(Place { table: places.len(), first_row, rows: table.rows });
        first_row += table.rows;
    }
    places
}

/// The entries of each of those tables.
pub(crate) fn entries_of<'a>(net: &'a mut Net, places: &[Place]) -> Vec<&'a mut [Block]> {
    let blocks = net.layers.units() / BLOCK;
    let mut rest = &mut net.layers.entries[..];
    places.iter().filter_map(|place| rest.split_off_mut(..place.rows * blocks)).collect()
}

impl Learner {
    /// Starts at `net`, on the empty board, as if after this many steps.
    pub fn at(net: &Net, steps: u64) -> Self {
        let units = net.layers.units();
        let blocks = units / BLOCK;
        let table = |place: &Place| {
            LearntTable::of(&net.layers.entries[place.first_row * blocks..][..place.rows * blocks], units)
        };
        Self {
            tables: places(net).iter().map(table).collect(),
            upper: Learnt::new(upper_numbers(&net.layers)),
            walkers: Walkers::new(),
            steps,
        }
    }

    /// The steps taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// A net like `model`, with the average of the latest steps' numbers. It plays better than any one step's.
    pub fn averaged(&self, model: &Net) -> Net {
        self.rounded(model, |numbers| &numbers.average)
    }

    /// The same with the last step's.
    pub(crate) fn latest(&self, model: &Net) -> Net {
        self.rounded(model, |numbers| &numbers.values)
    }

    fn rounded(&self, model: &Net, numbers: fn(&Learnt) -> &[f32]) -> Net {
        let mut net = model.clone();
        for (table, entries) in self.tables.iter().zip(entries_of(&mut net, &places(model))) {
            round_table(numbers(&table.numbers), entries);
        }
        round_upper(numbers(&self.upper), &mut net.layers);
        net
    }

    /// Whether it has the numbers of a net like `model`, all finite, and a sound ensemble.
    pub fn fits(&self, model: &Net) -> bool {
        let places = places(model);
        let units = model.layers.units();
        self.tables.len() == places.len()
            && self.tables.iter().zip(places).all(|(table, place)| table.numbers.is_sound((place.rows + 1) * units))
            && self.upper.is_sound(upper_numbers(&model.layers).len())
            && self.steps < u64::MAX / 2
            && self.walkers.is_sound(model.size)
    }
}
