//! A measurement as data.

use linesmith_play::{Measurement, Method};
use linesmith_settings::{Diagnostic, Message};
use serde::Serialize;

/// One player's measurement. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Figures {
    pub mean_lines: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub method: Method,
    pub pieces: u64,
    pub capped: u64,
    pub samples: u64,
    pub clears: Option<[u64; 4]>,
    pub unresolved: Option<Message>,
    pub lower_bound: Option<f64>,
    pub advice: Option<Message>,
    #[serde(skip)]
    pub per_game: Option<Vec<f64>>,
    #[serde(flatten)]
    pub points: Option<Points>,
    #[serde(flatten)]
    pub attack: Option<Attack>,
}

/// What a game for points adds.
#[derive(Debug, Serialize)]
pub struct Points {
    pub mean_points: f64,
    pub points_interval: [f64; 2],
    pub tetris_rate: Option<f64>,
    pub reached_limit: Option<f64>,
}

/// What a game for attack or wins adds.
#[derive(Debug, Serialize)]
pub struct Attack {
    pub attack_per_piece: f64,
    pub attack_interval: [f64; 2],
    pub t_spins: u64,
    pub minis: u64,
    pub perfect_clears: u64,
    pub reached_limit: Option<f64>,
}

impl Figures {
    pub(crate) fn of(measured: &Measurement, advice: Option<Message>) -> Self {
        Self {
            mean_lines: measured.lines.map(|lines| lines.mean),
            interval: measured.lines.map(|lines| lines.interval),
            method: measured.method,
            pieces: measured.pieces,
            capped: measured.capped,
            samples: measured.samples,
            clears: measured.clears,
            unresolved: measured.unresolved.as_ref().map(Diagnostic::text),
            lower_bound: measured.lower_bound(),
            advice,
            per_game: measured.per_game.clone(),
            points: measured.points.map(|points| Points {
                mean_points: points.mean,
                points_interval: points.interval,
                tetris_rate: measured.tetris_rate(),
                reached_limit: measured.finished_share(),
            }),
            attack: measured.attack.zip(measured.tally).map(|(attack, tally)| Attack {
                attack_per_piece: attack.mean,
                attack_interval: attack.interval,
                t_spins: tally.t_spins,
                minis: tally.minis,
                perfect_clears: tally.perfect_clears,
                reached_limit: measured.finished_share(),
            }),
        }
    }
}
