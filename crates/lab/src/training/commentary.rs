//! What is said while a run trains.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use linesmith_evolve::{Attempt, Cause, Checkpoint, Error, Event, Generation, Observer, Phase};
use linesmith_settings::{Code, message};
use web_time::Instant;

use super::forecast::RunForecast;
use super::summary::{has_learnt_nothing, never_loses, why_scores_are_equal};
use crate::lab::Lab;
use crate::progress::Progress;
use crate::text::{on_a_low_board, percent, short_number};

pub(super) struct Commentary<'a> {
    progress: &'a Progress,
    lab: &'a Lab,
    /// Whether each generation and phase gets a line where there is no bar. A sweep's would be too many.
    is_in_full: bool,
    generation_started: Instant,
    forecast: Option<RunForecast>,
    has_warned_of_length: Arc<AtomicBool>,
    has_warned_of_no_losses: bool,
    /// The collapses that have been told of.
    setbacks: u32,
}

impl<'a> Commentary<'a> {
    pub(super) fn new(progress: &'a Progress, lab: &'a Lab, is_in_full: bool) -> Self {
        Self {
            progress,
            lab,
            is_in_full,
            generation_started: Instant::now(),
            forecast: None,
            has_warned_of_length: Arc::default(),
            has_warned_of_no_losses: false,
            setbacks: 0,
        }
    }

    fn report(&mut self, last: &Generation, checkpoint: &Checkpoint) {
        let capped = if last.capped > 0 { format!(", {} capped", last.capped) } else { String::new() };
        let experiment = checkpoint.experiment();
        let shown = if experiment.opponent().is_some() { percent } else { short_number };
        let board = on_a_low_board(experiment, last.number);
        let scores = match experiment.has_candidates() {
            false if experiment.discovers() => format!("its player scores roughly {}{capped}", shown(last.median)),
            false => format!("{} lines as it learns", short_number(last.median)),
            true => format!("best {}, median {}{board}{capped}", shown(last.best), shown(last.median)),
        };
        let against = last.validated.zip(experiment.opponent_name());
        let against = against.map(|(rate, name)| format!(" | mean weights win {} against {name}", percent(rate)));
        if self.is_in_full {
            let began = checkpoint.attempts().last().filter(|attempt| attempt.generation == last.number);
            began
                .and_then(|attempt| describe_attempt(attempt, checkpoint))
                .into_iter()
                .for_each(|line| self.lab.say(line));
            self.progress.log(format!("generation {} | {scores}{}", last.number, against.unwrap_or_default()));
        }
        self.progress.set_detail(Some(format!("#{}: {scores}", last.number)));

        if checkpoint.setbacks() > self.setbacks {
            self.lab.warn(
                Code::Collapse,
                "the net has collapsed, so the run goes back to its best net, and learns more slowly",
            );
        }
        // Equal scores after unequal ones are those of a run that has converged.
        if experiment.has_candidates() && last.number == 1 && last.best == last.worst {
            self.lab.warn(
                Code::NothingToLearn,
                message!(
                    "all the candidates scored the same, {}, so none can be told from another; {}",
                    short_number(last.best),
                    why_scores_are_equal(checkpoint)
                ),
            );
        }
        let goes_on = checkpoint.limit_reached(checkpoint.experiment().limits()).is_none();
        if checkpoint.is_unbeaten() && goes_on && !std::mem::replace(&mut self.has_warned_of_no_losses, true) {
            self.lab.warn(Code::NothingToLearn, never_loses(checkpoint));
        }
    }
}

/// What a new attempt is, unless there is nothing to say.
fn describe_attempt(attempt: &Attempt, checkpoint: &Checkpoint) -> Option<String> {
    let experiment = checkpoint.experiment();
    let is_measured = experiment.spread().is_none() && experiment.start().iter().any(|&weight| weight != 0.0);
    match attempt.cause {
        Cause::BetterPlace => {
            Some("The search had stalled, and goes on from better weights that it found further away.".into())
        }
        _ if has_learnt_nothing(checkpoint) => None,
        Cause::WiderSteps => Some("The search had settled. It keeps its champion, and tries wider steps.".into()),
        Cause::FreshStart => Some("The search had settled. It keeps its champion, and starts afresh.".into()),
        // Another objective's unit would mean nothing to its author.
        _ => (is_measured && experiment.rules().is_some())
            .then(|| format!("A spread of {} suits this start.", short_number(attempt.spread))),
    }
}

impl Observer for Commentary<'_> {
    fn observe(&mut self, event: Event, checkpoint: &Checkpoint) -> Result<(), Error> {
        if let Event::Started | Event::Generation = event {
            let took = std::mem::replace(&mut self.generation_started, Instant::now()).elapsed();
            let forecast = RunForecast::new(
                checkpoint,
                (event == Event::Generation).then_some(took),
                &self.lab.monitor,
                self.has_warned_of_length.clone(),
            );
            self.progress.set_forecast(Some(Box::new(forecast.clone())));
            self.forecast = Some(forecast);
        }
        if let (Event::Generation, Some(last)) = (event, checkpoint.history().last()) {
            self.report(last, checkpoint);
        }
        self.setbacks = checkpoint.setbacks();
        Ok(())
    }

    fn enter(&mut self, phase: Phase) {
        self.lab.set_saving(phase == Phase::Saving);
        // In the other phases the time left is the phase's own.
        let is_training =
            matches!(phase, Phase::Training | Phase::Validating | Phase::FindingTheSpread | Phase::Scanning);
        self.forecast.iter_mut().for_each(|forecast| forecast.enter(phase));
        if phase == Phase::Training {
            self.generation_started = Instant::now();
        }
        self.progress
            .set_forecast(self.forecast.clone().filter(|_| is_training).map(|forecast| Box::new(forecast) as _));
        if phase == Phase::Picking {
            self.progress.set_detail(None);
        }
        match phase {
            // Each generation has a line of its own.
            Phase::Training | Phase::Saving => self.progress.set_activity(&phase.to_string()),
            _ if self.is_in_full => self.progress.announce(&phase.to_string()),
            _ => self.progress.set_activity(&phase.to_string()),
        }
    }
}
