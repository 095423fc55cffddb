//! `linesmith._native`, the one native module of the wheel. It holds two front ends, which know nothing of each other:
//! the Python package's, and the program that the package installs.

#![cfg(feature = "extension")]

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the program on a whole command line, and gives its exit status.
#[pyfunction]
#[pyo3(name = "main")]
fn run_program(python: Python, words: Vec<OsString>) -> u8 {
    python.detach(|| linesmith::main(words))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    linesmith_python::add_to(module)?;
    module.add_function(wrap_pyfunction!(run_program, module)?)
}
