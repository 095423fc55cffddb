//! The results as JSON, as CSV and as a chart.

use linesmith_evolve::Chart;
use linesmith_formats::{csv_table, csv_text};
use serde_json::{Map, Value, json};

use super::{Difference, Outcome, Results};
use crate::output::row;

impl Results<'_> {
    pub fn to_json(&self) -> Value {
        let group = |outcome: &Outcome| {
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
                "pieces": outcome.pieces,
            })
        };
        let difference = |one: &Difference| {
            let [higher, lower] = one.pair;
            json!({ "higher": higher, "lower": lower, "p": one.chance, "real": one.is_real() })
        };
        json!({
            "unit": self.unit,
            "groups": self.outcomes.iter().map(group).collect::<Value>(),
            "best": self.best(),
            "differences": self.differences.iter().map(difference).collect::<Value>(),
        })
    }

    /// A row for each run.
    pub fn to_csv(&self) -> String {
        let keys = self.study.groups[0].settings.iter().map(|(key, _)| key.as_str());
        let own = ["seed", "score", "games_capped", "generations_done", "pieces_spent"];
        let mut rows = vec![keys.chain(own).map(csv_text).collect::<Vec<_>>()];
        for outcome in &self.outcomes {
            let cell =
                |(_, text): &(String, String)| if typed(text).is_number() { text.clone() } else { csv_text(text) };
            for ((_, run), score) in outcome.group.runs.iter().zip(&outcome.scores) {
                let run = &run.checkpoint;
                let score = score.map(|score| format!("{score:?}")).unwrap_or_default();
                let capped = run.verdict().map_or(0, |verdict| verdict.capped);
                let own = row![run.experiment().seed(), score, capped, run.history().len(), run.training_pieces()];
                rows.push(outcome.group.settings.iter().map(cell).chain(own).collect());
            }
        }
        csv_table(&rows)
    }

    pub fn chart(&self) -> Chart {
        let entry = |outcome: &Outcome| {
            (format!("{}{}", outcome.group.label, if outcome.is_capped { " (at least)" } else { "" }), outcome.figure)
        };
        let axis = format!("Champions' {}, with 95% interval over seeds", self.study.score_name());
        Chart::of_intervals(&self.study.title, &axis, &self.outcomes.iter().map(entry).collect::<Vec<_>>())
    }
}

/// A setting's value as a number or a truth value, if it reads as one.
fn typed(text: &str) -> Value {
    serde_json::from_str(text)
        .ok()
        .filter(|value: &Value| value.is_number() || value.is_boolean())
        .unwrap_or(json!(text))
}
