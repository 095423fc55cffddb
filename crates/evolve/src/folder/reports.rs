//! The observers that write a run's settings, history, weights and plots. Each can be made again
//! from the checkpoint, so a failure loses nothing.

use std::path::Path;
use std::time::Duration;

use linesmith_formats::{csv_table, csv_text};
use linesmith_outputs::Output;
use serde_json::{Value, json};
use web_time::Instant;

use super::names::{FITNESS_PNG, FITNESS_SVG, HISTORY, SETTINGS, SIZES_PNG, WEIGHTS, WEIGHTS_SVG};
use crate::charts::{self, Axis};
use crate::error::{Error, RunError};
use crate::export::{Export, Format};
use crate::run::{Checkpoint, Event, Generation, Observer};

/// During training a file rests for this many times as long as it took to write, and at least for
/// the least. So the five together take at most a fortieth of the time.
const REST: u32 = 200;
const LEAST_REST: Duration = Duration::from_secs(1);
/// A failed write spends its time on waiting to try again, so the time says nothing of the file.
const REST_AFTER_A_FAILURE: Duration = Duration::from_secs(30);

/// When a file is written.
#[derive(Clone, Copy, PartialEq)]
enum When {
    AtTheStart,
    Throughout,
    OnceThereIsAChampion,
    OnceThereIsAGeneration,
}

/// What a file should hold, or `None` if this run has no such file.
type Contents = Result<Option<Vec<u8>>, Error>;

/// One file that is kept up to date with the run.
pub(super) struct Report {
    output: Output,
    when: When,
    contents: fn(&Checkpoint, &Path) -> Contents,
    next_due: Instant,
}

impl Report {
    pub(super) fn all(folder: &Path) -> [Self; 7] {
        let report = |name: &str, when, contents| {
            // The checkpoint has the text of the settings, and an edited file is found by that when the run is opened.
            let output = Output::in_folder(folder, name).forced(name == SETTINGS);
            Self { output, when, contents, next_due: Instant::now() }
        };
        [
            report(SETTINGS, When::AtTheStart, settings),
            report(HISTORY, When::Throughout, history),
            report(WEIGHTS, When::OnceThereIsAChampion, weights),
            report(FITNESS_SVG, When::OnceThereIsAGeneration, draw_fitness),
            report(FITNESS_PNG, When::OnceThereIsAGeneration, draw_fitness),
            report(WEIGHTS_SVG, When::OnceThereIsAGeneration, draw_weights),
            report(SIZES_PNG, When::OnceThereIsAGeneration, draw_sizes),
        ]
    }

    pub(super) fn output(&self) -> &Output {
        &self.output
    }

    /// Whether the file is exactly what `checkpoint` gives.
    pub(super) fn is_current(&self, checkpoint: &Checkpoint) -> bool {
        matches!((self.contents)(checkpoint, self.output.path()), Ok(Some(bytes)) if self.output.holds(&bytes))
    }

    fn write(&self, checkpoint: &Checkpoint) -> Result<(), Error> {
        let contents = (self.contents)(checkpoint, self.output.path())?;
        Ok(contents.map_or(Ok(()), |bytes| self.output.write(&bytes))?)
    }

    pub(super) fn write_now(&self, checkpoint: &Checkpoint) -> Result<(), RunError> {
        self.write(checkpoint).map_err(|error| match error {
            Error::Write { path, source } => RunError::Write { path, source },
            other => RunError::Write { path: self.output.path().to_owned(), source: std::io::Error::other(other) },
        })
    }

    fn is_due(&self, event: Event, checkpoint: &Checkpoint) -> bool {
        match (self.when, event) {
            (When::AtTheStart, _) => event == Event::Started,
            (When::OnceThereIsAChampion, _) if checkpoint.champion().is_none() => false,
            (When::OnceThereIsAGeneration, _) if checkpoint.history().is_empty() => false,
            (_, Event::Started | Event::Stopped) => true,
            (_, Event::Generation) => Instant::now() >= self.next_due,
            (_, Event::Concluded) => false,
        }
    }
}

