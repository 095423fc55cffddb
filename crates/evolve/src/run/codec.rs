//! A checkpoint as bytes: its sections, and what makes them sound.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::attempts::Attempts;
use super::checkpoint::{Checkpoint, Learning, new_optimizer};
use super::discovery::DiscoveryRun;
use super::envelope::{self, Section};
use super::net_run::NetRun;
use super::progress::{FinalEvaluation, Generation, Progress, Unfinished};
use crate::error::Fault;
use crate::experiment;
use crate::objective::Verdict;
use crate::optimizer::{SPREADS, State};

/// Each section's name and version. The optimizer's section is named after it.
const PROGRESS: (&str, u32) = ("progress", 2);
const PROGRESS_1: (&str, u32) = ("progress", 1);
const HISTORY: (&str, u32) = ("history", 1);
/// These follow it, in this order, in a run that has something to put in them.
const RIVALS: (&str, u32) = ("rivals", 1);
const ATTEMPTS: (&str, u32) = ("attempts", 1);
const UNFINISHED: (&str, u32) = ("unfinished", 1);
const PICKING: (&str, u32) = ("picking", 1);
const INTERIM: (&str, u32) = ("interim", 1);
const DIVERSITY: (&str, u32) = ("diversity", 1);
const OPTIMIZER_VERSION: u32 = 1;
/// More seconds than any run has taken, and few enough to add to the clock.
const MOST_SECONDS: f64 = 1e12;

impl Checkpoint {
    /// The bytes of a checkpoint file, which every later release can decode.
    pub fn encode(&self) -> Vec<u8> {
        let label = (&*self.experiment.optimizer(), OPTIMIZER_VERSION);
        let optimizer = match &self.learning {
            Learning::Weights(optimizer) => Section::new(label, &optimizer.state().unnamed()),
            Learning::Net(run) => Section::new(label, &run.saved()),
            Learning::Features(run) => Section::new(label, &run.saved()),
        };
        let mut sections =
            vec![Section::new(PROGRESS, &self.progress), Section::new(HISTORY, &self.history), optimizer];
        sections.extend(self.experiment.plays_itself().then(|| Section::new(RIVALS, &self.progress.rivals)));
        sections.extend((!self.attempts.all.is_empty()).then(|| Section::new(ATTEMPTS, &self.attempts)));
        sections.extend((self.unfinished != Unfinished::default()).then(|| Section::new(UNFINISHED, &self.unfinished)));
        sections.extend(self.picked.map(|picked| Section::new(PICKING, &picked)));
        sections.extend((!self.interim.is_empty()).then(|| Section::new(INTERIM, &self.interim)));
        let diversity: Vec<f64> = self.history.iter().filter_map(|row| row.diversity).collect();
        sections.extend((!diversity.is_empty()).then(|| Section::new(DIVERSITY, &diversity)));
        envelope::seal(&self.experiment.to_toml(), &sections)
    }

