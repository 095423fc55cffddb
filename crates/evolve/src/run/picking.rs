//! Picking the final champion, by a selection between the run's best weights.
//!
//! What a round measures depends only on the rounds before it. A budget or a deadline decides only how many there are,
//! so that number repeats the choice.

use linesmith_play::Method;

use super::budget::Budget;
use super::checkpoint::Checkpoint;
use super::examiner::{Examiner, Occasion, distinct};
use super::phase::Phase;
use super::picked::MOST_ROUNDS;
use super::ranking::{RoughScores, lead_in_standard_errors};
use crate::error::Error;
use crate::objective::Score;
use crate::optimizer::FEW_WEIGHTS;
use crate::optimizer::length;

/// The effort of each round, as a multiple of a candidate's.
const EFFORTS: [f64; MOST_ROUNDS] = [1.0, 1.0, 2.0, 2.0, 4.0, 4.0, 8.0, 8.0, 16.0, 16.0, 32.0, 32.0];
/// The rounds after these are played only if they cost next to nothing.
const USUAL_ROUNDS: usize = 8;
/// After each of these rounds, the worse half of the contenders leave.
const HALVINGS: [usize; 3] = [2, 4, 6];
/// So does any that is this many standard errors behind the leader, from the second round on.
const HOPELESS: f64 = 4.0;
/// A weight of less than this share of all the weights' length may be better left out.
const NEGLIGIBLE_SHARE: f64 = 0.03;
/// The same among few weights. Their placements often tie, so a weight of 0 can be a peak that no step leads to.
const NEGLIGIBLE_AMONG_FEW: f64 = 0.15;

/// When a selection ends, unless it is decided sooner.
pub(super) enum Length {
    Rounds(u64),
    /// When the next round cannot be afforded. `least_pieces` may be spent whatever the budget is.
    Within {
        budget: Budget,
        least_pieces: f64,
    },
}

/// How a selection ended.
pub(super) struct Pick {
    pub(super) weights: Vec<f64>,
    pub(super) scores: Option<RoughScores>,
    pub(super) rounds: u64,
    /// The measurements that it took, at the run's effort.
    pub(super) measurements: f64,
}

struct Contender {
    weights: Vec<f64>,
    /// One for each round that it has played.
    scores: Vec<Score>,
    /// All of those together.
    score: Score,
    /// Whether it stays through the halvings.
    is_seeded: bool,
}

/// The best of the contenders, or if no round is played `current`, unless the mean has left that behind.
pub(super) fn pick_a_champion(examiner: &mut Examiner, current: &[f64], length: Length) -> Result<Pick, Error> {
    let run = examiner.checkpoint;
    let start = run.experiment.known_start();
    let is_estimated = run.experiment.rules().is_some() && run.experiment.scoring.fitness == Method::Estimate;
    let mut field = contenders(run, current);
    let mut out: Vec<Contender> = Vec::new();
    let (weights, scores) = run.mean_if_ahead().map_or((current, run.progress.scores), |mean| (mean, None));
    let mut pick = Pick { weights: weights.to_vec(), scores, rounds: 0, measurements: 0.0 };

    for (round, effort) in EFFORTS.into_iter().enumerate() {
        let (goes_on, deadline) = match &length {
            Length::Rounds(rounds) => (pick.rounds < *rounds, None),
            Length::Within { budget, least_pieces } => {
                let cost = cost_after(&field, effort, &pick, examiner.pieces, budget);
                let is_cheap = cost * budget.pieces_per_measurement < *least_pieces;
                (round == 0 || is_cheap || (round < USUAL_ROUNDS && cost <= budget.measurements), budget.deadline)
            }
        };
        if !goes_on || field.len() < 2 {
            break;
        }
        let weights: Vec<Vec<f64>> = field.iter().map(|contender| contender.weights.clone()).collect();
        let scores = examiner.until(deadline, |examiner| {
            examiner.enter(Phase::Picking);
            examiner.measure(&weights, examiner.key_of(Occasion::Picking).child(round as u64), effort)
        })?;
        let Some(scores) = scores else { break };
        pick.rounds += 1;
        pick.measurements += effort * field.len() as f64;
        for (contender, score) in field.iter_mut().zip(scores) {
            contender.scores.push(score);
            contender.score = pooled(&contender.scores, is_estimated);
        }
        field.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
        pick.weights.clone_from(&field[0].weights);
        let ranked: Vec<_> = field.iter().chain(&out).map(|one| (one.weights.clone(), one.score)).collect();
        pick.scores = Some(RoughScores::of(&ranked, start));

        let has_no_noise = |one: &Contender| matches!(one.scores[..], [first, second] if first.value == second.value);
        if field.iter().all(has_no_noise) {
            break;
        }
        out.extend(thin_out(&mut field, round + 1));
    }
    Ok(pick)
}

