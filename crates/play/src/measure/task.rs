//! Units of work. A task's result depends on nothing but the task, so any thread or machine may run it.

use linesmith_engine::Backend;
use linesmith_sim::StreamKey;
use serde::{Deserialize, Serialize};

use super::danger::Danger;
use super::duels::{self, Record};
use super::ensemble::Ensemble;
use super::fitness::{self, Part};
use super::flow::Flow;
use super::totals::{GameRange, Totals};
use super::whole;
use crate::{Bot, Error, Monitor, Player, Unit};

/// A piece of a measurement. Serialized, it can be sent to the same version of linesmith on another machine.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Task {
    #[serde(with = "portable_player")]
    pub(super) player: Player,
    pub(super) key: StreamKey,
    pub(super) job: Job,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Job {
    Games {
        games: std::ops::Range<u64>,
        cap: u64,
        keeps_scores: bool,
    },
    Duels {
        #[serde(with = "portable_player")]
        opponent: Box<Player>,
        pair: u64,
    },
    Replica(Schedule),
    Fitness {
        budget: u64,
        danger: Option<Danger>,
        is_likely_weak: bool,
        is_last_part: bool,
    },
}

/// The shape of one replica of the estimate.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub(super) burn_in: u64,
    /// The steps in each of the two measured halves.
    pub(super) half: u64,
    /// The batches of walkers that each bin of danger is resampled to.
    pub(super) batches_per_bin: usize,
    /// What makes the bins, if not the usual for the player.
    pub(super) danger: Option<Danger>,
}

/// The result of a [`Task`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Done(pub(super) TaskResult);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum TaskResult {
    Games(Totals),
    Duels(Record),
    Replica { halves: [Flow; 2], pieces: u64 },
    Fitness { part: Part, is_last_part: bool },
}

impl Task {
    pub(super) fn asks_a_policy(&self) -> bool {
        self.player.has_a_policy() || matches!(&self.job, Job::Duels { opponent, .. } if opponent.has_a_policy())
    }

    /// Does the work on this thread.
    pub fn run(&self, backend: Backend, monitor: &Monitor) -> Result<Done, Error> {
        monitor.report(0)?;
        let mut bot = Bot::on(&self.player, backend);
        bot.watch(monitor);
        let done = Done(match &self.job {
            &Job::Games { ref games, cap, keeps_scores } => {
                let games = GameRange { key: self.key, numbers: games.clone(), cap, keeps_scores };
                TaskResult::Games(whole::play(&mut bot, games, monitor)?)
            }
            Job::Duels { opponent, pair } => {
                let mut opponent = Bot::on(opponent, backend);
                opponent.watch(monitor);
                TaskResult::Duels(duels::play([&mut bot, &mut opponent], self.key.child(*pair), monitor)?)
            }
            &Job::Fitness { budget, danger, is_likely_weak, is_last_part } => TaskResult::Fitness {
                part: fitness::measure(&mut bot, self.key, budget, danger, is_likely_weak, monitor)?,
                is_last_part,
            },
            Job::Replica(schedule) => {
                let mut ensemble =
                    Ensemble::new(&mut bot, self.key, schedule.batches_per_bin, schedule.danger, monitor);
                ensemble.run(schedule.burn_in)?;
                let halves = [ensemble.run(schedule.half)?, ensemble.run(schedule.half)?];
                TaskResult::Replica { halves, pieces: ensemble.pieces }
            }
        });
        // Games were counted one by one.
        if !matches!(self.job, Job::Games { .. } | Job::Duels { .. }) {
            done.count(monitor);
        }
        Ok(done)
    }
}

impl Done {
    /// Counts the task's pieces and progress on `monitor`, for a task that ran under another one.
    pub fn report(&self, monitor: &Monitor) -> Result<(), Error> {
        self.count(monitor);
        monitor.report(self.pieces())
    }

    fn count(&self, monitor: &Monitor) {
        match &self.0 {
            TaskResult::Games(totals) => monitor.count(Unit::Games, totals.games),
            TaskResult::Duels(record) => monitor.count(Unit::Games, record.games()),
            TaskResult::Replica { .. } => monitor.count(Unit::Replicas, 1),
            TaskResult::Fitness { is_last_part, .. } => monitor.count(Unit::Candidates, u64::from(*is_last_part)),
        }
    }

    /// The pieces that the task played.
    pub fn pieces(&self) -> u64 {
        match &self.0 {
            TaskResult::Games(totals) => totals.pieces,
            TaskResult::Duels(record) => record.pieces(),
            TaskResult::Replica { pieces, .. } => *pieces,
            TaskResult::Fitness { part, .. } => part.fitness.pieces,
        }
    }
}

/// Something other than this process's threads that can run tasks.
pub trait Workers: Send + Sync {
    /// The number of tasks that can run at once.
    fn cores(&self) -> usize;
    /// Runs `tasks` and returns their results in order.
    fn run(&self, tasks: &[Task], backend: Backend, monitor: &Monitor) -> Result<Vec<Done>, Error>;
}

/// A player as its weights, formulas and settings, or as its net's file.
mod portable_player {
    use linesmith_features::{Formulas, Weights};
    use linesmith_sim::RuleSettings;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::{Player, ReadOptions, SearchSettings};

    type Parts = (Vec<(String, f64)>, Vec<(String, String)>, RuleSettings, SearchSettings, Option<String>);

    pub(super) fn serialize<S: Serializer>(player: &Player, serializer: S) -> Result<S::Ok, S::Error> {
        let weights = player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
        let formulas = player.weights().formulas().entries();
        let parts: Parts =
            (weights, formulas, RuleSettings::from(player.rules()), player.search_settings(), player.to_net_text());
        parts.serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, P: From<Player>>(deserializer: D) -> Result<P, D::Error> {
        let (weights, formulas, rules, search, net) = Parts::deserialize(deserializer)?;
        if let Some(text) = net {
            return Ok(Player::from_text(&text, &ReadOptions::default()).map_err(D::Error::custom)?.player.into());
        }
        let weights = Formulas::new(&formulas)
            .and_then(|formulas| Weights::named(&weights, &formulas))
            .map_err(D::Error::custom)?;
        Player::from_layers(weights, &[(&rules, &search)]).map(P::from).map_err(D::Error::custom)
    }
}
