//! The limit that gives all groups the same work, where the user gives none.
//!
//! The default limits differ between optimizers, and most count generations, whose pieces are not known beforehand.
//! So each group's first run trains to its own default limits, and the most that one of them takes is every run's limit.

use linesmith_evolve::{Checkpoint, Limits};

use crate::study::WorkUnit;

/// A poor player's games are so short that it might need a million generations to spend a good one's pieces.
const MOST_GENERATIONS: u64 = 1000;

#[derive(Clone, Copy)]
pub(super) struct EqualWork {
    pub(super) unit: WorkUnit,
    pub(super) amount: u64,
}

impl EqualWork {
    /// The most that one of these runs was given.
    pub(super) fn most_of(runs: &[&Checkpoint]) -> Self {
        let unit = WorkUnit::of(runs.iter().copied());
        // The last generation overshoots a limit on pieces, and a run whose champion never loses falls short of it.
        let given = |run: &&Checkpoint| match run.experiment().limits().max_pieces {
            Some(limit) if unit == WorkUnit::Pieces && (run.is_unbeaten() || unit.spent(run) > limit) => limit,
            _ => unit.spent(run),
        };
        Self { unit, amount: runs.iter().map(given).fold(1, u64::max) }
    }

    /// The work that a sweep gave this run, if one did.
    pub(super) fn given_to(run: &Checkpoint) -> Option<Self> {
        let limits = Some(run.experiment().limits()).filter(|limits| limits.generations == Some(MOST_GENERATIONS))?;
        let calls = limits.max_calls.map(|amount| Self { unit: WorkUnit::Calls, amount });
        calls.or(limits.max_pieces.map(|amount| Self { unit: WorkUnit::Pieces, amount }))
    }

    /// The limits of a run whose default limits are `usual`.
    pub(super) fn limits(self, usual: Limits) -> Limits {
        match self.unit {
            WorkUnit::Pieces => usual.generations(MOST_GENERATIONS).max_pieces(self.amount),
            WorkUnit::Calls => usual.generations(MOST_GENERATIONS).max_calls(self.amount),
        }
    }
}
