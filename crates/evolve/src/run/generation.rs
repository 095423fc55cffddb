//! One generation, and the choice of a champion. Nothing here changes a checkpoint until it has succeeded.

use linesmith_play::Monitor;
use linesmith_sim::{Purpose, StreamKey};

use super::checkpoint::{Checkpoint, Finale, Generation};
use crate::error::Error;
use crate::objective::{Objective, Round, Score};
use crate::optimizer::rank;

/// The members of a generation that may contend with its mean.
const LEADERS: usize = 2;
/// The effort of a validation, and of the last play-off between two, as multiples of a candidate's.
const VALIDATION_EFFORT: f64 = 6.0;
const PLAY_OFF_EFFORT: f64 = 24.0;
/// Effort grows by this factor after a generation in which noise is more than the given share of
/// the variance between candidates.
const GROWTH: f64 = 1.1;
const NOISE_SHARE: f64 = 0.5;
/// In comparing logarithms, a lower score counts as this.
const LEAST_SCORE: f64 = 1e-9;
/// Weights that grow past this are taken to be running away.
const LARGEST_WEIGHT: f64 = 1e100;

/// The occasions on which contenders are measured. Each has pieces of its own.
#[derive(Clone, Copy)]
enum Stage {
    Scheduled = 0,
    Final = 1,
    PlayOff = 2,
}

/// Measures on behalf of one generation, and counts the pieces.
struct Examiner<'a> {
    checkpoint: &'a Checkpoint,
    objective: &'a dyn Objective,
    monitor: &'a Monitor,
    number: u64,
    pieces: u64,
}

impl Examiner<'_> {
    fn key(&self, purpose: Purpose) -> StreamKey {
        StreamKey::new(self.checkpoint.experiment.seed(), purpose).child(self.number)
    }

    fn round(&self, key: StreamKey, multiple: f64) -> Round {
        let effort = multiple * self.checkpoint.progress.effort;
        Round {
            key,
            effort,
            games: (self.checkpoint.experiment.games() as f64 * effort) as u64,
            monitor: self.monitor.clone(),
        }
    }

    fn measure(&mut self, candidates: &[Vec<f64>], key: StreamKey, multiple: f64) -> Result<Vec<Score>, Error> {
        if !candidates.iter().flatten().all(|weight| weight.abs() < LARGEST_WEIGHT) {
            return Err(Error::Objective(
                "the weights have grown past 1e100; check that the objective has a maximum".into(),
            ));
        }
        let scores = self.objective.measure(candidates, &self.round(key, multiple))?;
        if scores.len() != candidates.len() || !scores.iter().all(|score| score.value.is_finite()) {
            return Err(Error::Objective("the objective must give each candidate one finite score".into()));
        }
        self.pieces += scores.iter().map(|score| score.pieces).sum::<u64>();
        Ok(scores)
    }

    /// Measures contenders afresh. Returns them best first, each with its score.
    fn validate(&mut self, contenders: Vec<Vec<f64>>, stage: Stage) -> Result<Vec<(Vec<f64>, f64)>, Error> {
        let multiple = if matches!(stage, Stage::PlayOff) { PLAY_OFF_EFFORT } else { VALIDATION_EFFORT };
        let scores = self.measure(&contenders, self.key(Purpose::Validation).child(stage as u64), multiple)?;
        Ok(rank(contenders, &values(&scores)))
    }
}

fn values(scores: &[Score]) -> Vec<f64> {
    scores.iter().map(|score| score.value).collect()
}

/// The best score, the three quartiles and the worst, of members that are ranked best first.
fn five_numbers(ranked: &[(Vec<f64>, f64)]) -> [f64; 5] {
    let last = (ranked.len() - 1) as f64;
    [0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f64| ranked[(share * last).round() as usize].1)
}

/// The mean, the leaders and the reigning champion, once each.
fn contenders(mean: &[f64], leaders: &[Vec<f64>], champion: Option<&[f64]>) -> Vec<Vec<f64>> {
    let mut contenders = vec![mean.to_vec()];
    for weights in leaders.iter().map(Vec::as_slice).chain(champion) {
        if !contenders.iter().any(|other| other == weights) {
            contenders.push(weights.to_vec());
        }
    }
    contenders
}

