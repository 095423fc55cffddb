use std::path::PathBuf;

use clap::{Args, Subcommand};
use linesmith_lab::requests::contest::{Play, Solve, read_record, score};
use linesmith_lab::{Failure, Lab};

use crate::console::show;
use crate::flags::{Flags, JsonFlag};

#[derive(Subcommand)]
pub enum Contest {
    /// Replay a record and print its score
    Score {
        /// The record
        file: PathBuf,
        #[command(flatten)]
        form: JsonFlag,
    },
    /// Search for a high-scoring record
    Solve {
        /// Start from this record: complete it, or search its stretches again
        #[arg(long, value_name = "FILE")]
        improve: Option<PathBuf>,
        /// Rank boards by a tuning run's champion or a JSON file [default: the shipped weights]
        #[arg(long, value_name = "DIR|FILE")]
        weights: Option<PathBuf>,
        #[command(flatten)]
        result: ResultFlags,
        #[command(flatten)]
        request: Flags<Solve>,
    },
    /// Let a player choose one piece at a time, and write its record
    Play {
        /// A preset, a weights file or a run's folder
        player: String,
        #[command(flatten)]
        result: ResultFlags,
        #[command(flatten)]
        request: Flags<Play>,
    },
}

#[derive(Args)]
pub struct ResultFlags {
    /// The record to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    form: JsonFlag,
}

impl Contest {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        match self {
            Self::Score { file, form } => show(score(&read_record(&file, lab)?), form.json),
            Self::Solve { improve, weights, result, request: Flags(mut request) } => {
                request.result.output = result.output;
                show(Solve { improve, weights, ..request }.run(lab)?, result.form.json)
            }
            Self::Play { player, result, request: Flags(mut request) } => {
                request.result.output = result.output;
                show(Play { player: player.into(), ..request }.run(lab)?, result.form.json)
            }
        }
    }
}
