use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// The fast paths play this many pieces, a few milliseconds' worth, between reports.
pub(crate) const PIECES_BETWEEN_REPORTS: u64 = 4096;

/// A handle on running work: it counts the pieces played and can stop the work within
/// milliseconds. Clones share the count and the signal.
#[derive(Debug, Clone, Default)]
pub struct Monitor {
    interrupted: Arc<AtomicBool>,
    pieces: Arc<AtomicU64>,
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
}
