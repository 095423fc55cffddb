//! From a formula's tree to the statements of a function.
//!
//! Each part of a formula becomes a `Value`: an expression for one element, which may read the
//! loop variables `x` and `y`. Expressions grow until a reduction or a neighbour needs a loop. One
//! that would be computed more often than it changes is first stored in a variable or an array.
//! True-or-false cells are a bit mask for each column, so most formulas never loop over rows.

mod arithmetic;
mod body;
mod conversions;
mod folds;
mod logic;
mod names;
mod neighbours;
mod translate;
mod value;

pub(crate) use body::{Context, Known, Uses};
pub(crate) use names::scene_name;
pub(crate) use translate::translate;
