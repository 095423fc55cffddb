//! One generation. Nothing here changes a checkpoint until it has succeeded.

use linesmith_sim::Purpose;

use super::checkpoint::{Checkpoint, Generation, Progress, Student};
use super::examiner::{Cost, Examiner, Occasion, VALIDATION_EFFORT, best_first, distinct};
use super::net_run::Lessons;
use super::phase::Phase;
use super::ranking::RoughScores;
use super::work::Work;
use crate::error::Error;
use crate::objective::Score;

/// The members of a generation that may contend with its mean.
const LEADERS: usize = 2;
/// The champions that a run which plays itself keeps as opponents.
const RIVALS: usize = 4;
/// A validation costs at most this share of the generations since the last one.
const VALIDATION_SHARE: f64 = 0.25;
/// Effort grows by this factor after a generation in which noise is more than the given share of
/// the variance between candidates.
const GROWTH: f64 = 1.1;
const NOISE_SHARE: f64 = 0.5;
/// In comparing logarithms, a lower score counts as this.
const LEAST_SCORE: f64 = 1e-9;

/// The best score, the three quartiles and the worst, of scores that are ranked best first.
fn five_numbers(ranked: &[(Vec<f64>, Score)]) -> [f64; 5] {
    let last = (ranked.len() - 1) as f64;
    [0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f64| ranked[(share * last).round() as usize].1.value)
}

fn is_noisy(scores: &[Score]) -> bool {
    let logs: Vec<f64> = scores.iter().map(|score| score.value.max(LEAST_SCORE).ln()).collect();
    let mean = logs.iter().sum::<f64>() / logs.len() as f64;
    scores.iter().map(|score| score.noise).sum::<f64>()
        > NOISE_SHARE * logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>()
}

