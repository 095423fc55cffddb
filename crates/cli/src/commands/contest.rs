use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand};
use linesmith_contest::{Effort, Evaluation, MAX_WIDTH, Record, Solver};
use linesmith_formats::{read_text, write_atomically};
use serde_json::json;

use super::eval::clears_row;
use crate::context::Context;
use crate::failure::Failure;
use crate::flags::{NameFlags, PlayerFlags, seconds};
use crate::output::{check_destination, long_number, note, print, row, table};
use crate::progress::Progress;

#[derive(Subcommand)]
pub enum Contest {
    /// Replay a record and print its score
    Score {
        /// The record
        file: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Search for a high-scoring record
    Solve(Solve),
    /// Let a player choose one piece at a time, and write its record
    Play {
        /// A preset, a weights file or a run's folder
        player: String,
        #[command(flatten)]
        result: ResultFlags,
        #[command(flatten)]
        names: NameFlags,
    },
}

#[derive(Args)]
pub struct ResultFlags {
    /// The record to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Solve {
    /// Search as widely as fits in this time
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: f64,
    /// Keep about this many boards instead, which makes the result repeatable
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = clap::value_parser!(u32).range(1..=MAX_WIDTH as i64))]
    width: Option<u32>,
    /// Start from this record: complete it, or search its stretches again
    #[arg(long, value_name = "FILE", alias = "from")]
    improve: Option<PathBuf>,
    /// Rank boards by a tuning run's champion or a JSON file [default: the shipped weights]
    #[arg(long, value_name = "DIR|FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    result: ResultFlags,
}

pub fn read_record(path: &Path) -> Result<Record, Failure> {
    let source = read_text(path).map_err(|error| Failure::in_file(path, error))?;
    source.parse().map_err(|error| Failure::in_file(path, error))
}

impl Contest {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Score { file, json } => show(&read_record(&file)?, json),
            Self::Solve(solve) => solve.run(context),
            Self::Play { player, result, names } => {
                check_destination(&result.output)?;
                result.save(&linesmith_contest::play(&PlayerFlags::from(names).load(&player)?)?)
            }
        }
    }
}

impl Solve {
    fn run(self, context: &Context) -> Result<(), Failure> {
        check_destination(&self.result.output)?;
        let start = self.improve.as_deref().map(read_record).transpose()?;
        let evaluation = self.weights.as_deref().map(Evaluation::read).transpose()?.unwrap_or_default();
        let effort = self
            .width
            .map_or(Effort::Time(Duration::from_secs_f64(self.seconds)), |width| Effort::Width(width as usize));
        let solver = Solver::new(evaluation, effort, &context.monitor);

        let bar = Progress::bar("starting", 0.0, &context.monitor);
        let report = |at: linesmith_contest::Progress| {
            bar.update(
                format!("piece {} | score {} | width {}", at.piece, long_number(at.score.into()), at.width),
                Some(at.done),
            );
        };
        let record = match &start {
            Some(start) => solver.improve(start, report),
            None => solver.solve(report),
        };
        drop(bar);
        self.result.save(&record)?;
        if context.monitor.is_interrupted() {
            note("The best line so far is saved. To go on from it, give it to --improve.");
            return Err(Failure::Interrupted);
        }
        Ok(())
    }
}

impl ResultFlags {
    /// What is written and reported is the text as read back, not what the search believed.
    fn save(&self, record: &Record) -> Result<(), Failure> {
        let text = format!("{record}\n");
        let checked: Record =
            text.parse().map_err(|error| Failure::Other(format!("the record came out invalid: {error}")))?;
        let shown = show(&checked, self.json);
        write_atomically(&self.output, text.as_bytes())?;
        shown
    }
}

fn show(record: &Record, json: bool) -> Result<(), Failure> {
    let outcome = record.replay().finish();
    let ending = outcome.ending.map(|ending| ending.to_string()).unwrap_or_default();
    if json {
        return print(
            json!({ "score": outcome.score, "pieces": outcome.pieces, "clears": outcome.clears, "ending": ending }),
        );
    }
    print(table(
        "<<",
        &[
            row!["Score", outcome.score],
            row!["Pieces", outcome.pieces],
            clears_row(outcome.clears),
            row!["Ended", ending],
        ],
    ))
}
