use std::path::PathBuf;

use linesmith_evolve::{Experiment, Run};
use linesmith_settings::{flag, message};

use crate::answer::Answer;
use crate::destinations::Force;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::sources::refuse_a_sweep;
use crate::training::{PickingSettings, SCORE_HEADING, Trained, Training, TrainingOptions};

/// Where a new run is kept.
#[derive(Debug, Clone, Default)]
pub enum Keeping {
    /// Only in memory.
    #[default]
    InMemory,
    /// In this folder.
    In(PathBuf),
    /// In a new folder within this one, named for its seed.
    Under(PathBuf),
}

/// Trains weights or a net in a new run.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Train {
    pub keeping: Keeping,
    pub force: Force,
    pub options: TrainingOptions,
    pub picking: PickingSettings,
}

impl Form for Train {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let mut sections = vec![Section::own(&mut self.force)];
        sections.extend(self.options.sections());
        sections.push(Section::under(SCORE_HEADING, &mut self.picking));
        sections
    }
}

impl Train {
    /// What it would train. The experiment's notes are not told.
    pub fn experiment(&self, lab: &Lab) -> Result<Experiment, Failure> {
        self.options.layers(lab)?.experiment(&[])
    }

    /// Trains to a limit.
    pub fn run(self, lab: &Lab) -> Result<Answer<Trained>, Failure> {
        let options = &self.options;
        let final_score = options.score.final_score()?;
        if let Keeping::In(out) = &self.keeping {
            refuse_a_sweep(out, message!("choose another {}", flag("out")))?;
        }
        let experiment = self.experiment(lab)?;
        experiment.notes().iter().for_each(|note| lab.tell(note.clone()));
        options.warn_of_settings_given_twice(lab);

        let objective = options.own_game.objective(&experiment, lab)?;
        let folder = self.keeping.folder(experiment.seed());
        self.force.warn_if_idle(folder.as_deref(), lab);
        folder.as_deref().map(|folder| self.force.make_way_for_a_new_run(folder)).transpose()?;
        let run = match &folder {
            Some(folder) => Run::create(folder, experiment, &*objective)?,
            None => Run::in_memory(experiment, &*objective)?,
        };
        Training { run, folder, objective: &*objective, final_score, own_code: options.own_code.clone() }.alone(
            self.picking.picking,
            &options.own_game,
            lab,
        )
    }
}

impl Keeping {
    fn folder(self, seed: u64) -> Option<PathBuf> {
        let names = (1..).map(|copy| if copy == 1 { format!("run-{seed}") } else { format!("run-{seed}-{copy}") });
        match self {
            Self::InMemory => None,
            Self::In(folder) => Some(folder),
            Self::Under(parent) => names.map(|name| parent.join(name)).find(|folder| !folder.exists()),
        }
    }
}
