//! Many games between two players, within an allowance.

use linesmith_settings::{SettingError, flag_with, message};
use linesmith_sim::{Aim, StreamKey};

use super::allowance::RemainingBudget;
use super::duels::Record;
use super::judge::{Judge, check_games, checked, games_for_lines};
use crate::{Error, Player, Unit};

/// The pairs in the first batch. Each later one has up to as many as all before it.
const FIRST_BATCH: u64 = 2;

impl Judge {
    /// Has `player` play `games` against `opponent` under its own rules, whose aim must be wins. They come in pairs,
    /// so an odd number is rounded up. An allowance may leave fewer, or none.
    pub fn duel(&self, player: &Player, opponent: &Player, key: StreamKey, games: u64) -> Result<Record, Error> {
        check_games(games, 1)?;
        let opponent = opponent_of(player, opponent)?;
        play(&mut self.remaining(), player, &opponent, key, games.div_ceil(2))
    }

    /// The games after which the interval of any win rate reaches at most `precision` to each side.
    pub fn games_for_a_duel(precision: f64) -> Result<u64, Error> {
        // A game's result deviates by a half at most.
        Ok(games_for_lines(2.0 * checked(precision)?).next_multiple_of(2))
    }

    /// Like [`duel`](Self::duel) for several players at once, all on the same pieces.
    /// The pairs go to each of `opponents` in turn.
    pub fn duel_each(
        &self,
        players: &[Player],
        opponents: &[Player],
        key: StreamKey,
        games: u64,
    ) -> Result<Vec<Record>, Error> {
        check_games(games, 1)?;
        let opponents = opponents_of(players, opponents)?;
        let pairs = games.div_ceil(2);
        self.dispatcher.monitor.plan(Unit::Games, 0, 2 * pairs * players.len() as u64, 0);
        self.dispatcher.duel(players, &opponents, key, 0..pairs)
    }
}

/// `opponent` under the rules of `player`, which must be those of a game for wins.
fn opponent_of(player: &Player, opponent: &Player) -> Result<Player, Error> {
    let aim = player.rules().aim();
    if aim != Aim::Wins {
        let fix = message!("use {} with {}", flag_with("game", "guideline"), flag_with("aim", "wins"));
        return Err(SettingError::contradiction("an opponent", format!("aim {aim}"), fix));
    }
    Ok(opponent.under(player.rules())?)
}

/// The same for several, under rules that all of `players` share.
fn opponents_of(players: &[Player], opponents: &[Player]) -> Result<Vec<Player>, Error> {
    match players.first() {
        Some(first) if !opponents.is_empty() && players.iter().all(|player| player.rules() == first.rules()) => {
            opponents.iter().map(|opponent| opponent_of(first, opponent)).collect()
        }
        _ => Err(Error::NoDuel),
    }
}

/// Plays up to `pairs`. A deadline would keep only the short games, so a batch is kept whole or not at all.
fn play(
    remaining: &mut RemainingBudget,
    player: &Player,
    opponent: &Player,
    key: StreamKey,
    pairs: u64,
) -> Result<Record, Error> {
    let mut record = Record::default();
    let mut done = 0;
    let mut count = if remaining.is_limited() { FIRST_BATCH.min(pairs) } else { pairs };
    while count > 0 {
        remaining.monitor().plan(Unit::Games, 2 * done, 2 * pairs, 0);
        let played = remaining.spend(|dispatcher| {
            let [players, opponents] = [player, opponent].map(std::slice::from_ref);
            let played = dispatcher.duel(players, opponents, key, done..done + count)?[0];
            Ok((played, played.pieces()))
        })?;
        let Some(played) = played else { break };
        record.add(&played);
        done += count;
        let pieces_per_pair = record.pieces().div_ceil(done).max(1) as f64;
        let affordable = remaining.pieces_left(1.0) / pieces_per_pair;
        count = (pairs - done).min(done).min(affordable as u64).min(remaining.tasks_in_a_batch(pieces_per_pair) as u64);
    }
    Ok(record)
}