impl Checkpoint {
    /// Ask, measure, tell, and now and then validate. Returns false, with no generation done,
    /// if the run is to stop at a player that never loses, and starts at one.
    pub(super) fn advance(&mut self, work: Work) -> Result<bool, Error> {
        let number = self.history.len() as u64 + 1;
        let mut optimizer = match &mut self.student {
            Student::Weights(optimizer) => optimizer.clone(),
            Student::Net(run) => {
                let lessons = run.advance(&self.experiment, number, work)?;
                self.progress.is_unbeaten = run.watch.is_unbeaten();
                self.record(number, lessons);
                return Ok(true);
            }
        };
        let monitor = work.monitor;
        let effort = self.progress.effort;
        let mut examiner = Examiner::new(self, work, number);
        monitor.report(0)?;
        if let Some((start, score)) = self.unbeaten_start(&mut examiner)? {
            self.progress.contender_pieces = score.pieces as f64;
            self.progress.champion = Some(start);
            self.progress.is_unbeaten = true;
            return Ok(false);
        }

        // That look at the start depends on the limits, which must change nothing in a generation.
        examiner.pieces = 0;

        // With many weights and a large population, even asking and telling take seconds.
        examiner.enter(Phase::Training);
        let should_stop = || monitor.should_stop();
        let asked = optimizer.ask_until(examiner.key(Purpose::Optimizer).number(), &should_stop);
        let candidates: Vec<Vec<f64>> =
            asked.iter().take_while(|_| !should_stop()).map(|vector| self.weights_of(vector)).collect();
        monitor.report(0)?;
        let scores = examiner.measure(&candidates, examiner.key(Purpose::Training), 1.0)?;
        let told = optimizer.tell_until(&scores.iter().map(|score| score.value).collect::<Vec<_>>(), &should_stop);
        monitor.report(0)?;
        told.map_err(|error| Error::Objective(error.to_string()))?;

        let ranked = best_first(candidates, &scores);
        let mean = self.weights_of(&optimizer.mean());
        let mut progress = self.progress.clone();
        progress.leaders = ranked.iter().take(LEADERS).map(|(weights, _)| weights.clone()).collect();
        progress.contender_pieces = ranked[0].1.pieces as f64 / effort;
        progress.finale = None;
        if is_noisy(&scores) {
            progress.effort = (effort * GROWTH).min(self.experiment.scoring.max_effort);
        }

        let mut validated = None;
        let may_be_unbeaten =
            ranked[0].1.is_unbeaten && !progress.is_unbeaten && self.experiment.scoring.has_room_to_lose();
        if number == 1 || number.is_multiple_of(self.experiment.scoring.validate_every) || may_be_unbeaten {
            validated = self.validate(&mut examiner, &mean, &mut progress)?;
        }

        let [best, upper_quartile, median, lower_quartile, worst] = five_numbers(&ranked);
        self.history.push(Generation {
            number,
            pieces: self.training_pieces().saturating_add(examiner.pieces),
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
        self.progress = progress;
        self.student = Student::Weights(optimizer);
        Ok(true)
    }

    /// Adds a net's generation to the history.
    fn record(&mut self, number: u64, Lessons { score, pieces }: Lessons) {
        self.progress.champion = Some(Vec::new());
        self.progress.finale = None;
        self.history.push(Generation {
            number,
            pieces: self.training_pieces().saturating_add(pieces),
            best: score,
            upper_quartile: score,
            median: score,
            lower_quartile: score,
            worst: score,
            validated: None,
            capped: 0,
            effort: 1.0,
            mean: Vec::new(),
        });
    }

    /// A generation about such a start would take long, and teach nothing.
    fn unbeaten_start(&self, examiner: &mut Examiner) -> Result<Option<(Vec<f64>, Score)>, Error> {
        let start = self
            .experiment
            .known_start()
            .filter(|_| self.history.is_empty() && self.experiment.limits.until_unbeaten == Some(true));
        let Some(start) = start else { return Ok(None) };
        examiner.enter(Phase::ScoringTheStart);
        let (start, score) = examiner.validate(vec![start.to_vec()], Occasion::BeforeTraining, 1.0)?.swap_remove(0);
        Ok(examiner.is_unbeaten(&start, &score)?.then_some((start, score)))
    }

    /// Finds who reigns after the generation that `examiner` has just measured, and returns the score of its mean.
    fn validate(&self, examiner: &mut Examiner, mean: &[f64], progress: &mut Progress) -> Result<Option<f64>, Error> {
        let effort = self.progress.effort;
        let earlier =
            self.cost_after(self.history.iter().rposition(|row| row.validated.is_some()).map_or(0, |at| at + 1));
        let cost = Cost {
            pieces: earlier.pieces.saturating_add(examiner.pieces),
            efforts: earlier.efforts + effort * self.experiment.population() as f64,
        };
        let affordable = VALIDATION_SHARE * cost.in_measurements(progress.contender_pieces, effort);

        // A known start always contends, and comes first, so that it keeps its place in a tie.
        let start = self.experiment.known_start();
        let few = || start.into_iter().chain([mean]).chain(self.progress.champion.as_deref());
        let all = distinct(few().chain(progress.leaders.iter().map(Vec::as_slice)));
        let field = if affordable >= all.len() as f64 { all } else { distinct(few()) };
        let multiple = (affordable / field.len() as f64).floor().clamp(1.0, VALIDATION_EFFORT);

        examiner.enter(Phase::Validating);
        let ranked = examiner.validate(field, Occasion::Scheduled, multiple)?;
        let (champion, score) = &ranked[0];
        progress.champion = Some(champion.clone());
        progress.is_unbeaten = (progress.is_unbeaten && score.is_unbeaten) || examiner.is_unbeaten(champion, score)?;
        progress.contender_pieces = score.pieces as f64 / (multiple * effort);
        progress.scores = Some(RoughScores::of(&ranked, start));
        if self.experiment.plays_itself() {
            progress.rivals = distinct([champion].into_iter().chain(&progress.rivals).map(Vec::as_slice));
            progress.rivals.truncate(RIVALS);
            return Ok(Some(examiner.against_the_opponent(mean, VALIDATION_EFFORT)?.value));
        }
        Ok(ranked.iter().find(|(weights, _)| weights == mean).map(|(_, score)| score.value))
    }

    /// A vector in the optimizer's units as weights.
    fn weights_of(&self, vector: &[f64]) -> Vec<f64> {
        vector.iter().zip(&self.progress.scales).map(|(number, scale)| number * scale).collect()
    }
}
