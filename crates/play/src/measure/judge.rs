//! Measuring players: which method, and how much of it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use linesmith_engine::Backend;
use linesmith_settings::{SettingError, keys};
use linesmith_sim::{Aim, Randomizer, RuleSettings, Rules, StreamKey};

use super::allowance::{Allowance, RemainingBudget};
use super::batches::{self, Wanted};
use super::danger::Danger;
use super::dispatch::{Dispatcher, MOST_TASKS};
use super::estimate;
use super::fitness::{self, Fitness, Part};
use super::measurement::Measurement;
use super::stage::{self, Scheme};
use super::statistics::STANDARD_ERRORS;
use super::task::{Done, Job, Task, TaskResult, Workers};
use crate::{Error, Monitor, Player, Unit};

/// The pieces after which a game is cut short, unless another cap is given.
pub const DEFAULT_CAP: u64 = 1_000_000_000;
/// The most games in one measurement.
pub const MAX_GAMES: u64 = 1_000_000_000;

/// The rules under which the estimate is known to hold. A game that changes any other is played whole.
const ESTIMABLE: &[&str] = keys!(RuleSettings:
    board, pieces, odds, preview, hold, moves, kicks, overflow, block_out,
    reach, spawn_row, spawn_column, spawn_flipped, pivot, fall
);

/// The half-widths of an interval that can be asked for.
const PRECISIONS: RangeInclusive<f64> = 0.0005..=0.5;
/// The steps of a replica that can be asked for.
const STEPS: RangeInclusive<u64> = 300..=1_000_000;

/// The games of a fixed sequence, which differ only in a search's guesses.
const SEQUENCE_GAMES: u64 = 2;
const SEARCHED_SEQUENCE_GAMES: u64 = 32;
/// Under the points aim this many games show the spread. The games that follow allow for a
/// quarter more variance, and number at least the least and at most that multiple of a measurement of lines.
const POINTS_PROBE: u64 = 64;
const VARIANCE_MARGIN: f64 = 1.25;
const LEAST_POINTS_GAMES: f64 = 200.0;
const MOST_POINTS_MULTIPLE: f64 = 10.0;
/// The same for attack, whose games are dearer and vary less.
const ATTACK_PROBE: u64 = 8;
const LEAST_ATTACK_GAMES: f64 = 32.0;
/// Under the lines aim this many short games show whether whole games are the cheaper method.
const LINES_PROBE: u64 = 16;
const LEAST_LINES_GAMES: u64 = 32;
/// The pieces in a game at which the two methods cost the same. The top holds at high precision.
const BREAK_EVEN: RangeInclusive<f64> = 500.0..=20_000.0;
/// Where games are short, one that lasts this many times as long is taken to be in a cycle, and is capped.
const SHORT_GAMES_PER_CAP: f64 = 64.0;
/// A cap of fewer mean games than this would cut some short, so the estimate is tried first.
const MEAN_GAMES_UNDER_A_CAP: f64 = 16.0;
/// The games that stand in for an unresolved estimate are capped here.
const STAND_IN_CAP: u64 = 1_000_000;
/// The shares of an allowance that a probe may take, and that the estimate may take of the rest.
const PROBE_SHARE: f64 = 0.2;
const ESTIMATE_SHARE: f64 = 0.85;

/// Measures players on rayon's threads. Results depend on the key, never on threads or back end.
#[derive(Clone, Default)]
pub struct Judge {
    pub(super) dispatcher: Dispatcher,
    allowance: Option<Allowance>,
    scheme: Scheme,
    expects_weak_players: bool,
    has_common_pieces: bool,
}

impl Judge {
    /// The same judge on `backend`.
    pub fn on(mut self, backend: Backend) -> Self {
        self.dispatcher.backend = backend;
        self
    }

    /// The same judge, watched by `monitor`.
    pub fn watched_by(mut self, monitor: &Monitor) -> Self {
        self.dispatcher.monitor = monitor.clone();
        self
    }

