//! One generation. Nothing here changes a checkpoint until it has succeeded.

use linesmith_play::{Judge, Monitor};
use linesmith_settings::{Message, message};
use linesmith_sim::Purpose;

use super::attempts::Attempts;
use super::checkpoint::{Checkpoint, Learning, new_optimizer};
use super::effort::next_effort;
use super::examiner::{Examiner, Occasion, best_first};
use super::phase::Phase;
use super::population::Population;
use super::progress::Generation;
use super::restart::plan_attempts;
use super::work::Work;
use crate::error::Error;
use crate::objective::Score;
use crate::optimizer::{Operators, Optimizer, OptimizerError, SPREADS};

/// The members of a generation that may contend with its mean.
const LEADERS: usize = 2;
/// A spread that the run has chosen is halved, up to this many times, while one candidate in that many fails.
const MOST_HALVINGS: i32 = 5;
const FAILING_ONE_IN: usize = 4;

/// What came of trying to train a generation.
pub(super) enum Advance {
    /// It is in the history. If some of its games failed, `failure` is the message of the first.
    Finished { population: Population, failure: Option<Message> },
    /// The run is to stop at a player that never loses, and starts at one.
    Needless,
}

/// Candidates with their scores, and the optimizer that waits to be told them.
struct Trial {
    optimizer: Box<Optimizer>,
    candidates: Vec<Vec<f64>>,
    scores: Vec<Score>,
    /// The message of the first game that failed.
    failure: Option<Message>,
}

impl Trial {
    fn fails_often(&self) -> bool {
        FAILING_ONE_IN * self.scores.iter().filter(|score| score.has_failed).count() >= self.scores.len()
    }
}

/// The best score, the three quartiles and the worst, of the candidates that did not fail. They are ranked best first.
fn five_numbers(ranked: &[(Vec<f64>, Score)]) -> Option<[f64; 5]> {
    let last = ranked.iter().rposition(|(_, score)| !score.has_failed)? as f64;
    Some([0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f64| ranked[(share * last).round() as usize].1.value))
}

/// Ask, measure and tell. If the generation is one that validates, that is left due.
pub(super) fn train_a_generation(run: &mut Checkpoint, work: Work, operators: &Operators) -> Result<Advance, Error> {
    let number = run.history.len() as u64 + 1;
    let optimizer = match &mut run.learning {
        Learning::Weights(optimizer) => optimizer.clone(),
        Learning::Net(net) => {
            let score = net.advance(&run.experiment, number, work)?;
            return Ok(record_one_score(run, number, score));
        }
        Learning::Features(search) => {
            let score = search.advance(&run.experiment, number, work)?;
            return Ok(record_one_score(run, number, score));
        }
    };
    let monitor = work.monitor;
    let mut examiner = Examiner::new(run, work, number);
    monitor.report(0)?;
    if let Some((start, score)) = unbeaten_start(&mut examiner)? {
        run.progress.contender_pieces = score.pieces as f64;
        run.progress.champion = Some(start);
        run.progress.is_unbeaten = true;
        return Ok(Advance::Needless);
    }

    // That look at the start depends on the limits, which must change nothing in a generation.
    examiner.pieces = 0;

    operators.check_for(&run.experiment.functions())?;
    let operators = &operators.in_units_of(&run.progress.scales);
    let mut attempts = plan_attempts(&mut examiner)?;
    let Trial { mut optimizer, candidates, scores, failure } = match attempts.all.len() > run.attempts.all.len() {
        true => begin_attempt(&mut examiner, &mut attempts, operators, monitor)?,
        false => try_candidates(&mut examiner, optimizer, operators, monitor)?,
    };
    check_failures(&mut examiner, &attempts, &scores, failure.as_ref())?;
    let should_stop = || monitor.should_stop();
    let told = optimizer.tell_until(&scores.iter().map(|score| score.value).collect::<Vec<_>>(), &should_stop);
    monitor.report(0)?;
    told.map_err(|error| Error::Objective(error.to_string().into()))?;

    let is_scheduled = number == 1 || number.is_multiple_of(run.experiment.scoring.validate_every);
    let is_low = run.experiment.low_boards().rows_in(number).is_some();
    let next_effort =
        if is_low { examiner.effort } else { next_effort(&mut examiner, &candidates, &scores, is_scheduled)? };
    let (effort, pieces) = (examiner.effort, examiner.pieces);
    let shown = scores.iter().map(|score| if score.has_failed { f64::NAN } else { score.value }).collect();
    let population = Population { candidates: candidates.clone(), scores: shown };
    let ranked = best_first(candidates, &scores);
    let worst_before = run.history.last().map_or(0.0, |last| last.worst);
    let [best, upper_quartile, median, lower_quartile, worst] = five_numbers(&ranked).unwrap_or([worst_before; 5]);
    run.history.push(Generation {
        number,
        pieces: run.training_pieces().saturating_add(pieces),
        best,
        upper_quartile,
        median,
        lower_quartile,
        worst,
        validated: None,
        capped: scores.iter().map(|score| score.capped).sum(),
        effort,
        mean: run.weights_of(&optimizer.mean()),
        diversity: run.records_diversity().then(|| population.diversity(run.experiment.rules().is_some())),
    });

    let may_be_unbeaten =
        ranked[0].1.is_unbeaten && !run.progress.is_unbeaten && run.experiment.scoring.has_room_to_lose();
    run.unfinished.is_validation_due = is_scheduled || may_be_unbeaten;
    run.progress.leaders = ranked.iter().take(LEADERS).map(|(weights, _)| weights.clone()).collect();
    // Contenders play on the real board, where they take more.
    let least = run.experiment.rules().filter(|_| is_low).map_or(0, Judge::least_budget);
    run.progress.contender_pieces = (ranked[0].1.pieces as f64 / effort).max(least as f64);
    run.progress.effort = next_effort;
    run.reopen(number - 1);
    run.attempts = attempts;
    run.learning = Learning::Weights(optimizer);
    Ok(Advance::Finished { population, failure })
}

