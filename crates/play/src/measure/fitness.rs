//! A quick, noisy measure of mean lines, for ranking candidates from random ones to the very best.

use linesmith_sim::{Rules, StreamKey};
use serde::{Deserialize, Serialize};

use super::danger::Danger;
use super::ensemble::{AGES_TO_SETTLE, BURN_IN_PER_ROW, Ensemble};
use super::flow::Flow;
use super::totals::GameRange;
use super::whole;
use crate::{Bot, Error, Monitor};

/// A rough measure of a player.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fitness {
    /// Mean lines, or mean points under that aim. Always finite.
    pub value: f64,
    /// A rough guess at the variance of its logarithm.
    pub noise: f64,
    /// The pieces that it took.
    pub pieces: u64,
    /// The games that were cut short.
    pub capped: u64,
}

impl Fitness {
    /// Whether the player loses too rarely for the estimate to tell it from a better one.
    pub fn is_endless(&self) -> bool {
        self.value > ENDLESS
    }
}

/// A share of one player's measure, which is a task by itself.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) fitness: Fitness,
    is_of_whole_games: bool,
}

impl Part {
    /// The measure that parts of equal budgets give together. Ensembles average their rates of losing, since a mean of
    /// their inverses would be biased.
    pub(super) fn join(parts: &[Self]) -> Fitness {
        let mean =
            |of: fn(&Fitness) -> f64| parts.iter().map(|part| of(&part.fitness)).sum::<f64>() / parts.len() as f64;
        let is_plain_mean = parts.len() == 1 || parts.iter().all(|part| part.is_of_whole_games);
        Fitness {
            value: if is_plain_mean { mean(|part| part.value) } else { mean(|part| part.value.recip()).recip() },
            noise: mean(|part| part.noise) / parts.len() as f64,
            pieces: parts.iter().map(|part| part.fitness.pieces).sum(),
            capped: parts.iter().map(|part| part.fitness.capped).sum(),
        }
    }
}

/// The number of parts that each of `players` is measured in. It must not depend on the cores, as results depend on it.
pub(super) fn parts(players: usize, budget: u64, rules: &Rules) -> u64 {
    let least_budget = LEAST_PART_PER_ROW * u64::from(rules.size().height());
    (TASKS_WANTED.div_ceil(players.max(1)) as u64).min(budget / least_budget).max(1)
}

/// About the fewest pieces that an ensemble takes under `rules`, whatever its budget is.
pub(super) fn least_pieces(rules: &Rules) -> u64 {
    let height = u64::from(rules.size().height());
    LEAST_STEPS_PER_ROW * height * WALKERS_PER_ROW * height
}

/// The key of a player's part. A part uses only the first few children of its key.
pub(super) fn key_of(part: u64, player: StreamKey) -> StreamKey {
    if part == 0 { player } else { player.child(u64::MAX - part) }
}

/// Players are split until a measurement has this many tasks, which keeps a large machine busy.
const TASKS_WANTED: usize = 64;
/// Each part needs a burn-in of its own, so it has at least this budget for each row of the board.
const LEAST_PART_PER_ROW: u64 = 10_000;
/// More lines than so quick a measure can rank.
const ENDLESS: f64 = 1e15;
/// The score of a player that the ensemble never saw lose.
const UNBEATEN: f64 = 1e100;
/// The steps between decisions on whether to go on.
const STRIDE: u64 = 20;
/// A player that loses one game within this many pieces is weak, and whole games are cheaper for it.
const PROBE_PIECES: u64 = 500;
/// A weak player plays one game for this many pieces of the budget, but at least the least.
const BUDGET_PER_GAME: u64 = 10_000;
const LEAST_GAMES: u64 = 20;
/// If one of those games lasts this long, the player is not weak after all.
const WEAK_CAP: u64 = 5000;
/// The same for one that is expected to be weak, and needs no probe.
const LIKELY_WEAK_CAP: u64 = 20_000;
/// The fewest steps for each row of the board, and the multiple of those that a slow loser may need.
const LEAST_STEPS_PER_ROW: u64 = 40;
const MOST_LENGTHENING: usize = 16;
/// About the walkers that a higher board adds with each row.
const WALKERS_PER_ROW: u64 = 18;
/// The ensemble is steady once losses take no more than this share of all its steps to build up.
const STEADY_SHARE: f64 = 0.35;

pub(super) fn measure(
    bot: &mut Bot,
    key: StreamKey,
    budget: u64,
    danger: Option<Danger>,
    is_likely_weak: bool,
    monitor: &Monitor,
) -> Result<Part, Error> {
    let probe = (!is_likely_weak)
        .then(|| whole::play(bot, GameRange::first(1, key.child(0), PROBE_PIECES), monitor))
        .transpose()?;
    let mut pieces = probe.as_ref().map_or(0, |probe| probe.pieces);
    if probe.is_none_or(|probe| probe.capped == 0) {
        let cap = if is_likely_weak { LIKELY_WEAK_CAP } else { WEAK_CAP };
        let count = (budget / BUDGET_PER_GAME).max(LEAST_GAMES);
        let games = whole::play(bot, GameRange::first(count, key.child(1), cap), monitor)?;
        pieces += games.pieces;
        if games.capped == 0 {
            let fitness = Fitness { value: games.lines().mean, noise: 1.0 / games.games as f64, pieces, capped: 0 };
            return Ok(Part { fitness, is_of_whole_games: true });
        }
    }

    let height = u64::from(bot.player().rules().size().height());
    let least_steps = LEAST_STEPS_PER_ROW * height;
    let mut ensemble = Ensemble::new(bot, key.child(2), 1, danger, monitor);
    let mut strides: Vec<Flow> = Vec::new();
    while ensemble.pieces < budget || (strides.len() as u64) * STRIDE < least_steps {
        strides.push(ensemble.run(STRIDE)?);
    }
    // A player that loses slowly is not steady yet, and would look far better than it is.
    let longest = strides.len().max(MOST_LENGTHENING * (least_steps / STRIDE) as usize);
    let age = loop {
        let late = Flow::sum(&strides[strides.len() / 3..]);
        let steady = late.deaths > 0.0 && late.age() <= STEADY_SHARE * (strides.len() as u64 * STRIDE) as f64;
        if steady || strides.len() >= longest {
            break late.age();
        }
        for _ in 0..strides.len() / 2 {
            strides.push(ensemble.run(STRIDE)?);
        }
    };

    let burn_in = ((BURN_IN_PER_ROW * height).max(AGES_TO_SETTLE * age as u64) / STRIDE) as usize;
    let kept = &strides[burn_in.min(strides.len() / 3)..];
    let (first, second) = kept.split_at(kept.len() / 2);
    let [first, second, all] = [first, second, kept].map(Flow::sum);
    let rate = |flow: Flow| (flow.deaths / flow.steps as f64).max(1.0 / UNBEATEN);
    let value = all.lines / all.steps as f64 / rate(all);
    let fitness = Fitness {
        value,
        noise: libm::log(rate(first) / rate(second)).powi(2) / 4.0,
        pieces: pieces + ensemble.pieces,
        capped: 0,
    };
    Ok(Part { fitness, is_of_whole_games: false })
}
