use linesmith_evolve::{Objective, Round, Tetris};
use linesmith_play::Method;
use linesmith_settings::{Code, Flag, flag, message, settings};

use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::text::plural;
use crate::training::TrainingOptions;

settings! {
    /// How weights are scored, beside what a run has.
    pub struct FitnessSettings {
        /// Whether to estimate the mean lines, or else to play whole games [default: estimate, where that applies].
        estimate: bool, flag Flag::ALONE;
    }
}

/// Scores weights as a run scores its candidates, but all on the same pieces.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Fitness {
    /// Each has a weight for each feature.
    pub candidates: Vec<Vec<f64>>,
    pub settings: FitnessSettings,
    pub options: TrainingOptions,
}

/// What [`Fitness`] gives.
#[derive(Debug, serde::Serialize)]
pub struct Fitnesses {
    /// One for each candidate.
    pub scores: Vec<f64>,
    /// What they took in all.
    pub pieces: u64,
}

impl Form for Fitness {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let TrainingOptions { run, scoring, formulas, game, .. } = &mut self.options;
        let own = [
            Section::own(run).only(&["seed", "features", "from", "opponent"]),
            Section::own(&mut self.settings),
            Section::own(scoring).only(&["games", "cap", "budget"]),
            Section::own(formulas),
        ];
        own.into_iter().chain(game.sections()).collect()
    }
}

impl Fitness {
    /// The scores.
    pub fn run(mut self, lab: &Lab) -> Result<Fitnesses, Failure> {
        // It has no start, whose lack a run would remark on.
        let lab = &lab.without(Code::Assumed);
        self.options.scoring.fitness =
            self.settings.estimate.map(|is_so| if is_so { Method::Estimate } else { Method::Games });
        let experiment = self.options.layers(lab)?.experiment(&[])?;
        experiment.notes().iter().for_each(|note| lab.tell(note.clone()));
        let features = experiment.features();
        if let Some(odd) = self.candidates.iter().find(|weights| weights.len() != features.len()) {
            return Err(Failure::input(message!(
                "a row has {} number{} for {} feature{} ({}); give a number for each, or name yours in {}",
                odd.len(),
                plural(odd.len() as u64),
                features.len(),
                plural(features.len() as u64),
                features.join(", "),
                flag("features")
            )));
        }
        let _progress = lab.progress("scoring the weights");
        let mut round = Round::new(experiment.seed(), experiment.games());
        round.monitor = lab.monitor.clone();
        let objective = Tetris::new(&experiment, lab.judge.clone().on_common_pieces())?;
        let scores =
            if self.candidates.is_empty() { Vec::new() } else { objective.measure(&self.candidates, &round)? };
        Ok(Fitnesses {
            scores: scores.iter().map(|score| score.value).collect(),
            pieces: scores.iter().map(|score| score.pieces).sum(),
        })
    }
}
