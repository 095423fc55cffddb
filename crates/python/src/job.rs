//! A command at work on threads of its own.
//!
//! None of those threads touches Python. What they have to say or ask waits for the caller's thread, which therefore
//! runs the objective, draws the progress and sees Ctrl-C as any Python code does.

use std::collections::HashMap;
use std::ffi::OsString;
use std::panic::AssertUnwindSafe;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use linesmith::embedded::{self, Failure, Held, Host};
use linesmith_evolve::{Error, Monitor, Program};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde_json::Value;

use crate::errors::exception;
use crate::player::Player;
use crate::run::{Run, Sweep};

/// How long Python may have to wait before it sees a signal.
const PATIENCE: Duration = Duration::from_millis(50);

/// The objective's score, or how it failed.
type Reply = Result<f64, String>;

enum Event {
    Note(String),
    Status(Option<(f64, String)>),
    Answer(Value, String),
    Kept(Held),
    /// Weights and a seed for the objective, and where its score goes.
    Call(Vec<(String, f64)>, u64, Sender<Reply>),
    Ended(Result<(), Failure>),
}

/// What a command may name in place of a path.
#[derive(FromPyObject)]
enum Holding<'py> {
    Text(String),
    Player(PyRef<'py, Player>),
    Run(PyRef<'py, Run>),
    Sweep(PyRef<'py, Sweep>),
}

struct Caller {
    events: Sender<Event>,
    held: HashMap<String, Held>,
    call: String,
    is_live: bool,
    has_objective: bool,
}

impl Caller {
    /// Nobody listens to a job that was abandoned.
    fn send(&self, event: Event) {
        let _ = self.events.send(event);
    }
}

impl Host for Caller {
    fn note(&self, text: String) {
        self.send(Event::Note(text));
    }

    fn is_live(&self) -> bool {
        self.is_live
    }

    fn show(&self, status: Option<(f64, String)>) {
        self.send(Event::Status(status));
    }

    fn answer(&self, data: Value, text: String) {
        self.send(Event::Answer(data, text));
    }

    fn keep(&self, made: Held) {
        self.send(Event::Kept(made));
    }

    fn held(&self, name: &str) -> Option<Held> {
        self.held.get(name).cloned()
    }

    fn call(&self) -> String {
        self.call.clone()
    }

    fn evaluator(&self) -> Option<Program> {
        // A channel is whole after a panic.
        let events = AssertUnwindSafe(self.events.clone());
        let ask = move |weights: &[(String, f64)], seed| {
            let (reply, score) = mpsc::channel();
            let _ = events.send(Event::Call(weights.to_vec(), seed, reply));
            score.recv().map_err(|_| Error::Interrupted)?.map_err(Error::Candidate)
        };
        self.has_objective.then(|| Program::calling(Box::new(ask)))
    }
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Job {
    events: Mutex<Receiver<Event>>,
    /// Where the score of the last call goes. Dropping it fails that call.
    reply: Mutex<Option<Sender<Reply>>>,
    monitor: Monitor,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        words: Vec<OsString>,
        held: HashMap<String, Holding>,
        call: String,
        is_live: bool,
        has_objective: bool,
    ) -> PyResult<Self> {
        let (sender, events) = mpsc::channel();
        let held = held.into_iter().map(|(name, holding)| (name, holding.into())).collect();
        let host: Arc<dyn Host> = Arc::new(Caller { events: sender.clone(), held, call, is_live, has_objective });
        let monitor = Monitor::default();
        let watched = monitor.clone();
        thread::Builder::new()
            .spawn(move || sender.send(Event::Ended(embedded::run(&words, &host, &watched))).is_ok())?;
        Ok(Self { events: Mutex::new(events), reply: Mutex::default(), monitor })
    }

    /// The next event as a kind and its content, or `("", None)` after a short wait. If the command fails, it raises.
    fn next(&self, python: Python) -> PyResult<(&'static str, Py<PyAny>)> {
        let event = match python.detach(|| lock(&self.events).recv_timeout(PATIENCE)) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => return Ok(("", python.None())),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(exception(Failure::Other("linesmith has a fault, and stopped; please report it".into())));
            }
        };
        Ok(match event {
            Event::Note(text) => ("note", text.into_py_any(python)?),
            Event::Status(status) => ("status", status.into_py_any(python)?),
            Event::Answer(data, text) => ("answer", (data.to_string(), text).into_py_any(python)?),
            Event::Kept(Held::Text(text)) => ("kept", text.into_py_any(python)?),
            Event::Kept(Held::Player(player)) => ("kept", Player::of(*player).into_py_any(python)?),
            Event::Kept(Held::Run(run)) => ("kept", Run(run).into_py_any(python)?),
            Event::Kept(Held::Sweep(study)) => ("kept", Sweep(study).into_py_any(python)?),
            Event::Call(weights, seed, reply) => {
                *lock(&self.reply) = Some(reply);
                ("call", (weights, seed).into_py_any(python)?)
            }
            Event::Ended(outcome) => ("ended", outcome.map(|()| python.None()).map_err(exception)?),
        })
    }

    /// Answers the last call.
    fn reply(&self, score: f64) {
        let _ = lock(&self.reply).take().map(|reply| reply.send(Ok(score)));
    }

    /// Says that the last call failed on its weights.
    fn fail(&self, message: String) {
        let _ = lock(&self.reply).take().map(|reply| reply.send(Err(message)));
    }

    /// Asks the command to stop, and fails the last call if that has no answer yet.
    fn interrupt(&self) {
        self.monitor.interrupt();
        lock(&self.reply).take();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.monitor.interrupt();
    }
}

impl From<Holding<'_>> for Held {
    fn from(holding: Holding) -> Self {
        match holding {
            Holding::Text(text) => Self::Text(text),
            Holding::Player(player) => Self::Player(Box::new(player.player.clone())),
            Holding::Run(run) => Self::Run(run.0.clone()),
            Holding::Sweep(sweep) => Self::Sweep(sweep.0.clone()),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
