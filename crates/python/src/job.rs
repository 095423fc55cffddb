//! A request at work on threads of its own.
//!
//! None of those threads touches Python. What they have to say or ask waits for the caller's thread, which therefore
//! runs the objective, draws the progress and sees Ctrl-C as any Python code does.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use linesmith_evolve::Error;
use linesmith_lab::{Event, Failure, Function, Lab, Sink};
use linesmith_settings::{Message, Severity, Voice};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::player::Player;
use crate::requests::{Arguments, Outcome};
use crate::run::{Run, Sweep};

/// How long Python may have to wait before it sees a signal.
const PATIENCE: Duration = Duration::from_millis(50);
/// As much as a program's main thread has, for the parsers that recurse.
const STACK_BYTES: usize = 8 << 20;

/// The objective's score, or how it failed.
type Reply = Result<f64, String>;

enum News {
    Heard(Event),
    /// Weights and a seed for the objective, and where its score goes.
    Call(Vec<(String, f64)>, u64, Sender<Reply>),
    Ended(Box<Result<Outcome, Failure>>),
}

struct Caller {
    news: Sender<News>,
    is_live: bool,
}

impl Sink for Caller {
    /// Nobody listens to a job that was abandoned.
    fn hear(&self, event: Event) {
        let _ = self.news.send(News::Heard(event));
    }

    fn is_live(&self) -> bool {
        self.is_live
    }
}

/// An objective that asks the caller's thread.
fn objective(news: Sender<News>) -> Arc<Function> {
    Arc::new(move |weights, seed| {
        let (reply, score) = mpsc::channel();
        let _ = news.send(News::Call(weights.to_vec(), seed, reply));
        score.recv().map_err(|_| Error::Interrupted)?.map_err(|failure| Error::Candidate(failure.into()))
    })
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Job {
    news: Mutex<Receiver<News>>,
    /// Where the score of the last call goes. Dropping it fails that call.
    reply: Mutex<Option<Sender<Reply>>>,
    lab: Lab,
}

#[pymethods]
impl Job {
    #[new]
    fn new(request: String, arguments: Arguments, is_live: bool, has_objective: bool) -> PyResult<Self> {
        let (sender, news) = mpsc::channel();
        let lab = Lab::new(Caller { news: sender.clone(), is_live }).map_err(exception)?;
        let threads = arguments.threads().map_err(exception)?.threads;
        let ended = sender.clone();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| exception(Failure::system(format!("cannot start threads: {error}; lower threads="))))?;
        let (own, objective) = (lab.clone(), has_objective.then(|| objective(sender)));
        let work = thread::Builder::new().spawn(move || pool.install(|| arguments.run(&request, objective, &own)))?;
        thread::Builder::new().spawn(move || {
            let fault = |_| Err(Failure::system("linesmith has a fault, and stopped; please report it"));
            ended.send(News::Ended(Box::new(work.join().unwrap_or_else(fault)))).is_ok()
        })?;
        Ok(Self { news: Mutex::new(news), reply: Mutex::default(), lab })
    }

    /// The next event as a kind and its content, or `("", None)` after a short wait. If the request fails, it raises.
    fn next(&self, python: Python) -> PyResult<(&'static str, Py<PyAny>)> {
        let news = python.detach(|| {
            self.lab.tick();
            lock(&self.news).recv_timeout(PATIENCE)
        });
        let Ok(news) = news else { return Ok(("", python.None())) };
        let words = |message: Message| message.in_voice(Voice::Python).to_owned();
        Ok(match news {
            News::Heard(Event::Diagnostic(warning)) if warning.severity == Severity::Warning => {
                let setting = warning.setting.as_ref().map(|key| Voice::Python.name_of(key));
                ("warning", (words(warning.text()), warning.code.to_string(), setting).into_py_any(python)?)
            }
            News::Heard(Event::Diagnostic(note)) => ("note", words(note.line()).into_py_any(python)?),
            News::Heard(Event::Line(line)) => ("note", words(line).into_py_any(python)?),
            News::Heard(Event::Status(status)) => ("status", status.into_py_any(python)?),
            News::Heard(Event::Run(run)) => ("made", Run(run).into_py_any(python)?),
            News::Heard(Event::Sweep(study)) => ("made", Sweep(study).into_py_any(python)?),
            News::Call(weights, seed, reply) => {
                *lock(&self.reply) = Some(reply);
                ("call", (weights, seed).into_py_any(python)?)
            }
            News::Ended(outcome) => {
                let Outcome { data, text, player } = outcome.map_err(exception)?;
                ("ended", (data, words(text), player.map(Player::of)).into_py_any(python)?)
            }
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

    /// Asks the request to stop, and fails the last call if that has no answer yet.
    fn interrupt(&self) {
        self.lab.monitor.interrupt();
        lock(&self.reply).take();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.lab.monitor.interrupt();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
