//! The `linesmith` program. It reads a command line, calls `linesmith-lab`, and shows what that gives.
//!
//! It is a library too, so that the wheel can install the program.

mod adapter;
#[cfg(feature = "mpi")]
mod cluster;
mod commands;
mod console;
mod flags;
mod help;
mod host;
mod launcher;
mod stopping;
mod tbp;
mod thinker;
mod views;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches};
use linesmith_lab::{Failure, Lab, STACK_BYTES};
use linesmith_settings::Code;

use commands::Cli;
use console::Console;
use stopping::Stopping;

/// Runs a whole command line, the program's name first, and gives the exit status. It takes over the process.
pub fn main(words: Vec<OsString>) -> u8 {
    // Elsewhere the main thread has stack enough, and a signal interrupts that thread first.
    if !cfg!(windows) {
        return parse_and_run(words);
    }
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| parse_and_run(words)) {
        Ok(thread) => thread.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault)),
        Err(error) => console::fail(&Failure::system(format!("cannot start a thread: {error}"))),
    }
}

fn parse_and_run(words: Vec<OsString>) -> u8 {
    let cli = Cli::from_arg_matches(&definition().get_matches_from(&words));
    let cli = cli.unwrap_or_else(|error| error.format(&mut definition()).exit());
    run(cli, &words).map_or_else(|failure| console::fail(&failure), |()| 0)
}

/// The definition of every command and flag.
pub fn definition() -> clap::Command {
    help::with_pages(Cli::command(), "")
}

fn run(cli: Cli, words: &[OsString]) -> Result<(), Failure> {
    let lab = Console::open()?;
    let threads = cli.threads.0.threads;
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .build_global()
        .map_err(|error| Failure::system(format!("cannot start threads: {error}; lower --threads")))?;

    launcher::warning(threads.is_some()).into_iter().for_each(|warning| lab.warn(Code::System, warning));
    let stopping = Stopping::on_signals(&lab.monitor)?;

    // Of several ranks, only the one that runs the command acts on a signal.
    let command = |lab: &Lab| {
        stopping.enforce(lab);
        cli.run(words, lab)?;
        // A command may carry on past a step that was interrupted, such as its report. It has still not done all its work.
        if lab.monitor.is_interrupted() { Err(Failure::Interrupted) } else { Ok(()) }
    };
    #[cfg(feature = "mpi")]
    return cluster::run(lab, command);
    #[cfg(not(feature = "mpi"))]
    command(&lab)
}
