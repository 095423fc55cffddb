//! `linesmith._native`, which the Python package in the folder `linesmith` is written on.
//!
//! Commands are the command line's own, run by a [`job::Job`]. Data crosses as JSON, and `_native.pyi` has the types.

#![cfg(feature = "extension")]

mod errors;
mod job;
mod optimizer;
mod player;
mod run;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a whole command line, and gives its exit status.
#[pyfunction]
#[pyo3(name = "main")]
fn run_program(python: Python, words: Vec<OsString>) -> u8 {
    python.detach(|| linesmith::main(words))
}

/// A command's flags, as JSON.
#[pyfunction]
fn flags(command: &str) -> String {
    linesmith::embedded::flags(command).to_string()
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run_program, module)?)?;
    module.add_function(wrap_pyfunction!(flags, module)?)?;
    module.add_class::<job::Job>()?;
    module.add_class::<optimizer::Optimizer>()?;
    module.add_class::<player::Player>()?;
    module.add_class::<run::Run>()?;
    module.add_class::<run::Sweep>()
}
