//! A score from the user's own program.

mod kept;
mod once;
mod process;
mod program;
mod protocol;

use std::time::Duration;

pub use program::Program;

use super::interface::Objective;
use super::round::Round;
use super::score::{Score, Verdict};
use crate::error::Error;
use crate::experiment::Experiment;

/// The objective that runs a shell command for each candidate. The command reads
/// `{"weights": {name: number}, "seed": number}` and prints a score as its last line.
pub struct Evaluator {
    program: Program,
    names: Vec<String>,
}

impl Evaluator {
    /// The name of this objective in an experiment. The command itself is never stored.
    pub const NAME: &str = "external";

    /// Runs `command` on the experiment's features, for at most `timeout` a call.
    pub fn new(command: &str, timeout: Duration, experiment: &Experiment) -> Self {
        Self::of(Program::new(command, timeout), experiment)
    }

    /// Has `program` score the experiment's features.
    pub fn of(program: Program, experiment: &Experiment) -> Self {
        Self { program, names: experiment.features().to_vec() }
    }
}

impl Objective for Evaluator {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        round.average(candidates, |weights, seed| {
            let named: Vec<(String, f64)> = self.names.iter().cloned().zip(weights.iter().copied()).collect();
            Ok(self.program.play(&named, seed, &round.monitor)?.into())
        })
    }

    fn can_change(&self) -> bool {
        true
    }

    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        round.verdict(self, champion)
    }
}
