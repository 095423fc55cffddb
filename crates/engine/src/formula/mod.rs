//! Formulas, compiled for one board size and run on many boards at once.
//!
//! A formula is unrolled over the columns into straight [`code`] on single words and floats, so
//! neighbours cost nothing, all that depends only on `x`, `y`, `W` and `H` is folded away, and what
//! several formulas share is computed once. [`lowering`] is the plain reading, a number for each
//! element. [`masks`] and [`sums`] replace it, where the result is the same, by operations on a
//! whole column's bits. The [`machine`] runs each instruction over many vectors before the next,
//! which spreads the cost of choosing it.

mod code;
mod columns;
mod cost;
mod fusing;
mod lowering;
mod machine;
mod masks;
mod numbers;
mod part;
mod program;
mod sums;

pub(crate) use code::Source;
pub(crate) use machine::{Input, MOST_SLOTS, Machine};
pub(crate) use program::{Program, whole_ranges};
