//! What a checkpoint records of the training so far. Each of these is saved by position.

use serde::{Deserialize, Serialize};

use super::picked::Picked;
use super::ranking::RoughScores;
use crate::objective::{FinishedCall, Verdict};

/// What one generation did. In a run of a net, all five scores are the mean lines of the net as it learnt.
/// In a search for features they are the rough score of the generation's one player.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// Its number, from 1.
    pub number: u64,
    /// The pieces spent up to its end, validation included.
    pub pieces: u64,
    /// The best score. It is partly luck.
    pub best: f64,
    /// The score that a quarter of the candidates beat.
    pub upper_quartile: f64,
    /// The median score.
    pub median: f64,
    /// The score that three quarters beat.
    pub lower_quartile: f64,
    /// The worst score.
    pub worst: f64,
    /// The score of the optimizer's mean on validation games, in generations that validate.
    /// In a run that plays itself, only this score is against the fixed opponent.
    pub validated: Option<f64>,
    /// Its games that were cut short.
    pub capped: u64,
    /// The multiple of the usual work that each candidate was measured with.
    pub effort: f64,
    /// The optimizer's mean weights after it.
    pub mean: Vec<f64>,
    /// The candidates' mean distance from their centre, with each scaled to length 1 in Tetris. A run has it for all
    /// its generations or for none. It is saved in a section of its own.
    #[serde(skip)]
    pub diversity: Option<f64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Progress {
    /// A weight is the optimizer's number times its scale.
    pub(super) scales: Vec<f64>,
    /// The effort for the next generation.
    pub(super) effort: f64,
    pub(super) seconds: f64,
    /// The last generation's best members.
    pub(super) leaders: Vec<Vec<f64>>,
    /// The winner of the last scheduled validation.
    pub(super) champion: Option<Vec<f64>>,
    /// Kept apart from the champion, so that having stopped changes nothing in a run that goes on.
    pub(super) evaluation: Option<FinalEvaluation>,
    /// The pieces that one of the best candidates takes to measure at an effort of 1, or 0 if unknown.
    pub(super) contender_pieces: f64,
    /// Those of the last validation.
    pub(super) scores: Option<RoughScores>,
    /// Whether the champion never lost there.
    pub(super) is_unbeaten: bool,
    /// In a run that plays itself, its latest champions, newest first. They have a section of their own.
    #[serde(skip)]
    pub(super) rivals: Vec<Vec<f64>>,
}

impl Progress {
    pub(super) fn new(scales: Vec<f64>) -> Self {
        Self {
            scales,
            effort: 1.0,
            seconds: 0.0,
            leaders: Vec::new(),
            champion: None,
            evaluation: None,
            contender_pieces: 0.0,
            scores: None,
            is_unbeaten: false,
            rivals: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct FinalEvaluation {
    pub(super) weights: Vec<f64>,
    /// `None` if no score was wanted.
    pub(super) verdict: Option<Verdict>,
    /// That of the starting weights.
    pub(super) start: Option<Verdict>,
    /// Those that the weights were picked by.
    pub(super) picked_by: Option<RoughScores>,
    /// For picking and scoring.
    pub(super) pieces: u64,
}

/// What a run had begun when it was stopped. It is a checkpoint's section `unfinished`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Unfinished {
    /// Whether the last generation still has to be validated.
    pub(super) is_validation_due: bool,
    /// The games that the step in progress had finished.
    pub(super) calls: Vec<FinishedCall>,
}

/// A checkpoint's section `interim`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Interim {
    /// The best weights so far, where those are not the winner of the last validation.
    pub(super) champion: Option<Vec<f64>>,
    pub(super) earlier: Option<EarlierEnd>,
}

impl Interim {
    pub(super) fn is_empty(&self) -> bool {
        self.champion.is_none() && self.earlier.is_none()
    }
}

/// The last end that was scored, of a run that has gone on since.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct EarlierEnd {
    /// The generations that the run had when it picked this champion.
    pub(super) generations: u64,
    pub(super) picked: Option<Picked>,
    pub(super) evaluation: FinalEvaluation,
}
