//! One batch of measurements, and the ways to play its games.

use std::sync::{Arc, OnceLock};

use linesmith_play::{Allowance, Figure, Monitor, Unit};
use linesmith_settings::{Message, message};
use linesmith_sim::{Purpose, StreamKey};
use rayon::prelude::*;

use super::calls::Calls;
use super::score::{Score, Verdict};
use crate::error::Error;

/// By default the champion is scored over this many rounds. The fewest still give an interval.
pub(crate) const TEST_ROUNDS: u64 = 16;
pub(crate) const FEWEST_ROUNDS: u64 = 2;

/// One batch of measurements.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Round {
    /// The source of all the batch's randomness.
    pub key: StreamKey,
    /// How hard to measure, as a multiple of the usual work for one candidate.
    pub effort: f64,
    /// The experiment's `games` times the effort.
    pub games: u64,
    /// Says when to stop. Check it at least a few times a second.
    pub monitor: Monitor,
    /// In scoring the champion: how many such rounds the run can afford, which is at least 2.
    pub repeats: u64,
    /// In scoring the champion: the pieces and the time that the run can afford.
    pub allowance: Allowance,
    /// Whether it is one of the rounds of a verdict. Their progress is planned together, and they rank nothing.
    pub(crate) is_of_a_verdict: bool,
    /// In a run that plays itself, the weights that the candidates play. With none, they play the fixed opponent.
    pub(crate) rivals: Vec<Vec<f64>>,
    /// Whether the run has learnt that its players lose soon, so that whole games measure them best.
    pub(crate) expects_weak_players: bool,
    /// About what its players score, if that is known.
    pub(crate) expected: Option<f64>,
    /// The height of the board, if it is lower than the experiment's.
    pub(crate) low_rows: Option<u32>,
    /// Where finished games are kept, in case the run is stopped.
    pub(crate) calls: Option<Arc<Calls>>,
    /// In a run, where the message of the first game that failed goes. Outside one, that failure is an error.
    pub(crate) failure: Option<Arc<OnceLock<Message>>>,
}

/// Gives a score for each round.
type MeasureRounds<'a> = &'a dyn Fn(&[Round]) -> Result<Vec<Score>, Error>;

impl Round {
    /// A round of this many games, and at least one, at the usual effort: to call an objective outside a run.
    pub fn new(seed: u64, games: u64) -> Self {
        Self {
            key: StreamKey::new(seed, Purpose::Training),
            effort: 1.0,
            games: games.max(1),
            monitor: Monitor::default(),
            repeats: TEST_ROUNDS,
            allowance: Allowance::default(),
            is_of_a_verdict: false,
            rivals: Vec::new(),
            expected: None,
            low_rows: None,
            expects_weak_players: false,
            calls: None,
            failure: None,
        }
    }

    /// The mean of `count` rounds, which `measure` is given `at_once` at a time. Failed games are left out.
    pub(super) fn repeat(&self, count: u64, at_once: usize, measure: MeasureRounds) -> Result<Verdict, Error> {
        self.monitor.plan(Unit::Calls, 0, count * self.games, 0);
        let round = |index| Self { key: self.key.child(index), is_of_a_verdict: true, ..self.clone() };
        let rounds: Vec<Self> = (0..count).map(round).collect();
        let (first, further) = rounds.split_at(count.min(TEST_ROUNDS) as usize);
        let mut scores: Vec<Score> = Vec::new();
        for rounds in first.chunks(at_once).chain(further.chunks(at_once)) {
            let has_no_noise = scores.len() == first.len() && scores.iter().all(|score| *score == scores[0]);
            if has_no_noise {
                break;
            }
            match measure(rounds) {
                Err(Error::Interrupted) if !self.monitor.is_interrupted() && scores.len() as u64 >= FEWEST_ROUNDS => {
                    break;
                }
                measured => scores.extend(measured?),
            }
        }
        if 2 * scores.iter().filter(|score| score.has_failed).count() >= scores.len() {
            return Err(Error::Candidate(self.first_failure().unwrap_or("the weights could not be scored".into())));
        }
        scores.retain(|score| !score.has_failed);
        let values: Vec<f64> = scores.iter().map(|score| score.value).collect();
        Ok(Verdict {
            figure: Some(Figure::of_samples(&values)),
            estimated: false,
            samples: scores.len() as u64 * self.games,
            pieces: scores.iter().map(|score| score.pieces).sum(),
            capped: scores.iter().map(|score| score.capped).sum(),
        })
    }

