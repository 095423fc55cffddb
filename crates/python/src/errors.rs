//! Failures as Python's exceptions.

use std::fmt::Display;

use linesmith_lab::Failure;
use linesmith_settings::Voice;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// The exceptions stand for the command line's exit statuses. Each has the `code` and the `setting` of its diagnostic.
pub fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let diagnostic = failure.diagnostic();
    let text = diagnostic.text().in_voice(Voice::Python).to_owned();
    let error = match failure {
        Failure::Input(_) => PyValueError::new_err(text),
        Failure::Other(_) => PyRuntimeError::new_err(text),
        Failure::Interrupted => return PyKeyboardInterrupt::new_err(()),
    };
    let labelled = Python::attach(|python| {
        error.value(python).setattr("code", diagnostic.code.to_string())?;
        error.value(python).setattr("setting", diagnostic.setting.map(|key| Voice::Python.name_of(&key)))
    });
    labelled.err().unwrap_or(error)
}

pub fn bad_value(problem: impl Display) -> PyErr {
    exception(Failure::input(problem.to_string()))
}
