//! Measuring a player, by whole games or by the splitting estimate.

mod ensemble;
mod estimate;
mod fitness;
mod resample;
mod statistics;
mod task;
mod totals;
mod whole;

use std::sync::Arc;

use linesmith_sim::{Aim, Randomizer, Rules, StreamKey, choice};
use rayon::prelude::*;

pub use fitness::Fitness;
pub use statistics::Figure;
pub use task::{Done, Task, Workers};

use crate::{Backend, Error, Monitor, Player};
use task::{Job, Outcome};
use totals::Totals;

/// The pieces after which a game is cut short, unless another cap is given.
pub const DEFAULT_CAP: u64 = 1_000_000_000;
/// The most games in one measurement.
pub const MAX_GAMES: u64 = 1_000_000_000;

choice! {
    /// How a player is measured.
    pub enum Method as "method" {
        /// By playing whole games.
        Games = "games",
        /// By the splitting estimate.
        Estimate = "estimate",
    }
}

/// How well a player does.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// How it was measured.
    pub method: Method,
    /// Mean lines a game: a lower bound if games were capped, and `None` if unresolved.
    pub lines: Option<Figure>,
    /// Mean points a game, under that aim.
    pub points: Option<Figure>,
    /// Why the estimate cannot be trusted, if so.
    pub unresolved: Option<String>,
    /// The games played, or the estimate's replicas.
    pub samples: u64,
    /// The pieces simulated in all.
    pub pieces: u64,
    /// The games that were cut short.
    pub capped: u64,
    /// The clears of 1 to 4 rows, in all the games.
    pub clears: Option<[u64; 4]>,
}

impl Measurement {
    /// The figure that the player is judged by: points under that aim, else lines.
    pub fn score(&self) -> Option<Figure> {
        self.points.or(self.lines)
    }

    fn of_games(totals: &Totals, rules: &Rules) -> Self {
        Self {
            method: Method::Games,
            lines: Some(totals.lines()),
            points: (rules.aim() == Aim::Points).then(|| totals.points(rules)),
            unresolved: None,
            samples: totals.games,
            pieces: totals.pieces,
            capped: totals.capped,
            clears: Some(totals.clears),
        }
    }
}

/// Measures players on rayon's threads. Results depend on the key, never on threads or back end.
#[derive(Clone, Default)]
pub struct Judge {
    backend: Backend,
    monitor: Monitor,
    workers: Option<Arc<dyn Workers>>,
}

