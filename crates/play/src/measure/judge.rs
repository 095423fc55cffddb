//! Measuring players: which method, and how the work is split.

use std::ops::RangeInclusive;
use std::sync::Arc;

use linesmith_sim::{Aim, Randomizer, Rules, StreamKey};
use rayon::prelude::*;

use super::estimate;
use super::fitness::Fitness;
use super::measurement::Measurement;
use super::task::{Done, Job, Outcome, Task, Workers};
use super::totals::Totals;
use crate::{Backend, Error, Monitor, Player};

/// The pieces after which a game is cut short, unless another cap is given.
pub const DEFAULT_CAP: u64 = 1_000_000_000;
/// The most games in one measurement.
pub const MAX_GAMES: u64 = 1_000_000_000;

/// The rules under which the estimate is known to hold. A game that changes any other is played whole.
const ESTIMABLE: [&str; 8] = ["board", "pieces", "odds", "preview", "hold", "moves", "kicks", "overflow"];

/// The half-widths of an interval that can be asked for.
const PRECISIONS: RangeInclusive<f64> = 0.0005..=0.5;
/// A 95% interval reaches this many standard errors.
const STANDARD_ERRORS: f64 = 1.96;

/// A core's share of games on the fast path is one task, to fill the vectors, if it is at least this many.
const LEAST_POOL: u64 = 48;
/// A larger share is split into tasks of this many games, but into no more than that many tasks.
const LARGEST_POOL: u64 = 1 << 16;
const MOST_POOLS_PER_CORE: u64 = 64;
/// Any other share is split into this many tasks, as small ones balance better.
const SMALL_TASKS_PER_CORE: u64 = 32;
/// About the most tasks that are held in memory at once.
const MOST_TASKS: usize = 1 << 16;

/// The games of a fixed sequence, which differ only in a search's guesses.
const SEQUENCE_GAMES: u64 = 2;
const SEARCHED_SEQUENCE_GAMES: u64 = 32;
/// Under the points aim this many games show the spread. The games that follow allow for a
/// quarter more variance, and number at least the least and at most that multiple of a measurement of lines.
const POINTS_PROBE: u64 = 64;
const VARIANCE_MARGIN: f64 = 1.25;
const LEAST_POINTS_GAMES: f64 = 200.0;
const MOST_POINTS_MULTIPLE: f64 = 10.0;
/// Under the lines aim this many short games show whether whole games are the cheaper method.
const LINES_PROBE: u64 = 16;
const LEAST_LINES_GAMES: u64 = 32;
/// The pieces in a game at which the two methods cost the same. The top holds at high precision.
const BREAK_EVEN: RangeInclusive<f64> = 500.0..=20_000.0;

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
        let chunk = self.games_per_task(players, games);
        let chunks = (0..games).step_by(chunk as usize).map(|first| first..games.min(first + chunk));

        let mut measurements = Vec::new();
        for players in players.chunks((MOST_TASKS / games.div_ceil(chunk) as usize).max(1)) {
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

    fn games_per_task(&self, players: &[Player], games: u64) -> u64 {
        let cores = self.workers.as_ref().map_or_else(rayon::current_num_threads, |workers| workers.cores());
        let share = games.div_ceil(cores as u64);
        if share >= LEAST_POOL && players.iter().all(Player::takes_the_fast_path) {
            share.min(LARGEST_POOL).max(share / MOST_POOLS_PER_CORE)
        } else {
            share.div_ceil(SMALL_TASKS_PER_CORE)
        }
    }

    /// Estimates mean lines by splitting, until the interval is within `precision` of the mean.
    pub fn estimate(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        Self::can_estimate(player.rules())?;
        estimate::estimate(&|tasks| self.run(tasks), player, key, checked(precision)?)
    }

    /// Measures to `precision` by whichever method is cheaper for this player.
    pub fn measure(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        let precision = checked(precision)?;
        if matches!(player.rules().randomizer(), Randomizer::Sequence(_)) {
            let games = if player.search.beam_depth > 1 { SEARCHED_SEQUENCE_GAMES } else { SEQUENCE_GAMES };
            return self.games(player, key, games, DEFAULT_CAP);
        }
        match player.rules().aim() {
            Aim::Points => self.measure_points(player, key, precision),
            _ => self.measure_lines(player, key, precision),
        }
    }

    fn measure_points(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        let probe = self.games(player, probe_key(key), POINTS_PROBE, DEFAULT_CAP)?;
        let shortfall = probe.score().map_or(0.0, |points| points.precision()) / precision;
        let needed = VARIANCE_MARGIN * POINTS_PROBE as f64 * shortfall * shortfall;
        let most = MOST_POINTS_MULTIPLE * games_for_lines(precision) + LEAST_POINTS_GAMES;
        let measured = self.games(player, key, needed.clamp(LEAST_POINTS_GAMES, most) as u64, DEFAULT_CAP)?;
        Ok(Measurement { pieces: measured.pieces + probe.pieces, ..measured })
    }

    fn measure_lines(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        let games = games_for_lines(precision);
        let break_even = (estimate::least_pieces(player.rules()) / games).clamp(*BREAK_EVEN.start(), *BREAK_EVEN.end());
        let probe = self.games(player, probe_key(key), LINES_PROBE, break_even as u64)?;
        let games_are_short = probe.pieces as f64 <= break_even * (probe.samples - probe.capped) as f64;
        let measured = match games_are_short {
            true => self.games(player, key, (games as u64).max(LEAST_LINES_GAMES), DEFAULT_CAP)?,
            false => self.estimate(player, key, precision)?,
        };
        Ok(Measurement { pieces: measured.pieces + probe.pieces, ..measured })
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
            _ if !rules.change_only(&ESTIMABLE) => "these rules",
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

/// A stream that no game or replica of the measurement itself uses.
fn probe_key(key: StreamKey) -> StreamKey {
    key.child(u64::MAX)
}

/// A game's length is close to exponential, so its deviation is about its mean.
fn games_for_lines(precision: f64) -> f64 {
    (STANDARD_ERRORS / precision).powi(2).ceil()
}

fn checked(precision: f64) -> Result<f64, Error> {
    match PRECISIONS.contains(&precision) {
        true => Ok(precision),
        false => Err(Error::Invalid(format!("precision {}% is out of range; use 0.05% to 50%", precision * 100.0))),
    }
}
