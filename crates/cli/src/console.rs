//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use linesmith_lab::{Answer, Event, Failure, Lab, Sink};
use serde::Serialize;

const BAR_STEPS: f64 = 1000.0;
const TICK: Duration = Duration::from_millis(50);

/// Standard error, with a bar of progress if it is a terminal.
pub struct Console {
    is_live: bool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Console {
    /// A lab that reports to the console, and whose progress keeps itself current.
    pub fn open() -> Result<Lab, Failure> {
        let lab = Lab::new(Self { is_live: !ProgressDrawTarget::stderr().is_hidden(), bar: Mutex::default() })?;
        let ticking = lab.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(TICK);
                ticking.tick();
            }
        });
        Ok(lab)
    }
}

impl Sink for Console {
    fn hear(&self, event: Event) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        let line = match event {
            Event::Diagnostic(diagnostic) => diagnostic.line(),
            Event::Line(line) => line,
            Event::Status(Some((share, line))) => {
                let bar = bar.get_or_insert_with(new_bar);
                bar.set_position((share * BAR_STEPS) as u64);
                return bar.set_message(line);
            }
            Event::Status(None) => return bar.take().iter().for_each(ProgressBar::finish_and_clear),
            Event::Run(_) | Event::Sweep(_) => return,
        };
        match &*bar {
            Some(bar) => bar.suspend(|| note(line)),
            None => note(line),
        }
    }

    fn is_live(&self) -> bool {
        self.is_live
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:8.cyan/blue} {wide_msg}");
    ProgressBar::new(BAR_STEPS as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Prints a result and a line break. A reader that has gone away is no error.
pub fn print(text: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::system(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints an answer in one of its two forms, and then fails if it says so.
pub fn show(answer: Answer<impl Serialize>, as_json: bool) -> Result<(), Failure> {
    if as_json {
        print(serde_json::to_string(&answer.data).map_err(|error| Failure::system(error.to_string()))?)?;
    } else {
        Some(answer.text.to_string()).filter(|text| !text.is_empty()).map(print).transpose()?;
    }
    answer.remarks.iter().for_each(note);
    answer.failure.map_or(Ok(()), Err)
}

/// Prints a line that is no result. There is nowhere to report a failure to.
pub fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Prints the failure, and gives its exit status.
pub fn fail(failure: &Failure) -> u8 {
    note(failure.diagnostic());
    status_of(failure)
}

pub fn status_of(failure: &Failure) -> u8 {
    match failure {
        Failure::Input(_) => 2,
        Failure::Other(_) => 1,
        Failure::Interrupted => 130,
    }
}
