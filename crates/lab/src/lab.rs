//! Where a request runs: what it measures with, what stops it, and who hears of it.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use linesmith_engine::Backend;
use linesmith_play::{Judge, Monitor};
use linesmith_settings::{Code, Diagnostic, Idle, Message};

use crate::event::{Event, Sink};
use crate::failure::Failure;
use crate::form::Threads;
use crate::locking::lock;
use crate::progress::{Board, Progress};

/// The stack that a request needs, for the parsers that recurse.
pub const STACK_BYTES: usize = 8 << 20;

/// The surroundings of one request. Clones share them.
#[derive(Clone)]
pub struct Lab {
    /// What it measures with.
    pub judge: Judge,
    /// What stops it.
    pub monitor: Monitor,
    shared: Arc<Shared>,
    /// Diagnostics of this kind are no news to the request.
    untold: Option<Code>,
}

struct Shared {
    sink: Arc<dyn Sink>,
    board: Arc<Board>,
    /// The settings that have been called idle, with their values.
    idle: Mutex<Vec<(String, Option<String>)>>,
    way_on: Mutex<Option<Message>>,
    is_saving: AtomicBool,
}

impl Lab {
    /// A lab on the back end that `LINESMITH_BACKEND` names, or else on the fastest.
    pub fn new(sink: impl Sink + 'static) -> Result<Self, Failure> {
        let backend =
            Backend::from_environment().map_err(|error| Failure::input(format!("LINESMITH_BACKEND: {error}")))?;
        let (sink, monitor) = (Arc::new(sink), Monitor::default());
        let board = Arc::new(Board::new(sink.clone(), monitor.clone()));
        let shared = Shared { sink, board, idle: Mutex::default(), way_on: Mutex::default(), is_saving: false.into() };
        let judge = Judge::default().on(backend).watched_by(&monitor);
        Ok(Self { judge, monitor, shared: Arc::new(shared), untold: None })
    }

    /// The same lab, which passes over the diagnostics with this code.
    #[must_use]
    pub fn without(&self, code: Code) -> Self {
        Self { untold: Some(code), ..self.clone() }
    }

    /// Has the sink told how far the work has come, when that is due. A front end calls it several times a second.
    pub fn tick(&self) {
        self.shared.board.tick();
    }

    /// Shows the progress of `activity` for as long as the result is kept. It is not announced unless it lasts.
    pub fn progress(&self, activity: &str) -> Progress {
        self.shared.board.begin(None, activity)
    }

    /// The same for one part of a longer task, which `place` names.
    pub(crate) fn progress_within(&self, place: Option<&str>, activity: &str) -> Progress {
        self.shared.board.begin(place, activity)
    }

    /// Whether work is being saved, so that ending the process would lose some.
    pub fn is_saving(&self) -> bool {
        self.shared.is_saving.load(Relaxed)
    }

    pub(crate) fn set_saving(&self, is_saving: bool) {
        self.shared.is_saving.store(is_saving, Relaxed);
    }

    /// How to go on with the work if it stops now. Whoever takes it tells the user.
    pub fn take_way_on(&self) -> Option<Message> {
        lock(&self.shared.way_on).take()
    }

    pub(crate) fn set_way_on(&self, words: Message) {
        *lock(&self.shared.way_on) = Some(words);
    }
}

/// Telling the user.
impl Lab {
    /// Sends any event.
    pub fn send(&self, event: Event) {
        self.shared.sink.hear(event);
    }

    /// Sends a line about the work.
    pub fn say(&self, line: impl Into<Message>) {
        self.send(Event::Line(line.into()));
    }

    /// Sends a diagnostic.
    pub fn tell(&self, diagnostic: Diagnostic) {
        if self.untold != Some(diagnostic.code) {
            self.send(Event::Diagnostic(diagnostic));
        }
    }

    /// Sends a warning.
    pub fn warn(&self, code: Code, message: impl Into<Message>) {
        self.tell(Diagnostic::warning(code, message));
    }

    /// Warns that a setting has no effect. Only its first reason is given, and only once in all of a sweep's runs.
    pub fn warn_idle(&self, idle: &Idle) {
        let (mut told, own) = (lock(&self.shared.idle), (idle.key.clone(), idle.value.clone()));
        if !told.contains(&own) {
            told.push(own);
            self.tell(idle.as_flag());
        }
    }

    /// The same, if the setting with this key is idle, for this reason.
    pub fn warn_if(&self, is_idle: bool, key: &str, reason: impl Into<Message>) {
        if is_idle {
            self.warn_idle(&Idle::new(key, reason));
        }
    }

    /// The same for a number of threads, if a request that uses one is given that.
    pub fn warn_of_threads(&self, threads: Threads) {
        self.warn_if(threads.threads.is_some(), "threads", "this command works on one thread");
    }

    /// Warns of the settings that are idle for every one of several players, with the last one's reasons.
    pub(crate) fn warn_idle_for_all(&self, idle_for_each: &[Vec<Idle>]) {
        let Some((last, others)) = idle_for_each.split_last() else { return };
        for idle in last {
            let is_the_same = |other: &Idle| (&other.key, &other.value) == (&idle.key, &idle.value);
            if others.iter().all(|list| list.iter().any(is_the_same)) {
                self.warn_idle(idle);
            }
        }
    }

    /// Says so before a read that may wait for ever.
    pub(crate) fn announce_if_a_stream(&self, path: &Path) {
        if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            self.say(format!("reading {} until its input ends", path.display()));
        }
    }
}
