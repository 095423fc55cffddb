//! One generation, and the choice of a champion. Nothing here changes a checkpoint until it has succeeded.

use linesmith_play::Monitor;
use linesmith_sim::{Purpose, StreamKey};

use super::checkpoint::{Checkpoint, Finale, Generation};
use crate::{Error, Objective, Round, Score, optimizer};

/// The members of a generation that may contend with its mean.
const LEADERS: usize = 2;
/// The effort of a validation, and of the last play-off between two, as multiples of a candidate's.
const VALIDATION_EFFORT: f64 = 6.0;
const PLAY_OFF_EFFORT: f64 = 24.0;
/// Effort grows by this factor after a generation in which noise is more than the given share of
/// the variance between candidates.
const GROWTH: f64 = 1.1;
const NOISE_SHARE: f64 = 0.5;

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
        StreamKey::new(self.checkpoint.experiment.seed, purpose).child(self.number)
    }

    fn round(&self, key: StreamKey, multiple: f64) -> Round {
        let effort = multiple * self.checkpoint.progress.effort;
        Round {
            key,
            effort,
            games: (self.checkpoint.experiment.games as f64 * effort) as u64,
            monitor: self.monitor.clone(),
        }
    }

    fn measure(&mut self, candidates: &[Vec<f64>], key: StreamKey, multiple: f64) -> Result<Vec<Score>, Error> {
        if !candidates.iter().flatten().all(|weight| weight.abs() < 1e100) {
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

    /// Sorts contenders by fresh scores, best first, and returns the score of the one that came in first.
    fn validate(&mut self, contenders: &mut Vec<Vec<f64>>, stage: u64, multiple: f64) -> Result<f64, Error> {
        let scores = self.measure(contenders, self.key(Purpose::Validation).child(stage), multiple)?;
        *contenders = rank(std::mem::take(contenders), &scores).into_iter().map(|(weights, _)| weights).collect();
        Ok(scores[0].value)
    }
}

/// Best first. Equals keep their order.
fn rank(vectors: Vec<Vec<f64>>, scores: &[Score]) -> Vec<(Vec<f64>, f64)> {
    let mut ranked: Vec<_> = vectors.into_iter().zip(scores.iter().map(|score| score.value)).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

/// The mean, the leaders and the reigning champion, once each.
fn contenders(mean: &[f64], leaders: &[Vec<f64>], champion: Option<&Vec<f64>>) -> Vec<Vec<f64>> {
    let mut contenders = vec![mean.to_vec()];
    for weights in leaders.iter().chain(champion) {
        if !contenders.contains(weights) {
            contenders.push(weights.clone());
        }
    }
    contenders
}

fn is_noisy(scores: &[Score]) -> bool {
    let logs: Vec<f64> = scores.iter().map(|score| score.value.max(1e-9).ln()).collect();
    let mean = logs.iter().sum::<f64>() / logs.len() as f64;
    scores.iter().map(|score| score.noise).sum::<f64>()
        > NOISE_SHARE * logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>()
}

impl Checkpoint {
    /// Ask, measure, tell, and now and then validate.
    pub(super) fn advance(&mut self, objective: &dyn Objective, monitor: &Monitor) -> Result<(), Error> {
        let (number, progress) = (self.history.len() as u64 + 1, &self.progress);
        let mut examiner = Examiner { checkpoint: self, objective, monitor, number, pieces: self.training_pieces() };
        let weights = |vector: &Vec<f64>| {
            vector.iter().zip(&progress.scales).map(|(number, scale)| number * scale).collect::<Vec<_>>()
        };
        let mut optimizer = self
            .load_optimizer()
            .ok_or_else(|| Error::Objective("the optimizer's state is no longer finite".into()))?;

        let asked = optimizer.ask(&mut optimizer::rng(examiner.key(Purpose::Optimizer)));
        let scores =
            examiner.measure(&asked.iter().map(weights).collect::<Vec<_>>(), examiner.key(Purpose::Training), 1.0)?;
        let ranked = rank(asked, &scores);
        optimizer.tell(&ranked, number - 1);

        let mean = weights(&optimizer.mean());
        let leaders: Vec<_> = ranked.iter().take(LEADERS).map(|(vector, _)| weights(vector)).collect();
        let (mut champion, mut validated) = (progress.champion.clone(), None);
        if number == 1 || number % self.experiment.validate_every == 0 {
            // A known start reigns until something beats it.
            let start = Some(&self.experiment.start).filter(|start| start.iter().any(|&weight| weight != 0.0));
            let mut field = contenders(&mean, &leaders, champion.as_ref().or(start));
            validated = Some(examiner.validate(&mut field, 0, VALIDATION_EFFORT)?);
            champion = Some(field.swap_remove(0));
        }

        let (pieces, effort) = (examiner.pieces, progress.effort);
        let [best, upper_quartile, median, lower_quartile, worst] =
            [0, 1, 2, 3, 4].map(|quarter| ranked[((ranked.len() - 1) * quarter + 2) / 4].1);
        let capped = scores.iter().map(|score| score.capped).sum();
        self.history.push(Generation {
            number,
            pieces,
            best,
            upper_quartile,
            median,
            lower_quartile,
            worst,
            validated,
            capped,
            effort,
            mean,
        });
        if is_noisy(&scores) {
            self.progress.effort = (effort * GROWTH).min(self.experiment.max_effort);
        }
        (self.progress.leaders, self.progress.champion, self.progress.finale) = (leaders, champion, None);
        self.optimizer = optimizer.save();
        Ok(())
    }

    /// Picks the final champion with more care than usual, and scores it on games of its own.
    pub(super) fn conclude(&mut self, objective: &dyn Objective, monitor: &Monitor) -> Result<(), Error> {
        let Some(last) = self.history.last().filter(|_| self.progress.finale.is_none()) else { return Ok(()) };
        let mut examiner = Examiner { checkpoint: self, objective, monitor, number: last.number, pieces: 0 };
        let mut field = contenders(&last.mean, &self.progress.leaders, self.progress.champion.as_ref());
        examiner.validate(&mut field, 1, VALIDATION_EFFORT)?;
        // The mean averages out the members' luck, so it always reaches the play-off.
        field.retain(|weights| *weights != last.mean);
        field.truncate(1);
        field.insert(0, last.mean.clone());
        examiner.validate(&mut field, 2, PLAY_OFF_EFFORT)?;

        let weights = field.swap_remove(0);
        let verdict = objective.test(&weights, &examiner.round(examiner.key(Purpose::Test), 1.0))?;
        self.progress.finale = Some(Finale { weights, pieces: examiner.pieces + verdict.pieces, verdict });
        Ok(())
    }
}
