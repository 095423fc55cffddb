//! The training loop.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::{Duration, Instant};

use linesmith_play::Monitor;
use linesmith_settings::Settings;

use super::checkpoint::Checkpoint;
use super::observer::{Event, Observer};
use crate::error::{Error, RunError, invalid};
use crate::experiment::{Experiment, Limits};
use crate::objective::Objective;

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
    /// The median score set no new high for too long.
    Stagnation,
    /// The [`Monitor`] was interrupted.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Generations => "the limit on generations",
            Self::Time => "the time limit",
            Self::Pieces => "the limit on pieces",
            Self::Stagnation => "stagnation",
            Self::Interrupted => "an interrupt",
        })
    }
}

/// An observer that a run owns. The bounds let the run be shared and sent like plain data.
type Attached = Box<dyn Observer + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// A run that can be trained. It lives in memory, and may also be [kept in a folder](Self::keep_in).
pub struct Run {
    checkpoint: Checkpoint,
    attached: Vec<Attached>,
}

/// Everything that watches one call of [`Run::train_observed`].
struct Audience<'a> {
    observers: Vec<&'a mut dyn Observer>,
    warn: &'a mut dyn FnMut(Event, Error),
}

impl Audience<'_> {
    fn tell(&mut self, event: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        for observer in &mut self.observers {
            match observer.observe(event, checkpoint) {
                Ok(()) => {}
                Err(error) if observer.saves_checkpoints() => return Err(error),
                Err(error) => (self.warn)(event, error),
            }
        }
        Ok(())
    }
}

impl Run {
    /// A new run that writes no file.
    pub fn in_memory(experiment: Experiment, objective: &dyn Objective) -> Result<Self, RunError> {
        Checkpoint::new(experiment, objective).map(Self::from_checkpoint)
    }

    /// A run that goes on from `checkpoint`, and writes no file.
    pub fn from_checkpoint(checkpoint: Checkpoint) -> Self {
        Self { checkpoint, attached: Vec::new() }
    }

    pub(crate) fn attach(&mut self, observer: Attached) {
        self.attached.push(observer);
    }

    /// Its state.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    /// Sets the limits that `new` gives, as totals for the whole run. If it gives any, the other
    /// limits are lifted, so that only what was asked for stops the run.
    pub fn set_limits(&mut self, new: Limits) -> Result<(), Error> {
        let done = self.checkpoint.history.len() as u64;
        if let Some(total) = new.generations.filter(|&total| total < done) {
            return invalid(format!(
                "the run has done {done} generations, so {total} cannot be its total; give {done} or more"
            ));
        }
        new.check()?;
        if new != Limits::default() {
            self.checkpoint.experiment.limits = new;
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
    pub fn train_observed(
        &mut self,
        objective: &dyn Objective,
        monitor: &Monitor,
        observers: &mut [&mut dyn Observer],
        warn: &mut dyn FnMut(Event, Error),
    ) -> Result<Stop, Error> {
        let attached = self.attached.iter_mut().map(|observer| &mut **observer as &mut dyn Observer);
        let given = observers.iter_mut().map(|observer| &mut **observer as &mut dyn Observer);
        let mut audience = Audience { observers: attached.chain(given).collect(), warn };
        let outcome = match train_to_limit(&mut self.checkpoint, objective, monitor, &mut audience) {
            Err(Error::Interrupted) => Ok(Stop::Interrupted),
            other => other,
        };
        let told = audience.tell(Event::Stopped, &self.checkpoint);
        outcome.and_then(|stop| told.map(|()| stop))
    }
}

fn train_to_limit(
    run: &mut Checkpoint,
    objective: &dyn Objective,
    monitor: &Monitor,
    audience: &mut Audience,
) -> Result<Stop, Error> {
    audience.tell(Event::Started, run)?;
    let started = Instant::now();
    let seconds_before = run.seconds();
    let time_left = run.experiment.limits.seconds.map(|limit| (limit - seconds_before).max(0.0));
    let timed = monitor.until(time_left.map(|left| started + Duration::from_secs_f64(left)));
    let stop = loop {
        if let Some(stop) = limit_reached(run) {
            break stop;
        }
        let advanced = timed.report(0).map_err(Error::from).and_then(|()| run.advance(objective, &timed));
        run.progress.seconds = seconds_before + started.elapsed().as_secs_f64();
        match advanced {
            Err(Error::Interrupted) if !monitor.is_interrupted() => break Stop::Time,
            other => other?,
        }
        audience.tell(Event::Generation, run)?;
    };
    run.conclude(objective, monitor)?;
    audience.tell(Event::Concluded, run)?;
    Ok(stop)
}

fn limit_reached(run: &Checkpoint) -> Option<Stop> {
    let limits = run.experiment.limits;
    let record = run.history.iter().reduce(|record, row| if row.median > record.median { row } else { record });
    let done = run.history.len() as u64;
    let reached = [
        (Stop::Generations, limits.generations.is_some_and(|limit| done >= limit)),
        (Stop::Pieces, limits.max_pieces.is_some_and(|limit| run.training_pieces() >= limit)),
        (Stop::Stagnation, limits.stagnation.zip(record).is_some_and(|(limit, record)| done - record.number >= limit)),
        (Stop::Time, limits.seconds.is_some_and(|limit| run.seconds() >= limit)),
    ];
    reached.into_iter().find(|&(_, reached)| reached).map(|(stop, _)| stop)
}
