//! Runs and sweeps, as they stood when a request ended.

use std::path::PathBuf;
use std::sync::Arc;

use linesmith_evolve::Checkpoint;
use linesmith_evolve::charts::{self, Axis, Chart};
use linesmith_lab::{Group, Member, Score, Study};
use linesmith_settings::Voice;
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{bad_value, exception};

#[pyclass(frozen, module = "linesmith._native")]
pub struct Run(pub Arc<Member>);

#[pymethods]
impl Run {
    #[staticmethod]
    fn decode(bytes: &[u8], folder: Option<PathBuf>) -> PyResult<Self> {
        Ok(Self(Arc::new(Member { folder, checkpoint: Checkpoint::decode(bytes).map_err(bad_value)? })))
    }

    fn encode(&self) -> Vec<u8> {
        self.0.checkpoint.encode()
    }

    /// Writes the run's files into a folder that holds no run.
    fn save(&self, folder: PathBuf, force: bool) -> PyResult<()> {
        linesmith_evolve::Run::vacate(&folder, force).map_err(exception)?;
        linesmith_evolve::Run::from_checkpoint(self.0.checkpoint.clone()).keep_in(&folder).map_err(exception)
    }

    fn folder(&self) -> Option<PathBuf> {
        self.0.folder.clone()
    }

    fn facts(&self) -> String {
        self.0.facts().to_string()
    }

    /// The fitness curve as SVG, once there is one. A finished search for features has its scores by size instead.
    fn curve(&self, name: String) -> Option<String> {
        let run = &self.0.checkpoint;
        svg(&charts::sizes(run).or_else(|| charts::fitness(&[(name, run)], Axis::Generations).ok())?)
    }
}

fn svg(chart: &Chart) -> Option<String> {
    String::from_utf8(linesmith_chart::svg(chart).ok()?).ok()
}

/// A curve's name, its seed, each point's pieces, score and whether that is a lower bound, and its rules as JSON.
type CurveParts = (String, Option<u64>, Vec<(u64, f64, bool)>, Option<String>);

#[pyclass(frozen, module = "linesmith._native")]
pub struct Curve(pub Arc<linesmith_lab::Curve>);

#[pymethods]
impl Curve {
    #[new]
    fn new(parts: CurveParts) -> PyResult<Self> {
        let (name, seed, points, rules) = parts;
        let points = points.into_iter().map(|(pieces, mean, is_capped)| (pieces, Score { mean, is_capped })).collect();
        let rules = rules.map(|rules| serde_json::from_str(&rules)).transpose().map_err(bad_value)?;
        Ok(Self(Arc::new(linesmith_lab::Curve { name, seed, points, rules })))
    }

    fn parts(&self) -> CurveParts {
        let linesmith_lab::Curve { name, seed, points, rules } = &*self.0;
        let points = points.iter().map(|&(pieces, score)| (pieces, score.mean, score.is_capped)).collect();
        (name.clone(), *seed, points, rules.as_ref().map(|rules| json!(rules).to_string()))
    }
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Sweep(pub Arc<Study>);

/// A group's label, its varied settings, and its runs with their names.
type GroupOf<R> = (String, Vec<(String, String)>, Vec<(String, R)>);

#[pymethods]
impl Sweep {
    /// It takes what `parts` and `own_curves` give.
    #[new]
    fn new(
        title: String,
        command: Option<String>,
        unfinished: usize,
        groups: Vec<GroupOf<PyRef<Run>>>,
        curves: Vec<PyRef<Curve>>,
    ) -> Self {
        let group = |(label, settings, runs): GroupOf<PyRef<Run>>| {
            let runs = runs.into_iter().map(|(name, run)| (name, run.0.clone())).collect();
            Group { label, settings, runs }
        };
        let mut study = Study::new(title, groups.into_iter().map(group).collect(), command, unfinished);
        study.curves = curves.iter().map(|curve| curve.0.clone()).collect();
        Self(Arc::new(study))
    }

    fn own_curves(&self) -> Vec<Curve> {
        self.0.curves.iter().cloned().map(Curve).collect()
    }

    /// Its title, its command, the count of its unfinished runs, and its groups.
    fn parts(&self) -> (String, Option<String>, usize, Vec<GroupOf<Run>>) {
        let named = |(name, run): &(String, Arc<Member>)| (name.clone(), Run(run.clone()));
        let group = |one: &Group| (one.label.clone(), one.settings.clone(), one.runs.iter().map(named).collect());
        let Study { title, groups, command, unfinished, .. } = &*self.0;
        (title.clone(), command.clone(), *unfinished, groups.iter().map(group).collect())
    }

    /// Its groups compared, as JSON and as a table.
    fn results(&self) -> PyResult<(String, String)> {
        let answer = self.0.answer().map_err(exception)?;
        Ok((json!(answer.data).to_string(), answer.text.in_voice(Voice::Python).to_owned()))
    }

    /// The groups' curves as SVG, if they have any.
    fn curves(&self) -> Option<String> {
        svg(&self.0.averaged(self.0.fair_axis()).ok()?)
    }
}
