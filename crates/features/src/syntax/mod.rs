//! The language of formulas, for linesmith's engine and its generated code.
//!
//! `Feature::parsed` gives any feature's tree.
//!
//! Whatever computes a formula keeps to this arithmetic, so that all choose the same moves:
//!
//! - Every operation is on 64-bit floats, and a result that is not finite is 0: see [`Binary::apply`].
//! - A comparison, `and`, `or` and `not` give 1 or 0.
//! - A sum starts at 0 and runs from the left, or from the floor. A sum of cells is the sum of their column sums.
//!   A mean is the sum divided by the number of elements.
//! - A feature that a formula names has its full precision. Only a weighted value is rounded to 32 bits, and is 0 if
//!   that is not finite.
//! - Where a piece sticks out above the top row, cell values cover the `H` rows, `h` is the true height, and a hole
//!   is an empty cell of those rows that lies below `h`.

mod calls;
mod definition;
mod lexer;
mod operators;
mod parser;
mod problem;
mod reads;
mod stage;
mod tree;
mod versus_value;

pub use operators::{Binary, Unary, finite};
pub(crate) use parser::{RESERVED, names_in, parse, parse_up_to};
pub(crate) use problem::Problem;
pub use stage::OfTheStage;
pub use tree::{Definition, Expr, Kind, Op, Reduction, Scene, Side, Value};
pub use versus_value::VersusValue;
