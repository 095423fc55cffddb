//! `linesmith._native`, which the Python package in the folder `linesmith` is written on.
//!
//! A [`job::Job`] runs one of the lab's requests. Data crosses as JSON, and `_native.pyi` has the types.

#![cfg(feature = "extension")]

mod errors;
mod job;
mod optimizer;
mod player;
mod requests;
mod run;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the program that the package installs, on a whole command line, and gives its exit status.
#[pyfunction]
#[pyo3(name = "main")]
fn run_program(python: Python, words: Vec<OsString>) -> u8 {
    python.detach(|| linesmith::main(words))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run_program, module)?)?;
    module.add_function(wrap_pyfunction!(requests::rows, module)?)?;
    module.add_class::<job::Job>()?;
    module.add_class::<optimizer::Optimizer>()?;
    module.add_class::<player::Player>()?;
    module.add_class::<run::Run>()?;
    module.add_class::<run::Sweep>()
}