fn try_candidates(
    examiner: &mut Examiner,
    mut optimizer: Box<Optimizer>,
    operators: &Operators,
    monitor: &Monitor,
) -> Result<Trial, Error> {
    let run = examiner.checkpoint;
    // With many weights and a large population, even asking and telling take seconds.
    examiner.enter(Phase::Training);
    let should_stop = || monitor.should_stop();
    let asked = optimizer.ask_until(examiner.key(Purpose::Optimizer).number(), operators, &should_stop);
    let asked = asked.map_err(|error| Error::Objective(error.to_string().into()))?;
    let candidates: Vec<Vec<f64>> =
        asked.iter().take_while(|_| !should_stop()).map(|vector| run.weights_of(vector)).collect();
    monitor.report(0)?;
    let scores = examiner.measure_candidates(&candidates)?;
    Ok(Trial { optimizer, candidates, scores, failure: examiner.failure.take() })
}

/// The first generation of the last of `attempts`. Where the weights have bounds, that attempt's spread may have
/// to shrink to fit them. If no smaller one helps, the failures have another cause, and it stays.
fn begin_attempt(
    examiner: &mut Examiner,
    attempts: &mut Attempts,
    operators: &Operators,
    monitor: &Monitor,
) -> Result<Trial, Error> {
    let run = examiner.checkpoint;
    let mut try_with = |attempts: &Attempts| {
        let optimizer = new_optimizer(&run.experiment, &run.progress.scales, attempts);
        let optimizer = optimizer.ok_or_else(|| Error::Objective(OptimizerError::Overflow.to_string().into()))?;
        try_candidates(examiner, Box::new(optimizer), operators, monitor)
    };
    let first = try_with(attempts)?;
    let is_the_users = run.history.is_empty() && run.experiment.spread().is_some();
    if is_the_users || !first.fails_often() {
        return Ok(first);
    }
    let mut narrower = attempts.clone();
    for _ in 0..MOST_HALVINGS {
        narrower.all.last_mut().into_iter().for_each(|last| last.spread = (last.spread / 2.0).max(*SPREADS.start()));
        let trial = try_with(&narrower)?;
        if !trial.fails_often() {
            *attempts = narrower;
            return Ok(trial);
        }
    }
    Ok(first)
}

/// Fails if half of the generation has. A restart may itself have strayed to where the objective fails, so after
/// one the run goes on for as long as its champion can still be scored.
fn check_failures(
    examiner: &mut Examiner,
    attempts: &Attempts,
    scores: &[Score],
    first: Option<&Message>,
) -> Result<(), Error> {
    let run = examiner.checkpoint;
    let failed = scores.iter().filter(|score| score.has_failed).count();
    if 2 * failed < scores.len() {
        return Ok(());
    }
    if let Some(champion) = run.progress.champion.clone().filter(|_| attempts.all.len() > 1)
        && !examiner.rank(vec![champion], Occasion::AfterFailures, 1.0)?[0].1.has_failed
    {
        return Ok(());
    }
    let first = first.map(|failure| message!(". The first failure: {}", failure)).unwrap_or_default();
    Err(Error::Candidate(message!("{failed} of {} candidates could not be scored{}", scores.len(), first)))
}

/// Adds a generation that has one player, and no candidates, to the history.
fn record_one_score(run: &mut Checkpoint, number: u64, score: Score) -> Advance {
    let Score { value: score, pieces, capped, is_unbeaten, .. } = score;
    run.progress.is_unbeaten = is_unbeaten;
    run.progress.champion = Some(Vec::new());
    run.reopen(number - 1);
    run.history.push(Generation {
        number,
        pieces: run.training_pieces().saturating_add(pieces),
        best: score,
        upper_quartile: score,
        median: score,
        lower_quartile: score,
        worst: score,
        validated: None,
        capped,
        effort: 1.0,
        mean: Vec::new(),
        diversity: None,
    });
    Advance::Finished { population: Population::default(), failure: None }
}

/// A generation about such a start would take long, and teach nothing.
fn unbeaten_start(examiner: &mut Examiner) -> Result<Option<(Vec<f64>, Score)>, Error> {
    let run = examiner.checkpoint;
    let start = run
        .experiment
        .known_start()
        .filter(|_| run.history.is_empty() && run.experiment.limits.until_unbeaten == Some(true));
    let Some(start) = start else { return Ok(None) };
    examiner.enter(Phase::ScoringTheStart);
    let (start, score) = examiner.rank(vec![start.to_vec()], Occasion::BeforeTraining, 1.0)?.swap_remove(0);
    Ok(examiner.is_unbeaten(&start, &score)?.then_some((start, score)))
}
