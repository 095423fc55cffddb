//! When a run stops.

use std::fmt;

use super::checkpoint::Checkpoint;
use crate::experiment::Limits;

/// Why a run stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It reached its number of generations.
    Generations,
    /// It used up its time.
    Time,
    /// It spent its pieces.
    Pieces,
    /// It made its calls.
    Calls,
    /// The median score set no new high for too long.
    Stagnation,
    /// The [`Monitor`] was interrupted.
    Interrupted,
    /// The champion never loses, so there is nothing left to learn.
    Unbeaten,
    /// The training of a net has collapsed too often to go on.
    Collapse,
    /// An observer ended it.
    Callback,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Generations => "the limit on generations",
            Self::Time => "the time limit",
            Self::Pieces => "the limit on pieces",
            Self::Calls => "the limit on calls",
            Self::Stagnation => "stagnation",
            Self::Interrupted => "an interrupt",
            Self::Unbeaten => "a champion that never loses",
            Self::Collapse => "repeated collapse",
            Self::Callback => "the callback",
        })
    }
}

impl Checkpoint {
    /// The first of `limits` that the run has reached.
    pub fn limit_reached(&self, limits: Limits) -> Option<Stop> {
        let reached = [
            (Stop::Collapse, self.net_run().is_some_and(|run| run.watch.has_given_up())),
            (Stop::Generations, limits.generations.is_some_and(|limit| self.history.len() as u64 >= limit)),
            (Stop::Pieces, limits.max_pieces.is_some_and(|limit| self.training_pieces() >= limit)),
            (Stop::Calls, limits.max_calls.is_some_and(|limit| self.calls_by_generation().sum::<u64>() >= limit)),
            (Stop::Stagnation, limits.stagnation.is_some_and(|limit| self.stagnant_generations() >= limit)),
            (Stop::Time, limits.seconds.is_some_and(|limit| self.seconds() >= limit)),
            (Stop::Unbeaten, limits.until_unbeaten == Some(true) && self.is_unbeaten()),
        ];
        reached.into_iter().find(|&(_, reached)| reached).map(|(stop, _)| stop)
    }

    /// The games that the candidates of each generation were given. Each is one call of an evaluator.
    pub fn calls_by_generation(&self) -> impl Iterator<Item = u64> {
        let (population, games) = (self.experiment.population() as u64, self.experiment.games() as f64);
        self.history.iter().map(move |row| population * (games * row.effort) as u64)
    }

    /// The generations since the median score last set a new high.
    pub fn stagnant_generations(&self) -> u64 {
        let record = self.history.iter().reduce(|record, row| if row.median > record.median { row } else { record });
        record.map_or(0, |record| self.history.len() as u64 - record.number)
    }
}
