//! Everything that a run is, after some generation.

use std::io::{ErrorKind, Read};
use std::path::Path;

use linesmith_play::Player;
use serde::{Deserialize, Serialize};

use super::envelope::{self, Fault, Section};
use super::folder::{CHECKPOINT, PREVIOUS};
use crate::error::invalid;
use crate::optimizer::Optimizer;
use crate::{Error, Experiment, Verdict};

/// What one generation did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// Its number, from 1.
    pub number: u64,
    /// The pieces spent up to its end, validation included.
    pub pieces: u64,
    /// The best score. It is partly luck.
    pub best: f64,
    /// The score that a quarter of the candidates beat.
    pub upper_quartile: f64,
    /// The median score.
    pub median: f64,
    /// The score that three quarters beat.
    pub lower_quartile: f64,
    /// The worst score.
    pub worst: f64,
    /// The score of the optimizer's mean on validation games, in generations that validate.
    pub validated: Option<f64>,
    /// Its games that were cut short.
    pub capped: u64,
    /// The multiple of the usual work that each candidate was measured with.
    pub effort: f64,
    /// The optimizer's mean weights after it.
    pub mean: Vec<f64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Progress {
    /// A weight is the optimizer's number times its scale.
    pub(super) scales: Vec<f64>,
    /// The effort for the next generation.
    pub(super) effort: f64,
    pub(super) seconds: f64,
    /// The last generation's best members.
    pub(super) leaders: Vec<Vec<f64>>,
    /// The winner of the last scheduled validation.
    pub(super) champion: Option<Vec<f64>>,
    /// Kept apart from the champion, so that having stopped changes nothing in a run that goes on.
    pub(super) finale: Option<Finale>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Finale {
    pub(super) weights: Vec<f64>,
    pub(super) verdict: Verdict,
    /// For the last validation and the verdict.
    pub(super) pieces: u64,
}

/// A run's whole state: enough to resume it, export it or plot it.
#[derive(Debug, Clone)]
pub struct Checkpoint {
    pub(super) experiment: Experiment,
    pub(super) progress: Progress,
    pub(super) history: Vec<Generation>,
    pub(super) optimizer: Section,
    pub(super) warning: Option<String>,
}

impl Checkpoint {
    /// Whether `folder` holds a checkpoint, sound or not.
    pub fn exists(folder: &Path) -> bool {
        [CHECKPOINT, PREVIOUS].iter().any(|name| folder.join(name).exists())
    }

    /// Reads the newest sound checkpoint in `folder`. The run may be in progress.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let (newest, previous) = (folder.join(CHECKPOINT), folder.join(PREVIOUS));
        if !Self::exists(folder) {
            return invalid(format!(
                "{} holds no run, as it has no {CHECKPOINT}; check the path, or start one with train",
                folder.display()
            ));
        }
        let lost = format!("{} is {}", newest.display(), if newest.exists() { "damaged" } else { "missing" });
        match (Self::read_file(&newest)?, || Self::read_file(&previous)) {
            (Some(checkpoint), _) => Ok(checkpoint),
            (None, read_previous) => match read_previous()? {
                Some(checkpoint) => {
                    let warning =
                        format!("warning: {lost}; using the one before, from generation {}", checkpoint.history.len());
                    Ok(Self { warning: Some(warning), ..checkpoint })
                }
                None => invalid(format!(
                    "{lost}, and there is no sound {PREVIOUS}; restore a copy, or train again from experiment.toml"
                )),
            },
        }
    }

    /// `None` if it is missing or damaged.
    fn read_file(path: &Path) -> Result<Option<Self>, Error> {
        let (mut bytes, shown) = (Vec::new(), path.display());
        let read = std::fs::File::open(path).and_then(|mut file| match file.metadata()?.len() {
            size if size > envelope::MAX_BYTES as u64 => {
                Err(std::io::Error::other("it is larger than the limit of 1 GiB"))
            }
            size => file.by_ref().take(size).read_to_end(&mut bytes),
        });
        match read.map(|_| Self::decode(&bytes)) {
            Ok(Ok(checkpoint)) => Ok(Some(checkpoint)),
            Ok(Err(Fault::Damaged)) => Ok(None),
            Ok(Err(Fault::Foreign)) => invalid(format!(
                "{shown} is not a linesmith checkpoint; move it away to use {PREVIOUS}, if there is one"
            )),
            Ok(Err(Fault::Newer(version))) => invalid(format!(
                "{shown} has format version {version}, and this linesmith reads up to {}; upgrade linesmith",
                envelope::VERSION
            )),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => invalid(format!("{shown} cannot be read: {error}")),
        }
    }

    /// Decodes a checkpoint file's bytes, for fuzzing.
    #[doc(hidden)]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Self::decode(bytes).ok()
    }

    fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        let (settings, sections) = envelope::unseal(bytes)?;
        let build = || {
            let [progress, history, optimizer] = &sections[..] else { return None };
            let checkpoint = Self {
                experiment: Experiment::parse_resolved(settings).ok()?,
                progress: progress.open("progress", 1)?,
                history: history.open("history", 1)?,
                optimizer: optimizer.clone(),
                warning: None,
            };
            checkpoint.is_sound().then_some(checkpoint)
        };
        build().ok_or(Fault::Damaged)
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let sections = [
            Section::new("progress", 1, &self.progress),
            Section::new("history", 1, &self.history),
            self.optimizer.clone(),
        ];
        envelope::seal(&self.experiment.to_toml(), &sections)
    }

    fn is_sound(&self) -> bool {
        let Progress { scales, effort, seconds, leaders, champion, finale } = &self.progress;
        let mut vectors = [scales]
            .into_iter()
            .chain(leaders)
            .chain(champion)
            .chain(finale.iter().map(|finale| &finale.weights))
            .chain(self.history.iter().map(|row| &row.mean));
        vectors.all(|vector| {
            vector.len() == self.experiment.features().len() && vector.iter().all(|number| number.is_finite())
        }) && (1.0..=self.experiment.max_effort).contains(effort)
            && (0.0..1e12).contains(seconds)
            && self.history.iter().zip(1..).all(|(row, number)| row.number == number)
            && self.load_optimizer().is_some()
    }

    pub(super) fn load_optimizer(&self) -> Option<Box<dyn Optimizer>> {
        self.experiment.optimizer.build(&scaled_start(&self.experiment, &self.progress.scales), Some(&self.optimizer))
    }

    /// The run's settings.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// Every finished generation.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// The best weights so far, or `None` before the first generation ends.
    pub fn champion(&self) -> Option<&[f64]> {
        self.progress
            .finale
            .as_ref()
            .map(|finale| &finale.weights)
            .or(self.progress.champion.as_ref())
            .map(Vec::as_slice)
    }

    pub(crate) fn require_champion(&self) -> Result<&[f64], Error> {
        self.champion()
            .map_or_else(|| invalid("the run has not finished a generation yet; wait for it, or resume it"), Ok)
    }

    /// The champion as a Tetris player.
    pub fn player(&self) -> Result<Player, Error> {
        self.experiment.player(self.require_champion()?)
    }

    /// The champion's score on fresh games, once the run has reached a limit.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.progress.finale.as_ref().map(|finale| &finale.verdict)
    }

    /// The pieces spent, with validation and the verdict.
    pub fn pieces(&self) -> u64 {
        self.training_pieces().saturating_add(self.progress.finale.as_ref().map_or(0, |finale| finale.pieces))
    }

    pub(super) fn training_pieces(&self) -> u64 {
        self.history.last().map_or(0, |last| last.pieces)
    }

    /// The seconds spent on finished generations.
    pub fn seconds(&self) -> f64 {
        self.progress.seconds
    }

    /// Says so if the newest checkpoint could not be used and this is the one before.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

/// The starting weights in the optimizer's units.
pub(super) fn scaled_start(experiment: &Experiment, scales: &[f64]) -> Vec<f64> {
    experiment.start().iter().zip(scales).map(|(weight, scale)| weight / scale).collect()
}
