//! A whole net, and what makes it sound.

use linesmith_sim::Size;

use super::inputs::Input;
use super::layers::Layers;
use crate::{Error, Formulas};

/// A shortlist's margin counts the stack's rows above these. Most moves are made on a low stack, where they matter least.
pub const ROWS_WITHOUT_MARGIN: u32 = 3;
/// The most inputs of a net.
pub const MAX_INPUTS: usize = 128;
/// The longest shortlist, which has room for every placement of a piece.
pub const MAX_SHORTLIST: usize = 1000;

/// Which placements a net looks at. They are ranked by its player's weighted sum, the first of equals being the better.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shortlist {
    /// It takes at most this many, from the best.
    pub most: usize,
    /// And none whose weighted sum is below the best by more than this for each row of the stack above
    /// [`ROWS_WITHOUT_MARGIN`].
    pub margin: Option<f64>,
}

/// Gives a board its hazard: the logarithm of the discounted chance of losing from it, before the next piece is known.
#[derive(Debug, Clone, PartialEq)]
pub struct Net {
    /// The board that it was trained on. It plays on any other of that width.
    pub size: Size,
    /// Each of their tables picks one row for a board.
    pub inputs: Vec<Input>,
    /// The rows are in the order of the inputs' tables.
    pub layers: Layers,
    /// The placements that it chooses among.
    pub shortlist: Shortlist,
}

impl Net {
    /// The formulas that its inputs need, but for the catalogue's.
    pub fn formulas(&self) -> Formulas {
        Formulas::needed_by(self.inputs.iter().filter_map(|input| input.feature.users_definition()))
    }

    /// Fails unless its parts fit one another and the limits, and it can play on a board of `size`.
    pub fn check(&self, size: Size) -> Result<(), Error> {
        let Shortlist { most, margin } = self.shortlist;
        let rows: usize = self.inputs.iter().flat_map(|input| &input.tables).map(|table| table.rows).sum();
        let problem = if size.width() != self.size.width() {
            format!(
                "a net for {} contradicts board {size}; it has a table for each of {} columns, so train one for \
                 this board: linesmith train --optimizer hazard --board {size}",
                self.size,
                self.size.width()
            )
        } else if !(1..=MAX_INPUTS).contains(&self.inputs.len()) {
            format!("the net has {} inputs; use 1 to {MAX_INPUTS}", self.inputs.len())
        } else if !(1..=MAX_SHORTLIST).contains(&most) {
            format!("the net's shortlist of {most} is out of range; use 1 to {MAX_SHORTLIST}")
        } else if margin.is_some_and(|margin| !(0.0..f64::INFINITY).contains(&margin)) {
            "the margin of the net's shortlist is out of range; use 0 or more".to_owned()
        } else if rows != self.layers.rows() {
            format!("the net's tables have {rows} rows, but it has entries for {}; export it again", self.layers.rows())
        } else {
            Input::check_all(&self.inputs, size)?;
            return self.layers.check();
        };
        Err(Error::Invalid(problem.into()))
    }
}
