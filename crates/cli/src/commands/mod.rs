//! The commands. Each takes its operands and its paths here, and the rest of its flags from its request.

mod contest;
mod examples;
mod files;
mod measuring;
mod own_bot;
mod tbp;
mod training;
mod view;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use linesmith_lab::{Failure, Lab, Threads, requests};

use crate::console::{print, show};
use crate::flags::{Flags, JsonFlag};

/// Trains the weights of Tetris-playing heuristics.
#[derive(Parser)]
#[command(
    name = "linesmith",
    bin_name = "linesmith",
    version,
    max_term_width = 80,
    mut_arg("threads", |threads| threads.global(true)),
    after_help = "A PLAYER is a preset's name, a weights file or a run's folder.\n\nExamples:\n  linesmith train\n  linesmith watch champion"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    pub threads: Flags<Threads>,
}

#[derive(Subcommand)]
enum Command {
    /// Train weights in a new run
    #[command(after_help = examples::TRAIN)]
    Train(Box<training::Train>),
    /// Give your own bot better weights, from its log and its source
    #[command(after_help = examples::TUNE)]
    Tune(own_bot::Tune),
    /// Print the code that writes your bot's log
    #[command(after_help = examples::LOGGER)]
    Logger(own_bot::Logger),
    /// Find your bot's features, weights and rules from its log
    #[command(after_help = examples::IDENTIFY)]
    Identify(own_bot::Identify),
    /// Continue or extend a run
    #[command(after_help = examples::RESUME)]
    Resume(training::Resume),
    /// Train with several seeds and settings, and compare the results
    #[command(after_help = examples::SWEEP)]
    Sweep(Box<training::Sweep>),
    /// Write a player's weights for another program
    #[command(after_help = examples::EXPORT)]
    Export(files::Export),
    /// Draw runs' fitness or weights
    #[command(after_help = examples::PLOT)]
    Plot(files::Plot),
    /// Write a web page about a run, several runs or a sweep
    #[command(after_help = examples::REPORT)]
    Report(files::Report),
    /// Measure a player
    #[command(after_help = examples::EVAL)]
    Eval(measuring::Eval),
    /// Measure several players under the same rules
    #[command(after_help = examples::COMPARE)]
    Compare(measuring::Compare),
    /// Show how a player scores each placement of a piece
    #[command(after_help = examples::EXPLAIN)]
    Explain(measuring::Explain),
    /// Check that a player makes the moves in a log of your own bot
    #[command(after_help = examples::CHECK)]
    Check(measuring::Check),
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
    Features(JsonFlag),
    /// List the players that ship with linesmith
    #[command(after_help = examples::PRESETS)]
    Presets(JsonFlag),
    /// Time the engine on this machine
    #[command(after_help = examples::BENCH)]
    Bench(measuring::Bench),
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
        let trains =
            matches!(self, Train(_) | Tune(_) | Resume(_) | Sweep(_) | Contest(contest::Contest::Solve { .. }));
        trains || matches!(self, Identify(_) | Export(_) | Report(_) | Eval(_) | Compare(_) | Bench(_))
    }
}

impl Cli {
    /// `words` are those that it was read from.
    pub fn run(self, words: &[OsString], lab: &Lab) -> Result<(), Failure> {
        if !self.command.uses_threads() {
            lab.warn_of_threads(self.threads.0);
        }
        match self.command {
            Command::Train(command) => command.run(lab),
            Command::Tune(command) => command.run(lab),
            Command::Logger(command) => command.run(),
            Command::Identify(command) => command.run(lab),
            Command::Resume(command) => command.run(lab),
            Command::Sweep(command) => command.run(words, lab),
            Command::Export(command) => command.run(lab),
            Command::Report(command) => command.run(lab),
            Command::Plot(command) => command.run(lab),
            Command::Eval(command) => command.run(lab),
            Command::Compare(command) => command.run(lab),
            Command::Explain(command) => command.run(lab),
            Command::Check(command) => command.run(lab),
            Command::Watch(command) => command.run(lab),
            Command::Play(command) => command.run(lab),
            Command::Versus(command) => command.run(lab),
            Command::Tbp(command) => command.run(lab),
            Command::Contest(command) => command.run(lab),
            Command::Features(form) => show(requests::features()?, form.json),
            Command::Presets(form) => show(requests::presets(), form.json),
            Command::Bench(command) => command.run(self.threads.0, lab),
            Command::Licenses => print(include_str!("../../THIRD-PARTY-LICENSES.txt").trim_end()),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "linesmith", &mut script);
                print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}
