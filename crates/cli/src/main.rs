//! The `linesmith` program.

#[cfg(feature = "mpi")]
mod cluster;
mod commands;
mod context;
mod failure;
mod flags;
mod output;
mod progress;
mod setting_flags;
mod training;
mod views;

use std::process::ExitCode;

use clap::Parser;
use linesmith_play::{Backend, Judge, Monitor};
use signal_hook::consts::{SIGINT, SIGTERM};

use commands::Cli;
use context::Context;
use failure::Failure;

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

    // SIGHUP keeps its usual meaning, so that a run under nohup outlives its terminal.
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, monitor.flag())
            .map_err(|error| Failure::Other(format!("cannot handle signals: {error}")))?;
    }

    // Past a limit on file size, a write should fail with a message and not kill the program.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());

    #[cfg(feature = "mpi")]
    return cluster::run(Context { judge, monitor }, |context| cli.run(context));
    #[cfg(not(feature = "mpi"))]
    cli.run(&Context { judge, monitor })
}
