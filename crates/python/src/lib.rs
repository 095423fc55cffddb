//! What the Python package in the folder `linesmith` is written on. `linesmith-wheel` makes it `linesmith._native`.
//!
//! A [`job::Job`] runs one of the lab's requests. Data crosses as JSON, and `_native.pyi` has the types.

#![cfg(feature = "extension")]

mod errors;
mod functions;
mod games;
mod job;
mod listing;
mod optimizer;
mod player;
mod requests;
mod run;

use pyo3::prelude::*;

/// Adds its functions and classes to the native module.
pub fn add_to(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(requests::rows, module)?)?;
    add_class::<games::Batch>(module)?;
    add_class::<games::Games>(module)?;
    add_class::<listing::Listing>(module)?;
    add_class::<run::Curve>(module)?;
    add_class::<job::Job>(module)?;
    add_class::<optimizer::Optimizer>(module)?;
    add_class::<player::Player>(module)?;
    add_class::<run::Run>(module)?;
    add_class::<run::Sweep>(module)
}

/// Python aligns its objects to 16 bytes. A class must keep whatever needs more, such as a board, in a `Box`.
fn add_class<T: pyo3::PyClass>(module: &Bound<PyModule>) -> PyResult<()> {
    const { assert!(align_of::<T>() <= 16) };
    module.add_class::<T>()
}
