//! What a measurement may spend, and keeping count as it does.

use web_time::Instant;

use super::dispatch::{Dispatcher, MOST_TASKS};
use crate::{Error, Monitor};

/// Work is sized to this share of the time that is left, as its pace is only a guess.
const SHARE_OF_THE_TIME: f64 = 0.75;
/// A batch that meets the deadline is lost, so where batches can be small, one takes about this share of all the time.
const SHARE_OF_A_BATCH: f64 = 1.0 / 16.0;

/// The most that a measurement may spend. One that runs out gives what it has: a figure with a wider
/// interval, or a lower bound. One that does not gives the same as with no allowance.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Allowance {
    /// About the most pieces. The result then still depends only on the key.
    pub pieces: Option<u64>,
    /// When it must be done.
    pub deadline: Option<Instant>,
    /// The pieces after which any whole game is cut short.
    pub cap: Option<u64>,
}

/// An allowance as it is spent, a batch of tasks at a time.
pub(super) struct RemainingBudget<'a> {
    dispatcher: &'a Dispatcher,
    allowance: Allowance,
    pub(super) spent: u64,
    /// Whether the allowance has changed the course of the measurement, even if it has not run out.
    pub(super) was_hurried: bool,
    /// That of the last batch.
    pieces_per_second: Option<f64>,
    began: Instant,
}

impl<'a> RemainingBudget<'a> {
    pub(super) fn new(dispatcher: &'a Dispatcher, allowance: Allowance) -> Self {
        Self { dispatcher, allowance, spent: 0, was_hurried: false, pieces_per_second: None, began: Instant::now() }
    }

    pub(super) fn is_limited(&self) -> bool {
        self.allowance.pieces.is_some() || self.has_deadline()
    }

    pub(super) fn has_deadline(&self) -> bool {
        self.allowance.deadline.is_some()
    }

    fn cores(&self) -> usize {
        self.dispatcher.cores()
    }

    /// `cap`, or the allowance's if that is lower.
    pub(super) fn capped(&self, cap: u64) -> u64 {
        self.allowance.cap.map_or(cap, |allowed| allowed.clamp(1, cap))
    }

    /// The pieces that can still be played, if they go `speed_up` times as fast as the last batch's.
    pub(super) fn pieces_left(&self, speed_up: f64) -> f64 {
        let counted = self.allowance.pieces.map(|pieces| pieces.saturating_sub(self.spent) as f64);
        let timed = self.allowance.deadline.zip(self.pieces_per_second).map(|(deadline, pace)| {
            SHARE_OF_THE_TIME * speed_up * pace * deadline.saturating_duration_since(Instant::now()).as_secs_f64()
        });
        counted.into_iter().chain(timed).fold(f64::INFINITY, f64::min)
    }

    /// The most tasks of this many pieces for the next batch. It keeps the cores busy, and risks little at a deadline.
    pub(super) fn tasks_in_a_batch(&self, pieces_each: f64) -> usize {
        let Some(deadline) = self.allowance.deadline else { return MOST_TASKS };
        let seconds = SHARE_OF_A_BATCH * deadline.saturating_duration_since(self.began).as_secs_f64();
        let tasks = (seconds * self.pieces_per_second.unwrap_or(0.0) / pieces_each) as usize;
        tasks.clamp(1, MOST_TASKS).next_multiple_of(self.cores())
    }

    /// The monitor that stops work at the deadline.
    pub(super) fn monitor(&self) -> Monitor {
        let monitor = &self.dispatcher.monitor;
        self.allowance.deadline.map_or_else(|| monitor.clone(), |deadline| monitor.until(Some(deadline)))
    }

    /// Does one batch of work, which also says how many pieces it took. `None` if the deadline came first.
    pub(super) fn spend<T>(
        &mut self,
        work: impl FnOnce(&Dispatcher) -> Result<(T, u64), Error>,
    ) -> Result<Option<T>, Error> {
        let monitor = self.monitor();
        let started = Instant::now();
        let before = monitor.pieces();
        match work(&Dispatcher { monitor: monitor.clone(), ..self.dispatcher.clone() }) {
            Ok((result, pieces)) => {
                self.spent += pieces;
                self.pieces_per_second = Some(pieces as f64 / started.elapsed().as_secs_f64());
                Ok(Some(result))
            }
            Err(Error::Interrupted) if self.has_deadline() && !monitor.is_interrupted() => {
                self.spent += monitor.pieces() - before;
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Does `work` with only `share` of what is left.
    pub(super) fn with_share<T>(&mut self, share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.allowance;
        let now = Instant::now();
        let left = |pieces: u64| pieces.saturating_sub(self.spent) as f64;
        self.allowance.pieces = whole.pieces.map(|pieces| self.spent + (share * left(pieces)) as u64);
        self.allowance.deadline = whole.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        let result = work(self);
        self.allowance = whole;
        result
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_deadline_can_cost_only_a_sixteenth_of_the_work() {
        let dispatcher = Dispatcher::default();
        let mut remaining = RemainingBudget::new(&dispatcher, Allowance::default());
        remaining.allowance.deadline = Some(remaining.began + Duration::from_secs(32));
        remaining.pieces_per_second = Some(1000.0);
        // The time is enough for 3,200 tasks of ten pieces.
        assert_eq!(remaining.tasks_in_a_batch(10.0), 200_usize.next_multiple_of(dispatcher.cores()));
        assert_eq!(remaining.tasks_in_a_batch(1e9), dispatcher.cores());
    }
}
