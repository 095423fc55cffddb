//! The user's program, as something that plays games.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use linesmith_play::Monitor;
use linesmith_settings::{Code, Diagnostic};
use web_time::Instant;

use super::kept::{Call, Kept};
use super::once;
use super::protocol::{request, short_seed};
use crate::error::Error;

/// How long the processes that were kept alive have to end by themselves, once their input is closed.
const TIME_TO_END: Duration = Duration::from_secs(2);

/// What scores named weights and a seed in place of a command.
type Function = dyn Fn(&[(String, f64)], u64) -> Result<f64, Error> + Send + Sync;

/// What takes its warnings.
type Warn = dyn Fn(Diagnostic) + Send + Sync;

/// A shell command that scores weights by playing a game. Its processes end when this is dropped.
pub struct Program {
    command: String,
    function: Option<Box<Function>>,
    timeout: Duration,
    is_persistent: bool,
    /// The processes that are kept alive and have no game in hand.
    waiting: Mutex<Vec<Kept>>,
    warn: Box<Warn>,
    warned_of_silence: Once,
    warned_of_restart: Once,
}

impl Program {
    /// Starts `command` for each game, and gives it at most `timeout`.
    pub fn new(command: &str, timeout: Duration) -> Self {
        Self {
            command: command.to_owned(),
            function: None,
            timeout,
            is_persistent: false,
            waiting: Mutex::default(),
            warn: Box::new(|_| {}),
            warned_of_silence: Once::new(),
            warned_of_restart: Once::new(),
        }
    }

    /// Calls `function` in place of a command, with the same weights and seeds. Its scores must be finite.
    pub fn calling(function: Box<Function>) -> Self {
        let mut program = Self::new("", Duration::MAX);
        program.function = Some(function);
        program
    }

    /// Keeps a process alive for each thread that plays. It reads a line for each game, which also has a
    /// `request_id`, and prints and flushes `{"request_id": number, "score": number}`. Other lines are passed over.
    #[must_use]
    pub fn persistent(mut self) -> Self {
        self.is_persistent = true;
        self
    }

    /// Has `warn` told, once each, if a persistent process is slow to give its first answer or does not stay alive.
    #[must_use]
    pub fn warning_through(mut self, warn: Box<Warn>) -> Self {
        self.warn = warn;
        self
    }

    /// The score of one game, which is finite. The command gets the 31 highest bits of `seed`.
    /// A crash, or a score that is not a number, is an [`Error::Candidate`].
    pub fn play(&self, weights: &[(String, f64)], seed: u64, monitor: &Monitor) -> Result<f64, Error> {
        if let Some(function) = &self.function {
            return function(weights, short_seed(seed));
        }
        if !self.is_persistent {
            return once::play(&self.command, &request(weights, seed, None), self.timeout, monitor);
        }
        let warn = |text: &str| (self.warn)(Diagnostic::warning(Code::Objective, text).about("evaluator"));
        let on_silence = |warning: String| self.warned_of_silence.call_once(|| warn(&warning));
        let call = Call { weights, seed, timeout: self.timeout, monitor, on_silence: &on_silence };
        // A new process answers or fails, so this ends.
        loop {
            let waiting = self.waiting().pop();
            let mut kept = waiting.map_or_else(|| Kept::start(&self.command), Ok)?;
            if let Some(played) = kept.play(&call).transpose() {
                if played.is_ok() || kept.process.is_running() {
                    self.waiting().push(kept);
                }
                return played;
            }
            self.warned_of_restart.call_once(|| {
                warn(
                    "the evaluator ended after an answer, and is started again each time that it does; to save that \
                     time, have it read lines until its input ends",
                );
            });
        }
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Program {
    /// Lets each process see its input end, so that it can save what it has. Those that stay are then ended.
    fn drop(&mut self) {
        let mut waiting = self.waiting();
        for kept in waiting.iter_mut() {
            kept.process.close_input();
        }
        let started = Instant::now();
        for kept in waiting.iter_mut() {
            kept.process.wait(&|| started.elapsed() < TIME_TO_END);
        }
    }
}
