//! Everything that a run is, after some generation.

use linesmith_play::{Player, ReadOptions};
use linesmith_settings::Diagnostic;

use super::attempts::Attempts;
use super::discovery::{DiscoveryRun, Findings, Found};
use super::net_run::NetRun;
use super::picked::Picked;
use super::progress::{Generation, Interim, Progress, Unfinished};
use super::ranking::RoughScores;
use crate::error::{FindError, RunError};
use crate::experiment::{Experiment, from_saved};
use crate::objective::{Objective, Verdict};
use crate::optimizer::Optimizer;

/// A starting weight must be smaller than this, so that there is room to search about it.
const LARGEST_START: f64 = 1e90;

/// What learns in a run.
#[derive(Debug, Clone)]
pub(super) enum Learning {
    Weights(Box<Optimizer>),
    Net(Box<NetRun>),
    Features(Box<DiscoveryRun>),
}

/// A run's whole state: enough to resume it, export it or plot it.
#[derive(Debug, Clone)]
pub struct Checkpoint {
    pub(super) experiment: Experiment,
    pub(super) progress: Progress,
    pub(super) history: Vec<Generation>,
    pub(super) learning: Learning,
    pub(super) attempts: Attempts,
    pub(super) unfinished: Unfinished,
    pub(super) interim: Interim,
    /// Of the final evaluation, if there is one.
    pub(super) picked: Option<Picked>,
    pub(super) warning: Option<Diagnostic>,
    /// The settings as they stood in the file that it was read from.
    pub(super) saved_settings: Option<String>,
}

impl Checkpoint {
    /// A run before its first generation.
    pub(super) fn new(experiment: Experiment, objective: &dyn Objective) -> Result<Self, RunError> {
        let (scales, learning) = match experiment.player.as_ref().zip(experiment.net_plan.as_ref()) {
            Some((start, plan)) => (Vec::new(), Learning::Net(Box::new(NetRun::new(start, plan.is_trained)))),
            None if experiment.discovers() => (Vec::new(), Learning::Features(Box::default())),
            None => {
                let mut scales = objective.scales(&experiment);
                if experiment.known_start().is_none() {
                    experiment.constraints.shrink(&mut scales);
                }
                let is_sound = scales.iter().all(|scale| scale.is_normal())
                    && experiment.start().iter().all(|weight| weight.abs() < LARGEST_START);
                let optimizer = new_optimizer(&experiment, &scales, &Attempts::default());
                let optimizer = optimizer.filter(|_| is_sound).ok_or(RunError::UnusableStart)?;
                (scales, Learning::Weights(Box::new(optimizer)))
            }
        };
        let read_back = from_saved(&experiment.to_toml());
        if read_back.is_none_or(|read| read.features() != experiment.features() || read.start() != experiment.start()) {
            return Err(RunError::Unsavable);
        }
        Ok(Self {
            experiment,
            progress: Progress::new(scales),
            history: Vec::new(),
            learning,
            attempts: Attempts::default(),
            unfinished: Unfinished::default(),
            interim: Interim::default(),
            picked: None,
            warning: None,
            saved_settings: None,
        })
    }

    pub(super) fn net_run(&self) -> Option<&NetRun> {
        if let Learning::Net(run) = &self.learning { Some(run) } else { None }
    }

    pub(super) fn discovery(&self) -> Option<&DiscoveryRun> {
        if let Learning::Features(run) = &self.learning { Some(run) } else { None }
    }

    pub(crate) fn with_warning(self, warning: Diagnostic) -> Self {
        Self { warning: Some(warning), ..self }
    }

    /// Whether `text` is, but for blank space, the settings that were saved with it.
    pub(crate) fn was_saved_with(&self, text: &str) -> bool {
        self.saved_settings.as_ref().is_some_and(|saved| saved.split_whitespace().eq(text.split_whitespace()))
    }

    /// The run's settings.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// Every finished generation.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// Whether its history has the candidates' diversity.
    pub fn records_diversity(&self) -> bool {
        self.experiment.has_candidates() && self.history.first().is_none_or(|first| first.diversity.is_some())
    }

