//! Stopping within a second of a signal, whatever the program is doing.
//!
//! Work stops by itself when its monitor is interrupted. But a thread that waits on a pipe, or is deep in
//! one long step, cannot look. So another thread then ends the process. That loses nothing which was
//! finished, since every file is replaced whole, and an evaluator's processes end with this one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use linesmith_lab::{Failure, Lab};
use linesmith_play::Monitor;
use ratatui::crossterm::terminal::is_raw_mode_enabled;

use crate::console::{note, status_of};

const POLL: Duration = Duration::from_millis(20);
/// `timeout` and other wrappers send one signal twice, so a second within this time is the same one.
const ECHO: Duration = Duration::from_millis(100);
/// How long the work has to stop by itself.
const PATIENCE: Duration = Duration::from_millis(700);
const TIME_TO_PRINT: Duration = Duration::from_millis(100);

/// Whether a signal has come since that was last looked at.
pub struct Stopping(Arc<AtomicBool>);

impl Stopping {
    /// Has Ctrl-C, and the system's other ways of asking a program to stop, interrupt `monitor`.
    pub fn on_signals(monitor: &Monitor) -> Result<Self, Failure> {
        let stopping = Self(Arc::default());
        linesmith_system::set_when_asked_to_stop(vec![monitor.flag(), stopping.0.clone()])
            .map_err(|error| Failure::system(format!("cannot handle signals: {error}")))?;
        Ok(stopping)
    }

    /// Starts the thread that ends the process.
    pub fn enforce(self, lab: &Lab) {
        let lab = lab.clone();
        thread::spawn(move || {
            while !lab.monitor.is_interrupted() {
                thread::sleep(POLL);
            }
            let was_repeated = self.wait_for_the_work(&lab);
            if is_raw_mode_enabled().unwrap_or(false) {
                ratatui::restore();
            }
            if !was_repeated {
                let way_on = lab.take_way_on().map(|words| format!("{words}\n")).unwrap_or_default();
                // Printing blocks on a full pipe, so this thread leaves it to another.
                thread::spawn(move || note(format!("\n{way_on}{}", Failure::Interrupted.diagnostic())));
                thread::sleep(TIME_TO_PRINT);
            }
            std::process::exit(status_of(&Failure::Interrupted).into());
        });
    }

    /// Returns when the process should end, and says whether that is for a second signal.
    /// While work is being saved, only that ends it.
    fn wait_for_the_work(&self, lab: &Lab) -> bool {
        let started = Instant::now();
        thread::sleep(ECHO);
        self.0.store(false, Relaxed);
        let mut has_explained = false;
        while !self.0.load(Relaxed) {
            if started.elapsed() > PATIENCE {
                if !lab.is_saving() {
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
