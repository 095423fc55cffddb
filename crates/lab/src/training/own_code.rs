//! The user's own code in a run, which only a front end can give.

use std::sync::Arc;

use linesmith_evolve::optimizer::Operators;
use linesmith_evolve::{Checkpoint, Error, Event, Observer, Population};

/// Sees each generation once it is saved, with its candidates. It says whether the run should end there.
pub type Callback = dyn Fn(&Checkpoint, &Population) -> bool + Send + Sync;

/// Sees the run whenever a folder would save it.
pub type Keeper = dyn Fn(&Checkpoint) + Send + Sync;

/// No run stores any of it.
#[derive(Clone, Default)]
pub struct OwnCode {
    /// What keeps a run that has no folder.
    pub keeper: Option<Arc<Keeper>>,
    /// What sees each generation.
    pub callback: Option<Arc<Callback>>,
    /// What takes the place of the genetic algorithm's operators.
    pub operators: Operators,
}

impl Observer for OwnCode {
    fn observe(&mut self, _: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        self.keeper.iter().for_each(|keep| keep(checkpoint));
        Ok(())
    }

    fn ends_the_run(&mut self, checkpoint: &Checkpoint, population: &Population) -> bool {
        self.callback.as_ref().is_some_and(|callback| callback(checkpoint, population))
    }
}
