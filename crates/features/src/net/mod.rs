//! A net that gives a board its hazard: its inputs, which are formulas, and its layers, which are whole numbers.
//!
//! docs/explanation/nets.md has the method.

mod built_in;
mod inputs;
mod layers;
mod whole;

pub use built_in::built_in_inputs;
pub use inputs::{INPUT_SET, Input, MAX_TABLE_ROWS, Table, choose_inputs};
pub use layers::{BLOCK, Block, HIDDEN_SIZES, Layers, MAX_ENTRIES, MAX_UNITS, fixed};
pub use whole::{MAX_INPUTS, MAX_SHORTLIST, Net, ROWS_WITHOUT_MARGIN, Shortlist};
