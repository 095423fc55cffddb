//! Lines or points in linesmith's own game.

use linesmith_play::{Bot, Game, Judge, MAX_GAMES, Measurement, Method, Move, Player};
use linesmith_sim::{Purpose, Rules, StreamKey};

use super::{Objective, Round, Score, Verdict};
use crate::{Error, Experiment, experiment};

/// The half-width of the interval on a reported score.
const PRECISION: f64 = 0.05;
/// The length of a starting player's weights in the optimizer's units, so that the default
/// `spread` of 10 is a tenth of it.
const START_LENGTH: f64 = 100.0;

/// The objective of an experiment on Tetris: mean lines, or mean points.
pub struct Tetris {
    experiment: Experiment,
    game: experiment::Game,
    judge: Judge,
}

impl Tetris {
    /// The objective that `experiment` describes, measured by `judge`.
    pub fn new(experiment: &Experiment, judge: Judge) -> Result<Self, Error> {
        experiment.player(experiment.start())?;
        let game = experiment.game.clone().expect("it has a player");
        Ok(Self { experiment: experiment.clone(), game, judge })
    }
}

impl Objective for Tetris {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        let players =
            candidates.iter().map(|weights| self.experiment.player(weights)).collect::<Result<Vec<_>, _>>()?;
        let judge = self.judge.clone().watched_by(&round.monitor);
        if self.game.fitness == Method::Estimate {
            let all = judge.fitness(&players, round.key, (self.game.budget as f64 * round.effort) as u64)?;
            return Ok(all
                .iter()
                .map(|one| Score { value: one.value, noise: one.noise, pieces: one.pieces, capped: 0 })
                .collect());
        }
        let score = |games: &Measurement| {
            let (value, high) = games.score().map_or((0.0, 0.0), |figure| (figure.mean, figure.interval[1]));
            let noise = if value > 0.0 { ((high / value).ln() / 2.0).powi(2) } else { 0.0 };
            Score { value, noise, pieces: games.pieces, capped: games.capped }
        };
        Ok(judge
            .games_each(&players, round.key, round.games.min(MAX_GAMES), self.game.cap)?
            .iter()
            .map(score)
            .collect())
    }

    /// A step of each weight should sway the choice of move about equally, so it is in inverse
    /// proportion to how much the feature varies between a position's placements.
    fn scales(&self, experiment: &Experiment) -> Vec<f64> {
        if !self.game.scaling {
            return vec![1.0; experiment.start().len()];
        }
        let variation = variation(&self.game.player);
        let length = experiment
            .start()
            .iter()
            .zip(&variation)
            .fold(0.0, |length, (weight, varies)| (weight * varies).hypot(length));
        let unit = if length > 0.0 { length / START_LENGTH } else { 1.0 };
        variation.iter().map(|varies| unit / varies).collect()
    }

    fn test(&self, champion: &[f64], round: &Round) -> Result<Verdict, Error> {
        let judge = self.judge.clone().watched_by(&round.monitor);
        Verdict::of_player(&self.experiment.player(champion)?, &judge, round.key)
    }
}

impl Verdict {
    /// Scores `player` to within 5%, by the cheaper method.
    pub fn of_player(player: &Player, judge: &Judge, key: StreamKey) -> Result<Self, Error> {
        let measured = judge.measure(player, key, PRECISION)?;
        let Measurement { samples, pieces, capped, method, .. } = measured;
        Ok(Self { figure: measured.score(), estimated: method == Method::Estimate, samples, pieces, capped })
    }
}

/// Each term's standard deviation among a position's placements, on boards that BCTS reaches when
/// one move in ten is random.
fn variation(player: &Player) -> Vec<f64> {
    const POSITIONS: u64 = 1000;
    let (rules, key) = (Rules::reference(player.rules().size()), StreamKey::new(0, Purpose::Survey));
    let surveyor = Player::new(player.weights().clone(), rules.clone()).expect("the board is the player's");
    let guide = Player::preset("bcts").and_then(|bcts| bcts.under(&rules).ok()).expect("BCTS plays on any board");
    let (mut surveyor, mut guide, mut stream) = (Bot::new(&surveyor), Bot::new(&guide), key.stream());

    let (mut game, mut variances) = (Game::new(&rules, key), vec![0.0; player.weights().iter().len()]);
    for position in 0..POSITIONS {
        let Some(piece) = game.current() else {
            game = Game::new(&rules, key.child(position));
            continue;
        };
        let mut options = surveyor.explain(game.board(), piece).placements;
        options.retain(|option| !option.fatal);
        for (term, variance) in variances.iter_mut().enumerate() {
            let mean = options.iter().map(|option| option.values[term]).sum::<f64>() / options.len() as f64;
            *variance +=
                options.iter().map(|option| (option.values[term] - mean).powi(2) / options.len() as f64).sum::<f64>();
        }
        let random = options.get(stream.below(10 * options.len())).map(|option| Move::new(option.placement));
        let chosen = random.or_else(|| guide.choose(&mut game));
        game.play(chosen);
    }
    // A feature that hardly varies matters only in rare positions, and gets no larger a step for it.
    variances.iter().map(|variance| (variance / POSITIONS as f64).sqrt().max(0.1)).collect()
}
