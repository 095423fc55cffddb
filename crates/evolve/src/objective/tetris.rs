//! Lines, points, attack or wins in linesmith's own game.

use linesmith_play::{Fitness, Judge, MAX_GAMES, Measurement, Method, Player};
use linesmith_sim::{Aim, StreamKey};

use super::duels;
use super::interface::Objective;
use super::round::Round;
use super::score::{Score, Verdict};
use super::variation::{ranges, variation};
use crate::error::{Error, FindError};
use crate::experiment::{Experiment, USUAL_OPPONENT};

/// The half-width of the interval on a reported score.
const PRECISION: f64 = 0.05;
/// The length of a starting player's weights in the optimizer's units, so that `spread` is a percentage of it.
const START_LENGTH: f64 = 100.0;

/// The objective of an experiment on Tetris: its aim, under its rules.
pub struct Tetris {
    experiment: Experiment,
    start: Player,
    judge: Judge,
}

impl Tetris {
    /// The objective that `experiment` describes, measured by `judge`.
    pub fn new(experiment: &Experiment, judge: Judge) -> Result<Self, Error> {
        let start = experiment.player.clone().ok_or_else(|| FindError::NotTetris(experiment.objective().to_owned()))?;
        Ok(Self { experiment: experiment.clone(), start, judge })
    }

    /// Scores any players of its game as it does candidates. They are on the round's board.
    pub(crate) fn measure_players(&self, players: &[Player], round: &Round) -> Result<Vec<Score>, Error> {
        let judge = self.judge_of(round);
        let scoring = &self.experiment.scoring;
        if let Some(opponent) = self.experiment.opponent() {
            let mut rivals =
                round.rivals.iter().map(|weights| self.player(weights, round)).collect::<Result<Vec<_>, _>>()?;
            rivals.extend(rivals.is_empty().then(|| on_its_board(opponent.clone(), round)).transpose()?);
            let records = judge.duel_each(players, &rivals, round.key, round.games.min(MAX_GAMES))?;
            return Ok(records.iter().map(duels::score).collect());
        }
        if scoring.fitness == Method::Estimate {
            let judge = judge.expecting_weak_players(round.expects_weak_players);
            // An ensemble's walkers and its steps both go with the height.
            let height = self.start.rules().size().height();
            let share = (f64::from(round.low_rows.unwrap_or(height)) / f64::from(height)).powi(2);
            let all = judge.fitness(players, round.key, (scoring.budget as f64 * round.effort * share) as u64)?;
            let score = |one: &Fitness| {
                let Fitness { value, noise, pieces, capped, .. } = *one;
                Score { noise, pieces, capped, is_unbeaten: one.is_endless(), ..value.into() }
            };
            return Ok(all.iter().map(score).collect());
        }
        let score = |games: &Measurement| {
            let (value, high) = games.score().map_or((0.0, 0.0), |figure| (figure.mean, figure.interval[1]));
            let is_unbeaten = games.capped == games.samples && self.start.rules().aim() == Aim::Lines;
            Score { pieces: games.pieces, capped: games.capped, is_unbeaten, ..Score::with_interval(value, high) }
        };
        Ok(judge.games_each(players, round.key, round.games.min(MAX_GAMES), scoring.cap)?.iter().map(score).collect())
    }

    /// Scores any player of its game as it does the champion.
    pub(crate) fn test_player(&self, player: &Player, round: &Round) -> Result<Verdict, Error> {
        let scoring = &self.experiment.scoring;
        let mut allowance = round.allowance;
        allowance.cap = (scoring.fitness == Method::Games).then_some(scoring.cap);
        let judge = self.judge_of(round).within(allowance);
        match self.experiment.opponent() {
            Some(opponent) => duels::verdict(player, opponent, &judge, round.key),
            None => Verdict::of_player(player, &judge, round.key),
        }
    }

    fn judge_of(&self, round: &Round) -> Judge {
        self.judge.clone().watched_by(&round.monitor).expecting(&self.start, round.expected.unwrap_or(0.0))
    }

    fn player(&self, weights: &[f64], round: &Round) -> Result<Player, Error> {
        round.monitor.report(0)?;
        on_its_board(self.experiment.player(weights)?, round)
    }
}

fn on_its_board(player: Player, round: &Round) -> Result<Player, Error> {
    match round.low_rows {
        Some(rows) => Ok(player.lowered_to(rows).map_err(FindError::from)?),
        None => Ok(player),
    }
}

impl Objective for Tetris {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        let players = candidates.iter().map(|weights| self.player(weights, round));
        self.measure_players(&players.collect::<Result<Vec<_>, _>>()?, round)
    }

    /// A step of each weight should sway the choice of move about equally, so it is in inverse
    /// proportion to how much the feature varies between a position's placements.
    fn scales(&self, experiment: &Experiment) -> Vec<f64> {
        if !self.experiment.run.scaling {
            return vec![1.0; experiment.start().len()];
        }
        let variation = variation(&self.start);
        let length = experiment
            .start()
            .iter()
            .zip(&variation)
            .fold(0.0, |length, (weight, varies)| libm::hypot(weight * varies, length));
        let unit = if length > 0.0 { length / START_LENGTH } else { 1.0 };
        variation.iter().map(|varies| unit / varies).collect()
    }

    fn ranges(&self, weights: &[f64]) -> Option<Vec<[f64; 2]>> {
        Some(ranges(&self.start, weights))
    }

    fn judge(&self) -> Judge {
        self.judge.clone()
    }

    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        self.test_player(&self.experiment.player(champion)?, round)
    }
}

impl Verdict {
    /// Scores `player` to within 5%, by the cheaper method, as far as the judge's allowance reaches.
    /// Under the aim wins it plays the preset `cold-clear-2`.
    pub fn of_player(player: &Player, judge: &Judge, key: StreamKey) -> Result<Self, Error> {
        if let Some(opponent) = Player::preset(USUAL_OPPONENT).filter(|_| player.rules().aim() == Aim::Wins) {
            return duels::verdict(player, &opponent, judge, key);
        }
        let measured = judge.measure(player, key, PRECISION)?;
        let Measurement { samples, pieces, capped, method, .. } = measured;
        Ok(Self { figure: measured.score(), estimated: method == Method::Estimate, samples, pieces, capped })
    }
}