    /// Reads the bytes of a checkpoint file.
    ///
    /// Behind a sound checksum, a section or a setting that is unknown is a later release's. It is never
    /// taken for damage, which would have the run go back to the checkpoint before and overwrite this one.
    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        let (settings, sections) = envelope::unseal(bytes)?;
        let [progress, history, optimizer, rest @ ..] = &sections[..] else { return Err(Fault::NewerPart) };
        let experiment = experiment::from_saved(settings).ok_or(Fault::NewerPart)?;
        let label = (&*experiment.optimizer(), OPTIMIZER_VERSION);
        if !optimizer.is(label) {
            return Err(Fault::NewerPart);
        }
        let mut history: Vec<Generation> = history.open(HISTORY)?;
        let mut progress: Progress = match progress.is(PROGRESS_1) {
            true => progress.open::<Progress1>(PROGRESS_1)?.into(),
            false => progress.open::<Progress>(PROGRESS)?,
        };
        let mut rest = rest;
        let rivals = take_if_there(&mut rest, RIVALS)?;
        let attempts: Attempts = take_if_there(&mut rest, ATTEMPTS)?.unwrap_or_default();
        let unfinished = take_if_there(&mut rest, UNFINISHED)?.unwrap_or_default();
        let picked = take_if_there(&mut rest, PICKING)?;
        let interim = take_if_there(&mut rest, INTERIM)?.unwrap_or_default();
        let diversity: Vec<f64> = take_if_there(&mut rest, DIVERSITY)?.unwrap_or_default();
        if !rest.is_empty() || rivals.is_some() != experiment.plays_itself() {
            return Err(Fault::NewerPart);
        }
        if ![0, history.len()].contains(&diversity.len()) {
            return Err(Fault::Damaged);
        }
        history.iter_mut().zip(diversity).for_each(|(row, diversity)| row.diversity = Some(diversity));
        progress.rivals = rivals.unwrap_or_default();
        let learning = if experiment.trains_a_net() {
            NetRun::restored(optimizer.open(label)?, &experiment).map(Box::new).map(Learning::Net)
        } else if experiment.discovers() {
            DiscoveryRun::restored(optimizer.open(label)?, &experiment).map(Box::new).map(Learning::Features)
        } else {
            let state = optimizer.open_with(label, State::reader(experiment.recipe.kind()))?;
            let generations = history.len().checked_sub(attempts.earlier_generations()).ok_or(Fault::Damaged)?;
            let fresh = new_optimizer(&experiment, &progress.scales, &attempts);
            fresh.and_then(|fresh| fresh.resumed(state, generations as u64).ok()).map(Box::new).map(Learning::Weights)
        };
        let learning = learning.ok_or(Fault::Damaged)?;
        let saved_settings = Some(settings.to_owned());
        let checkpoint = Self {
            experiment,
            progress,
            history,
            learning,
            attempts,
            unfinished,
            interim,
            picked,
            warning: None,
            saved_settings,
        };
        if checkpoint.is_sound() { Ok(checkpoint) } else { Err(Fault::Damaged) }
    }

    fn is_sound(&self) -> bool {
        let Progress { scales, effort, seconds, leaders, champion, evaluation, contender_pieces, rivals, .. } =
            &self.progress;
        let mut vectors = [scales]
            .into_iter()
            .chain(leaders)
            .chain(rivals)
            .chain(champion)
            .chain(&self.interim.champion)
            .chain(self.interim.earlier.iter().map(|end| &end.evaluation.weights))
            .chain(&self.attempts.finalists)
            .chain(self.attempts.all.iter().map(|attempt| &attempt.centre))
            .chain(evaluation.iter().map(|evaluation| &evaluation.weights))
            .chain(self.history.iter().map(|row| &row.mean));
        let size = if self.experiment.has_candidates() { self.experiment.start().len() } else { 0 };
        vectors.all(|vector| vector.len() == size && vector.iter().all(|number| number.is_finite()))
            && (1.0..=self.experiment.scoring.max_effort).contains(effort)
            && (0.0..MOST_SECONDS).contains(seconds)
            && (0.0..f64::INFINITY).contains(contender_pieces)
            && self.attempts.all.iter().all(|attempt| SPREADS.contains(&attempt.spread))
            && self.attempts.earlier_generations().max(self.attempts.scanned_after as usize) <= self.history.len()
            && self.attempts.failed_scans <= self.history.len() as u64
            && (!self.unfinished.is_validation_due || (!self.history.is_empty() && self.experiment.has_candidates()))
            && self.history.iter().zip(1..).all(|(row, number)| row.number == number)
    }
}

/// Opens the first of `sections` and moves past it, if it has this label.
fn take_if_there<T: DeserializeOwned>(sections: &mut &[Section], label: (&str, u32)) -> Result<Option<T>, Fault> {
    let Some((first, rest)) = sections.split_first().filter(|(first, _)| first.is(label)) else { return Ok(None) };
    *sections = rest;
    first.open(label).map(Some)
}

/// Version 1 of the section `progress`.
#[derive(Deserialize)]
struct Progress1 {
    scales: Vec<f64>,
    effort: f64,
    seconds: f64,
    leaders: Vec<Vec<f64>>,
    champion: Option<Vec<f64>>,
    /// The weights, their verdict and the pieces.
    evaluation: Option<(Vec<f64>, Verdict, u64)>,
}

impl From<Progress1> for Progress {
    fn from(Progress1 { scales, effort, seconds, leaders, champion, evaluation }: Progress1) -> Self {
        let evaluation = evaluation.map(|(weights, verdict, pieces)| FinalEvaluation {
            weights,
            verdict: Some(verdict),
            start: None,
            picked_by: None,
            pieces,
        });
        Self { effort, seconds, leaders, champion, evaluation, ..Self::new(scales) }
    }
}