impl Observer for Report {
    fn observe(&mut self, event: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        if !self.is_due(event, checkpoint) {
            return Ok(());
        }
        let started = Instant::now();
        let written = self.write(checkpoint);
        let rest = if written.is_ok() { (REST * started.elapsed()).max(LEAST_REST) } else { REST_AFTER_A_FAILURE };
        self.next_due = Instant::now() + rest;
        written
    }
}

fn settings(checkpoint: &Checkpoint, _: &Path) -> Contents {
    Ok(Some(checkpoint.experiment().to_toml().into()))
}

fn weights(checkpoint: &Checkpoint, _: &Path) -> Contents {
    Ok(Some(Export::of_run(checkpoint)?.text(Format::Json, None)?.into()))
}

fn draw_fitness(checkpoint: &Checkpoint, path: &Path) -> Contents {
    charts::contents(&charts::fitness(&[(checkpoint.experiment().title(), checkpoint)], Axis::Generations)?, path)
        .map(Some)
}

fn draw_weights(checkpoint: &Checkpoint, path: &Path) -> Contents {
    if !checkpoint.experiment().has_candidates() {
        return Ok(None);
    }
    charts::contents(&charts::weights(checkpoint, Axis::Generations)?, path).map(Some)
}

fn draw_sizes(checkpoint: &Checkpoint, path: &Path) -> Contents {
    charts::sizes(checkpoint).map(|chart| charts::contents(&chart, path)).transpose()
}

impl Checkpoint {
    /// The columns of its history: a generation's own fields, and then each mean weight.
    pub fn history_columns(&self) -> Vec<String> {
        let mut fixed = vec![
            "generation",
            "pieces",
            "best",
            "upper_quartile",
            "median",
            "lower_quartile",
            "worst",
            "validated",
            "capped",
            "effort",
        ];
        let experiment = self.experiment();
        fixed.extend(experiment.board_rows_in(1).map(|_| "board_rows"));
        fixed.extend(self.records_diversity().then_some("population_diversity"));
        let features = if experiment.has_candidates() { experiment.features() } else { &[] };
        // A formula may be called `best` too.
        let column = |feature: &String| {
            let mut name = feature.clone();
            while fixed.contains(&name.as_str()) || (name != *feature && features.contains(&name)) {
                name.push_str("_weight");
            }
            name
        };
        fixed.iter().copied().map(str::to_owned).chain(features.iter().map(column)).collect()
    }

    /// One generation's number for each of those columns. One that it lacks is null.
    pub fn history_cells(&self, row: &Generation) -> Vec<Value> {
        let mut cells = vec![json!(row.number), json!(row.pieces)];
        cells.extend([row.best, row.upper_quartile, row.median, row.lower_quartile, row.worst].map(Value::from));
        cells.extend([json!(row.validated), json!(row.capped), json!(row.effort)]);
        cells.extend(self.experiment().board_rows_in(row.number).map(Value::from));
        cells.extend(row.diversity.map(Value::from));
        cells.extend(row.mean.iter().copied().map(Value::from));
        cells
    }
}

fn history(checkpoint: &Checkpoint, _: &Path) -> Contents {
    let header = checkpoint.history_columns().iter().map(|name| csv_text(name)).collect();
    let text = |cell: Value| match cell.as_f64() {
        Some(number) if cell.is_f64() => format!("{number:?}"),
        Some(_) => cell.to_string(),
        None => String::new(),
    };
    let row = |row: &Generation| checkpoint.history_cells(row).into_iter().map(text).collect();
    let rows: Vec<Vec<String>> = [header].into_iter().chain(checkpoint.history().iter().map(row)).collect();
    Ok(Some(csv_table(&rows).into()))
}
