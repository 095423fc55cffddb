//! A running command whose pipes never block the thread that talks to it.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use linesmith_settings::{Message, message};
use linesmith_system::ShellCommand;
use web_time::Instant;

use super::protocol::{Problem, is_an_answer};
use crate::error::Error;

/// The most of a command's output that is kept, from its end.
const KEPT_BYTES: usize = 4096;
/// The rest of a longer line is passed over.
const LONGEST_LINE: u64 = 1 << 20;
/// Between looks at a running command, this thread sleeps for a share of the time so far, within these bounds.
const NAPS_IN_THE_TIME_SO_FAR: u32 = 20;
const SHORTEST_NAP: Duration = Duration::from_micros(200);
pub(super) const LONGEST_NAP: Duration = Duration::from_millis(20);
/// How long the output of a command that has ended is waited for.
const OUTPUT_WAIT: Duration = Duration::from_secs(2);

/// It and whatever it started end when this is dropped.
pub(super) struct Process {
    running: Option<ShellCommand>,
    /// How it ended, once that has been seen.
    status: Option<ExitStatus>,
    input: Option<Sender<String>>,
    pub output: Tail,
    pub errors: Tail,
}

/// The end of what has come through a pipe.
pub(super) struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Nothing is sent. It disconnects when the pipe closes.
    closed: Receiver<()>,
}

impl Process {
    /// Starts `command`. Those lines of its output that are answers go to `answers`, if they are wanted.
    pub fn start(command: &str, answers: Option<mpsc::SyncSender<String>>) -> Result<Self, Error> {
        let mut running = ShellCommand::start(command)
            .map_err(|error| Error::Objective(message!("the evaluator could not be started: {error}")))?;
        let output = Tail::follow(running.child.stdout.take().map(|pipe| Box::new(pipe) as _), answers);
        let errors = Tail::follow(running.child.stderr.take().map(|pipe| Box::new(pipe) as _), None);
        let (input, lines) = mpsc::channel::<String>();
        if let Some(mut pipe) = running.child.stdin.take() {
            // A command that never reads its input must not block the caller.
            thread::spawn(move || lines.iter().try_for_each(|line| pipe.write_all(line.as_bytes())));
        }
        Ok(Self { running: Some(running), status: None, input: Some(input), output, errors })
    }

    /// A command that has stopped reading shows that by ending or by its silence.
    pub fn send(&self, line: &str) {
        if let Some(input) = &self.input {
            let _ = input.send(line.to_owned());
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// How it ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.status = self.status.or_else(|| self.running.as_mut()?.child.try_wait().ok().flatten());
        self.status
    }

    pub fn is_running(&mut self) -> bool {
        self.running.is_some() && self.status().is_none()
    }

    /// Waits for it to end by itself, for as long as `is_patient` holds.
    pub fn wait(&mut self, is_patient: &dyn Fn() -> bool) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = self.status();
            if status.is_some() || !is_patient() {
                return status;
            }
            thread::sleep((started.elapsed() / NAPS_IN_THE_TIME_SO_FAR).clamp(SHORTEST_NAP, LONGEST_NAP));
        }
    }

    /// Ends it and whatever it started, and waits for the last of their output.
    pub fn end(&mut self) {
        self.running = None;
        for tail in [&self.output, &self.errors] {
            let _ = tail.closed.recv_timeout(OUTPUT_WAIT);
        }
    }

    /// The error for a `problem` that it had with this request.
    pub fn failure(&self, problem: Problem, request: &str) -> Error {
        let errors = Some(self.errors.text()).filter(|errors| !errors.trim().is_empty());
        let errors = errors.map(|errors| format!("\nits error output: {}", errors.trim_end())).unwrap_or_default();
        let message = |text: Message| message!("the evaluator {}\nits input: {}{errors}", text, request.trim_end());
        match problem {
            Problem::OfTheWeights(text) => Error::Candidate(message(text)),
            Problem::OfTheProgram(text) => Error::Objective(message(text)),
        }
    }
}

/// A program's output as text. Some languages begin it with a byte-order mark.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_with_bom_removal(bytes).0
}

impl Tail {
    /// Reads a pipe on its own thread, so that a talkative command cannot block.
    fn follow(pipe: Option<Box<dyn Read + Send>>, answers: Option<mpsc::SyncSender<String>>) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (open, closed) = mpsc::channel();
        if let Some(pipe) = pipe {
            let recorded = Recorded { pipe, tail: bytes.clone() };
            thread::spawn(move || {
                read_to_the_end(recorded, answers);
                drop(open);
            });
        }
        Self { bytes, closed }
    }

    fn text(&self) -> String {
        as_text(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner)).into_owned()
    }

    /// The last line that is not blank, or else nothing.
    pub fn last_line(&self) -> String {
        self.text().lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default().to_owned()
    }
}

/// A pipe that keeps the end of what is read from it.
struct Recorded {
    pipe: Box<dyn Read + Send>,
    tail: Arc<Mutex<Vec<u8>>>,
}

impl Read for Recorded {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        let mut tail = self.tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&buffer[..count]);
        let excess = tail.len().saturating_sub(KEPT_BYTES);
        tail.drain(..excess);
        Ok(count)
    }
}

fn read_to_the_end(mut pipe: Recorded, answers: Option<mpsc::SyncSender<String>>) {
    let Some(answers) = answers else {
        let _ = std::io::copy(&mut pipe, &mut std::io::sink());
        return;
    };
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    let mut starts_a_line = true;
    while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        let text = as_text(&line);
        if starts_a_line && is_an_answer(text.trim()) {
            // If there is no room, an answer that nobody asked for is waiting, and will be reported.
            let _ = answers.try_send(text.trim().to_owned());
        }
        starts_a_line = line.ends_with(b"\n");
        line.clear();
    }
}
