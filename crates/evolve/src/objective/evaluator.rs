//! A score from the user's own program.

use std::io::{Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use linesmith_play::Monitor;
use linesmith_settings::words::quote;
use linesmith_system::ShellCommand;
use serde_json::{Map, Value, json};

use super::interface::{Objective, Round, Score, Verdict};
use crate::error::Error;
use crate::experiment::Experiment;

/// The most of a command's output that is kept, from its end.
const KEPT_BYTES: usize = 4096;
/// A seed of this many bits is valid in every language.
const SEED_BITS: u32 = 31;
/// Between looks at a running command, this thread sleeps for a share of the time so far, within these bounds.
const NAPS_IN_THE_TIME_SO_FAR: u32 = 20;
const SHORTEST_NAP: Duration = Duration::from_micros(200);
const LONGEST_NAP: Duration = Duration::from_millis(20);
/// How long the output of a command that has ended is waited for.
const OUTPUT_WAIT: Duration = Duration::from_secs(2);

/// The objective that runs a shell command for each candidate. The command reads
/// `{"weights": {name: number}, "seed": number}` and prints a score as its last line.
pub struct Evaluator {
    command: String,
    timeout: Duration,
    names: Vec<String>,
}

impl Evaluator {
    /// The name of this objective in an experiment. The command itself is never stored.
    pub const NAME: &str = "external";

    /// Runs `command` on the experiment's features, for at most `timeout` a call.
    pub fn new(command: &str, timeout: Duration, experiment: &Experiment) -> Self {
        Self { command: command.to_owned(), timeout, names: experiment.features().to_vec() }
    }

    fn run(&self, weights: &[f64], seed: u64, monitor: &Monitor) -> Result<Score, Error> {
        let weights: Map<String, Value> =
            self.names.iter().cloned().zip(weights.iter().map(|&weight| weight.into())).collect();
        let input = format!("{}\n", json!({ "weights": weights, "seed": seed >> (u64::BITS - SEED_BITS) }));
        let mut running = ShellCommand::start(&self.command)
            .map_err(|error| Error::Objective(format!("the evaluator could not be started: {error}")))?;
        let child = &mut running.child;
        let stdout = collect(child.stdout.take());
        let stderr = collect(child.stderr.take());
        let stdin = child.stdin.take();
        let sent = input.clone();
        // A command that never reads its input must not block this thread.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(sent.as_bytes())));

        let started = Instant::now();
        let status = loop {
            match child.try_wait() {
                Ok(None) if started.elapsed() < self.timeout && !monitor.should_stop() => {
                    thread::sleep((started.elapsed() / NAPS_IN_THE_TIME_SO_FAR).clamp(SHORTEST_NAP, LONGEST_NAP));
                }
                ended => break ended.ok().flatten(),
            }
        };
        drop(running);
        monitor.report(0)?;

        let [stdout, stderr] = [stdout, stderr].map(|output| output.recv_timeout(OUTPUT_WAIT).unwrap_or_default());
        let last_line = stdout.lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default();
        let problem = match (status, last_line.parse::<f64>()) {
            (None, _) => format!("gave no answer in {:?}; mend it or raise --evaluator-timeout", self.timeout),
            (Some(status), _) if !status.success() => format!("failed ({status})"),
            (_, Ok(score)) if score.is_finite() => return Ok(score.into()),
            _ => format!("printed {} as its last line; it must print a finite number", quote(last_line)),
        };
        Err(Error::Objective(format!(
            "the evaluator {problem}\nits input: {input}its error output: {}",
            stderr.trim_end()
        )))
    }
}

impl Objective for Evaluator {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        round.average(candidates, |weights, seed| self.run(weights, seed, &round.monitor))
    }

    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        round.verdict(self, champion)
    }
}

/// Reads a pipe on its own thread, so that a talkative command cannot block, and sends the tail.
fn collect(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = pipe?;
        let mut tail = Vec::new();
        let mut chunk = [0; KEPT_BYTES];
        while let Ok(count @ 1..) = pipe.read(&mut chunk) {
            tail.extend(&chunk[..count]);
            tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
        }
        sender.send(String::from_utf8_lossy(&tail).into_owned()).ok()
    });
    receiver
}