    /// The same judge, handing its tasks to `workers`.
    pub fn with_workers(mut self, workers: Arc<dyn Workers>) -> Self {
        self.dispatcher.workers = Some(workers);
        self
    }

    /// The same judge, keeping each call of [`games`](Self::games), [`estimate`](Self::estimate) and
    /// [`measure`](Self::measure) within `allowance`. Where the estimate is unresolved, it plays whole games too.
    pub fn within(self, allowance: Allowance) -> Self {
        Self { allowance: Some(allowance), ..self }
    }

    /// The same judge, whose estimates follow boards by `danger`. Another danger function checks a figure.
    pub fn binning_by(mut self, danger: Danger) -> Self {
        self.scheme.danger = Some(danger);
        self
    }

    /// The same judge for players like this one that last about so many lines. It goes by a sharper danger where that pays.
    pub fn expecting(self, player: &Player, lines: f64) -> Self {
        Danger::sharper_for(player, lines).into_iter().fold(self, Self::binning_by)
    }

    /// The same judge, whose estimates start with this many steps in a replica. Longer ones check a figure.
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.scheme.steps = Some(steps);
        self
    }

    /// The same judge, whose [`fitness`](Self::fitness) tries whole games first for every player if `is_so`.
    /// That is far cheaper for players of a few hundred lines.
    pub fn expecting_weak_players(self, is_so: bool) -> Self {
        Self { expects_weak_players: is_so, ..self }
    }

    /// The same judge, whose measurements of up to a million whole games have each one's score.
    pub fn keeping_scores(mut self) -> Self {
        self.dispatcher.keeps_scores = true;
        self
    }

    /// The same judge, whose [`fitness`](Self::fitness) deals every player the same pieces. A player's result then
    /// does not depend on the others.
    pub fn on_common_pieces(self) -> Self {
        Self { has_common_pieces: true, ..self }
    }

    /// The back end that it works on.
    pub fn backend(&self) -> Backend {
        self.dispatcher.backend
    }

    pub(super) fn remaining(&self) -> RemainingBudget<'_> {
        RemainingBudget::new(&self.dispatcher, self.allowance.unwrap_or_default())
    }

    /// Plays `games` whole games, each of at most `cap` pieces. Game `n` uses the stream `key.child(n)`.
    pub fn games(&self, player: &Player, key: StreamKey, games: u64, cap: u64) -> Result<Measurement, Error> {
        check_games(games, cap)?;
        whole_games(&mut self.remaining(), Wanted { player, key, games, cap, until_capped: false })
    }

    /// Like [`games`](Self::games) for several players at once, all on the same pieces.
    pub fn games_each(
        &self,
        players: &[Player],
        key: StreamKey,
        games: u64,
        cap: u64,
    ) -> Result<Vec<Measurement>, Error> {
        check_games(games, cap)?;
        let longest = players.first().and_then(|player| player.rules().most_pieces()).unwrap_or(cap).min(cap);
        let total = games * players.len() as u64;
        self.dispatcher.monitor.plan(Unit::Games, 0, total, total.saturating_mul(longest));
        let all = self.dispatcher.play(players, key, 0..games, cap)?;
        Ok(players.iter().zip(all).map(|(player, totals)| Measurement::of_games(&totals, player.rules())).collect())
    }

    /// Estimates mean lines by splitting, until the interval is within `precision` of the mean.
    pub fn estimate(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        Self::can_estimate(player.rules())?;
        self.estimate_from(&mut self.remaining(), player, key, checked(precision)?)
    }

    fn estimate_from(
        &self,
        remaining: &mut RemainingBudget,
        player: &Player,
        key: StreamKey,
        precision: f64,
    ) -> Result<Measurement, Error> {
        self.scheme.danger.map_or(Ok(()), |danger| danger.check(player))?;
        if let Some(steps) = self.scheme.steps.filter(|steps| !STEPS.contains(steps)) {
            let range = format!("{} to {}", STEPS.start(), STEPS.end());
            return Err(Error::out_of_range("steps", steps, range));
        }
        let mut measured = remaining.with_share(ESTIMATE_SHARE, |remaining| {
            estimate::estimate(remaining, player, key, precision, self.scheme)
        })?;
        if measured.lines.is_none() && self.allowance.is_some() {
            let wanted =
                Wanted { player, key, games: games_for_lines(precision), cap: STAND_IN_CAP, until_capped: true };
            measured.whole_games = Some(Box::new(whole_games(remaining, wanted)?));
            measured.pieces = remaining.spent;
        }
        Ok(measured)
    }

    /// Measures to `precision` by whichever method is cheaper for this player.
    pub fn measure(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        let precision = checked(precision)?;
        if matches!(player.rules().randomizer(), Randomizer::Sequence(_)) {
            let games = if player.search.beam_depth > 1 { SEARCHED_SEQUENCE_GAMES } else { SEQUENCE_GAMES };
            return self.games(player, key, games, DEFAULT_CAP);
        }
        match player.rules().aim() {
            Aim::Lines => self.measure_lines(player, key, precision),
            _ => self.measure_points(player, key, precision),
        }
    }

    fn measure_points(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        let remaining = &mut self.remaining();
        let is_for_points = player.rules().aim() == Aim::Points;
        let probed = if is_for_points { POINTS_PROBE } else { ATTACK_PROBE };
        let least = if is_for_points { LEAST_POINTS_GAMES } else { LEAST_ATTACK_GAMES };
        let wanted = Wanted { player, key, games: probed, cap: DEFAULT_CAP, until_capped: false };
        let shortfall = probe(remaining, wanted)?.score().map_or(0.0, |points| points.precision()) / precision;
        let needed = VARIANCE_MARGIN * probed as f64 * shortfall * shortfall;
        let most = MOST_POINTS_MULTIPLE * games_for_lines(precision) as f64 + least;
        whole_games(remaining, Wanted { games: needed.clamp(least, most) as u64, ..wanted })
    }

    fn measure_lines(&self, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
        let remaining = &mut self.remaining();
        let games = games_for_lines(precision);
        let break_even = stage::least_pieces(player.rules()) / games as f64;
        let break_even = break_even.clamp(*BREAK_EVEN.start(), *BREAK_EVEN.end());
        let wanted = Wanted { player, key, games: LINES_PROBE, cap: break_even as u64, until_capped: false };
        if remaining.pieces_left(1.0) < stage::fewest_pieces(player.rules())
            || Self::can_estimate(player.rules()).is_err()
        {
            return whole_games(remaining, Wanted { games, cap: STAND_IN_CAP, until_capped: true, ..wanted });
        }
        let probed = probe(remaining, wanted)?;
        let mean_game = probed.pieces as f64 / (probed.samples - probed.capped) as f64;
        let cap = remaining.capped((SHORT_GAMES_PER_CAP * break_even) as u64);
        if mean_game <= break_even && MEAN_GAMES_UNDER_A_CAP * mean_game <= cap as f64 {
            return whole_games(remaining, Wanted { games: games.max(LEAST_LINES_GAMES), cap, ..wanted });
        }
        let mut estimated = self.estimate_from(remaining, player, key, precision)?;
        Ok(match estimated.whole_games.take() {
            Some(games) => Measurement { why_not_estimated: estimated.unresolved, ..*games },
            None => estimated,
        })
    }

    /// A quick estimate of each player's mean lines in about `budget` pieces, each on its own stream.
    /// It takes more where that is too few for the board or the player.
    pub fn fitness(&self, players: &[Player], key: StreamKey, budget: u64) -> Result<Vec<Fitness>, Error> {
        let streams = if self.has_common_pieces { 1 } else { players.len() };
        let parts = players.first().map_or(1, |player| fitness::parts(streams, budget, player.rules()));
        let total = players.len() as u64;
        self.dispatcher.monitor.plan(Unit::Candidates, 0, total, total.saturating_mul(budget));
        let mut all = Vec::new();
        for players in players.chunks(MOST_TASKS) {
            for player in players {
                Self::can_estimate(player.rules())?;
                self.scheme.danger.map_or(Ok(()), |danger| danger.check(player))?;
            }
            let mut tasks = Vec::new();
            for (index, player) in (all.len() as u64..).zip(players) {
                tasks.extend((0..parts).map(|part| Task {
                    player: player.clone(),
                    key: fitness::key_of(part, key.child(index % streams as u64)),
                    job: Job::Fitness {
                        budget: budget / parts,
                        is_last_part: part + 1 == parts,
                        danger: self.scheme.danger,
                        is_likely_weak: self.expects_weak_players,
                    },
                }));
            }
            let part = |done: Done| if let TaskResult::Fitness { part, .. } = done.0 { Some(part) } else { None };
            let measured: Vec<Part> = self.dispatcher.run(&tasks)?.into_iter().filter_map(part).collect();
            all.extend(measured.chunks(parts as usize).map(Part::join));
        }
        Ok(all)
    }

    /// About the least that [`fitness`](Self::fitness) spends on a player that does not lose soon. A lower budget saves nothing.
    pub fn least_budget(rules: &Rules) -> u64 {
        fitness::least_pieces(rules)
    }

    /// Fails, naming the rule, if the estimate does not apply under `rules`.
    pub fn can_estimate(rules: &Rules) -> Result<(), Error> {
        let rule = match (rules.aim(), rules.randomizer()) {
            (Aim::Points, _) => "aim points",
            _ if rules.is_guideline() => "the game guideline",
            (_, Randomizer::Sequence(_)) => "a fixed sequence",
            _ if rules.start_level().is_some() => "a game with levels",
            _ if !rules.change_only(ESTIMABLE) => "these rules",
            _ => return Ok(()),
        };
        let fix = "it measures games that stay the same until they end by topping out, so use whole games";
        Err(SettingError::contradiction("the estimate", rule, fix))
    }
}

