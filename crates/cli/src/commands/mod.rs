//! The command line: one file for each command.

mod bench;
mod check;
mod compare;
mod contest;
mod eval;
mod examples;
mod explain;
mod export;
mod lists;
mod plot;
mod report;
mod resume;
mod sweep;
mod tbp;
mod train;
mod view;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::context::Context;
use crate::failure::Failure;
use crate::output::{print, warn_if};

/// Trains the weights of Tetris-playing heuristics.
#[derive(Parser)]
#[command(
    name = "linesmith",
    bin_name = "linesmith",
    version,
    max_term_width = 80,
    after_help = "A PLAYER is a preset's name, a weights file or a run's folder.\n\nExamples:\n  linesmith train\n  linesmith watch champion"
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
    #[command(after_help = examples::TRAIN)]
    Train(Box<train::Train>),
    /// Continue or extend a run
    #[command(after_help = examples::RESUME)]
    Resume(resume::Resume),
    /// Train with several seeds and settings, and compare the results
    #[command(after_help = examples::SWEEP)]
    Sweep(Box<sweep::Sweep>),
    /// Write a player's weights for another program
    #[command(after_help = examples::EXPORT)]
    Export(export::Export),
    /// Draw runs' fitness or weights
    #[command(after_help = examples::PLOT)]
    Plot(plot::Plot),
    /// Write a web page about a run, several runs or a sweep
    #[command(after_help = examples::REPORT)]
    Report(report::Report),
    /// Measure a player
    #[command(after_help = examples::EVAL)]
    Eval(eval::Eval),
    /// Measure several players under the same rules
    #[command(after_help = examples::COMPARE)]
    Compare(compare::Compare),
    /// Show how a player scores each placement of a piece
    #[command(after_help = examples::EXPLAIN)]
    Explain(explain::Explain),
    /// Check that a player makes the moves in a log of your own bot
    #[command(after_help = examples::CHECK)]
    Check(check::Check),
    /// Watch a player, a run in progress or a contest record
    #[command(after_help = examples::WATCH)]
    Watch(view::Watch),
    /// Play a game yourself
    #[command(after_help = examples::PLAY)]
    Play(view::Play),
    /// Watch two players on the same pieces, or exchanging garbage
    #[command(after_help = examples::VERSUS)]
    Versus(view::Versus),
    /// Run a player as a Tetris Bot Protocol bot
    #[command(after_help = examples::TBP)]
    Tbp(tbp::Tbp),
    /// Score, solve or play the Tencent contest
    #[command(subcommand, after_help = examples::CONTEST)]
    Contest(contest::Contest),
    /// List the features and their sets
    #[command(after_help = examples::FEATURES)]
    Features(lists::List),
    /// List the players that ship with linesmith
    #[command(after_help = examples::PRESETS)]
    Presets(lists::List),
    /// Time the engine on this machine
    #[command(after_help = examples::BENCH)]
    Bench(bench::Bench),
    /// Print the licences of the font and the libraries in this program
    #[command(after_help = examples::LICENSES)]
    Licenses,
    /// Print a completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn uses_threads(&self) -> bool {
        use Command::*;
        let trains = matches!(self, Train(_) | Resume(_) | Sweep(_) | Contest(contest::Contest::Solve(_)));
        trains || matches!(self, Export(_) | Report(_) | Eval(_) | Compare(_) | Bench(_))
    }
}

impl Cli {
    /// `words` are those that it was read from.
    pub fn run(self, words: &[OsString], context: &Context) -> Result<(), Failure> {
        warn_if(self.threads.is_some() && !self.command.uses_threads(), "threads", "this command works on one thread");
        match self.command {
            Command::Train(command) => command.run(context),
            Command::Resume(command) => command.run(context),
            Command::Sweep(command) => command.run(words, context),
            Command::Export(command) => command.run(context),
            Command::Report(command) => command.run(context),
            Command::Plot(command) => command.run(),
            Command::Eval(command) => command.run(context),
            Command::Compare(command) => command.run(context),
            Command::Explain(command) => command.run(),
            Command::Check(command) => command.run(context),
            Command::Watch(command) => command.run(context),
            Command::Play(command) => command.run(context),
            Command::Versus(command) => command.run(context),
            Command::Tbp(command) => command.run(),
            Command::Contest(command) => command.run(context),
            Command::Features(command) => command.features(),
            Command::Presets(command) => command.presets(),
            Command::Bench(command) => command.run(context, self.threads),
            Command::Licenses => print(include_str!("../../THIRD-PARTY-LICENSES.txt").trim_end()),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "linesmith", &mut script);
                print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}
