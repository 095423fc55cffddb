use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand};
use linesmith_contest::{Evaluation, MAX_WIDTH, Record, SearchSize, Solver};
use linesmith_formats::read_text;
use linesmith_outputs::Output;
use linesmith_sim::Rules;
use serde_json::json;

use super::eval::clears_row;
use super::examples;
use crate::context::Context;
use crate::destinations::{Force, is_same};
use crate::failure::Failure;
use crate::flags::seconds;
use crate::output::{announce_if_a_stream, long_number, note, print, row, table};
use crate::players::{PlayerFlags, describe_search};
use crate::progress::{PER_CENT, Progress};
use crate::reading::NameFlags;

const KIND: &str = "record";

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
    #[command(flatten)]
    force: Force,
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
    #[arg(long, value_name = "FILE")]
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

/// Whether `path` is a file that starts as a contest record does, sound or not.
pub fn looks_like_a_record(path: &Path) -> bool {
    path.is_file() && read_text(path).is_ok_and(|source| source.split(',').next().map(str::trim) == Some("N"))
}

impl Contest {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Score { file, json } => show(&read_record(&file)?, json),
            Self::Solve(solve) => solve.run(context),
            Self::Play { player, result, names } => {
                let output = result.output(&[&player])?;
                let player = PlayerFlags::from(names).load(&player, &|_| false)?;
                if player.previews_wanted() > 0 || *player.rules() != Rules::default() {
                    note(format!(
                        "warning: it plays one piece at a time under the contest's rules, and not as it records: {}; {}",
                        describe_search(&player),
                        player.rules()
                    ));
                }
                result.save(&linesmith_contest::play(&player)?, output).map(drop)
            }
        }
    }
}

impl Solve {
    fn run(self, context: &Context) -> Result<(), Failure> {
        let mut output = self.result.output(self.weights.as_slice())?;
        // Improving a record in place is asked for in so many words, and its score never falls.
        if self.improve.as_deref().is_some_and(|start| is_same(start, output.path())) {
            output = output.forced(true);
        }
        let start = self.improve.as_deref().map(read_record).transpose()?;
        let evaluation = self.weights.as_deref().map(Evaluation::read).transpose()?.unwrap_or_default();
        let effort = self
            .width
            .map_or(SearchSize::Time(Duration::from_secs_f64(self.seconds)), |width| SearchSize::Width(width as usize));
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
        let saved = self.result.save(&record, output)?;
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
    /// Another record is no obstacle, since the new one can go beside it.
    fn output(&self, inputs: &[impl AsRef<Path>]) -> Result<Output, Failure> {
        let output = self.force.file(&self.output, KIND, inputs)?;
        if !looks_like_a_record(&self.output) {
            output.check()?;
        }
        Ok(output)
    }

    /// What is written and reported is the text as read back, not what the search believed.
    /// Returns the file that it went to.
    fn save(&self, record: &Record, output: Output) -> Result<PathBuf, Failure> {
        let text = format!("{record}\n");
        let checked: Record =
            text.parse().map_err(|error| Failure::Other(format!("the record came out invalid: {error}")))?;
        let shown = show(&checked, self.json);
        let output = self.destination(output, &text, checked.replay().finish().score);
        output.write(text.as_bytes())?;
        shown.map(|()| output.path().to_owned())
    }

    /// `output`, unless its file is to be kept. Then it is a free place beside that, named for the new score.
    fn destination(&self, output: Output, text: &str, score: u32) -> Output {
        let is_free = |output: &Output| output.holds(text.as_bytes()) || output.check().is_ok();
        if self.force.is_given() || !self.output.is_file() {
            return output;
        }
        let held = match read_record(&self.output).map(|record| record.replay().finish().score) {
            Ok(held) if held > score => format!("a better record, of {} points", long_number(held.into())),
            _ if is_free(&output) => return output,
            _ => "a record that linesmith did not write, or that was edited".to_owned(),
        };
        let extension = self.output.extension().map_or(String::new(), |extension| format!(".{}", extension.display()));
        let names = (1..).map(|copy| if copy == 1 { score.to_string() } else { format!("{score}-{copy}") });
        let mut places = names.map(|name| Output::new(&self.output.with_extension(name + &extension), KIND));
        let beside = places.find(is_free).unwrap_or(output);
        note(format!(
            "warning: {} holds {held}, and is kept; this one goes to {}; --force overwrites",
            self.output.display(),
            beside.path().display()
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
