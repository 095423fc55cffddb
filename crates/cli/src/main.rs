//! The `linesmith` program.

#[cfg(feature = "mpi")]
mod cluster;
mod commands;
mod context;
mod evaluator;
mod failure;
mod flags;
mod launcher;
mod measuring;
mod output;
mod own_game;
mod players;
mod progress;
mod reading;
mod setting_flags;
mod standing;
mod stopping;
mod training;
mod views;

use std::process::ExitCode;

use clap::Parser;
use linesmith_play::{Backend, Judge, Monitor};

use commands::Cli;
use context::Context;
use failure::Failure;
use stopping::Stopping;

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            let (message, status) = failure.message_and_status();
            output::note(message);
            ExitCode::from(status)
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    let monitor = Monitor::default();
    let judge = Judge::default().on(Backend::from_environment()?).watched_by(&monitor);
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.unwrap_or(0).into())
        .build_global()
        .map_err(|error| Failure::Other(format!("cannot start threads: {error}; lower --threads")))?;

    launcher::warning(cli.threads).into_iter().for_each(output::note);
    let context = Context { judge, stopping: Stopping::on_signals(&monitor)?, monitor };

    // Of several ranks, only the one that runs the command acts on a signal.
    let command = |context: &Context| {
        context.stopping.enforce(&context.monitor);
        cli.run(context)
    };
    #[cfg(feature = "mpi")]
    return cluster::run(context, command);
    #[cfg(not(feature = "mpi"))]
    command(&context)
}
