//! The Tencent contest.

use std::path::{Path, PathBuf};
use std::time::Duration;

use linesmith_contest::{Evaluation, MAX_WIDTH, Record, SearchSize, Solver};
use linesmith_formats::read_text;
use linesmith_outputs::Output;
use linesmith_settings::{Code, Diagnostic, Flag, flag, message, settings, switch};
use linesmith_sim::Rules;
use serde::Serialize;

use crate::answer::Answer;
use crate::destinations::{Force, is_same};
use crate::failure::Failure;
use crate::form::{Form, Section, refuse_together};
use crate::lab::Lab;
use crate::players::{PlayerOptions, describe_search};
use crate::progress::PER_CENT;
use crate::reading::WeightOptions;
use crate::sources::PlayerSource;
use crate::text::{clears_row, long_number, row, table};

const KIND: &str = "record";
const USUAL_SECONDS: f64 = 60.0;

/// What a record comes to.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Outcome {
    pub score: u32,
    pub pieces: usize,
    pub clears: [u64; 4],
    pub ending: String,
}

/// Where a record is written.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Destination {
    pub output: PathBuf,
    pub force: Force,
}

/// Lets a player choose one piece at a time, and writes its record.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Play {
    pub player: PlayerSource,
    pub result: Destination,
    pub weights: WeightOptions,
}

settings! {
    /// How widely the solver searches.
    pub struct SolverSettings {
        /// Search as widely as fits in this time [default: 60].
        seconds: f64, in 0.001..=1e9, flag Flag::taking("N");
        /// Keep about this many boards instead, which makes the result repeatable.
        width: usize, in 1..=MAX_WIDTH, flag Flag::taking("N");
    }
}

/// Searches for a high-scoring record.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Solve {
    pub settings: SolverSettings,
    /// A record to complete, or to search the stretches of again.
    pub improve: Option<PathBuf>,
    /// A tuning run or a JSON file to rank boards by, in place of the shipped weights.
    pub weights: Option<PathBuf>,
    pub result: Destination,
}

impl Form for Play {
    fn sections(&mut self) -> Vec<Section<'_>> {
        [Section::own(&mut self.result.force)].into_iter().chain(self.weights.sections()).collect()
    }
}

impl Form for Solve {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![Section::own(&mut self.settings), Section::own(&mut self.result.force)]
    }
}

/// The record in a file.
pub fn read_record(path: &Path, lab: &Lab) -> Result<Record, Failure> {
    lab.announce_if_a_stream(path);
    let source = read_text(path).map_err(|error| Failure::of_file(path, error))?;
    source
        .parse::<Record>()
        .map_err(|error| Failure::refusal(Diagnostic::error(Code::BadFile, error.to_string()).within(path.display())))
}

/// Whether `path` is a file that starts as a contest record does, sound or not.
pub fn looks_like_a_record(path: &Path) -> bool {
    path.is_file() && read_text(path).is_ok_and(|source| source.split(',').next().map(str::trim) == Some("N"))
}

impl Play {
    /// Plays, and writes the record.
    pub fn run(self, lab: &Lab) -> Result<Answer<Outcome>, Failure> {
        let output = self.result.output(self.player.path())?;
        let player =
            PlayerOptions { weights: self.weights, ..PlayerOptions::default() }.load(&self.player, &|_| false, lab)?;
        if player.previews_wanted() > 0 || *player.rules() != Rules::default() {
            let own = format!("{}; {}", describe_search(&player), player.rules());
            let problem =
                format!("it plays one piece at a time under the contest's rules, and not as it records: {own}");
            lab.warn(Code::OtherRules, problem);
        }
        Ok(self.result.save(&linesmith_contest::play(&player)?, output, lab)?.0)
    }
}

