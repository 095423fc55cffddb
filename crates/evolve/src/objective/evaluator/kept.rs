//! A process that is kept alive, and answers a line for each game.

use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use linesmith_play::Monitor;
use linesmith_settings::words::quote;
use linesmith_settings::{flag, message, switch};
use web_time::Instant;

use super::process::{LONGEST_NAP, Process};
use super::protocol::{Problem, request, sample_answer, score};
use crate::error::Error;

/// The answer that was asked for, and one too many.
const ANSWERS_HELD: usize = 2;
/// A first answer that takes longer than this may never come, so the user hears what is awaited.
const SUSPECT_SILENCE: Duration = Duration::from_secs(5);

pub(super) struct Kept {
    pub process: Process,
    answers: Receiver<String>,
    answered: u64,
}

/// One game to play.
pub(super) struct Call<'a> {
    pub weights: &'a [(String, f64)],
    pub seed: u64,
    pub timeout: Duration,
    pub monitor: &'a Monitor,
    /// Is told what a new process should do, if it stays silent.
    pub on_silence: &'a dyn Fn(String),
}

enum Reply {
    Answer(String),
    Ended(ExitStatus),
    Silence,
}

impl Kept {
    pub fn start(command: &str) -> Result<Self, Error> {
        let (sender, answers) = mpsc::sync_channel(ANSWERS_HELD);
        Ok(Self { process: Process::start(command, Some(sender))?, answers, answered: 0 })
    }

    /// The game's score, or `None` if the process has played earlier games and then ended in good order.
    /// After anything but an answer it has ended.
    pub fn play(&mut self, call: &Call) -> Result<Option<f64>, Error> {
        let id = self.answered + 1;
        let request = request(call.weights, call.seed, Some(id));
        self.process.send(&request);
        let reply = self.wait(call);
        call.monitor.report(0)?;

        let problem = match reply {
            Reply::Answer(answer) => match score(&answer, id) {
                Ok(score) => {
                    self.answered = id;
                    return Ok(Some(score));
                }
                // It has answered, so it can play on.
                Err(problem @ Problem::OfTheWeights(_)) => {
                    self.answered = id;
                    return Err(self.process.failure(problem, &request));
                }
                Err(problem) => problem,
            },
            Reply::Ended(status) if !status.success() => Problem::of_a_crash(status),
            Reply::Ended(_) if self.answered > 0 => return Ok(None),
            Reply::Ended(_) => Problem::OfTheProgram(message!(
                "ended without an answer. {}; or leave out {}",
                self.what_is_awaited(),
                switch("evaluator_persistent")
            )),
            Reply::Silence => Problem::OfTheProgram(message!(
                "gave no answer in {}. {}; if it is only slow, raise {}",
                format!("{:?}", call.timeout),
                self.what_is_awaited(),
                flag("evaluator_timeout")
            )),
        };
        self.process.end();
        Err(self.process.failure(problem, &request))
    }

    fn wait(&mut self, call: &Call) -> Reply {
        let started = Instant::now();
        let is_patient = || started.elapsed() < call.timeout && !call.monitor.should_stop();
        while is_patient() {
            let status = match self.answers.recv_timeout(LONGEST_NAP.min(call.timeout)) {
                Ok(answer) => return Reply::Answer(answer),
                // Something that it started may hold its output open after it has ended.
                Err(RecvTimeoutError::Timeout) => self.process.status(),
                Err(RecvTimeoutError::Disconnected) => self.process.wait(&is_patient),
            };
            if let Some(status) = status {
                self.process.end();
                return self.answers.try_recv().map_or(Reply::Ended(status), Reply::Answer);
            }
            if self.answered == 0 && started.elapsed() > SUSPECT_SILENCE {
                (call.on_silence)(format!("the evaluator has not answered yet. {}", self.what_is_awaited()));
            }
        }
        Reply::Silence
    }

    fn what_is_awaited(&self) -> String {
        let printed = match self.process.output.last_line() {
            line if line.is_empty() => "It has printed nothing".to_owned(),
            line => format!("The last line that it printed is {}", quote(&line)),
        };
        format!(
            "{printed}.\nIt must read one line at a time, not wait for the end of its input, print a line such as {} \
             for each, and flush its output (in Python, print(..., flush=True))",
            sample_answer(self.answered + 1)
        )
    }
}
