//! The user's Python functions, as the library's closures and traits.
//!
//! The Python side wraps each, so that it takes and gives plain values and has checked its result.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, mpsc};

use linesmith_evolve::optimizer::Operators;
use linesmith_evolve::{Checkpoint, Error, Population};
use linesmith_features::Weights;
use linesmith_lab::OwnCode;
use linesmith_play::{Policy, SharedPolicy, Turns};
use pyo3::call::PyCallArgs;
use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;

use crate::games::{Batch, layout};

/// One call of a function. Whoever waits for its result goes on once it has succeeded, or is dropped.
pub type Call = Box<dyn FnMut(Python) -> PyResult<()> + Send>;

/// What has a call made where Python runs, and keeps its exception.
pub type Caller = Arc<dyn Fn(Call) + Send + Sync>;

/// A Python function that any thread can hold.
#[derive(Clone, FromPyObject)]
pub struct Callable(#[pyo3(from_py_with = shared)] Arc<Py<PyAny>>);

fn shared(object: &Bound<PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    Ok(Arc::new(object.clone().unbind()))
}

struct Function {
    callable: Callable,
    caller: Caller,
}

impl Function {
    /// `None` if it raised, or was not called as the work has been stopped.
    fn call<A, T>(&self, arguments: A) -> Option<T>
    where
        A: for<'py> PyCallArgs<'py> + Send + 'static,
        T: for<'py> FromPyObjectOwned<'py> + Send + 'static,
    {
        let (sender, result) = mpsc::channel();
        let (Callable(callable), mut arguments) = (self.callable.clone(), Some(arguments));
        (self.caller)(Box::new(move |python| {
            if let Some(arguments) = arguments.take() {
                let _ = sender.send(callable.bind(python).call1(arguments)?.extract().map_err(Into::into)?);
            }
            Ok(())
        }));
        result.recv().ok()
    }
}

/// What an objective gives.
#[derive(FromPyObject)]
enum Scored {
    Score(f64),
    Failure(String),
}

struct PythonPolicy(AssertUnwindSafe<Function>);

impl Policy for PythonPolicy {
    fn choose(&self, terms: &Weights, turns: Turns, values: Vec<f32>) -> Vec<usize> {
        let layout = layout(terms, turns.rules());
        self.0.call((layout, Batch::with_values(turns, values))).unwrap_or_default()
    }
}

/// Those of one request, by the names of their arguments.
pub struct Functions<'a> {
    pub callables: &'a HashMap<String, Callable>,
    pub caller: Caller,
}

impl Functions<'_> {
    fn named(&self, name: &str) -> Option<Function> {
        Some(Function { callable: self.callables.get(name)?.clone(), caller: self.caller.clone() })
    }

    pub fn objective(&self) -> Option<Arc<linesmith_lab::Function>> {
        let objective = self.named("objective")?;
        Some(Arc::new(move |weights, seed| match objective.call((weights.to_vec(), seed)) {
            Some(Scored::Score(score)) => Ok(score),
            Some(Scored::Failure(failure)) => Err(Error::Candidate(failure.into())),
            None => Err(Error::Interrupted),
        }))
    }

    pub fn policy(&self, callable: &Callable) -> SharedPolicy {
        let function = Function { callable: callable.clone(), caller: self.caller.clone() };
        SharedPolicy(Arc::new(PythonPolicy(AssertUnwindSafe(function))))
    }

    pub fn operators(&self) -> Operators {
        let mut operators = Operators::default();
        if let Some(select) = self.named("selection") {
            operators.selection = Some(Arc::new(move |scores, seed| select.call((scores.to_vec(), seed))));
        }
        if let Some(cross) = self.named("crossover") {
            operators.crossover = Some(Arc::new(move |[a, b], seed| cross.call((a.to_vec(), b.to_vec(), seed))));
        }
        if let Some(mutate) = self.named("mutation") {
            operators.mutation = Some(Arc::new(move |genes, seed| mutate.call((genes.to_vec(), seed))));
        }
        operators
    }

    pub fn own_code(&self) -> OwnCode {
        let mut own = OwnCode { operators: self.operators(), ..OwnCode::default() };
        if let Some(callback) = self.named("callback") {
            own.callback =
                Some(Arc::new(move |run: &Checkpoint, Population { candidates, scores, .. }: &Population| {
                    let Some(last) = run.history().last() else { return false };
                    let features = if last.mean.is_empty() { Vec::new() } else { run.experiment().features().to_vec() };
                    let row = linesmith_lab::history_rows(run, std::slice::from_ref(last))[0].to_string();
                    callback
                        .call((row, features, last.mean.clone(), candidates.clone(), scores.clone()))
                        .unwrap_or(false)
                }));
        }
        own
    }
}