impl Solve {
    /// Searches, and writes the best record, even if it is interrupted.
    pub fn run(self, lab: &Lab) -> Result<Answer<Outcome>, Failure> {
        let SolverSettings { seconds, width } = self.settings;
        refuse_together(("width", width.is_some()), ("seconds", seconds.is_some()))?;
        let mut output = self.result.output(self.weights.as_deref())?;
        // Improving a record in place is asked for in so many words, and its score never falls.
        if self.improve.as_deref().is_some_and(|start| is_same(start, output.path())) {
            output = output.forced(true);
        }
        let start = self.improve.as_deref().map(|path| read_record(path, lab)).transpose()?;
        let evaluation = self.weights.as_deref().map(Evaluation::read).transpose()?.unwrap_or_default();
        let effort = width
            .map_or(SearchSize::Time(Duration::from_secs_f64(seconds.unwrap_or(USUAL_SECONDS))), SearchSize::Width);
        let solver = Solver::new(evaluation, effort, &lab.monitor);

        // The best line so far exists only in memory, until the search has stopped and it is written.
        lab.set_saving(true);
        let bar = lab.progress("searching");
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
        let (mut answer, saved) = self.result.save(&record, output, lab)?;
        if lab.monitor.is_interrupted() && answer.failure.is_none() {
            let way_on = message!("To go on from it, give it to {}.", flag("improve"));
            lab.say(message!("The best line so far is saved in {}. {}", saved.display(), way_on));
            answer.failure = Some(Failure::Interrupted);
        }
        Ok(answer)
    }
}

impl Destination {
    /// Another record is no obstacle, since the new one can go beside it.
    fn output(&self, input: Option<&Path>) -> Result<Output, Failure> {
        let output = self.force.file(&self.output, KIND, input)?;
        if !looks_like_a_record(&self.output) {
            output.check()?;
        }
        Ok(output)
    }

    /// What is written and reported is the text as read back, not what the search believed.
    /// Also returns the file that it went to.
    fn save(&self, record: &Record, output: Output, lab: &Lab) -> Result<(Answer<Outcome>, PathBuf), Failure> {
        let text = format!("{record}\n");
        let checked: Record =
            text.parse().map_err(|error| Failure::system(format!("the record came out invalid: {error}")))?;
        let mut answer = score(&checked);
        let output = self.destination(output, &text, answer.data.score, lab);
        answer.failure = output.write(text.as_bytes()).err().map(Failure::from);
        Ok((answer, output.path().to_owned()))
    }

    /// `output`, unless its file is to be kept. Then it is a free place beside that, named for the new score.
    fn destination(&self, output: Output, text: &str, score: u32, lab: &Lab) -> Output {
        let is_free = |output: &Output| output.holds(text.as_bytes()) || output.check().is_ok();
        if self.force.is_given() || !self.output.is_file() {
            return output;
        }
        let held = match read_record(&self.output, lab).map(|record| record.replay().finish().score) {
            Ok(held) if held > score => format!("a better record, of {} points", long_number(held.into())),
            _ if is_free(&output) => return output,
            _ => "a record that linesmith did not write, or that was edited".to_owned(),
        };
        let extension = self.output.extension().map_or(String::new(), |extension| format!(".{}", extension.display()));
        let names = (1..).map(|copy| if copy == 1 { score.to_string() } else { format!("{score}-{copy}") });
        let mut places = names.map(|name| Output::new(&self.output.with_extension(name + &extension), KIND));
        let beside = places.find(is_free).unwrap_or(output);
        lab.warn(
            Code::Kept,
            message!(
                "{} holds {held}, and is kept; this one goes to {}; {} overwrites",
                self.output.display(),
                beside.path().display(),
                switch("force")
            ),
        );
        beside
    }
}

/// Replays a record.
pub fn score(record: &Record) -> Answer<Outcome> {
    let end = record.replay().finish();
    let (score, pieces, clears) = (end.score, end.pieces, end.clears);
    let ending = end.ending.map(|ending| ending.to_string()).unwrap_or_default();
    let rows = [row!["Score", score], row!["Pieces", pieces], clears_row(clears), row!["Ended", ending]];
    Answer::new(Outcome { score, pieces, clears, ending }, table("<<", &rows))
}
