//! A run that can be trained, as a library's user holds it.

use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe};

use linesmith_play::Monitor;
use linesmith_settings::{Diagnostic, Settings};

use super::budget::FinalScore;
use super::checkpoint::Checkpoint;
use super::evaluation::Request;
use super::observer::{Event, Observer};
use super::picked::Picking;
use super::population::Population;
use super::stop::Stop;
use super::trainer::{Observers, Trainer};
use crate::error::{Error, RunError};
use crate::experiment::{Experiment, Limits};
use crate::objective::Objective;
use crate::optimizer::Operators;

/// An observer that a run owns. The bounds let the run be shared and sent like plain data.
type Attached = Box<dyn Observer + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// A run that can be trained. It lives in memory, and may also be [kept in a folder](Self::keep_in).
pub struct Run {
    checkpoint: Checkpoint,
    attached: Vec<Attached>,
    request: Request,
    operators: AssertUnwindSafe<Operators>,
    notes: Vec<Diagnostic>,
}

impl Run {
    /// A new run that writes no file.
    pub fn in_memory(experiment: Experiment, objective: &dyn Objective) -> Result<Self, RunError> {
        Checkpoint::new(experiment, objective).map(Self::from_checkpoint)
    }

    /// A run that goes on from `checkpoint`, and writes no file.
    pub fn from_checkpoint(checkpoint: Checkpoint) -> Self {
        let notes = checkpoint.warning().into_iter().cloned().collect();
        Self {
            checkpoint,
            attached: Vec::new(),
            request: Request { final_score: FinalScore::Usual, picking: None },
            operators: AssertUnwindSafe::default(),
            notes,
        }
    }

    pub(crate) fn attach(&mut self, observer: Attached) {
        self.attached.push(observer);
    }

    pub(crate) fn add_note(&mut self, note: Diagnostic) {
        self.notes.push(note);
    }

    /// What the user should know about how it was opened.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Sets how much goes into scoring the champion when a limit is reached. This is not saved.
    pub fn set_final_score(&mut self, final_score: FinalScore) {
        self.request.final_score = final_score;
    }

    /// Has the final champion picked in just this way, as [another run's was](Checkpoint::picked). This is not saved.
    pub fn set_picking(&mut self, picking: Option<Picking>) {
        self.request.picking = picking;
    }

    /// Gives it the user's functions for the genetic algorithm, which see weights. They are not saved.
    pub fn set_operators(&mut self, operators: Operators) {
        self.operators.0 = operators;
    }

    /// Its state.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    /// Sets the limits that `new` gives, as totals for the whole run. If it gives any, the other
    /// limits are lifted, so that only what was asked for stops the run. `until_unbeaten` on its own lifts none.
    pub fn set_limits(&mut self, new: Limits) -> Result<(), Error> {
        let done = self.checkpoint.history.len() as u64;
        if let Some(total) = new.generations.filter(|&total| total < done) {
            return Err(RunError::PastTheLimit { done, total }.into());
        }
        new.check()?;
        if new.bound_a_run() {
            self.checkpoint.experiment.limits = new;
        } else {
            self.checkpoint.experiment.limits.overlay(&new);
        }
        Ok(())
    }

    /// Trains until a limit or an interrupt, saving after every generation and then calling `report`.
    /// At a limit it also picks and scores the final champion. An error loses no finished generation.
    ///
    /// If the history or a plot cannot be written, training goes on. It is an error if that is still so at the end.
    pub fn train(
        &mut self,
        objective: &dyn Objective,
        monitor: &Monitor,
        mut report: impl FnMut(&Checkpoint),
    ) -> Result<Stop, Error> {
        let mut each_generation = |event, checkpoint: &Checkpoint| {
            if event == Event::Generation {
                report(checkpoint);
            }
        };
        let mut unwritten = None;
        let mut note_at_the_end = |event, error| {
            if event == Event::Stopped {
                unwritten.get_or_insert(error);
            }
        };
        let stop = self.train_observed(objective, monitor, &mut [&mut each_generation], &mut note_at_the_end)?;
        unwritten.map_or(Ok(stop), Err)
    }

    /// Like [`train`](Self::train), calling `observers` at every [`Event`], after those of the run's folder.
    /// `warn` is given each failure of an observer that does not stop the run, with the event that it failed at.
    /// It is also given the first [`Error::Candidate`] that training goes on after, and the first in the champion's score.
    pub fn train_observed(
        &mut self,
        objective: &dyn Objective,
        monitor: &Monitor,
        observers: &mut [&mut dyn Observer],
        warn: &mut dyn FnMut(Event, Error),
    ) -> Result<Stop, Error> {
        let attached = self.attached.iter_mut().map(|observer| &mut **observer as &mut dyn Observer);
        let given = observers.iter_mut().map(|observer| &mut **observer as &mut dyn Observer);
        let observers = Observers { all: attached.chain(given).collect(), warn };
        let (operators, population) = (&self.operators, Population::default());
        let mut trainer = Trainer { run: &mut self.checkpoint, objective, monitor, observers, operators, population };
        let outcome = match trainer.train_to_limit(self.request) {
            Err(Error::Interrupted) => Ok(Stop::Interrupted),
            other => other,
        };
        let told = trainer.observers.tell(Event::Stopped, trainer.run);
        outcome.and_then(|stop| told.map(|()| stop))
    }
}
