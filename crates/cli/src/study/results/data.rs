//! The results as JSON, as CSV and as a chart.

use linesmith_evolve::Chart;
use linesmith_formats::{csv_table, csv_text};
use linesmith_play::Figure;
use serde_json::{Map, Value, json};

use super::Results;
use super::comparison::{Comparison, Difference, GroupResult};
use crate::output::{row, short_number};
use crate::study::work::WorkUnit;

impl Results<'_> {
    /// The keys of `sweep --json`.
    pub fn to_json(&self) -> Value {
        let mut all = Map::from_iter([("unit".to_owned(), json!(self.unit))]);
        all.extend(self.json_of(&self.at_the_end));
        let at_equal_work = self.at_equal_work.as_ref().map(|equal| {
            let mut own = self.json_of(&equal.comparison);
            own.insert(self.work_unit.name().into(), json!(equal.work));
            own.insert("measured".into(), json!(equal.is_measured));
            own
        });
        all.insert("at_equal_work".into(), json!(at_equal_work));
        all.into()
    }

    fn json_of(&self, comparison: &Comparison) -> Map<String, Value> {
        let counts_pieces = self.work_unit == WorkUnit::Pieces;
        let group = |outcome: &GroupResult| {
            let runs = || outcome.group.runs.iter().map(|(_, run)| run);
            let settings = outcome.group.settings.iter().map(|(key, text)| (key.clone(), typed(text)));
            json!({
                "label": outcome.group.label,
                "settings": settings.collect::<Map<_, _>>(),
                "seeds": runs().map(|run| run.checkpoint.experiment().seed()).collect::<Value>(),
                "scores": outcome.scores,
                "mean": outcome.mean(),
                "interval": outcome.interval(),
                "capped": outcome.is_capped,
                "pieces": if counts_pieces { outcome.work } else { 0.0 },
                "calls": (!counts_pieces).then_some(outcome.work),
            })
        };
        let difference = |one: &Difference| {
            let [higher, lower] = one.pair;
            json!({ "higher": higher, "lower": lower, "p": one.chance, "real": one.is_real() })
        };
        Map::from_iter([
            ("groups".into(), comparison.outcomes.iter().map(group).collect()),
            ("best".into(), json!(comparison.best())),
            ("differences".into(), comparison.differences.iter().map(difference).collect()),
        ])
    }

    /// A row for each run.
    pub(crate) fn to_csv(&self) -> String {
        let keys = self.study.groups[0].settings.iter().map(|(key, _)| key.as_str());
        let own = ["seed", "score", "games_capped", "generations_done", "pieces_spent"];
        let counts_calls = self.work_unit == WorkUnit::Calls;
        let mut rows =
            vec![keys.chain(own).chain(counts_calls.then_some("calls_made")).map(csv_text).collect::<Vec<_>>()];
        for outcome in &self.at_the_end.outcomes {
            let cell =
                |(_, text): &(String, String)| if typed(text).is_number() { text.clone() } else { csv_text(text) };
            for ((_, run), score) in outcome.group.runs.iter().zip(&outcome.scores) {
                let run = &run.checkpoint;
                let score = score.map(|score| format!("{score:?}")).unwrap_or_default();
                let capped = run.verdict().map_or(0, |verdict| verdict.capped);
                let own = row![run.experiment().seed(), score, capped, run.history().len(), run.training_pieces()];
                let calls = counts_calls.then(|| self.work_unit.spent(run).to_string());
                rows.push(outcome.group.settings.iter().map(cell).chain(own).chain(calls).collect());
            }
        }
        csv_table(&rows)
    }

    /// Each group's mean with its work, and under those any at equal work.
    pub(crate) fn chart(&self) -> Chart {
        let entry = |outcome: &GroupResult, when: &str| {
            let (label, unit) = (&outcome.group.label, self.work_unit.name());
            let at_least = if outcome.is_capped { "; at least" } else { "" };
            // A lower bound has no interval.
            let bound = outcome.mean().filter(|_| outcome.is_capped).map(|mean| Figure::of_samples(&[mean]));
            (format!("{when}{label} ({} {unit} a run{at_least})", short_number(outcome.work)), bound.or(outcome.figure))
        };
        let mut entries: Vec<_> = self.at_the_end.outcomes.iter().map(|outcome| entry(outcome, "")).collect();
        let rewound = self.at_equal_work.iter().flat_map(|equal| &equal.comparison.outcomes);
        entries.extend(rewound.map(|outcome| entry(outcome, "At equal work: ")));
        let title = format!("{}: {}", self.study.title, self.study.score_name());
        Chart::of_intervals(&title, "Mean over the seeds, with 95% interval", &entries)
    }
}

/// A setting's value as a number or a truth value, if it reads as one.
fn typed(text: &str) -> Value {
    serde_json::from_str(text)
        .ok()
        .filter(|value: &Value| value.is_number() || value.is_boolean())
        .unwrap_or(json!(text))
}
