//! Spreading a command over the ranks of `mpirun`.
//!
//! Rank 0 runs the command. The others only run its tasks, each on all its cores. Every MPI call is
//! made on the main thread, and polls, because blocking calls spin on a core that tasks could use.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};

use linesmith_engine::Backend;
use linesmith_lab::{Failure, Lab};
use linesmith_play::{Done, Error, Monitor, Task, Workers};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source};
use serde::{Deserialize, Serialize};

use crate::console::note;
use crate::launcher::check_world;

/// What the launchers of MPICH, Open MPI, Slurm and Cray set.
const RANK_VARIABLES: [&str; 4] = ["PMI_RANK", "PMIX_RANK", "OMPI_COMM_WORLD_RANK", "PALS_RANKID"];

#[derive(Serialize, Deserialize)]
enum Message {
    Hello {
        threads: usize,
    },
    /// A task cancels those of earlier batches.
    Task {
        batch: u64,
        index: usize,
        task: Box<Task>,
    },
    Done {
        batch: u64,
        index: usize,
        done: Option<Done>,
    },
    Goodbye,
}

fn send(rank: usize, message: &Message) {
    let bytes = serde_json::to_vec(message).expect("plain data always encodes");
    SimpleCommunicator::world().process_at_rank(rank as i32).send(&bytes[..]);
}

/// A waiting message and its sender.
fn receive() -> Option<(usize, Message)> {
    let (bytes, status) =
        SimpleCommunicator::world().any_process().immediate_matched_probe()?.matched_receive_vec::<u8>();
    match serde_json::from_slice(&bytes) {
        Ok(message) => Some((status.source_rank() as usize, message)),
        Err(error) => {
            note(format!(
                "error: rank {} sent an unreadable message ({error}); run the same linesmith on every rank",
                status.source_rank()
            ));
            SimpleCommunicator::world().abort(1)
        }
    }
}

/// How long to sleep between polls: a small share of the time that nothing has happened for.
fn nap(quiet_since: Instant) -> Duration {
    (quiet_since.elapsed() / 16).clamp(Duration::from_micros(10), Duration::from_micros(250))
}

fn wait_for_message() -> (usize, Message) {
    let started = Instant::now();
    loop {
        match receive() {
            Some(message) => return message,
            None => std::thread::sleep(nap(started)),
        }
    }
}

/// Runs `command` on rank 0, and serves it on the others.
pub fn run(mut lab: Lab, command: impl FnOnce(&Lab) -> Result<(), Failure>) -> Result<(), Failure> {
    // Started by hand, as on a login node, the program needs no working MPI.
    if !RANK_VARIABLES.iter().any(|name| std::env::var_os(name).is_some()) {
        check_world(1)?;
        return command(&lab);
    }
    let Some((universe, _)) = mpi::initialize_with_threading(mpi::Threading::Funneled) else {
        return Err(Failure::system("MPI could not be started"));
    };
    let ranks = universe.world().size() as usize;
    check_world(ranks)?;
    if universe.world().rank() != 0 {
        serve();
        return Ok(());
    }
    let mut threads = vec![rayon::current_num_threads(); ranks];
    for _ in 1..ranks {
        if let (rank, Message::Hello { threads: count }) = wait_for_message() {
            threads[rank] = count;
        }
    }
    note(format!("Using {ranks} ranks with {} threads in all", threads.iter().sum::<usize>()));
    let cluster = Arc::new(Cluster { threads, ledger: Mutex::default() });
    lab.judge = lab.judge.with_workers(cluster.clone());
    let outcome = command(&lab);
    let Ledger { tasks, busy, .. } = *cluster.ledger();
    if tasks > 0 {
        note(format!("Rank 0 handed out {tasks} tasks, at {:.0} µs each", busy.as_secs_f64() * 1e6 / tasks as f64));
    }
    (1..ranks).for_each(|rank| send(rank, &Message::Goodbye));
    for _ in 1..ranks {
        while !matches!(wait_for_message().1, Message::Goodbye) {}
    }
    outcome
}

/// Runs tasks until rank 0 says goodbye. Signals are for rank 0 to act on.
fn serve() {
    send(0, &Message::Hello { threads: rayon::current_num_threads() });
    let (results, finished) = mpsc::channel();
    let mut current = 0;
    let mut monitor = Monitor::default();
    let mut quiet_since = Instant::now();
    loop {
        match receive() {
            Some((_, Message::Task { batch, index, task })) => {
                if std::mem::replace(&mut current, batch) != batch {
                    std::mem::take(&mut monitor).interrupt();
                }
                let results = results.clone();
                let monitor = monitor.clone();
                rayon::spawn_fifo(move || {
                    _ = results.send(Message::Done { batch, index, done: task.run(Backend::default(), &monitor).ok() })
                });
            }
            Some(_) => break,
            None => match finished.recv_timeout(nap(quiet_since)) {
                Ok(message) => send(0, &message),
                Err(_) => continue,
            },
        }
        quiet_since = Instant::now();
    }
    monitor.interrupt();
    send(0, &Message::Goodbye);
}

struct Cluster {
    /// Each rank's threads.
    threads: Vec<usize>,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    batch: u64,
    /// The tasks that other ranks did, and the time spent on sending them and reading their results.
    tasks: u64,
    busy: Duration,
}

impl Cluster {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl Workers for Cluster {
    fn cores(&self) -> usize {
        self.threads.iter().sum()
    }

    /// Each thread on each rank takes the next task as it comes free.
    fn run(&self, tasks: &[Task], backend: Backend, monitor: &Monitor) -> Result<Vec<Done>, Error> {
        let mut ledger = self.ledger();
        ledger.batch += 1;
        let batch = ledger.batch;
        let next = AtomicUsize::new(0);
        let claim = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < tasks.len());
        let hand_out = |rank| {
            claim().inspect(|&index| send(rank, &Message::Task { batch, index, task: Box::new(tasks[index].clone()) }))
        };
        let (results, finished) = mpsc::channel();
        rayon::in_place_scope(|scope| {
            for _ in 0..self.threads[0] {
                scope.spawn(|_| {
                    while claim().is_some_and(|index| {
                        tasks[index].run(backend, monitor).is_ok_and(|done| results.send((index, done)).is_ok())
                    }) {}
                });
            }
            // A thread at a time from every rank, so that a short batch is spread evenly.
            for thread in 0..self.threads.iter().copied().max().unwrap_or(0) {
                (1..self.threads.len()).filter(|&rank| thread < self.threads[rank]).for_each(|rank| _ = hand_out(rank));
            }
            let mut all = Vec::with_capacity(tasks.len());
            let mut quiet_since = Instant::now();
            while all.len() < tasks.len() {
                monitor.report(0)?;
                let polled = Instant::now();
                match receive() {
                    Some((rank, Message::Done { batch: theirs, index, done: Some(done) })) if theirs == batch => {
                        hand_out(rank);
                        ledger.tasks += 1;
                        ledger.busy += polled.elapsed();
                        done.report(monitor)?;
                        all.push((index, done));
                        quiet_since = Instant::now();
                    }
                    Some(_) => {}
                    None => all.extend(finished.recv_timeout(nap(quiet_since))),
                }
            }
            all.sort_by_key(|&(index, _)| index);
            Ok(all.into_iter().map(|(_, done)| done).collect())
        })
    }
}