fn is_noisy(scores: &[Score]) -> bool {
    let logs: Vec<f64> = scores.iter().map(|score| score.value.max(LEAST_SCORE).ln()).collect();
    let mean = logs.iter().sum::<f64>() / logs.len() as f64;
    scores.iter().map(|score| score.noise).sum::<f64>()
        > NOISE_SHARE * logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>()
}

impl Checkpoint {
    /// Ask, measure, tell, and now and then validate.
    pub(super) fn advance(&mut self, objective: &dyn Objective, monitor: &Monitor) -> Result<(), Error> {
        let number = self.history.len() as u64 + 1;
        let mut examiner = Examiner { checkpoint: self, objective, monitor, number, pieces: self.training_pieces() };
        let mut optimizer = self.optimizer.clone();

        let asked = optimizer.ask_with_seed(examiner.key(Purpose::Optimizer).number());
        let candidates: Vec<Vec<f64>> = asked.iter().map(|vector| self.weights_of(vector)).collect();
        let scores = examiner.measure(&candidates, examiner.key(Purpose::Training), 1.0)?;
        optimizer.tell(&values(&scores)).map_err(|error| Error::Objective(error.to_string()))?;

        let ranked = rank(candidates, &values(&scores));
        let mean = self.weights_of(&optimizer.mean());
        let leaders: Vec<Vec<f64>> = ranked.iter().take(LEADERS).map(|(weights, _)| weights.clone()).collect();
        let mut champion = self.progress.champion.clone();
        let mut validated = None;
        if number == 1 || number.is_multiple_of(self.experiment.scoring.validate_every) {
            // A known start reigns until something beats it.
            let start = Some(self.experiment.start()).filter(|start| start.iter().any(|&weight| weight != 0.0));
            let field = contenders(&mean, &leaders, champion.as_deref().or(start));
            let mut field = examiner.validate(field, Stage::Scheduled)?;
            validated = field.iter().find(|(weights, _)| *weights == mean).map(|&(_, score)| score);
            champion = Some(field.swap_remove(0).0);
        }

        let [best, upper_quartile, median, lower_quartile, worst] = five_numbers(&ranked);
        let effort = self.progress.effort;
        self.history.push(Generation {
            number,
            pieces: examiner.pieces,
            best,
            upper_quartile,
            median,
            lower_quartile,
            worst,
            validated,
            capped: scores.iter().map(|score| score.capped).sum(),
            effort,
            mean,
        });
        if is_noisy(&scores) {
            self.progress.effort = (effort * GROWTH).min(self.experiment.scoring.max_effort);
        }
        self.progress.leaders = leaders;
        self.progress.champion = champion;
        self.progress.finale = None;
        self.optimizer = optimizer;
        Ok(())
    }

    /// Picks the final champion with more care than usual, and scores it on games of its own.
    pub(super) fn conclude(&mut self, objective: &dyn Objective, monitor: &Monitor) -> Result<(), Error> {
        let Some(last) = self.history.last().filter(|_| self.progress.finale.is_none()) else { return Ok(()) };
        let mut examiner = Examiner { checkpoint: self, objective, monitor, number: last.number, pieces: 0 };
        let field = contenders(&last.mean, &self.progress.leaders, self.progress.champion.as_deref());
        let field = examiner.validate(field, Stage::Final)?;
        // The mean averages out the members' luck, so it always reaches the play-off.
        let rival = field.into_iter().map(|(weights, _)| weights).find(|weights| *weights != last.mean);
        let finalists = [last.mean.clone()].into_iter().chain(rival).collect();
        let (weights, _) = examiner.validate(finalists, Stage::PlayOff)?.swap_remove(0);

        let verdict = objective.test(&weights, &examiner.round(examiner.key(Purpose::Test), 1.0))?;
        self.progress.finale = Some(Finale { weights, pieces: examiner.pieces + verdict.pieces, verdict });
        Ok(())
    }

    /// A vector in the optimizer's units as weights.
    fn weights_of(&self, vector: &[f64]) -> Vec<f64> {
        vector.iter().zip(&self.progress.scales).map(|(number, scale)| number * scale).collect()
    }
}
