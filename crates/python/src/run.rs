//! Runs and sweeps, as they stood when a command ended.

use std::path::PathBuf;
use std::sync::Arc;

use linesmith::embedded::{Member, Study};
use linesmith_evolve::{Axis, Chart, Checkpoint, Verdict};
use pyo3::prelude::*;
use serde_json::{Map, Value, json};

use crate::errors::{bad_value, exception};

#[pyclass(frozen, module = "linesmith._native")]
pub struct Run(pub Arc<Member>);

#[pymethods]
impl Run {
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        let checkpoint = Checkpoint::read(&path).map_err(exception)?;
        Ok(Self(Arc::new(Member { folder: Some(Checkpoint::folder_of(&path).to_owned()), checkpoint })))
    }

    #[staticmethod]
    fn decode(bytes: &[u8], folder: Option<PathBuf>) -> PyResult<Self> {
        Ok(Self(Arc::new(Member { folder, checkpoint: Checkpoint::decode(bytes).map_err(bad_value)? })))
    }

    fn encode(&self) -> Vec<u8> {
        self.0.checkpoint.encode()
    }

    /// Writes the run's files into a folder that holds no run.
    fn save(&self, folder: PathBuf) -> PyResult<()> {
        linesmith_evolve::Run::from_checkpoint(self.0.checkpoint.clone()).keep_in(&folder).map_err(exception)
    }

    fn folder(&self) -> Option<PathBuf> {
        self.0.folder.clone()
    }

    fn facts(&self) -> String {
        let run = &self.0.checkpoint;
        let experiment = run.experiment();
        let weights =
            run.named_weights(None).unwrap_or_default().into_iter().map(|(name, weight)| (name, json!(weight)));
        json!({
            "title": experiment.title(),
            "seed": experiment.seed(),
            "unit": experiment.unit(),
            "settings": experiment.to_toml(),
            "weights": weights.collect::<Map<_, _>>(),
            "history": history(run),
            "score": run.verdict().map(score),
            "start_score": run.start_verdict().map(score),
            "pieces": run.pieces(),
            "seconds": run.seconds(),
            "warning": run.warning(),
        })
        .to_string()
    }

    /// The fitness curve as SVG, once there is one.
    fn curve(&self, name: String) -> Option<String> {
        Chart::fitness(&[(name, &self.0.checkpoint)], Axis::Generations).ok()?.to_svg().ok()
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

/// The rows of `history.csv`.
fn history(run: &Checkpoint) -> Value {
    let columns = run.history_columns();
    let row = |row: &linesmith_evolve::Generation| {
        let own = json!([
            row.number,
            row.pieces,
            row.best,
            row.upper_quartile,
            row.median,
            row.lower_quartile,
            row.worst,
            row.validated,
            row.capped,
            row.effort,
        ]);
        let cells = own.as_array().into_iter().flatten().cloned().chain(row.mean.iter().map(|weight| json!(weight)));
        Value::Object(columns.iter().cloned().zip(cells).collect())
    };
    run.history().iter().map(row).collect()
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Sweep(pub Arc<Study>);

#[pymethods]
impl Sweep {
    /// Each group's runs, with their names.
    fn runs(&self) -> Vec<Vec<(String, Run)>> {
        let named = |(name, run): &(String, Arc<Member>)| (name.clone(), Run(run.clone()));
        self.0.groups.iter().map(|group| group.runs.iter().map(named).collect()).collect()
    }

    /// The groups' curves as SVG, if they have any.
    fn curves(&self) -> Option<String> {
        self.0.averaged(Axis::Generations).ok()?.to_svg().ok()
    }
}
