//! The training loop: one step after another to a limit, and then the final evaluation.

use std::sync::Arc;
use std::time::Duration;

use linesmith_play::Monitor;
use web_time::Instant;

use super::budget::final_deadline;
use super::checkpoint::{Checkpoint, Learning};
use super::discovery::conclude_a_discovery;
use super::evaluation::{Request, conclude};
use super::generation::{Advance, train_a_generation};
use super::net_evaluation::conclude_a_net;
use super::observer::{Event, Observer};
use super::phase::Phase;
use super::population::Population;
use super::stop::Stop;
use super::validation::validate;
use super::work::{Work, in_time};
use crate::error::Error;
use crate::objective::{Calls, Objective};
use crate::optimizer::Operators;

/// Everything that watches the loop.
pub(super) struct Observers<'a> {
    pub(super) all: Vec<&'a mut dyn Observer>,
    pub(super) warn: &'a mut dyn FnMut(Event, Error),
}

impl Observers<'_> {
    fn enter(&mut self, phase: Phase) {
        self.all.iter_mut().for_each(|observer| observer.enter(phase));
    }

    pub(super) fn tell(&mut self, event: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        self.enter(Phase::Saving);
        for observer in &mut self.all {
            match observer.observe(event, checkpoint) {
                Ok(()) => {}
                Err(error) if observer.saves_checkpoints() => return Err(error),
                Err(error) => (self.warn)(event, error),
            }
        }
        Ok(())
    }
}

/// A run, and all that it is trained with.
pub(super) struct Trainer<'a> {
    pub(super) run: &'a mut Checkpoint,
    pub(super) objective: &'a dyn Objective,
    pub(super) monitor: &'a Monitor,
    pub(super) observers: Observers<'a>,
    pub(super) operators: &'a Operators,
    /// That of the last generation, until the observers have seen it.
    pub(super) population: Population,
}

impl Trainer<'_> {
    /// Does one step of the run. If that is cut short, the run keeps the games that it had finished.
    fn step<T>(
        &mut self,
        deadline: Option<Instant>,
        step: impl FnOnce(&mut Checkpoint, Work) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let calls = Arc::new(Calls::after(&self.run.unfinished.calls));
        let monitor = deadline.map_or_else(|| self.monitor.clone(), |_| self.monitor.until(deadline));
        let enter = &mut |phase| self.observers.enter(phase);
        let outcome = step(self.run, Work { objective: self.objective, monitor: &monitor, calls: &calls, enter });
        self.run.unfinished.calls = match outcome {
            Err(Error::Interrupted) => calls.finished(),
            // After an error the program will be mended, and its old scores must not be ranked beside its new ones.
            _ => Vec::new(),
        };
        outcome
    }

    pub(super) fn train_to_limit(&mut self, request: Request) -> Result<Stop, Error> {
        self.observers.tell(Event::Started, self.run)?;
        let (stop, is_untold) = self.train()?;
        // A generation that the time limit overtook in its validation is finished in the final evaluation's time.
        let deadline = final_deadline(self.run, request.final_score);
        if self.run.unfinished.is_validation_due {
            in_time(self.step(deadline, validate), self.monitor)?;
        }
        if is_untold {
            self.tell_of_a_generation()?;
        }

        let of_the_next_generation = self.run.unfinished.calls.clone();
        let failure = self.step(None, |run, work| match run.learning {
            Learning::Weights(_) => conclude(run, work, stop, request, deadline),
            Learning::Net(_) => conclude_a_net(run, work, request, deadline).map(|()| None),
            Learning::Features(_) => conclude_a_discovery(run, work, request, deadline).map(|()| None),
        })?;
        failure.into_iter().for_each(|failure| (self.observers.warn)(Event::Concluded, Error::Candidate(failure)));
        if stop == Stop::Time {
            self.run.unfinished.calls = of_the_next_generation;
        }
        self.observers.tell(Event::Concluded, self.run)?;
        Ok(stop)
    }

    /// Returns whether an observer ends the run.
    fn tell_of_a_generation(&mut self) -> Result<bool, Error> {
        self.observers.tell(Event::Generation, self.run)?;
        let population = std::mem::take(&mut self.population);
        let ending = self.observers.all.iter_mut().map(|observer| observer.ends_the_run(self.run, &population));
        Ok(ending.filter(|&ends| ends).count() > 0)
    }

    /// Trains generations until a limit. Also returns whether the observers have yet to hear of the last one.
    fn train(&mut self) -> Result<(Stop, bool), Error> {
        let started = Instant::now();
        let seconds_before = self.run.seconds();
        let time_left = self.run.experiment.limits.seconds.map(|limit| (limit - seconds_before).max(0.0));
        let deadline = time_left.map(|left| started + Duration::from_secs_f64(left));
        let operators = self.operators;
        let mut has_told_of_a_failure = false;
        let mut is_ended = false;
        loop {
            let is_validation_due = self.run.unfinished.is_validation_due;
            let stop = self.run.limit_reached(self.run.experiment.limits).or(is_ended.then_some(Stop::Callback));
            if let Some(stop) = stop.filter(|_| !is_validation_due) {
                return Ok((stop, false));
            }
            let outcome = match is_validation_due {
                true => self.step(deadline, validate).map(|()| None),
                false => self.step(deadline, |run, work| train_a_generation(run, work, operators)).map(Some),
            };
            self.run.progress.seconds = seconds_before + started.elapsed().as_secs_f64();
            let failure = match in_time(outcome, self.monitor)? {
                None => return Ok((Stop::Time, is_validation_due)),
                Some(None) => None,
                Some(Some(Advance::Needless)) => continue,
                Some(Some(Advance::Finished { population, failure })) => {
                    self.population = population;
                    failure
                }
            };
            if let Some(failure) = failure.filter(|_| !has_told_of_a_failure) {
                has_told_of_a_failure = true;
                (self.observers.warn)(Event::Generation, Error::Candidate(failure));
            }
            if !self.run.unfinished.is_validation_due {
                is_ended = self.tell_of_a_generation()?;
            }
        }
    }
}
