use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand};
use linesmith_contest::{Effort, Evaluation, MAX_WIDTH, Record, Solver};
use linesmith_formats::{read_text, write_atomically};
use linesmith_sim::Rules;
use serde_json::json;

use super::eval::clears_row;
use super::examples;
use crate::context::Context;
use crate::failure::Failure;
use crate::flags::seconds;
use crate::output::{
    announce_if_a_stream, check_destination_of_a_record, long_number, looks_like_a_record, note, print, row, table,
};
use crate::players::{PlayerFlags, describe_search};
use crate::progress::{PER_CENT, Progress};
use crate::reading::NameFlags;

#[derive(Subcommand)]
pub enum Contest {
    /// Replay a record and print its score
    #[command(after_help = examples::CONTEST_SCORE)]
    Score {
        /// The record
        file: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Search for a high-scoring record
    #[command(after_help = examples::CONTEST_SOLVE)]
    Solve(Solve),
    /// Let a player choose one piece at a time, and write its record
    #[command(after_help = examples::CONTEST_PLAY)]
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
    /// Overwrite that file even if it holds a better record
    #[arg(long)]
    force: bool,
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
    announce_if_a_stream(path);
    let source = read_text(path).map_err(|error| Failure::in_file(path, error))?;
    source.parse().map_err(|error| Failure::in_file(path, error))
}

impl Contest {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Score { file, json } => show(&read_record(&file)?, json),
            Self::Solve(solve) => solve.run(context),
            Self::Play { player, result, names } => {
                check_destination_of_a_record(&result.output)?;
                let player = PlayerFlags::from(names).load(&player, &|_| false)?;
                if player.previews_wanted() > 0 || *player.rules() != Rules::default() {
                    note(format!(
                        "warning: it plays one piece at a time under the contest's rules, and not as it records: {}; {}",
                        describe_search(&player),
                        player.rules()
                    ));
                }
                result.save(&linesmith_contest::play(&player)?).map(drop)
            }
        }
    }
}

impl Solve {
    fn run(self, context: &Context) -> Result<(), Failure> {
        check_destination_of_a_record(&self.result.output)?;
        let start = self.improve.as_deref().map(read_record).transpose()?;
        let evaluation = self.weights.as_deref().map(Evaluation::read).transpose()?.unwrap_or_default();
        let effort = self
            .width
            .map_or(Effort::Time(Duration::from_secs_f64(self.seconds)), |width| Effort::Width(width as usize));
        let solver = Solver::new(evaluation, effort, &context.monitor);

        // The best line so far exists only in memory, until the search has stopped and it is written.
        context.stopping.set_saving(true);
        let bar = Progress::new("searching", &context.monitor);
        let report = |at: linesmith_contest::Progress| {
            bar.set_count(((100.0 * at.done) as u64, 100, PER_CENT));
            bar.set_detail(Some(format!(
                "piece {}, score {}, width {}",
                at.piece,
                long_number(at.score.into()),
                at.width
            )));
        };
        let record = match &start {
            Some(start) => solver.improve(start, report),
            None => solver.solve(report),
        };
        drop(bar);
        let saved = self.result.save(&record)?;
        if context.monitor.is_interrupted() {
            note(format!(
                "The best line so far is saved in {}. To go on from it, give it to --improve.",
                saved.display()
            ));
            return Err(Failure::Interrupted);
        }
        Ok(())
    }
}

impl ResultFlags {
    /// What is written and reported is the text as read back, not what the search believed.
    /// Returns the file that it went to.
    fn save(&self, record: &Record) -> Result<PathBuf, Failure> {
        let text = format!("{record}\n");
        let checked: Record =
            text.parse().map_err(|error| Failure::Other(format!("the record came out invalid: {error}")))?;
        let shown = show(&checked, self.json);
        let path = self.destination(checked.replay().finish().score);
        write_atomically(&path, text.as_bytes())?;
        shown.map(|()| path)
    }

    /// The output, unless it may hold a better record than `score`. Then it is a file beside it, named for that score.
    fn destination(&self, score: u32) -> PathBuf {
        if self.force || !self.output.is_file() {
            return self.output.clone();
        }
        let held = match read_record(&self.output).map(|record| record.replay().finish().score) {
            Ok(held) if held > score => format!("a better record, of {} points", long_number(held.into())),
            Err(_) if looks_like_a_record(&self.output) => "a record that cannot be scored".to_owned(),
            _ => return self.output.clone(),
        };
        let extension = self.output.extension().map(|extension| format!(".{}", extension.display()));
        let beside = self.output.with_extension(format!("{score}{}", extension.unwrap_or_default()));
        note(format!(
            "warning: {} holds {held}, and is kept; this one goes to {}; --force overwrites",
            self.output.display(),
            beside.display()
        ));
        beside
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
