//! An optimizer by ask and tell.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use linesmith_evolve::optimizer::{self, OptimizerError, Recipe};
use linesmith_lab::lock;
use pyo3::prelude::*;

use crate::errors::{bad_value, exception};
use crate::functions::{Call, Callable, Functions};

#[pyclass(module = "linesmith._native")]
pub struct Optimizer(optimizer::Optimizer);

#[pymethods]
impl Optimizer {
    /// `settings` are keys of an experiment file, with their text.
    #[new]
    fn new(settings: Vec<(String, String)>, start: Vec<f64>, seed: u64) -> PyResult<Self> {
        let recipe = Recipe::of_entries(&settings).map_err(bad_value)?;
        optimizer::Optimizer::new(&recipe, &start, seed).map(Self).map_err(bad_value)
    }

    #[staticmethod]
    fn decode(state: &str) -> PyResult<Self> {
        serde_json::from_str(state).map(Self).map_err(bad_value)
    }

    fn encode(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(bad_value)
    }

    /// `callables` are the user's operators.
    fn ask(&mut self, python: Python, callables: HashMap<String, Callable>) -> PyResult<Vec<Vec<f64>>> {
        let raised = Arc::new(Mutex::new(None));
        let kept = raised.clone();
        let caller = Arc::new(move |call: Call| *lock(&kept) = Python::attach(call).err());
        let operators = Functions { callables: &callables, caller }.operators();
        let asked = python.detach(|| self.0.ask_with(&operators));
        asked.map_err(|error| {
            lock(&raised).take().unwrap_or_else(|| match error {
                OptimizerError::Setting(error) => exception(error),
                other => bad_value(other),
            })
        })
    }

    fn tell(&mut self, python: Python, scores: Vec<f64>) -> PyResult<()> {
        python.detach(|| self.0.tell(&scores)).map_err(bad_value)
    }

    fn mean(&self) -> Vec<f64> {
        self.0.mean()
    }

    fn generation(&self) -> u64 {
        self.0.generation()
    }
}
