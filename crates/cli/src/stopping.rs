//! Stopping within a second of a signal, whatever the program is doing.
//!
//! Work stops by itself when its monitor is interrupted. But a thread that waits on a pipe, or is deep in
//! one long step, cannot look. So another thread then ends the process. That loses nothing which was
//! finished, since every file is replaced whole, and an evaluator's processes end with this one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use linesmith_play::Monitor;
use ratatui::crossterm::terminal::is_raw_mode_enabled;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::Failure;
use crate::output::note;

const POLL: Duration = Duration::from_millis(20);
/// `timeout` and other wrappers send one signal twice, so a second within this time is the same one.
const ECHO: Duration = Duration::from_millis(100);
/// How long the work has to stop by itself.
const PATIENCE: Duration = Duration::from_millis(700);
const TIME_TO_PRINT: Duration = Duration::from_millis(100);

/// What the program should do if it has to be ended from outside.
#[derive(Default)]
pub struct Stopping {
    signalled: Arc<AtomicBool>,
    is_saving: AtomicBool,
    last_words: Mutex<Option<String>>,
}

impl Stopping {
    /// Has SIGINT and SIGTERM interrupt `monitor`. SIGHUP keeps its usual meaning, so that a run
    /// under nohup outlives its terminal.
    pub fn on_signals(monitor: &Monitor) -> Result<Arc<Self>, Failure> {
        let stopping = Self::default();
        let flags = [monitor.flag(), stopping.signalled.clone()];
        let stops = [SIGINT, SIGTERM].into_iter().flat_map(|signal| flags.clone().map(|flag| (signal, flag)));
        let ignored = linesmith_system::SIGNALS_TO_IGNORE.iter().map(|&signal| (signal, Arc::default()));
        for (signal, flag) in stops.chain(ignored) {
            signal_hook::flag::register(signal, flag)
                .map_err(|error| Failure::Other(format!("cannot handle signals: {error}")))?;
        }
        Ok(Arc::new(stopping))
    }

    /// While work is being saved, only a second signal ends the process.
    pub fn set_saving(&self, is_saving: bool) {
        self.is_saving.store(is_saving, Relaxed);
    }

    /// Sets what is printed if the process is ended, and returns what was set before.
    pub fn replace_last_words(&self, words: Option<String>) -> Option<String> {
        std::mem::replace(&mut self.last_words.lock().unwrap_or_else(PoisonError::into_inner), words)
    }

    /// Starts the thread that ends the process.
    pub fn enforce(self: &Arc<Self>, monitor: &Monitor) {
        let stopping = self.clone();
        let monitor = monitor.clone();
        thread::spawn(move || {
            while !monitor.is_interrupted() {
                thread::sleep(POLL);
            }
            let was_repeated = stopping.wait_for_the_work();
            if is_raw_mode_enabled().unwrap_or(false) {
                ratatui::restore();
            }
            let (message, status) = Failure::Interrupted.message_and_status();
            if !was_repeated {
                let last_words = stopping.replace_last_words(None).map(|words| words + "\n");
                // Printing blocks on a full pipe, so this thread leaves it to another.
                thread::spawn(move || note(format!("\n{}{message}", last_words.unwrap_or_default())));
                thread::sleep(TIME_TO_PRINT);
            }
            std::process::exit(status.into());
        });
    }

    /// Returns when the process should end, and says whether that is for a second signal.
    fn wait_for_the_work(&self) -> bool {
        let started = Instant::now();
        thread::sleep(ECHO);
        self.signalled.store(false, Relaxed);
        let mut has_explained = false;
        while !self.signalled.load(Relaxed) {
            if started.elapsed() > PATIENCE {
                if !self.is_saving.load(Relaxed) {
                    return false;
                }
                if !std::mem::replace(&mut has_explained, true) {
                    thread::spawn(|| note("saving the work so far; press Ctrl-C again to quit without it"));
                }
            }
            thread::sleep(POLL);
        }
        true
    }
}