    /// Scores each candidate by the mean of `games` calls of `play`, in parallel. All candidates get the same seeds.
    ///
    /// A call fails if it gives [`Error::Candidate`], NaN or minus infinity. In training it counts as the round's worst game,
    /// and a candidate that fails half of its calls [has failed](Score::has_failed).
    pub fn average(
        &self,
        candidates: &[Vec<f64>],
        play: impl Fn(&[f64], u64) -> Result<Score, Error> + Sync,
    ) -> Result<Vec<Score>, Error> {
        if !self.is_of_a_verdict {
            self.monitor.plan(Unit::Calls, 0, candidates.len() as u64 * self.games, 0);
        }
        let candidate = |weights: &Vec<f64>| {
            let game = |game: usize| self.call(weights, self.key.child(game as u64).number(), &play);
            let games: Result<Vec<_>, _> = (0..self.games as usize).into_par_iter().with_max_len(1).map(game).collect();
            Ok(Games::of(&games?))
        };
        let all: Vec<Games> = candidates.par_iter().with_max_len(1).map(candidate).collect::<Result<_, Error>>()?;
        let worst = all.iter().map(|games| games.worst).fold(f64::INFINITY, f64::min);
        let score =
            |games: &Games| games.score(self.games, if self.is_of_a_verdict { games.mean(self.games) } else { worst });
        Ok(all.iter().map(score).collect())
    }

    /// One game's score, or `None` if it failed.
    fn call(
        &self,
        weights: &[f64],
        seed: u64,
        play: impl Fn(&[f64], u64) -> Result<Score, Error>,
    ) -> Result<Option<Score>, Error> {
        self.monitor.report(0)?;
        let play = || match play(weights, seed)? {
            Score { value, .. } if value.is_nan() || value == f64::NEG_INFINITY => Err(Error::Candidate(message!(
                "the objective gave {value} for {weights:?}; it must give a finite score"
            ))),
            score => Ok(score),
        };
        let score = match self.calls.as_ref().map_or_else(play, |calls| calls.score(weights, seed, play)) {
            Err(Error::Candidate(failure)) => {
                let Some(first) = &self.failure else { return Err(Error::Objective(failure)) };
                first.get_or_init(|| failure);
                None
            }
            played => Some(played?),
        };
        self.monitor.count(Unit::Calls, 1);
        Ok(score)
    }

    pub(crate) fn first_failure(&self) -> Option<Message> {
        self.failure.as_ref()?.get().cloned()
    }
}

/// One candidate's games, summed.
struct Games {
    /// Its value is the finished games' share of the mean.
    sum: Score,
    /// The same share of the games with even numbers, and of those with odd ones.
    halves: [f64; 2],
    /// The failures in each half.
    failed: [u64; 2],
    worst: f64,
}

impl Games {
    fn of(games: &[Option<Score>]) -> Self {
        let mut all = Self { sum: 0.0.into(), halves: [0.0; 2], failed: [0; 2], worst: f64::INFINITY };
        for (index, game) in games.iter().enumerate() {
            let Some(game) = game else {
                all.failed[index % 2] += 1;
                continue;
            };
            let share = game.value / games.len() as f64;
            all.sum.value += share;
            all.sum.pieces += game.pieces;
            all.sum.capped += game.capped;
            all.halves[index % 2] += share;
            all.worst = all.worst.min(game.value);
        }
        all
    }

    /// The mean of those of the `games` that finished.
    fn mean(&self, games: u64) -> f64 {
        self.sum.value * games as f64 / (games - self.failed[0] - self.failed[1]) as f64
    }

    /// Each failure counts as a game that scored `stand_in`.
    fn score(&self, games: u64, stand_in: f64) -> Score {
        let failed = self.failed[0] + self.failed[1];
        if 2 * failed >= games {
            return Score { has_failed: true, pieces: self.sum.pieces, ..0.0.into() };
        }
        let with =
            |share: f64, failed: u64| if failed > 0 { share + stand_in * failed as f64 / games as f64 } else { share };
        let halves = (games > 1).then(|| [0, 1].map(|half| with(self.halves[half], self.failed[half])));
        Score { value: with(self.sum.value, failed), halves, ..self.sum }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_run_a_failed_game_counts_as_the_worst_of_its_round() {
        let round = Round { failure: Some(Arc::default()), ..Round::new(1, 4) };
        let first_seed = round.key.child(0).number();
        let play = |at: &[f64], seed| Ok(if at[0] > 5.0 && seed == first_seed { f64::NAN } else { at[0] }.into());
        let scores = round.average(&[vec![2.0], vec![10.0]], play).unwrap();
        assert_eq!([scores[0].value, scores[1].value], [2.0, (3.0 * 10.0 + 2.0) / 4.0]);
    }
}
