use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use web_time::Instant;

use crate::plan::{Status, Unit, WorkPlan};

/// The fast paths play this many pieces, a few milliseconds' worth, between reports.
pub(crate) const PIECES_BETWEEN_REPORTS: u64 = 4096;

/// A handle on running work: it counts the pieces played, says how far the work has come, and can
/// stop it within milliseconds. Clones share the counts and the signal.
#[derive(Debug, Clone, Default)]
pub struct Monitor {
    interrupted: Arc<AtomicBool>,
    pieces: Arc<AtomicU64>,
    plan: Arc<Mutex<Option<WorkPlan>>>,
    deadline: Option<Instant>,
}

impl Monitor {
    /// A handle on the same work that also stops it at `deadline`.
    pub fn until(&self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self.clone() }
    }

    /// Asks the work to stop.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    /// The flag that [`interrupt`](Self::interrupt) sets, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.interrupted.clone()
    }

    /// Whether [`interrupt`](Self::interrupt) was called.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Whether the work was interrupted or is past its deadline.
    pub fn should_stop(&self) -> bool {
        self.is_interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The pieces played so far.
    pub fn pieces(&self) -> u64 {
        self.pieces.load(Relaxed)
    }

    /// Counts pieces as played, and fails if the work should stop.
    pub fn report(&self, pieces: u64) -> Result<(), crate::Error> {
        self.pieces.fetch_add(pieces, Relaxed);
        if self.should_stop() { Err(crate::Error::Interrupted) } else { Ok(()) }
    }

    /// Says that the work in hand is `total` of `unit`, of which `done` are done, and about how many
    /// pieces the rest will take at most, or 0 if that is unknown. It replaces any earlier plan.
    pub fn plan(&self, unit: Unit, done: u64, total: u64, pieces_to_come: u64) {
        *self.lock_plan() = Some(WorkPlan::new(unit, [done, total], [self.pieces(), pieces_to_come], self.deadline));
    }

    /// Counts `count` of `unit` as done, if the plan is in that unit.
    pub fn count(&self, unit: Unit, count: u64) {
        if let Some(plan) = self.lock_plan().as_mut().filter(|plan| plan.unit == unit) {
            plan.done += count;
        }
    }

    /// How far the planned work has come, unless there is none or it is done.
    pub fn status(&self) -> Option<Status> {
        self.lock_plan().as_ref().and_then(|plan| plan.status(self.pieces()))
    }

    /// Forgets the plan, as when its work was cut short.
    pub fn drop_plan(&self) {
        *self.lock_plan() = None;
    }

    fn lock_plan(&self) -> std::sync::MutexGuard<'_, Option<WorkPlan>> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
