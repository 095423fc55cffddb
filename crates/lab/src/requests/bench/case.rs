//! One piece of work that is timed again and again.

use linesmith_engine::Backend;
use linesmith_play::{Judge, Method, Monitor, Player};
use linesmith_sim::{Purpose, StreamKey};
use web_time::Instant;

use super::training;
use crate::failure::Failure;
use crate::lab::Lab;

/// The pieces of a candidate's estimate in a default run.
const USUAL_BUDGET: u64 = 200_000;
const PIECES_OF_ONE_GAME: u64 = 16_000;

/// What a case does.
#[derive(Clone)]
pub(super) enum Work {
    /// The size is the games for each thread, and the pieces in each.
    Measure {
        player: Box<Player>,
        method: Method,
        size: (u64, u64),
    },
    /// One long game, as a bot plays it.
    OneGame(Box<Player>),
    TrainANet,
}

pub(super) struct Case {
    pub(super) backend: Backend,
    pub(super) label: String,
    work: Work,
    pub(super) threads: usize,
    /// Pieces a second, in each round.
    rates: Vec<f64>,
}

impl Case {
    pub(super) fn new(backend: Backend, label: &str, work: Work, threads: usize) -> Self {
        Self { backend, label: label.to_owned(), work, threads, rates: Vec::new() }
    }

    /// Adds one timing. The work is the same every time.
    pub(super) fn time(&mut self, lab: &Lab) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()
            .map_err(|error| Failure::system(error.to_string()))?;
        let started = Instant::now();
        let pieces = pool.install(|| self.play(&lab.monitor))?;
        self.rates.push(pieces as f64 / started.elapsed().as_secs_f64());
        Ok(())
    }

    /// Does the work, and returns its pieces.
    fn play(&self, monitor: &Monitor) -> Result<u64, Failure> {
        let judge = Judge::default().on(self.backend).watched_by(monitor);
        let key = StreamKey::new(1, Purpose::Evaluation);
        match &self.work {
            Work::Measure { player, method: Method::Games, size: (games, cap) } => {
                Ok(judge.games(player, key, games * self.threads as u64, *cap)?.pieces)
            }
            Work::Measure { player, size: (games, cap), .. } => {
                // An estimate has a least length, which is all the time that a slow player gets.
                let count = (games * cap / USUAL_BUDGET).max(1);
                let players = vec![Player::clone(player); count as usize * self.threads];
                let all = judge.fitness(&players, key, games * cap / count)?;
                Ok(all.iter().map(|one| one.pieces).sum())
            }
            Work::OneGame(player) => Ok(judge.games(player, key, 1, PIECES_OF_ONE_GAME)?.pieces),
            Work::TrainANet => training::train_a_net(judge, monitor),
        }
    }

    pub(super) fn method(&self) -> String {
        match self.work {
            Work::Measure { method, .. } => method.to_string(),
            Work::OneGame(_) => Method::Games.to_string(),
            Work::TrainANet => "training".to_owned(),
        }
    }

    pub(super) fn rate(&self) -> f64 {
        median(self.rates.clone())
    }

    /// The median of its rate over that of `other` in the same round.
    pub(super) fn share_of(&self, other: &Self) -> f64 {
        median(self.rates.iter().zip(&other.rates).map(|(own, other)| own / other).collect())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub(super) fn preset(name: &str) -> Result<Player, Failure> {
    Player::preset(name).ok_or_else(|| Failure::system(format!("the preset {name} is missing")))
}
