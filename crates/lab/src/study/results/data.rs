//! The results as data, as CSV and as a chart.

use linesmith_evolve::charts;
use linesmith_evolve::charts::Chart;
use linesmith_formats::{csv_table, csv_text};
use linesmith_play::Figure;
use serde::Serialize;
use serde_json::{Value, json};

use super::comparison::{Comparison, Difference, GroupResult};
use super::stages::Results;
use crate::answer::{Answer, Named};
use crate::failure::Failure;
use crate::runs::Study;
use crate::study::work::WorkUnit;
use crate::text::{row, short_number};

/// A sweep's groups, compared. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct SweepResult {
    pub unit: String,
    #[serde(flatten)]
    pub at_the_end: Groups,
    pub at_equal_work: Option<GroupsAtEqualWork>,
}

#[derive(Debug, Serialize)]
pub struct GroupsAtEqualWork {
    #[serde(flatten)]
    pub groups: Groups,
    /// Under the name of its unit.
    #[serde(flatten)]
    pub work: Named<u64>,
    pub measured: bool,
}

#[derive(Debug, Serialize)]
pub struct Groups {
    pub groups: Vec<OneGroup>,
    pub best: Option<usize>,
    pub differences: Vec<TwoGroups>,
}

#[derive(Debug, Serialize)]
pub struct OneGroup {
    pub label: String,
    pub settings: Named<Value>,
    pub seeds: Vec<Option<u64>>,
    pub scores: Vec<Option<f64>>,
    pub mean: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub capped: bool,
    pub pieces: f64,
    pub calls: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct TwoGroups {
    pub higher: usize,
    pub lower: usize,
    pub p: Option<f64>,
    pub real: Option<bool>,
}

impl Study {
    /// Its groups compared, as `sweep` gives them.
    pub fn answer(&self) -> Result<Answer<SweepResult>, Failure> {
        let results = Results::of(self)?;
        Ok(Answer::new(results.to_data(), results.to_text()))
    }
}

impl Results<'_> {
    fn to_data(&self) -> SweepResult {
        let at_equal_work = self.at_equal_work.as_ref().map(|equal| GroupsAtEqualWork {
            groups: self.groups_of(&equal.comparison),
            work: Named(vec![(self.work_unit.name().into(), equal.work)]),
            measured: equal.is_measured,
        });
        SweepResult { unit: self.unit.clone(), at_the_end: self.groups_of(&self.at_the_end), at_equal_work }
    }

    fn groups_of(&self, comparison: &Comparison) -> Groups {
        let counts_pieces = self.work_unit == WorkUnit::Pieces;
        let group = |outcome: &GroupResult| OneGroup {
            label: outcome.label.into(),
            settings: Named(match outcome.group {
                Some(group) => group.settings.iter().map(|(key, text)| (key.clone(), typed(text))).collect(),
                None => vec![("curve".into(), outcome.label.into())],
            }),
            seeds: outcome.seeds.clone(),
            scores: outcome.scores.clone(),
            mean: outcome.mean(),
            interval: outcome.interval(),
            capped: outcome.is_capped,
            pieces: if counts_pieces { outcome.work } else { 0.0 },
            calls: (!counts_pieces).then_some(outcome.work),
        };
        let difference = |one: &Difference| TwoGroups {
            higher: one.pair[0],
            lower: one.pair[1],
            p: one.chance,
            real: one.is_real(),
        };
        Groups {
            groups: comparison.outcomes.iter().map(group).collect(),
            best: comparison.best(),
            differences: comparison.differences.iter().map(difference).collect(),
        }
    }

    /// A row for each run.
    pub(crate) fn to_csv(&self) -> String {
        let keys = self.study.groups[0].settings.iter().map(|(key, _)| key.as_str());
        let own = ["seed", "score", "games_capped", "generations_done", "pieces_spent"];
        let counts_calls = self.work_unit == WorkUnit::Calls;
        let mut rows =
            vec![keys.chain(own).chain(counts_calls.then_some("calls_made")).map(csv_text).collect::<Vec<_>>()];
        for (group, outcome) in self.study.groups.iter().zip(&self.at_the_end.outcomes) {
            let cell =
                |(_, text): &(String, String)| if typed(text).is_number() { text.clone() } else { csv_text(text) };
            for ((_, run), score) in group.runs.iter().zip(&outcome.scores) {
                let run = &run.checkpoint;
                let score = score.map(|score| format!("{score:?}")).unwrap_or_default();
                let capped = run.verdict().map_or(0, |verdict| verdict.capped);
                let own = row![run.experiment().seed(), score, capped, run.history().len(), run.training_pieces()];
                let calls = counts_calls.then(|| self.work_unit.spent(run).to_string());
                rows.push(group.settings.iter().map(cell).chain(own).chain(calls).collect());
            }
        }
        csv_table(&rows)
    }

    /// Each group's mean with its work, and under those any at equal work.
    pub(crate) fn chart(&self) -> Chart {
        let entry = |outcome: &GroupResult, when: &str| {
            let (label, unit) = (outcome.label, self.work_unit.name());
            let at_least = if outcome.is_capped { "; at least" } else { "" };
            // A lower bound has no interval.
            let bound = outcome.mean().filter(|_| outcome.is_capped).map(|mean| Figure::of_samples(&[mean]));
            (format!("{when}{label} ({} {unit} a run{at_least})", short_number(outcome.work)), bound.or(outcome.figure))
        };
        let mut entries: Vec<_> = self.at_the_end.outcomes.iter().map(|outcome| entry(outcome, "")).collect();
        let rewound = self.at_equal_work.iter().flat_map(|equal| &equal.comparison.outcomes);
        entries.extend(rewound.map(|outcome| entry(outcome, "At equal work: ")));
        let title = format!("{}: {}", self.study.title, self.study.score_name());
        charts::of_intervals(&title, "Mean over the seeds, with 95% interval", &entries)
    }
}

/// A setting's value as a number or a truth value, if it reads as one.
fn typed(text: &str) -> Value {
    serde_json::from_str(text)
        .ok()
        .filter(|value: &Value| value.is_number() || value.is_boolean())
        .unwrap_or(json!(text))
}
