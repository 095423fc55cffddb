//! The estimate's replicas of one schedule: running them within an allowance, and what they cost.

use linesmith_sim::{Rules, StreamKey};

use super::allowance::RemainingBudget;
use super::danger::Danger;
use super::ensemble::BURN_IN_PER_ROW;
use super::flow::Flow;
use super::task::{Done, Job, Schedule, Task, TaskResult};
use crate::{Error, Player, Unit};

pub(super) const LEAST_REPLICAS: usize = 32;
/// Where the allowance does not reach to the least, a figure may come from as few as this.
pub(super) const FEWEST_REPLICAS: usize = 4;
/// An ensemble fills the vectors, so it may play this many times as fast as the few games before it.
const SPEED_UP_OVER_GAMES: f64 = 4.0;
/// About the walkers in an ensemble with one batch a bin.
const USUAL_WALKERS: f64 = 200.0;

/// Changes to the way that an estimate is made. A sound figure is the same under any.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Scheme {
    pub(super) danger: Option<Danger>,
    /// The steps of a replica at first, a third of which are its burn-in.
    pub(super) steps: Option<u64>,
}

fn first_schedule(rules: &Rules, scheme: Scheme) -> Schedule {
    let usual = BURN_IN_PER_ROW * u64::from(rules.size().height());
    let burn_in = scheme.steps.map_or(usual, |steps| steps.div_ceil(3));
    Schedule { burn_in, half: burn_in, batches_per_bin: 1, danger: scheme.danger }
}

fn pieces_per_replica(schedule: Schedule) -> f64 {
    USUAL_WALKERS * schedule.batches_per_bin as f64 * (schedule.burn_in + 2 * schedule.half) as f64
}

/// About what the cheapest estimate costs.
pub(super) fn least_pieces(rules: &Rules) -> f64 {
    LEAST_REPLICAS as f64 * pieces_per_replica(first_schedule(rules, Scheme::default()))
}

/// About the least allowance that can give an estimate at all.
pub(super) fn fewest_pieces(rules: &Rules) -> f64 {
    FEWEST_REPLICAS as f64 * pieces_per_replica(first_schedule(rules, Scheme::default()))
}

/// The replicas of one schedule.
pub(super) struct Stage {
    pub(super) schedule: Schedule,
    pub(super) replicas: Vec<[Flow; 2]>,
    pieces_per_replica: f64,
    /// The replicas of this stage and all before it, each of which has its own stream.
    started: u64,
}

impl Stage {
    pub(super) fn first(rules: &Rules, scheme: Scheme) -> Self {
        let schedule = first_schedule(rules, scheme);
        Self { schedule, replicas: Vec::new(), pieces_per_replica: pieces_per_replica(schedule), started: 0 }
    }

    /// A stage whose replicas take twice the work.
    pub(super) fn next(&self, schedule: Schedule) -> Self {
        Self { schedule, replicas: Vec::new(), pieces_per_replica: 2.0 * self.pieces_per_replica, ..*self }
    }

    /// Whether the allowance reaches to the least replicas of this stage, and then of the next.
    pub(super) fn can_afford_the_next(&self, remaining: &RemainingBudget) -> bool {
        let replicas = LEAST_REPLICAS.saturating_sub(self.replicas.len()) + 2 * LEAST_REPLICAS;
        remaining.pieces_left(1.0) >= replicas as f64 * self.pieces_per_replica
    }

    /// If it does not, a few replicas first show whether this stage is worth the rest.
    pub(super) fn first_batch(&self, remaining: &RemainingBudget) -> usize {
        if self.can_afford_the_next(remaining) { LEAST_REPLICAS } else { FEWEST_REPLICAS }
    }

    /// Runs replicas until there are `wanted`. Returns false if the allowance runs out first.
    pub(super) fn grow(
        &mut self,
        wanted: usize,
        remaining: &mut RemainingBudget,
        player: &Player,
        key: StreamKey,
    ) -> Result<bool, Error> {
        let done = self.replicas.len();
        let pieces_to_come = (wanted - done) as f64 * self.pieces_per_replica;
        remaining.monitor().plan(Unit::Replicas, done as u64, wanted as u64, pieces_to_come as u64);
        while self.replicas.len() < wanted {
            let done = self.replicas.len();
            let speed_up = if self.started == 0 { SPEED_UP_OVER_GAMES } else { 1.0 };
            let affordable = (remaining.pieces_left(speed_up) / self.pieces_per_replica) as usize;
            if affordable < FEWEST_REPLICAS.saturating_sub(done).max(1) {
                return Ok(false);
            }
            let batch = remaining.tasks_in_a_batch(self.pieces_per_replica).max(FEWEST_REPLICAS.saturating_sub(done));
            let count = (wanted - done).min(batch).min(affordable);
            let job = Job::Replica(self.schedule);
            let task = |index| Task { player: player.clone(), key: key.child(index), job: job.clone() };
            let tasks: Vec<Task> = (self.started..).take(count).map(task).collect();
            self.started += count as u64;

            let spent_before = remaining.spent;
            let finished = remaining.spend(|dispatcher| {
                let finished = dispatcher.run(&tasks)?;
                let pieces = finished.iter().map(Done::pieces).sum();
                Ok((finished, pieces))
            })?;
            let Some(finished) = finished else { return Ok(false) };
            self.pieces_per_replica = (remaining.spent - spent_before) as f64 / count as f64;
            for done in finished {
                if let TaskResult::Replica { halves, .. } = done.0 {
                    self.replicas.push(halves);
                }
            }
        }
        Ok(true)
    }
}
