//! The commands. Each takes its operands and its paths here, and the rest of its flags from its request.

mod bots;
mod contest;
mod files;
mod measuring;
mod own_bot;
mod studio;
mod training;
mod view;

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use linesmith_lab::{Failure, Lab, Threads, requests};

use crate::console::{print, show};
use crate::flags::{Flags, JsonFlag};

/// Finds the weights that make a Tetris bot play well.
#[derive(Parser)]
#[command(
    name = "linesmith",
    bin_name = "linesmith",
    version,
    max_term_width = 80,
    mut_arg("threads", |threads| threads.global(true))
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    pub threads: Flags<Threads>,
}

#[derive(Subcommand)]
enum Command {
    /// Train, watch and tune in a browser
    Studio(studio::Studio),
    /// Train weights in a new run
    Train(Box<training::Train>),
    /// Give your own bot better weights, from its log and its source
    Tune(own_bot::Tune),
    /// Find the features of a player, and not only their weights
    Discover(Box<training::Discover>),
    /// Print the code that writes your bot's log
    Logger(own_bot::Logger),
    /// Find your bot's features, weights and rules from its log
    Identify(own_bot::Identify),
    /// Continue or extend a run
    Resume(training::Resume),
    /// Train with several seeds and settings, and compare the results
    Sweep(Box<training::Sweep>),
    /// Write a player as weights, or as code for another program
    Export(files::Export),
    /// Draw runs' fitness or weights
    Plot(files::Plot),
    /// Write a web page about a run, several runs or a sweep
    Report(files::Report),
    /// Measure how well a player plays
    Eval(measuring::Eval),
    /// Measure several players under the same rules
    Compare(measuring::Compare),
    /// Show how a player scores each placement of a piece
    Explain(measuring::Explain),
    /// Check that a player makes the moves in a log of your own bot
    Check(measuring::Check),
    /// Watch a player, a run in progress or a contest record
    Watch(view::Watch),
    /// Play a game yourself
    Play(view::Play),
    /// Watch two players on the same pieces, or exchanging garbage
    Versus(view::Versus),
    /// Run a player as a Tetris Bot Protocol bot
    Tbp(bots::AsABot),
    /// Run a player as a TETR.IO bot of Triangle.js
    Adapter(bots::AsABot),
    /// Score, solve or play the Tencent contest
    #[command(subcommand)]
    Contest(contest::Contest),
    /// List the features and their sets
    Features(JsonFlag),
    /// List the players that ship with linesmith
    Presets(JsonFlag),
    /// Time the engine on this machine
    Bench(measuring::Bench),
    /// Print the licences of the font and the libraries in this program
    Licenses,
    /// Print a completion script for a shell
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn uses_threads(&self) -> bool {
        use Command::*;
        let trains = matches!(
            self,
            Studio(_)
                | Train(_)
                | Discover(_)
                | Tune(_)
                | Resume(_)
                | Sweep(_)
                | Contest(contest::Contest::Solve { .. })
        );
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
            Command::Studio(command) => command.run(lab),
            Command::Train(command) => command.run(lab),
            Command::Tune(command) => command.run(lab),
            Command::Discover(command) => command.run(lab),
            Command::Logger(command) => command.run(lab),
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
            Command::Tbp(command) => command.speak_tbp(lab),
            Command::Adapter(command) => command.speak_to_triangle(lab),
            Command::Contest(command) => command.run(lab),
            Command::Features(form) => show(requests::features()?, form.json),
            Command::Presets(form) => show(requests::presets(), form.json),
            Command::Bench(command) => command.run(self.threads.0, lab),
            Command::Licenses => print(include_str!("../../THIRD-PARTY-LICENSES.txt").trim_end()),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut crate::definition(), "linesmith", &mut script);
                print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}
