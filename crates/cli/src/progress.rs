//! A progress line that keeps itself current from a monitor's count of pieces.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use linesmith_play::Monitor;

use crate::output::{note, short_number};

const STEPS: f64 = 1000.0;

#[derive(Default)]
struct State {
    text: String,
    time_left: Option<Duration>,
}

/// On a terminal, a bar or a spinner. Elsewhere, a plain line for each update.
pub struct Progress {
    bar: ProgressBar,
    state: Arc<Mutex<State>>,
    describe: Arc<dyn Fn(&State) -> String + Send + Sync>,
    started: Instant,
    /// The first share of the work that was reported as done, which earlier runs did.
    head_start: Option<f64>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn spinner(text: &str, monitor: &Monitor) -> Self {
        Self::new("{spinner} {wide_msg}", text, monitor)
    }

    /// A bar that starts with `done` of the work behind it.
    pub fn bar(text: &str, done: f64, monitor: &Monitor) -> Self {
        let mut progress = Self::new("{bar:16.cyan/blue} {wide_msg}", text, monitor);
        progress.head_start = Some(done);
        progress
    }

    fn new(template: &str, text: &str, monitor: &Monitor) -> Self {
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(STEPS as u64).with_style(style);
        let state = Arc::new(Mutex::new(State { text: text.to_owned(), time_left: None }));
        let monitor = monitor.clone();
        let before = monitor.pieces();
        let started = Instant::now();
        let describe: Arc<dyn Fn(&State) -> String + Send + Sync> = Arc::new(move |state| {
            let rate = (monitor.pieces() - before) as f64 / started.elapsed().as_secs_f64();
            let rate = (rate > 0.0).then(|| format!("{} pieces/s", short_number(rate)));
            let left = state.time_left.map(|left| format!("{:#} left", HumanDuration(left)));
            [Some(state.text.clone()), rate, left].into_iter().flatten().collect::<Vec<_>>().join(" | ")
        });

        let (stop, stopped) = mpsc::channel();
        let shared = (bar.clone(), state.clone(), describe.clone());
        let ticker = thread::spawn(move || {
            let (bar, state, describe) = shared;
            while stopped.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                state.lock().iter().for_each(|state| bar.set_message(describe(state)));
                bar.tick();
            }
        });
        Self { bar, state, describe, started, head_start: None, ticker: Some((stop, ticker)) }
    }

    /// Prints a line that stays, above the bar.
    pub fn note(&self, text: String) {
        self.bar.suspend(|| note(text));
    }

    /// Sets the text, and the share of the work that is done if that is known.
    pub fn update(&self, text: String, done: Option<f64>) {
        let head_start = self.head_start.unwrap_or(0.0);
        let left = done.map(|done| self.started.elapsed().as_secs_f64() * (1.0 - done).max(0.0) / (done - head_start));
        let state = State { text, time_left: left.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) };
        self.bar.set_position((done.unwrap_or(0.0) * STEPS) as u64);
        if self.bar.is_hidden() {
            note((self.describe)(&state));
        }
        if let Ok(mut shared) = self.state.lock() {
            *shared = state;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            let _ = ticker.join();
        }
        self.bar.finish_and_clear();
    }
}
