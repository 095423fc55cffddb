//! The arguments of one of the package's functions, as the lab takes them.

use std::sync::Arc;

use linesmith_evolve::{Checkpoint, names_a_preset};
use linesmith_lab::{Failure, Form, Member, PlayerSource, TrainingOptions};
use linesmith_play::{Player, presets};
use linesmith_settings::words::did_you_mean;
use linesmith_settings::{Setting, Voice};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::host;

/// These name files or programs, or else are no plain settings in JavaScript.
const NOT_OFFERED: [&str; 7] =
    ["force", "objective", "evaluator", "evaluator_persistent", "evaluator_timeout", "from", "opponent"];
/// The tables of an experiment file that are options of their own.
pub const TABLES: [&str; 4] = ["cross-entropy", "genetic", "hazard", "discover"];

/// `web/lib/arguments.js` has the other side.
#[derive(Deserialize)]
pub struct Arguments {
    /// The player or the run that the function is about.
    pub source: Option<Source>,
    start: Option<Source>,
    opponent: Option<Source>,
    options: Map<String, Value>,
}

/// A preset's name, or a name and the number of the attachment that holds it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Preset(String),
    /// A weights file or a checkpoint.
    File(String, usize),
    /// As [`Player::to_least_text`] gave it.
    Player(String, usize),
}

impl Source {
    pub fn as_a_player(&self) -> Result<PlayerSource, Failure> {
        Ok(match self {
            Self::Preset(name) if names_a_preset(name) => PlayerSource::Named(name.clone()),
            Self::Preset(name) => {
                let guess = did_you_mean(name, presets().map(|(preset, _)| preset));
                let advice = "presets() lists them, and a path needs a dot or a slash";
                return Err(Failure::input(format!("{name:?} is no preset; {guess}{advice}")));
            }
            Self::Player(name, index) => {
                let player = Player::from_own_text(&linesmith_formats::decode(&host::attachment(*index)))?;
                PlayerSource::Player(name.clone(), player.into())
            }
            Self::File(name, index) => {
                let bytes = host::attachment(*index);
                match Checkpoint::decode(&bytes) {
                    Ok(checkpoint) => PlayerSource::Run(name.clone(), Arc::new(Member { folder: None, checkpoint })),
                    Err(_) if !Checkpoint::starts_like_one(&bytes) => {
                        PlayerSource::Text(name.clone(), linesmith_formats::decode(&bytes))
                    }
                    Err(fault) => return Err(Failure::input(format!("{name} {fault}"))),
                }
            }
        })
    }
}

/// The settings of a form that are options, each with its name as one.
pub fn options_of<F: Form>() -> Vec<(String, &'static Setting)> {
    let is_offered = |row: &&Setting| !NOT_OFFERED.contains(&row.key) && !F::REFUSED.contains(&row.key);
    F::rows()
        .into_iter()
        .map(|(_, row)| row)
        .filter(is_offered)
        .map(|row| (Voice::JavaScript.name_of(row.key), row))
        .collect()
}

impl Arguments {
    pub fn player(&self) -> Result<PlayerSource, Failure> {
        self.source.as_ref().ok_or_else(|| Failure::input("there is no player; give one first"))?.as_a_player()
    }

    /// A form with the options in it.
    pub fn filled<F: Form>(&self) -> Result<F, Failure> {
        let (mut form, rows) = (F::default(), options_of::<F>());
        let has_tables = rows.iter().any(|(_, row)| row.key == "set");
        for (name, value) in self.options.iter().filter(|(_, value)| !value.is_null()) {
            let table = TABLES.iter().find(|table| has_tables && Voice::JavaScript.name_of(table) == *name);
            let (key, texts) = match (rows.iter().find(|(own, _)| own == name), table, value) {
                (None, Some(table), Value::Object(entries)) => (
                    "set",
                    entries
                        .iter()
                        .map(|(key, own)| pair(&format!("{table}.{}", in_snake_case(key)), own, ","))
                        .collect(),
                ),
                (Some((_, row)), ..) => (row.key, texts(row, value)),
                _ => {
                    let guess = match name.as_str() {
                        "from" => "did you mean start? ".into(),
                        "terms" | "add" if has_tables => format!("did you mean discover: {{ {name} }}? "),
                        _ => did_you_mean(name, rows.iter().map(|(own, _)| own.as_str())),
                    };
                    return Err(Failure::input(format!(
                        "{name:?} is no option of this function; {guess}its types list them"
                    )));
                }
            };
            texts.iter().try_for_each(|text| form.give(key, text))?;
        }
        Ok(form)
    }

    /// Adds the players that a run is given.
    pub fn complete(&self, options: &mut TrainingOptions) -> Result<(), Failure> {
        options.start = self.start.as_ref().map(Source::as_a_player).transpose()?;
        options.opponent = self.opponent.as_ref().map(Source::as_a_player).transpose()?;
        Ok(())
    }
}

/// The value for each time that a setting is given.
fn texts(row: &Setting, value: &Value) -> Vec<String> {
    let between = match row.key {
        "board" => "x",
        "bound" => "..",
        "sequence" => "",
        _ => ",",
    };
    let parts: Vec<String> = match value {
        Value::Object(entries) => entries.iter().map(|(name, own)| pair(name, own, between)).collect(),
        Value::Array(items) if row.flag.is_some_and(|flag| flag.repeats) => {
            items.iter().map(|item| text(item, between)).collect()
        }
        _ => vec![text(value, between)],
    };
    if row.flag.is_some_and(|flag| flag.repeats) { parts } else { vec![parts.join(",")] }
}

fn pair(name: &str, value: &Value, between: &str) -> String {
    format!("{name}={}", text(value, between))
}

fn text(value: &Value, between: &str) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(|item| text(item, between)).collect::<Vec<_>>().join(between),
        _ => value.to_string(),
    }
}

fn in_snake_case(name: &str) -> String {
    let letters =
        |letter: char| letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter.to_ascii_lowercase()]);
    name.chars().flat_map(letters).collect()
}
