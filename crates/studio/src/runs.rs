//! A store's runs, as the page lists and shows them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use linesmith_evolve::charts::{self, Axis};
use linesmith_evolve::{Checkpoint, Experiment, Verdict};
use linesmith_lab::requests::SizeRow;
use linesmith_lab::{Failure, Lab, Mean, Member, PlayerSource, RunSource, lock, page};
use linesmith_play::Player;
use linesmith_sim::{KnownGame, Moves, Rules};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::listener::{data, note};
use crate::store::{Found, Stamp, State, Store};

pub struct Runs {
    pub store: Box<dyn Store>,
    /// Each run's row of the list, as of a stamp.
    rows: Mutex<HashMap<String, (Stamp, Value)>>,
}

impl Runs {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self { store, rows: Mutex::default() }
    }

    /// A `Listed` of `page/types.js` for each run, the newest first.
    pub fn list(&self, lab: &Lab) -> Value {
        let row = |Found { name, sweep }: &Found| {
            let mut row =
                self.row(name, lab).unwrap_or_else(|failure| json!({ "problem": note(&failure.diagnostic()) }));
            (row["name"], row["sweep"]) = (json!(name), json!(sweep));
            row
        };
        let mut rows: Vec<Value> = self.store.runs().par_iter().map(row).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row["saved"].as_u64()));
        rows.into()
    }

    fn row(&self, name: &str, lab: &Lab) -> Result<Value, Failure> {
        let State { is_in_training, stamp } = self.store.state(name)?;
        let known = lock(&self.rows).get(name).filter(|(own, _)| *own == stamp).map(|(_, row)| row.clone());
        let mut row = match known {
            Some(row) => row,
            None => {
                let row = summary(&self.read(name, lab)?.checkpoint, stamp);
                lock(&self.rows).insert(name.into(), (stamp, row.clone()));
                row
            }
        };
        row["isInTraining"] = is_in_training.into();
        Ok(row)
    }

    /// The type `Shown`. If the page knows the run as of this stamp, it gets only whether that is in training.
    pub fn show(&self, name: &str, known: Option<Stamp>, lab: &Lab) -> Result<Value, Failure> {
        let State { is_in_training, stamp } = self.store.state(name)?;
        if known == Some(stamp) {
            return Ok(json!({ "isInTraining": is_in_training }));
        }
        let run = &self.read(name, lab)?.checkpoint;
        let chart = charts::sizes(run).or_else(|| charts::fitness(&[(name.into(), run)], Axis::Generations).ok());
        let mut shown = summary(run, stamp);
        let more = json!({
            "stamp": stamp,
            "isInTraining": is_in_training,
            "pieces": run.training_pieces(),
            "seconds": run.seconds(),
            "median": run.history().last().map(|last| last.median),
            "startScore": run.start_verdict().map(score),
            "keepsItsStart": run.verdict().is_some() && run.keeps_its_start(),
            "chart": chart.as_ref().map(page::chart_data),
            "hasChampion": run.champion().is_some(),
            "weights": run.named_weights(None).unwrap_or_default(),
            "sizes": data(&SizeRow::all_of(run)),
            "startFeatures": run.experiment().features(),
            "whyNotResumed": why_not_resumed(run.experiment()),
        });
        shown.as_object_mut().into_iter().zip(more.as_object()).for_each(|(shown, more)| shown.extend(more.clone()));
        Ok(shown)
    }

    pub fn read(&self, name: &str, lab: &Lab) -> Result<Arc<Member>, Failure> {
        self.store.read(name, lab)
    }

    pub fn sources(&self, names: &[String], lab: &Lab) -> Result<Vec<RunSource>, Failure> {
        if names.is_empty() {
            return Err(Failure::input("no run is chosen; choose one or more"));
        }
        names.par_iter().map(|name| Ok(RunSource::Run(name.clone(), self.read(name, lab)?))).collect()
    }

    /// The champion of the run of this name, or else a preset. It is never a path that the lab would open.
    pub fn player(&self, name: &str, lab: &Lab) -> Result<PlayerSource, Failure> {
        let preset = name.strip_prefix("preset:").or((!self.store.has(name)).then_some(name));
        match preset.and_then(Player::preset) {
            Some(player) => Ok(PlayerSource::Player(name.into(), player.into())),
            None => Ok(PlayerSource::Run(name.into(), self.read(name, lab)?)),
        }
    }
}

/// The studio starts no program and calls no function of the user's.
pub fn why_not_resumed(experiment: &Experiment) -> Option<&'static str> {
    if experiment.objective() != Experiment::TETRIS {
        return Some(
            "this run plays another game than linesmith's, and the studio starts no program; use linesmith resume",
        );
    }
    (!experiment.functions().is_empty()).then_some("this run has operators of your own; resume it in Python")
}

fn summary(run: &Checkpoint, (saved, _): Stamp) -> Value {
    let experiment = run.experiment();
    let rules = experiment.rules();
    json!({
        "saved": saved,
        "method": experiment.optimizer(),
        "seed": experiment.seed(),
        "rules": rules.map_or_else(|| format!("objective: {}", experiment.objective()), ToString::to_string),
        "game": rules.map_or("your own".into(), game_of),
        "isTetris": rules.is_some(),
        "generations": run.history().len(),
        "unit": experiment.unit(),
        "scoreName": experiment.score_name(),
        "score": run.verdict().map(score),
        "isAtItsLimit": run.limit_reached(experiment.limits()).is_some(),
    })
}

/// In the words of the form.
fn game_of(rules: &Rules) -> String {
    let kind = match rules.moves() {
        Moves::Taps => "NES",
        _ if rules.family() == Some(KnownGame::Tetrio) => "TETR.IO",
        _ if rules.family() == Some(KnownGame::Jstris) => "Jstris",
        Moves::Guideline => "Versus",
        _ => "Classic",
    };
    format!("{kind} {}, {}", rules.size(), rules.aim())
}

/// The mean and its interval, as a table's cells.
fn score(verdict: &Verdict) -> [String; 2] {
    Mean::from(verdict).cells()
}
