//! How many cores a default run can keep busy, from the times of its tasks.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use linesmith_engine::Backend;
use linesmith_play::{Done, Error, Judge, Monitor, Task, Workers};
use rayon::prelude::*;
use serde::Serialize;
use web_time::Instant;

use crate::answer::Answer;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::text::{long_number, row, table};

/// The machine that the tasks are dealt out to on paper.
const CORES: usize = 16;

/// Runs tasks on this machine's threads, and keeps the times of each batch's. A batch waits for the one before it.
#[derive(Default)]
struct Stopwatch(Mutex<Vec<Vec<Duration>>>);

impl Workers for Stopwatch {
    fn cores(&self) -> usize {
        CORES
    }

    fn run(&self, tasks: &[Task], backend: Backend, monitor: &Monitor) -> Result<Vec<Done>, Error> {
        let timed = |task: &Task| {
            let started = Instant::now();
            Ok((task.run(backend, monitor)?, started.elapsed()))
        };
        let (done, times) =
            tasks.par_iter().with_max_len(1).map(timed).collect::<Result<Vec<_>, Error>>()?.into_iter().unzip();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(times);
        Ok(done)
    }
}

/// The time that a batch takes on [`CORES`] cores, each of which takes the next task when it is free.
fn time_on_many_cores(tasks: &[Duration]) -> Duration {
    let mut cores = [Duration::ZERO; CORES];
    for &task in tasks {
        cores[0] += task;
        cores.sort_unstable();
    }
    cores[CORES - 1]
}

#[derive(Debug, Serialize)]
pub struct TaskTimes {
    pub tasks: usize,
    pub batches: usize,
    pub work_seconds: f64,
    pub chain_seconds: f64,
    pub seconds_on_16_cores: f64,
}

pub(super) fn time_a_default_run(lab: &Lab) -> Result<Answer<TaskTimes>, Failure> {
    let stopwatch = Arc::new(Stopwatch::default());
    let progress = lab.progress("timing the tasks of a default run");
    super::training::train_by_default(Judge::default().with_workers(stopwatch.clone()), &lab.monitor)?;
    drop(progress);

    let batches = stopwatch.0.lock().unwrap_or_else(PoisonError::into_inner);
    let sum = |of_a_batch: fn(&[Duration]) -> Duration| {
        batches.iter().map(|batch| of_a_batch(batch).as_secs_f64()).sum::<f64>()
    };
    let work = sum(|batch| batch.iter().sum());
    let chain = sum(|batch| batch.iter().copied().max().unwrap_or_default());
    let on_many_cores = sum(time_on_many_cores);
    let tasks: usize = batches.iter().map(Vec::len).sum();
    let rows = [
        row!["Tasks", format!("{} in {} batches", long_number(tasks as f64), batches.len())],
        row!["All the work", format!("{work:.2} s")],
        row!["Longest chain", format!("{chain:.2} s, 1/{:.1} of that", work / chain)],
        row![format!("Dealt to {CORES} cores"), format!("{on_many_cores:.2} s, 1/{:.1} of it", work / on_many_cores)],
    ];
    let times = TaskTimes {
        tasks,
        batches: batches.len(),
        work_seconds: work,
        chain_seconds: chain,
        seconds_on_16_cores: on_many_cores,
    };
    Ok(Answer::new(times, table("<<", &rows)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_past_the_cores_waits_for_the_first_that_is_free() {
        let mut tasks = vec![Duration::from_secs(3); CORES];
        tasks[5] = Duration::from_secs(2);
        assert_eq!(time_on_many_cores(&tasks), Duration::from_secs(3));
        tasks.push(Duration::from_secs(4));
        assert_eq!(time_on_many_cores(&tasks), Duration::from_secs(6));
    }
}