    /// The best weights so far, or `None` before the first generation ends, unless the run has ended at its start.
    /// For a net or a search for features they are empty, and [`player`](Self::player) gives it.
    pub fn champion(&self) -> Option<&[f64]> {
        let picked = self.progress.evaluation.as_ref().map(|evaluation| &evaluation.weights[..]);
        picked.or(self.interim.champion.as_deref()).or(self.current_champion())
    }

    /// The winner of the last validation. If the first was cut short, it is a known start, or else the mean.
    pub(super) fn current_champion(&self) -> Option<&[f64]> {
        let unvalidated = || self.history.last().map(|last| self.experiment.known_start().unwrap_or(&last.mean));
        self.progress.champion.as_deref().or_else(unvalidated)
    }

    /// A vector in the optimizer's units as weights that the run allows.
    pub(super) fn weights_of(&self, vector: &[f64]) -> Vec<f64> {
        self.allowed(vector.iter().zip(&self.progress.scales).map(|(number, scale)| number * scale).collect())
    }

    /// The weights that stand for these under the run's constraints.
    pub(super) fn allowed(&self, weights: Vec<f64>) -> Vec<f64> {
        self.experiment.constraints.nearest(weights)
    }

    /// Weights in the optimizer's units.
    pub(super) fn in_units(&self, weights: &[f64]) -> Vec<f64> {
        in_units(weights, &self.progress.scales)
    }

    /// The optimizer's mean after a generation, counting from 1, or with `None` the champion.
    pub(crate) fn weights_at(&self, generation: Option<u64>) -> Result<&[f64], FindError> {
        let Some(number) = generation else { return self.champion().ok_or(FindError::NoChampion) };
        let row = self.history.iter().find(|row| row.number == number);
        row.map(|row| &row.mean[..]).ok_or(FindError::NoSuchGeneration(self.history.len()))
    }

    /// The same, each with its feature's name.
    pub fn named_weights(&self, generation: Option<u64>) -> Result<Vec<(String, f64)>, FindError> {
        if self.experiment.trains_a_net() {
            return Err(FindError::NoWeights);
        }
        if self.experiment.discovers() {
            return Ok(self
                .player_at(generation)?
                .weights()
                .iter()
                .map(|(term, weight)| (term.to_string(), weight))
                .collect());
        }
        Ok(self.experiment.features().iter().cloned().zip(self.weights_at(generation)?.iter().copied()).collect())
    }

    /// The champion as a Tetris player.
    pub fn player(&self) -> Result<Player, FindError> {
        self.player_at(None)
    }

    /// The player of [`weights_at`](Self::weights_at), or the best that a run without candidates has.
    pub fn player_at(&self, generation: Option<u64>) -> Result<Player, FindError> {
        let weights = self.weights_at(generation)?;
        match (&self.learning, generation) {
            (Learning::Net(run), None) => Ok(run.player().clone()),
            (Learning::Features(run), None) => run.player().cloned().ok_or(FindError::NoChampion),
            (Learning::Features(_), Some(_)) => Err(FindError::NoEarlierPlayers),
            _ => self.experiment.player(weights),
        }
    }

    /// The player that the `generation` or the `terms` of these options choose, or else the champion.
    pub fn player_for(&self, options: &ReadOptions) -> Result<Player, FindError> {
        let chosen = self.player_at(options.generation)?;
        let smaller = options.terms.filter(|&terms| !self.is_only_size(terms));
        smaller.map_or(Ok(chosen), |terms| Ok(self.found(terms)?.player.clone()))
    }

    /// Whether it is a search that has no player yet but its champion, and that has this many terms.
    pub(crate) fn is_only_size(&self, terms: usize) -> bool {
        let champion = self.discovery().filter(|run| run.findings.is_none()).and_then(DiscoveryRun::player);
        champion.is_some_and(|champion| champion.weights().terms().len() == terms)
    }

    /// What a search for features has found, once it has reached a limit and been scored.
    pub fn findings(&self) -> Option<&Findings> {
        self.discovery()?.findings.as_ref()
    }

    /// Its best player of one size.
    pub fn found(&self, terms: usize) -> Result<&Found, FindError> {
        let size = |found: &Found| found.player.weights().terms().len();
        let all = &self
            .findings()
            .ok_or(if self.experiment.discovers() { FindError::NoSizesYet } else { FindError::NoSizes })?
            .sizes;
        all.iter()
            .find(|found| size(found) == terms)
            .ok_or(FindError::NoSuchSize([size(&all[0]), size(&all[all.len() - 1])]))
    }

