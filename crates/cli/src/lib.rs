//! The commands of the `linesmith` program, for that program and for the Python package.
//!
//! A Rust program uses `linesmith-evolve` and the crates under it.

#[cfg(feature = "mpi")]
mod cluster;
mod commands;
mod context;
mod destinations;
mod duels;
pub mod embedded;
mod evaluator;
mod failure;
mod flags;
mod host;
mod launcher;
mod measuring;
mod output;
mod own_game;
mod players;
mod progress;
mod reading;
mod report;
mod setting_flags;
mod sources;
mod standing;
mod stopping;
mod study;
mod sweep;
mod tbp;
mod training;
mod views;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};
use linesmith_play::Monitor;

use commands::Cli;
use context::{Context, judge_watched_by};
use failure::Failure;
use stopping::Stopping;

/// Runs a whole command line, the program's name first, and gives the exit status. It takes over the process.
pub fn main(words: Vec<OsString>) -> u8 {
    match run(Cli::parse_from(&words), &words) {
        Ok(()) => 0,
        Err(failure) => {
            let (message, status) = failure.message_and_status();
            output::note(message);
            status
        }
    }
}

/// The definition of every command and flag.
pub fn definition() -> clap::Command {
    Cli::command()
}

fn run(cli: Cli, words: &[OsString]) -> Result<(), Failure> {
    let monitor = Monitor::default();
    let judge = judge_watched_by(&monitor)?;
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.unwrap_or(0).into())
        .build_global()
        .map_err(|error| Failure::Other(format!("cannot start threads: {error}; lower --threads")))?;

    launcher::warning(cli.threads).into_iter().for_each(output::note);
    let context = Context { judge, stopping: Stopping::on_signals(&monitor)?, monitor };

    // Of several ranks, only the one that runs the command acts on a signal.
    let command = |context: &Context| {
        context.stopping.enforce(&context.monitor);
        cli.run(words, context)?;
        // A command may carry on past a step that was interrupted, such as its report. It has still not done all its work.
        if context.monitor.is_interrupted() { Err(Failure::Interrupted) } else { Ok(()) }
    };
    #[cfg(feature = "mpi")]
    return cluster::run(context, command);
    #[cfg(not(feature = "mpi"))]
    command(&context)
}
