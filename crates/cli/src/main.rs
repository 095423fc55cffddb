//! The `linesmith` program.

#[cfg(feature = "mpi")]
mod cluster;
mod commands;
mod failure;
mod flags;
mod output;
mod progress;

use std::process::ExitCode;

use clap::Parser;
use linesmith_play::{Backend, Judge, Monitor};

use commands::{Cli, Context};
use failure::Failure;

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    let monitor = Monitor::default();
    let judge = Judge::default().on(Backend::from_environment()?).watched_by(&monitor);
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.unwrap_or(0).into())
        .build_global()
        .map_err(|error| Failure::Other(format!("cannot start threads: {error}; lower --threads")))?;

    let signalled = monitor.clone();
    ctrlc::set_handler(move || signalled.interrupt())
        .map_err(|error| Failure::Other(format!("cannot handle signals: {error}")))?;

    #[cfg(feature = "mpi")]
    return cluster::run(judge, |judge| cli.run(&Context { judge, monitor }));
    #[cfg(not(feature = "mpi"))]
    cli.run(&Context { judge, monitor })
}
