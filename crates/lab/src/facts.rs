//! A run as the plain data that a program is given.

use linesmith_evolve::{Checkpoint, Generation, Verdict};
use serde_json::{Map, Value, json};

use crate::findings::SizeRow;
use crate::runs::Member;

impl Member {
    /// Its champion, its history and its scores.
    pub fn facts(&self) -> Value {
        let run = &self.checkpoint;
        let experiment = run.experiment();
        let weights =
            run.named_weights(None).unwrap_or_default().into_iter().map(|(name, weight)| (name, json!(weight)));
        let formulas =
            run.player().ok().filter(|player| !player.has_net()).map(|player| player.weights().formulas().entries());
        let formulas = formulas.unwrap_or_default();
        json!({
            "title": experiment.title(),
            "seed": experiment.seed(),
            "unit": experiment.unit(),
            "settings": experiment.to_toml(),
            "weights": weights.collect::<Map<_, _>>(),
            "formulas": formulas.into_iter().map(|(name, formula)| (name, json!(formula))).collect::<Map<_, _>>(),
            "sizes": SizeRow::all_of(run),
            "history": history_rows(run, run.history()),
            "score": run.verdict().map(score),
            "start_score": run.start_verdict().map(score),
            "pieces": run.pieces(),
            "seconds": run.seconds(),
        })
    }
}

fn score(verdict: &Verdict) -> Value {
    json!({
        "mean": verdict.figure.map(|figure| figure.mean),
        "interval": verdict.figure.map(|figure| figure.interval),
        "method": if verdict.estimated { "estimate" } else { "games" },
        "samples": verdict.samples,
        "capped": verdict.capped,
    })
}

/// These rows of `history.csv`.
pub fn history_rows(run: &Checkpoint, rows: &[Generation]) -> Vec<Value> {
    let columns = run.history_columns();
    rows.iter().map(|row| Value::Object(columns.iter().cloned().zip(run.history_cells(row)).collect())).collect()
}
