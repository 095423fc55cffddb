//! A request at work on threads of its own.
//!
//! None of those threads touches Python. What they have to say or ask waits for the caller's thread, which therefore
//! runs the user's functions, draws the progress and sees Ctrl-C as any Python code does.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use linesmith_lab::{Event, Failure, Lab, STACK_BYTES, Sink, lock};
use linesmith_settings::{Message, Severity, Voice};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::functions::Call;
use crate::requests::{Arguments, Outcome};
use crate::run::{Run, Sweep};

/// How long Python may have to wait before it sees a signal.
const PATIENCE: Duration = Duration::from_millis(50);

enum News {
    Heard(Event),
    Call(Call),
    Ended(Box<Result<Outcome, Failure>>),
}

struct Listener {
    news: Sender<News>,
    is_live: bool,
}

impl Sink for Listener {
    /// Nobody listens to a job that was abandoned.
    fn hear(&self, event: Event) {
        let _ = self.news.send(News::Heard(event));
    }

    fn is_live(&self) -> bool {
        self.is_live
    }
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Job {
    news: Mutex<Receiver<News>>,
    /// The call of a function that the request waits for. Dropping it fails that call.
    call: Mutex<Option<Call>>,
    lab: Lab,
}

#[pymethods]
impl Job {
    #[new]
    fn new(request: String, arguments: Arguments, is_live: bool) -> PyResult<Self> {
        let (sender, news) = mpsc::channel();
        let lab = Lab::new(Listener { news: sender.clone(), is_live }).map_err(exception)?;
        let threads = arguments.threads().map_err(exception)?.threads;
        let ended = sender.clone();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| exception(Failure::system(format!("cannot start threads: {error}; lower threads="))))?;
        let (own, caller) = (lab.clone(), Arc::new(move |call| drop(sender.send(News::Call(call)))));
        let work = thread::Builder::new().spawn(move || pool.install(|| arguments.run(&request, caller, &own)))?;
        thread::Builder::new().spawn(move || {
            let fault = |_| Err(Failure::system("linesmith has a fault, and stopped; please report it"));
            ended.send(News::Ended(Box::new(work.join().unwrap_or_else(fault)))).is_ok()
        })?;
        Ok(Self { news: Mutex::new(news), call: Mutex::default(), lab })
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
            News::Call(call) => {
                *lock(&self.call) = Some(call);
                ("call", python.None())
            }
            News::Ended(outcome) => {
                let Outcome { data, text, made } = outcome.map_err(exception)?;
                ("ended", (data, words(text), made).into_py_any(python)?)
            }
        })
    }

    /// Makes the call that the last event was. If the function raises, the request is stopped before it hears of that.
    fn call(&self, python: Python) -> PyResult<()> {
        let Some(mut call) = lock(&self.call).take() else { return Ok(()) };
        call(python).inspect_err(|_| self.lab.monitor.interrupt())
    }

    /// Asks the request to stop, and fails the last call if that has not been made.
    fn interrupt(&self) {
        self.lab.monitor.interrupt();
        lock(&self.call).take();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.lab.monitor.interrupt();
    }
}