impl Judge {
    /// The same judge on `backend`.
    pub fn on(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The same judge, watched by `monitor`.
    pub fn watched_by(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    /// The same judge, handing its tasks to `workers`.
    #[doc(hidden)]
    pub fn with_workers(self, workers: Arc<dyn Workers>) -> Self {
        Self { workers: Some(workers), ..self }
    }

    /// Plays `games` whole games, each of at most `cap` pieces. Game `n` uses the stream `key.child(n)`.
    pub fn games(&self, player: &Player, key: StreamKey, games: u64, cap: u64) -> Result<Measurement, Error> {
        Ok(self.games_each(std::slice::from_ref(player), key, games, cap)?.remove(0))
    }

    /// Like [`games`](Self::games) for several players at once, all on the same pieces.
    pub fn games_each(
        &self,
        players: &[Player],
        key: StreamKey,
        games: u64,
        cap: u64,
    ) -> Result<Vec<Measurement>, Error> {
        if !(1..=MAX_GAMES).contains(&games) || cap == 0 {
            return Err(Error::Invalid(format!("games must be 1 to {MAX_GAMES}, and the cap at least 1")));
        }
        // Hundreds of greedy games in one task fill the vectors. Otherwise small tasks balance better.
        let cores = self.workers.as_ref().map_or_else(rayon::current_num_threads, |workers| workers.cores()) as u64;
        let share = games.div_ceil(cores);
        let greedy = players.iter().all(Player::is_greedy);
        let chunk = if greedy && share >= 48 { share.min(1 << 16).max(share / 64) } else { share.div_ceil(32) };
        let chunks = (0..games).step_by(chunk as usize).map(|first| first..games.min(first + chunk));

        let mut measurements = Vec::new();
        for players in players.chunks(((1 << 16) / games.div_ceil(chunk) as usize).max(1)) {
            let task = |player: &Player, games| Task { player: player.clone(), key, job: Job::Games { games, cap } };
            let tasks: Vec<Task> =
                players.iter().flat_map(|player| chunks.clone().map(|games| task(player, games))).collect();
            for (player, parts) in players.iter().zip(self.run(&tasks)?.chunks(tasks.len() / players.len())) {
                let mut totals = Totals::default();
                for part in parts {
                    if let Outcome::Games(part) = &part.0 {
                        totals.add(part);
                    }
                }
                measurements.push(Measurement::of_games(&totals, player.rules()));
            }
        }
        Ok(measurements)
    }

    /// Estimates mean lines by splitting, until the interval is within `precision` of the mean.
    pub fn estimate(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        Self::can_estimate(player.rules())?;
        estimate::estimate(self, player, key, checked(precision)?)
    }

    /// Measures to `precision` by whichever method is cheaper for this player.
    pub fn measure(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        let (rules, precision) = (player.rules(), checked(precision)?);
        // A game's length is close to exponential, so its deviation is about its mean.
        let games = (1.96 / precision).powi(2).ceil();
        if matches!(rules.randomizer(), Randomizer::Sequence(_)) {
            return self.games(player, key, if player.search.depth > 1 { 32 } else { 2 }, DEFAULT_CAP);
        }
        let (probe, mut measurement);
        if rules.aim() == Aim::Points {
            probe = self.games(player, key.child(u64::MAX), 64, DEFAULT_CAP)?;
            let spread = probe.score().map_or(0.0, |points| points.precision()) / precision;
            measurement = self.games(
                player,
                key,
                (80.0 * spread * spread).clamp(200.0, 10.0 * games + 200.0) as u64,
                DEFAULT_CAP,
            )?;
        } else {
            // The estimate's least cost, or at high precision its rate against whole games, in pieces a game.
            let schedule = estimate::first_schedule(rules.size().height());
            let break_even =
                (32.0 * 200.0 * (schedule.burn_in + 2 * schedule.half) as f64 / games).clamp(500.0, 20_000.0);
            probe = self.games(player, key.child(u64::MAX), 16, break_even as u64)?;
            measurement = match probe.pieces as f64 <= break_even * (probe.samples - probe.capped) as f64 {
                true => self.games(player, key, (games as u64).max(32), DEFAULT_CAP)?,
                false => self.estimate(player, key, precision)?,
            };
        }
        measurement.pieces += probe.pieces;
        Ok(measurement)
    }

    /// A quick estimate of each player's mean lines in about `budget` pieces, each on its own stream.
    /// It takes more where that is too few for the board or the player.
    pub fn fitness(&self, players: &[Player], key: StreamKey, budget: u64) -> Result<Vec<Fitness>, Error> {
        players.iter().try_for_each(|player| Self::can_estimate(player.rules()))?;
        let task = |(index, player): (u64, &Player)| Task {
            player: player.clone(),
            key: key.child(index),
            job: Job::Fitness { budget },
        };
        let done = self.run(&(0..).zip(players).map(task).collect::<Vec<_>>())?;
        Ok(done
            .into_iter()
            .filter_map(|done| if let Outcome::Fitness(fitness) = done.0 { Some(fitness) } else { None })
            .collect())
    }

    /// Fails, naming the rule, if the estimate does not apply under `rules`.
    pub fn can_estimate(rules: &Rules) -> Result<(), Error> {
        let rule = match (rules.aim(), rules.randomizer()) {
            (Aim::Points, _) => "aim points",
            (_, Randomizer::Sequence(_)) => "a fixed sequence",
            _ => return Ok(()),
        };
        let fix = "it measures games that end only by topping out, so use whole games";
        Err(linesmith_sim::Error::contradiction("the estimate", rule, fix).into())
    }

    fn run(&self, tasks: &[Task]) -> Result<Vec<Done>, Error> {
        match &self.workers {
            Some(workers) => workers.run(tasks, self.backend, &self.monitor),
            None => tasks.par_iter().with_max_len(1).map(|task| task.run(self.backend, &self.monitor)).collect(),
        }
    }
}

fn checked(precision: f64) -> Result<f64, Error> {
    match (0.0005..=0.5).contains(&precision) {
        true => Ok(precision),
        false => Err(Error::Invalid(format!("precision {}% is out of range; use 0.05% to 50%", precision * 100.0))),
    }
}
