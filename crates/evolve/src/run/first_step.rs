//! Measuring how fast the score falls off about a point, to choose the spread of a search from it.

use std::cmp::Ordering;

use linesmith_play::Method;
use linesmith_sim::StreamKey;

use super::examiner::{Examiner, Occasion};
use super::phase::Phase;
use crate::error::Error;
use crate::objective::Score;
use crate::optimizer::{SPREADS, SpreadSearch, USUAL_SPREAD, length, random_steps};

/// The first guess is this share of the centre's length.
const USUAL_SHARE: f64 = 0.1;
/// How far the logarithm of the right spread may be from that guess: for Tetris, whose units are chosen to suit it,
/// and for any other objective.
const DOUBT_FOR_TETRIS: f64 = 1.5;
const DOUBT: f64 = 3.0;
/// A round measures four points, so there is one for this many candidates of a generation, within these bounds.
const CANDIDATES_PER_ROUND: usize = 4;
const LEAST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 16;
/// To see whether the size of the weights matters, this many steps are tried at each of two multiples of the widest.
const TRIALS_OF_SIZE: usize = 5;
const NEAR_AND_FAR: [f64; 2] = [0.125, 64.0];
/// If the start cannot be scored, one of this many candidates must be.
const TRIALS_OF_A_PROGRAM: usize = 12;
/// Under the estimate, a run with up to this many weights does best if it starts that many times as wide. With more,
/// the cloud takes longer to narrow, so the factor falls to 1.
const WEIGHTS_FOR_A_WIDE_START: f64 = 8.0;
const WIDE_START: f64 = 2.0;

/// The spread for a run's first generation. Its start is `centre`, in the optimizer's units.
pub(super) fn find_first_spread(examiner: &mut Examiner, centre: &[f64]) -> Result<f64, Error> {
    let spread = find_spread(examiner, centre)?;
    if examiner.checkpoint.experiment().scoring.fitness != Method::Estimate {
        return Ok(spread);
    }
    let factor = WIDE_START * (WEIGHTS_FOR_A_WIDE_START / centre.len() as f64).min(1.0);
    Ok((factor * spread).min(length(centre)).max(spread))
}

/// The spread for a search about `centre`, which is in the optimizer's units.
pub(super) fn find_spread(examiner: &mut Examiner, centre: &[f64]) -> Result<f64, Error> {
    let experiment = examiner.checkpoint.experiment();
    // Only the direction of Tetris weights matters. So any spread serves about zero, and none need pass the length.
    let is_tetris = experiment.rules().is_some();
    let length = length(centre);
    if is_tetris && length == 0.0 {
        return Ok(USUAL_SPREAD);
    }
    let (guess, widest) = if length > 0.0 { (USUAL_SHARE * length, length) } else { (USUAL_SPREAD, USUAL_SPREAD) };
    let rounds = (experiment.population() / CANDIDATES_PER_ROUND).clamp(LEAST_ROUNDS, MOST_ROUNDS) as u64;

    examiner.enter(Phase::FindingTheSpread);
    let mut probe = Probe { examiner, centre, rounds: 0 };
    let mut search = SpreadSearch::about(guess, if is_tetris { DOUBT_FOR_TETRIS } else { DOUBT });
    probe.narrow_down(&mut search, widest, rounds)?;
    Ok(match search.spread() {
        None if is_tetris => search.steps(widest)[0],
        None => guess,
        Some(spread) if spread <= widest => spread,
        Some(_) if is_tetris || !probe.does_size_matter(widest)? => widest,
        Some(_) => {
            probe.narrow_down(&mut search, *SPREADS.end(), rounds)?;
            search.spread().unwrap_or(widest)
        }
    })
}

struct Probe<'a, 'e> {
    examiner: &'a mut Examiner<'e>,
    centre: &'a [f64],
    /// Each round has seeds of its own, so that one lucky score of the centre cannot decide the result.
    rounds: u64,
}

impl Probe<'_, '_> {
    /// The centre's score, and that of a random step of each size. `None` if the centre cannot be scored.
    fn measure(&mut self, sizes: &[f64]) -> Result<Option<(f64, Vec<Score>)>, Error> {
        let key = self.examiner.key_of(Occasion::FindingTheSpread).child(self.rounds);
        self.rounds += 1;
        let points = [vec![self.centre.to_vec()], random_steps(self.centre, sizes, key.child(0).number())].concat();
        let weights: Vec<Vec<f64>> = points.iter().map(|point| self.examiner.checkpoint.weights_of(point)).collect();
        let mut scores = self.examiner.measure(&weights, key.child(1), 1.0)?;
        let own = scores.remove(0);
        if own.has_failed && self.examiner.checkpoint.history().is_empty() {
            self.check_that_anything_works(key.child(2))?;
        }
        Ok((!own.has_failed).then_some((own.value, scores)))
    }

    /// A broken program need not be given a whole generation, whose games may each take minutes to fail.
    fn check_that_anything_works(&mut self, key: StreamKey) -> Result<(), Error> {
        let points = random_steps(self.centre, &[USUAL_SPREAD; TRIALS_OF_A_PROGRAM], key.child(0).number());
        let weights: Vec<Vec<f64>> = points.iter().map(|point| self.examiner.checkpoint.weights_of(point)).collect();
        let has_failed = self.examiner.measure(&weights, key.child(1), 1.0)?.iter().all(|score| score.has_failed);
        self.examiner.failure.take().filter(|_| has_failed).map_or(Ok(()), |failure| Err(Error::Candidate(failure)))
    }

    fn narrow_down(&mut self, search: &mut SpreadSearch, widest: f64, rounds: u64) -> Result<(), Error> {
        for _ in 0..rounds {
            let steps = search.steps(widest);
            let Some((own, scores)) = self.measure(&steps)? else { break };
            for (step, score) in steps.into_iter().zip(scores) {
                let result = match score.value.total_cmp(&own) {
                    Ordering::Greater => 1.0,
                    Ordering::Equal => 0.5,
                    Ordering::Less => 0.0,
                };
                search.record(step, result);
            }
            if search.is_beyond(widest) {
                break;
            }
        }
        Ok(())
    }

    /// Whether steps far beyond `widest` change the score much more than shorter ones. For a Tetris bot they do not,
    /// and following them would only make its weights huge.
    fn does_size_matter(&mut self, widest: f64) -> Result<bool, Error> {
        let sizes = NEAR_AND_FAR.map(|multiple| [multiple * widest; TRIALS_OF_SIZE]);
        let Some((own, scores)) = self.measure(sizes.as_flattened())? else { return Ok(false) };
        let change = |score: &Score| if score.has_failed { 0.0 } else { (score.value - own).abs() };
        let (near, far) = scores.split_at(TRIALS_OF_SIZE);
        let most_near = near.iter().map(change).fold(0.0, f64::max);
        Ok(far.iter().filter(|score| change(score) > 2.0 * most_near).count() >= TRIALS_OF_SIZE - 1)
    }
}
