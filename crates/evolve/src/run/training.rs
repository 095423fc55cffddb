//! The training loop.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::{Duration, Instant};

use linesmith_play::Monitor;
use linesmith_settings::Settings;

use super::checkpoint::Checkpoint;
use super::finale::FinalScore;
use super::observer::{Event, Observer};
use super::phase::Phase;
use super::stop::Stop;
use super::work::Work;
use crate::error::{Error, RunError, invalid};
use crate::experiment::{Experiment, Limits};
use crate::objective::Objective;

/// An observer that a run owns. The bounds let the run be shared and sent like plain data.
type Attached = Box<dyn Observer + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// A run that can be trained. It lives in memory, and may also be [kept in a folder](Self::keep_in).
pub struct Run {
    checkpoint: Checkpoint,
    attached: Vec<Attached>,
    final_score: FinalScore,
    notes: Vec<String>,
}

/// Everything that watches one call of [`Run::train_observed`].
struct Audience<'a> {
    observers: Vec<&'a mut dyn Observer>,
    warn: &'a mut dyn FnMut(Event, Error),
}

impl Audience<'_> {
    fn enter(&mut self, phase: Phase) {
        self.observers.iter_mut().for_each(|observer| observer.enter(phase));
    }

    fn tell(&mut self, event: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        self.enter(Phase::Saving);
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
        let notes = checkpoint.warning().into_iter().map(str::to_owned).collect();
        Self { checkpoint, attached: Vec::new(), final_score: FinalScore::Usual, notes }
    }

    pub(crate) fn attach(&mut self, observer: Attached) {
        self.attached.push(observer);
    }

    pub(crate) fn add_note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// What the user should know about how it was opened.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Sets how much goes into scoring the champion when a limit is reached. This is not saved.
    pub fn set_final_score(&mut self, final_score: FinalScore) {
        self.final_score = final_score;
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
            return invalid(format!(
                "the run has done {done} generations, so {total} cannot be its total; give {done} or more"
            ));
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
        let outcome = match train_to_limit(&mut self.checkpoint, objective, monitor, self.final_score, &mut audience) {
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
    final_score: FinalScore,
    audience: &mut Audience,
) -> Result<Stop, Error> {
    audience.tell(Event::Started, run)?;
    let started = Instant::now();
    let seconds_before = run.seconds();
    let time_left = run.experiment.limits.seconds.map(|limit| (limit - seconds_before).max(0.0));
    let timed = monitor.until(time_left.map(|left| started + Duration::from_secs_f64(left)));
    let stop = loop {
        if let Some(stop) = run.limit_reached(run.experiment.limits) {
            break stop;
        }
        let advanced = run.advance(Work { objective, monitor: &timed, enter: &mut |phase| audience.enter(phase) });
        run.progress.seconds = seconds_before + started.elapsed().as_secs_f64();
        match advanced {
            Ok(true) => audience.tell(Event::Generation, run)?,
            Ok(false) => {}
            Err(Error::Interrupted) if !monitor.is_interrupted() => break Stop::Time,
            Err(error) => return Err(error),
        }
    };
    let work = Work { objective, monitor, enter: &mut |phase| audience.enter(phase) };
    match run.experiment.trains_a_net() {
        true => run.conclude_a_net(work, final_score)?,
        false => run.conclude(work, stop, final_score)?,
    }
    audience.tell(Event::Concluded, run)?;
    Ok(stop)
}
