//! A new process for each game.

use std::time::Duration;

use linesmith_play::Monitor;
use linesmith_settings::{flag, message};
use web_time::Instant;

use super::process::Process;
use super::protocol::{Problem, last_score};
use crate::error::Error;

/// Gives `command` the request as its whole input, and takes its last line for the score.
pub(super) fn play(command: &str, request: &str, timeout: Duration, monitor: &Monitor) -> Result<f64, Error> {
    let mut process = Process::start(command, None)?;
    process.send(request);
    process.close_input();
    let started = Instant::now();
    let status = process.wait(&|| started.elapsed() < timeout && !monitor.should_stop());
    monitor.report(0)?;
    process.end();

    let problem = match (status, last_score(&process.output.last_line())) {
        (None, _) => Problem::OfTheProgram(message!(
            "gave no answer in {timeout:?}; mend it or raise {}",
            flag("evaluator_timeout")
        )),
        (Some(status), _) if !status.success() => Problem::of_a_crash(status),
        (_, Ok(score)) => return Ok(score),
        (_, Err(problem)) => problem,
    };
    Err(process.failure(problem, request))
}
