//! The results of a benchmark, as tables and as data.

use serde::Serialize;

use super::case::Case;
use super::rules::PLAIN;
use crate::text::{long_number, row, table};

const MILLISECONDS: f64 = 1000.0;

/// The speed of each case.
#[derive(Debug, Serialize)]
pub struct Speeds {
    pub engine: Vec<Speed>,
    pub training: Vec<Speed>,
    pub rules: Vec<Speed>,
    pub beams: Vec<BeamTime>,
}

#[derive(Debug, Serialize)]
pub struct Speed {
    pub backend: String,
    #[serde(flatten)]
    pub label: Label,
    pub method: String,
    pub threads: usize,
    pub pieces_per_second: f64,
    /// For a kind of rule, its share of the plain game's speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Features(String),
    Rules(String),
}

#[derive(Debug, Serialize)]
pub struct BeamTime {
    pub backend: String,
    pub beam: String,
    pub milliseconds_per_move: f64,
}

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

    pub(super) fn speeds(&self) -> Speeds {
        let speed = |case: &Case| Speed {
            backend: case.backend.to_string(),
            label: Label::Features(case.label.clone()),
            method: case.method(),
            threads: case.threads,
            pieces_per_second: case.rate(),
            share: None,
        };
        let rule = |case: &Case| Speed {
            label: Label::Rules(case.label.clone()),
            share: Some(self.share(case)),
            ..speed(case)
        };
        let beam = |case: &Case| BeamTime {
            backend: case.backend.to_string(),
            beam: case.label.clone(),
            milliseconds_per_move: MILLISECONDS / case.rate(),
        };
        Speeds {
            engine: self.cases.iter().map(speed).collect(),
            training: self.training.iter().map(speed).collect(),
            rules: self.rules.iter().map(rule).collect(),
            beams: self.beams.iter().map(beam).collect(),
        }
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
