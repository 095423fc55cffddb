//! A checkpoint as bytes: its sections, and what makes them sound.

use super::checkpoint::{Checkpoint, Generation, Progress, new_optimizer};
use super::envelope::{self, Section};
use crate::error::Fault;
use crate::experiment;
use crate::optimizer::State;

/// Each section's name and version. The optimizer's section is named after it.
const PROGRESS: (&str, u32) = ("progress", 1);
const HISTORY: (&str, u32) = ("history", 1);
const OPTIMIZER_VERSION: u32 = 1;
/// More seconds than any run has taken, and few enough to add to the clock.
const MOST_SECONDS: f64 = 1e12;

impl Checkpoint {
    /// The bytes of a checkpoint file, which every later release can decode.
    pub fn encode(&self) -> Vec<u8> {
        let sections = [
            Section::new(PROGRESS, &self.progress),
            Section::new(HISTORY, &self.history),
            Section::new((&self.experiment.optimizer(), OPTIMIZER_VERSION), &self.optimizer.state().unnamed()),
        ];
        envelope::seal(&self.experiment.to_toml(), &sections)
    }

    /// Reads the bytes of a checkpoint file.
    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        let (settings, sections) = envelope::unseal(bytes)?;
        Self::of_sections(settings, &sections).filter(Self::is_sound).ok_or(Fault::Damaged)
    }

    fn of_sections(settings: &str, sections: &[Section]) -> Option<Self> {
        let [progress, history, optimizer] = sections else { return None };
        let experiment = experiment::from_saved(settings)?;
        let progress: Progress = progress.open(PROGRESS)?;
        let history: Vec<Generation> = history.open(HISTORY)?;
        let reader = State::reader(experiment.recipe.kind());
        let state = optimizer.open_with((&experiment.optimizer(), OPTIMIZER_VERSION), reader)?;
        let optimizer = new_optimizer(&experiment, &progress.scales)?.resumed(state, history.len() as u64).ok()?;
        Some(Self { experiment, progress, history, optimizer, warning: None })
    }

    fn is_sound(&self) -> bool {
        let Progress { scales, effort, seconds, leaders, champion, finale } = &self.progress;
        let mut vectors = [scales]
            .into_iter()
            .chain(leaders)
            .chain(champion)
            .chain(finale.iter().map(|finale| &finale.weights))
            .chain(self.history.iter().map(|row| &row.mean));
        let size = self.experiment.features().len();
        vectors.all(|vector| vector.len() == size && vector.iter().all(|number| number.is_finite()))
            && (1.0..=self.experiment.scoring.max_effort).contains(effort)
            && (0.0..MOST_SECONDS).contains(seconds)
            && self.history.iter().zip(1..).all(|(row, number)| row.number == number)
    }
}
