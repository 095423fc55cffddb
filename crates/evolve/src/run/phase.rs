//! What a run can be busy with.

use std::fmt;

/// What a run is busy with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Measuring a generation's candidates.
    Training,
    /// Measuring how fast the score falls off, to choose the size of the steps.
    FindingTheSpread,
    /// Looking far from where the search has stalled.
    Scanning,
    /// Measuring the best of them afresh, to see which is the champion.
    Validating,
    /// Choosing the final champion.
    Picking,
    /// Measuring the champion's score.
    Scoring,
    /// Measuring the starting weights.
    ScoringTheStart,
    /// Training the net that a search for features learns from.
    TrainingATeacher,
    /// Finding and scoring the best player of each size below the champion's.
    FindingSmallerPlayers,
    /// Calling its observers, which save it.
    Saving,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Training => "training",
            Self::FindingTheSpread => "measuring the size of a step",
            Self::Scanning => "trying very different weights",
            Self::Validating => "validating the best candidates",
            Self::Picking => "picking the champion",
            Self::Scoring => "scoring the champion",
            Self::ScoringTheStart => "scoring the start",
            Self::TrainingATeacher => "training a net to be the teacher",
            Self::FindingSmallerPlayers => "finding and scoring a player of each size",
            Self::Saving => "saving",
        })
    }
}
