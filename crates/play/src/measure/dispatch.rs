//! Splitting work into tasks, and handing them to threads or to other workers.

use std::ops::Range;
use std::sync::Arc;

use linesmith_engine::Backend;
use linesmith_sim::StreamKey;
use rayon::prelude::*;

use super::duels::Record;
use super::task::{Done, Job, Task, TaskResult, Workers};
use super::totals::Totals;
use crate::{Error, Monitor, Player};

/// A core's share of games on the fast path is one task, to fill the vectors, if it is at least this many.
const LEAST_POOL: u64 = 48;
/// A larger share is split into tasks of this many games, but into no more than that many tasks.
const LARGEST_POOL: u64 = 1 << 16;
const MOST_POOLS_PER_CORE: u64 = 64;
/// Any other share is split into this many tasks, as small ones balance better.
const SMALL_TASKS_PER_CORE: u64 = 32;
/// Off the fast path, a task has the games that a player searches together. To give each core this many tasks it may
/// have fewer, down to that fraction of them.
const FLOCKS_PER_CORE: usize = 2;
const THINNEST_FLOCK: u64 = 4;
/// The most games whose scores are kept one by one.
const MOST_SCORES_KEPT: u64 = 1_000_000;
/// About the most tasks that are held in memory at once.
pub(super) const MOST_TASKS: usize = 1 << 12;

#[derive(Clone, Default)]
pub(super) struct Dispatcher {
    pub(super) backend: Backend,
    pub(super) monitor: Monitor,
    pub(super) workers: Option<Arc<dyn Workers>>,
    /// Whether whole games give each one's scores.
    pub(super) keeps_scores: bool,
}

impl Dispatcher {
    pub(super) fn cores(&self) -> usize {
        self.workers.as_ref().map_or_else(rayon::current_num_threads, |workers| workers.cores())
    }

    /// Runs tasks, and returns their results in order.
    pub(super) fn run(&self, tasks: &[Task]) -> Result<Vec<Done>, Error> {
        match &self.workers {
            _ if tasks.iter().any(Task::asks_a_policy) => {
                tasks.iter().map(|task| task.run(self.backend, &self.monitor)).collect()
            }
            Some(workers) => workers.run(tasks, self.backend, &self.monitor),
            None => tasks.par_iter().with_max_len(1).map(|task| task.run(self.backend, &self.monitor)).collect(),
        }
    }

    /// Has each player play `games`, which are one or more, each to its end or to `cap` pieces.
    pub(super) fn play(
        &self,
        players: &[Player],
        key: StreamKey,
        games: Range<u64>,
        cap: u64,
    ) -> Result<Vec<Totals>, Error> {
        let count = games.end - games.start;
        let chunk = self.games_per_task(&players[..players.len().min(MOST_TASKS)], count);
        let chunks = games.clone().step_by(chunk as usize).map(|first| first..games.end.min(first + chunk));

        let keeps_scores = self.keeps_scores && games.end <= MOST_SCORES_KEPT;
        let mut all = Vec::new();
        for players in players.chunks((MOST_TASKS / count.div_ceil(chunk) as usize).max(1)) {
            let task = |player: &Player, games| Task {
                player: player.clone(),
                key,
                job: Job::Games { games, cap, keeps_scores },
            };
            let tasks: Vec<Task> =
                players.iter().flat_map(|player| chunks.clone().map(|games| task(player, games))).collect();
            for parts in self.run(&tasks)?.chunks(tasks.len() / players.len()) {
                let mut totals = Totals::default();
                for part in parts {
                    if let TaskResult::Games(part) = &part.0 {
                        totals.add(part);
                    }
                }
                all.push(totals);
            }
        }
        Ok(all)
    }

    /// Has each player play `pairs` of games, against each of `opponents` in turn.
    pub(super) fn duel(
        &self,
        players: &[Player],
        opponents: &[Player],
        key: StreamKey,
        pairs: Range<u64>,
    ) -> Result<Vec<Record>, Error> {
        let mut records = vec![Record::default(); players.len()];
        let mut games = (0..players.len()).flat_map(|player| pairs.clone().map(move |pair| (player, pair))).peekable();
        while games.peek().is_some() {
            let batch: Vec<(usize, u64)> = games.by_ref().take(MOST_TASKS).collect();
            let task = |&(player, pair): &(usize, u64)| {
                let opponent = Box::new(opponents[(pair % opponents.len() as u64) as usize].clone());
                Task { player: players[player].clone(), key, job: Job::Duels { opponent, pair } }
            };
            for (&(player, _), done) in batch.iter().zip(self.run(&batch.iter().map(task).collect::<Vec<_>>())?) {
                if let TaskResult::Duels(record) = &done.0 {
                    records[player].add(record);
                }
            }
        }
        Ok(records)
    }

    /// It changes no result, only how well the cores and the vectors are used.
    fn games_per_task(&self, players: &[Player], games: u64) -> u64 {
        let share = games.div_ceil(self.cores() as u64);
        if players.iter().any(Player::has_a_policy) {
            games
        } else if !players.iter().all(Player::takes_the_fast_path) {
            // Each core should have a few tasks, so that none waits long for the last.
            let tasks_per_player = (FLOCKS_PER_CORE * self.cores()).div_ceil(players.len()) as u64;
            let game_batch = players.first().map_or(1, Player::games_at_once) as u64;
            let least = game_batch.div_ceil(THINNEST_FLOCK).min(share);
            let balanced = games.div_ceil(tasks_per_player).clamp(least, game_batch);
            balanced.max(share.div_ceil(SMALL_TASKS_PER_CORE))
        } else if share >= LEAST_POOL {
            share.min(LARGEST_POOL).max(share / MOST_POOLS_PER_CORE)
        } else {
            share.div_ceil(SMALL_TASKS_PER_CORE)
        }
    }
}
