//! The command line: one file for each command.

mod bench;
mod compare;
mod contest;
mod eval;
mod explain;
mod export;
mod lists;
mod plot;
mod train;
mod view;

use clap::{CommandFactory, Parser, Subcommand};

use crate::context::Context;
use crate::failure::Failure;
use crate::output::print;

/// Trains the weights of Tetris-playing heuristics.
#[derive(Parser)]
#[command(
    name = "linesmith",
    version,
    after_help = "A PLAYER is a preset's name, a weights file or a run's folder.\nStart with: linesmith train"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Train weights in a new run
    Train(Box<train::Train>),
    /// Continue or extend a run
    Resume(train::Resume),
    /// Write a player's weights for another program
    Export(export::Export),
    /// Draw runs' fitness or weights
    Plot(plot::Plot),
    /// Measure a player
    Eval(eval::Eval),
    /// Measure several players under the same rules
    Compare(compare::Compare),
    /// Show how a player scores each placement of a piece
    Explain(explain::Explain),
    /// Watch a player, a run in progress or a contest record
    Watch(view::Watch),
    /// Play a game yourself
    Play(view::Play),
    /// Watch two players on the same pieces
    Versus(view::Versus),
    /// Score, solve or play the Tencent contest
    #[command(subcommand)]
    Contest(contest::Contest),
    /// List the features and their sets
    Features(lists::List),
    /// List the players that ship with linesmith
    Presets(lists::List),
    /// Time the engine on this machine
    Bench(bench::Bench),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self.command {
            Command::Train(command) => command.run(context),
            Command::Resume(command) => command.run(context),
            Command::Export(command) => command.run(context),
            Command::Plot(command) => command.run(),
            Command::Eval(command) => command.run(context),
            Command::Compare(command) => command.run(context),
            Command::Explain(command) => command.run(),
            Command::Watch(command) => command.run(context),
            Command::Play(command) => command.run(context),
            Command::Versus(command) => command.run(context),
            Command::Contest(command) => command.run(context),
            Command::Features(command) => command.features(),
            Command::Presets(command) => command.presets(),
            Command::Bench(command) => command.run(context, self.threads),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "linesmith", &mut script);
                print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}
