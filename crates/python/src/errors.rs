//! Failures as Python's exceptions.

use std::fmt::Display;

use linesmith::embedded::Failure;
use pyo3::PyErr;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};

/// The exceptions stand for the command line's exit statuses.
pub fn exception(failure: impl Into<Failure>) -> PyErr {
    match failure.into() {
        Failure::Input(message) => PyValueError::new_err(message),
        Failure::Interrupted => PyKeyboardInterrupt::new_err(()),
        Failure::Other(message) => PyRuntimeError::new_err(message),
    }
}

pub fn bad_value(problem: impl Display) -> PyErr {
    PyValueError::new_err(problem.to_string())
}
