//! The search's evaluation as an objective for the optimizers.

use linesmith_evolve::{Error, Experiment, Objective, Round, Score, Verdict};

use crate::solver::CONTEST_FEATURES;
use crate::{Evaluation, MAX_WIDTH, PIECES, SearchSize, Solver};

/// Stretches end this early, clear of the endgame.
const MARGIN: usize = 50;
/// A typical step, in points, for the weight of one of the catalogue's features, and of a product of two.
const FEATURE_STEP: f64 = 0.7;
const PRODUCT_STEP: f64 = 0.05;
/// The boards that the search keeps, and the pieces in a stretch, unless the experiment says otherwise.
const USUAL_WIDTH: usize = 1000;
const USUAL_PIECES: usize = 1000;

/// Scores weights by a narrow search over a random stretch of the pieces, scaled to a whole game.
/// An experiment's `[contest]` table sets the search's `width` and the stretch's `pieces`.
pub struct Tuning {
    names: Vec<String>,
    width: usize,
    pieces: usize,
}

impl Tuning {
    /// The name of this objective in an experiment.
    pub const NAME: &str = "contest";

    /// The objective that `experiment` describes.
    pub fn new(experiment: &Experiment) -> Result<Self, Error> {
        let mut options = experiment.options();
        let width = options.within("width", 1..=MAX_WIDTH)?.unwrap_or(USUAL_WIDTH);
        let pieces = options.within("pieces", 10..=PIECES - MARGIN)?.unwrap_or(USUAL_PIECES);
        options.finish()?;
        let tuning = Self { names: experiment.features().to_vec(), width, pieces };
        tuning.evaluation(experiment.start())?;
        Ok(tuning)
    }

    fn evaluation(&self, weights: &[f64]) -> Result<Evaluation, Error> {
        Evaluation::new(&self.names.iter().cloned().zip(weights.iter().copied()).collect::<Vec<_>>())
    }
}

impl Objective for Tuning {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        round.average(candidates, |weights, seed| {
            let first = (seed % (PIECES - MARGIN - self.pieces + 1) as u64) as usize;
            let end = Solver::new(self.evaluation(weights)?, SearchSize::Width(self.width), &round.monitor)
                .sample(first..first + self.pieces);
            let mut score = Score::from(end.worth() * PIECES as f64 / self.pieces as f64);
            score.pieces = (self.width * self.pieces) as u64;
            round.monitor.report(score.pieces)?;
            Ok(score)
        })
    }

    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        round.verdict(self, champion)
    }

    fn scales(&self, experiment: &Experiment) -> Vec<f64> {
        let usual = |name: &str| if name.contains('*') { PRODUCT_STEP } else { FEATURE_STEP };
        experiment
            .features()
            .iter()
            .map(|name| CONTEST_FEATURES.iter().find(|(own, _)| own == name).map_or(usual(name), |&(_, step)| step))
            .collect()
    }
}