    /// The trained net that it started at, if it did.
    pub fn starting_net(&self) -> Option<&Player> {
        self.net_run()?.start.as_ref()
    }

    /// Whether the champion is still the start, as nothing has beaten that.
    pub fn keeps_its_start(&self) -> bool {
        match &self.learning {
            Learning::Weights(_) => self.champion() == Some(self.experiment.start()),
            Learning::Net(run) => run.keeps_its_start(),
            Learning::Features(run) => run.champion.is_some() && run.champion == self.experiment.player,
        }
    }

    /// Whether its net is from before the latest generations, which were too short to judge or played worse.
    pub fn keeps_an_earlier_net(&self) -> bool {
        self.net_run().is_some_and(|run| run.watch.is_waiting())
    }

    /// How often the training of a net has collapsed, and gone back to its best net.
    pub fn setbacks(&self) -> u32 {
        self.net_run().map_or(0, |run| run.watch.setbacks())
    }

    /// The champion's score on fresh games, once the run has reached a limit.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.progress.evaluation.as_ref()?.verdict.as_ref()
    }

    /// The starting weights' score, measured beside the champion's.
    pub fn start_verdict(&self) -> Option<&Verdict> {
        self.progress.evaluation.as_ref()?.start.as_ref()
    }

    /// The scores that the champion was picked by.
    pub fn rough_scores(&self) -> Option<RoughScores> {
        self.progress.evaluation.as_ref().map_or(self.progress.scores, |evaluation| evaluation.picked_by)
    }

    /// The latest score of a start that is not zero, to draw beside the candidates' scores.
    pub(crate) fn start_score(&self) -> Option<f64> {
        self.experiment.known_start()?;
        let scored = self.start_verdict().filter(|verdict| verdict.capped == 0).and_then(|verdict| verdict.figure);
        // The candidates' games may be capped where the verdict's are not.
        let is_alike = self.history.iter().all(|row| row.capped == 0);
        scored
            .filter(|_| is_alike)
            .map(|figure| figure.mean)
            .or_else(|| self.rough_scores().filter(|_| !self.experiment.plays_itself())?.start)
    }

    /// Whether the champion never lost at the last validation, so that training cannot tell it from a better player.
    pub fn is_unbeaten(&self) -> bool {
        self.progress.is_unbeaten
    }

    /// The pieces spent, with validation and the verdict.
    pub fn pieces(&self) -> u64 {
        self.training_pieces()
            .saturating_add(self.progress.evaluation.as_ref().map_or(0, |evaluation| evaluation.pieces))
    }

    /// The pieces that count towards the limit: all but those for the final champion and its verdict.
    pub fn training_pieces(&self) -> u64 {
        self.history.last().map_or(0, |last| last.pieces)
    }

    /// The multiple of the usual work that the next generation's candidates get, unless it starts afresh.
    pub fn effort(&self) -> f64 {
        self.progress.effort
    }

    /// The seconds spent on finished generations.
    pub fn seconds(&self) -> f64 {
        self.progress.seconds
    }

    /// Says so if the newest checkpoint could not be used and this is the one before.
    pub fn warning(&self) -> Option<&Diagnostic> {
        self.warning.as_ref()
    }
}

fn in_units(weights: &[f64], scales: &[f64]) -> Vec<f64> {
    weights.iter().zip(scales).map(|(weight, scale)| weight / scale).collect()
}

/// The experiment's optimizer as it begins the last of `attempts`, working in units of `scales`.
pub(super) fn new_optimizer(experiment: &Experiment, scales: &[f64], attempts: &Attempts) -> Option<Optimizer> {
    if scales.len() != experiment.start().len() {
        return None;
    }
    let mut recipe = experiment.recipe.clone();
    let present = attempts.all.last();
    recipe.common.spread = present.map(|attempt| attempt.spread).or(recipe.common.spread);
    let centre = present.map_or_else(|| in_units(experiment.start(), scales), |attempt| attempt.centre.clone());
    Optimizer::new(&recipe, &centre, experiment.seed()).ok()
}
