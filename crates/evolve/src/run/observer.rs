//! Watching a run. Checkpoints, the history, plots and progress all do it in this way.

use super::checkpoint::Checkpoint;
use super::phase::Phase;
use super::population::Population;
use crate::error::Error;

/// A moment in a run at which its observers are called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Training is about to start, or to go on.
    Started,
    /// A generation has finished.
    Generation,
    /// A limit was reached, and the final champion has been picked and scored.
    Concluded,
    /// Training has stopped, for any reason. This is always the last.
    Stopped,
}

/// Something that watches a run. A closure that takes the event and the checkpoint is one.
pub trait Observer {
    /// Sees the run as it stands at `event`.
    fn observe(&mut self, event: Event, checkpoint: &Checkpoint) -> Result<(), Error>;

    /// Sees a generation's candidates, once every observer has seen the generation and it is saved. Says whether the
    /// run should end there, as at a limit. There are no candidates if the run was resumed after they had played.
    fn ends_the_run(&mut self, _checkpoint: &Checkpoint, _population: &Population) -> bool {
        false
    }

    /// Hears that the run enters `phase`. The [`Monitor`](crate::Monitor) says how far it has come in it.
    fn enter(&mut self, _phase: Phase) {}

    /// Whether this is what saves the run. Training on without checkpoints would lose work, so the
    /// failure of such an observer stops the run. That of any other is only a warning.
    fn saves_checkpoints(&self) -> bool {
        false
    }
}

impl<F: FnMut(Event, &Checkpoint)> Observer for F {
    fn observe(&mut self, event: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        self(event, checkpoint);
        Ok(())
    }
}
