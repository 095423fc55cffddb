//! `sweep.json`, the record of a sweep in its folder.

use std::path::Path;

use linesmith_evolve::Checkpoint;
use linesmith_formats::read_text;
use linesmith_outputs::Output;
use serde_json::{Map, Value, json};

use super::manifest::{Manifest, Seeds, Varied};
use crate::failure::Failure;
use crate::runs::{Score, Scores};

const FILE_NAME: &str = "sweep.json";
const FORMAT: &str = "linesmith-sweep";
const VERSION: u64 = 1;
/// The edition of the default settings. Raise it when a default of a run changes, so that saved sweeps keep theirs.
const DEFAULTS: u64 = 3;
/// That of a record which names none.
const FIRST_DEFAULTS: u64 = 1;
/// More than the record of the largest sweep has. Reading a longer list could use up the memory.
const MOST_COMMAS: usize = 500_000;

pub struct Record {
    pub manifest: Manifest,
    /// The edition of the default settings that the sweep began with.
    defaults: u64,
    /// They are kept, as an evaluator is not at hand when the folder is opened.
    pub scores_at_equal_work: Scores,
}

pub fn holds_a_sweep(folder: &Path) -> bool {
    folder.join(FILE_NAME).is_file()
}

impl Record {
    /// The record of a sweep that is about to run, and the command of the sweep whose runs in `out` it goes on with.
    pub fn of(manifest: Manifest, out: Option<&Path>) -> Result<(Self, String), Failure> {
        let has_runs = |out: &&Path| manifest.folders().iter().any(|run| Checkpoint::exists(&out.join(run)));
        let defaults = match out.filter(has_runs) {
            Some(out) if holds_a_sweep(out) => {
                let earlier = Self::read(out)?;
                let command = earlier.manifest.command.clone();
                return Ok((Self { manifest, ..earlier }, command));
            }
            // Runs without a record may be of any age.
            Some(_) => FIRST_DEFAULTS,
            None => DEFAULTS,
        };
        Ok((Self { manifest, defaults, scores_at_equal_work: Scores::new() }, String::new()))
    }

    /// Whether its runs may differ from new ones in settings that nobody gave.
    pub fn has_other_defaults(&self) -> bool {
        self.defaults != DEFAULTS
    }

    pub fn output(folder: &Path) -> Output {
        Output::in_folder(folder, FILE_NAME)
    }

    pub fn write(&self, folder: &Path) -> Result<(), Failure> {
        let Manifest { command, seeds, varied } = &self.manifest;
        let score = |(key, score): (&String, &Score)| (key.clone(), json!([score.mean, score.is_capped]));
        let document = json!({
            "format": FORMAT,
            "format_version": VERSION,
            "command": command,
            "seeds": seeds.0,
            "vary": varied.iter().map(|one| json!({ "key": one.key, "values": one.values })).collect::<Value>(),
            "defaults": self.defaults,
            "scores_at_equal_work": self.scores_at_equal_work.iter().map(score).collect::<Map<_, _>>(),
        });
        Ok(Self::output(folder).write(format!("{document:#}\n").as_bytes())?)
    }

    pub fn read(folder: &Path) -> Result<Self, Failure> {
        let path = folder.join(FILE_NAME);
        let damaged = |why: String| {
            let fix = "move it away and repeat the sweep's command, which keeps the finished runs";
            Failure::in_file(&path, format!("is no sound record of a sweep ({why}); {fix}"))
        };
        let text = read_text(&path).map_err(|error| damaged(error.to_string()))?;
        if text.matches(',').nth(MOST_COMMAS).is_some() {
            return Err(damaged("it is far too long".into()));
        }
        let document: Value = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        match document["format_version"].as_u64().filter(|_| document["format"] == FORMAT) {
            Some(VERSION) => Self::of_document(&document).map_err(damaged),
            Some(newer) if newer > VERSION => {
                Err(Failure::in_file(&path, format!("has format version {newer}, which is too new; upgrade linesmith")))
            }
            _ => Err(damaged("its format is not ours".into())),
        }
    }

    fn of_document(document: &Value) -> Result<Self, String> {
        let wrong = |key: &str| format!("its {key} cannot be read");
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let seeds = document["seeds"].as_array().and_then(|seeds| seeds.iter().map(Value::as_u64).collect());
        let mut varied = Vec::new();
        for one in document["vary"].as_array().ok_or(wrong("vary"))? {
            let values = one["values"].as_array().and_then(|values| values.iter().map(text).collect());
            let (key, values) = one["key"].as_str().zip(values).ok_or(wrong("vary"))?;
            varied.push(Varied::new(key, values).map_err(|problem| problem.to_string())?);
        }
        let manifest = Manifest::new(
            text(&document["command"]).ok_or(wrong("command"))?,
            Seeds::new(seeds.ok_or(wrong("seeds"))?)?,
            varied,
        )
        .map_err(|problem| problem.to_string())?;
        // A score that cannot be read is measured again.
        let score = |(key, pair): (&String, &Value)| {
            Some((key.clone(), Score { mean: pair[0].as_f64()?, is_capped: pair[1].as_bool()? }))
        };
        let scores = document["scores_at_equal_work"].as_object().into_iter().flatten().filter_map(score);
        let defaults = document["defaults"].as_u64().unwrap_or(FIRST_DEFAULTS);
        Ok(Self { manifest, defaults, scores_at_equal_work: scores.collect() })
    }
}