/// Its pieces are all that the remaining budget has spent, probes included.
fn whole_games(remaining: &mut RemainingBudget, wanted: Wanted) -> Result<Measurement, Error> {
    let (totals, ran_out) = batches::play(remaining, wanted)?;
    let ran_out = ran_out || remaining.was_hurried;
    Ok(Measurement { pieces: remaining.spent, ran_out, ..Measurement::of_games(&totals, wanted.player.rules()) })
}

/// A few games on a stream that no game or replica of the measurement itself uses.
fn probe(remaining: &mut RemainingBudget, wanted: Wanted) -> Result<Measurement, Error> {
    let wanted = Wanted { key: wanted.key.child(u64::MAX), ..wanted };
    let (totals, ran_out) = remaining.with_share(PROBE_SHARE, |remaining| batches::play(remaining, wanted))?;
    remaining.was_hurried |= ran_out;
    Ok(Measurement::of_games(&totals, wanted.player.rules()))
}

/// A game's length is close to exponential, so its deviation is about its mean.
pub(super) fn games_for_lines(precision: f64) -> u64 {
    (STANDARD_ERRORS / precision).powi(2).ceil() as u64
}

pub(super) fn check_games(games: u64, cap: u64) -> Result<(), Error> {
    if !(1..=MAX_GAMES).contains(&games) {
        return Err(Error::out_of_range("games", games, format!("1 to {MAX_GAMES}")));
    }
    if cap == 0 { Err(Error::out_of_range("cap", cap, "1 or more")) } else { Ok(()) }
}

pub(super) fn checked(precision: f64) -> Result<f64, Error> {
    match PRECISIONS.contains(&precision) {
        true => Ok(precision),
        false => Err(Error::out_of_range("precision", format!("{}%", precision * 100.0), "0.05% to 50%")),
    }
}