/// The start comes first, so that it keeps its place in a tie.
fn contenders(run: &Checkpoint, current: &[f64]) -> Vec<Contender> {
    // An average has none of the members' luck in it, so it is never halved away, and nor is the start.
    let averaged = run.averaged_mean();
    let seeded = distinct(run.experiment.known_start().into_iter().chain(averaged.as_deref()));
    let mean = run.history.last().map(|last| &last.mean);
    let finalists = run.attempts.finalists.iter().map(Vec::as_slice);
    let simpler: Vec<_> =
        averaged.as_deref().into_iter().chain(finalists).filter_map(|weights| simplified(run, weights)).collect();
    let others = mean.into_iter().chain(&run.attempts.finalists).chain(&simpler).chain(&run.progress.leaders);
    let all = distinct(seeded.iter().map(Vec::as_slice).chain([current]).chain(others.map(Vec::as_slice)));
    let contender =
        |weights| Contender { is_seeded: seeded.contains(&weights), weights, scores: Vec::new(), score: 0.0.into() };
    all.into_iter().map(contender).collect()
}

/// The same Tetris weights with the smallest at 0, if that is negligible. However small, a weight decides the ties
/// between placements, and a few features may play better with those left to the order of the placements.
fn simplified(run: &Checkpoint, weights: &[f64]) -> Option<Vec<f64>> {
    run.experiment.rules()?;
    let units = run.in_units(weights);
    let (smallest, size) = units.iter().map(|number| number.abs()).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let without = |(index, &weight): (usize, &f64)| if index == smallest { 0.0 } else { weight };
    let negligible = if units.len() <= FEW_WEIGHTS { NEGLIGIBLE_AMONG_FEW } else { NEGLIGIBLE_SHARE };
    let simpler = run.allowed(weights.iter().enumerate().map(without).collect());
    let keeps_signs = run.experiment.run.keep_signs == Some(true);
    (size < negligible * length(&units) && !keeps_signs).then_some(simpler)
}

/// The measurements that the selection will have taken after a round at `effort`. Good players take more pieces than the
/// budget expects, so it goes by the pieces so far where the objective counts them.
fn cost_after(field: &[Contender], effort: f64, so_far: &Pick, pieces: u64, budget: &Budget) -> f64 {
    if pieces == 0 || budget.pieces_per_measurement == 0.0 {
        return so_far.measurements + effort * field.len() as f64;
    }
    let played: f64 = EFFORTS[..so_far.rounds as usize].iter().sum();
    let next = effort / played * field.iter().map(|contender| contender.score.pieces as f64).sum::<f64>();
    (pieces as f64 + next) / budget.pieces_per_measurement
}

/// Takes out those that leave after this many rounds. `field` is ranked best first.
fn thin_out(field: &mut Vec<Contender>, rounds: usize) -> Vec<Contender> {
    let leader = field[0].score;
    let kept = if HALVINGS.contains(&rounds) { field.len().div_ceil(2).max(2) } else { field.len() };
    let mut place = 0;
    let leaves = |contender: &mut Contender| {
        place += 1;
        let is_hopeless = lead_in_standard_errors(&leader, &contender.score).is_some_and(|lead| lead > HOPELESS);
        (rounds > 1 && is_hopeless) || (place > kept && !contender.is_seeded)
    };
    field.extract_if(.., leaves).collect()
}

/// The rounds' scores as one, each counting by its effort. Estimates average their rates of losing, since a mean of
/// their inverses would be biased.
fn pooled(scores: &[Score], is_estimated: bool) -> Score {
    let total: f64 = EFFORTS[..scores.len()].iter().sum();
    let shares = || scores.iter().zip(EFFORTS.map(|effort| effort / total));
    let value = match is_estimated && scores.iter().all(|score| score.value > 0.0) {
        true => shares().map(|(score, share)| share / score.value).sum::<f64>().recip(),
        false => shares().map(|(score, share)| share * score.value).sum(),
    };
    Score {
        noise: shares().map(|(score, share)| share * share * score.noise).sum(),
        pieces: scores.iter().map(|score| score.pieces).sum(),
        capped: scores.iter().map(|score| score.capped).sum(),
        is_unbeaten: scores.iter().any(|score| score.is_unbeaten),
        has_failed: scores.iter().all(|score| score.has_failed),
        ..value.into()
    }
}
