//! The results of a benchmark, as tables and as JSON.

use serde_json::{Value, json};

use super::case::Case;
use super::rules::PLAIN;
use crate::output::{long_number, row, table};

const MILLISECONDS: f64 = 1000.0;

/// The cases of each kind, all timed.
pub(super) struct Timed {
    pub(super) cases: Vec<Case>,
    pub(super) training: Vec<Case>,
    pub(super) rules: Vec<Case>,
    pub(super) beams: Vec<Case>,
}

impl Timed {
    /// A rule's speed as a share of the plain game's, by the same back end and method.
    fn share(&self, case: &Case) -> f64 {
        let is_its_plain =
            |other: &&Case| other.label == PLAIN && (other.backend, other.method()) == (case.backend, case.method());
        self.rules.iter().find(is_its_plain).map_or(1.0, |plain| case.share_of(plain))
    }

    pub(super) fn json(&self) -> Value {
        let labelled = |case: &Case, key: &str| {
            json!({
                "backend": case.backend.to_string(),
                key: case.label,
                "method": case.method(),
                "threads": case.threads,
                "pieces_per_second": case.rate(),
            })
        };
        let case = |case: &Case| labelled(case, "features");
        let rule = |case: &Case| {
            let mut value = labelled(case, "rules");
            value["share"] = json!(self.share(case));
            value
        };
        let beam = |case: &Case| {
            json!({
                "backend": case.backend.to_string(),
                "beam": case.label,
                "milliseconds_per_move": MILLISECONDS / case.rate(),
            })
        };
        json!({
            "engine": self.cases.iter().map(case).collect::<Value>(),
            "training": self.training.iter().map(case).collect::<Value>(),
            "rules": self.rules.iter().map(rule).collect::<Value>(),
            "beams": self.beams.iter().map(beam).collect::<Value>(),
        })
    }

    pub(super) fn tables(&self) -> String {
        let cells = |case: &Case| row![case.backend, case.label, case.method(), case.threads, long_number(case.rate())];
        let mut engine = vec![row!["back end", "features", "method", "threads", "pieces a second"]];
        engine.extend(self.cases.iter().chain(&self.training).map(cells));
        let mut rules = vec![row!["back end", "rules", "method", "threads", "pieces a second", "share of plain"]];
        rules.extend(
            self.rules.iter().map(|case| [cells(case), row![format!("1/{:.1}", 1.0 / self.share(case))]].concat()),
        );
        let mut beams = vec![row!["beam width/depth", "ms a move"]];
        beams.extend(self.beams.iter().map(|case| row![case.label, format!("{:.4}", MILLISECONDS / case.rate())]));

        let tables = [("<<<>>", engine), ("<<<>>>", rules), ("<>", beams)];
        let filled = tables.iter().filter(|(_, rows)| rows.len() > 1);
        filled.map(|(alignment, rows)| table(alignment, rows)).collect::<Vec<_>>().join("\n\n")
    }
}
