//! Playing whole games on one core.

use std::ops::Range;

use linesmith_sim::{Fight, StreamKey};

use super::totals::{Played, Totals};
use super::{game_batch, pool};
use crate::{Bot, Error, Game, Monitor, Unit};

/// Plays `games`, game `n` on the stream `key.child(n)`, each to its end or to `cap` pieces.
pub(super) fn play(
    bot: &mut Bot,
    key: StreamKey,
    games: Range<u64>,
    cap: u64,
    monitor: &Monitor,
) -> Result<Totals, Error> {
    let play = match bot.player() {
        player if player.takes_the_fast_path() => pool::play,
        player if player.rules().has_spins() => one_by_one,
        _ => game_batch::play,
    };
    play(bot, key, games, cap, monitor)
}

/// In the Guideline's game a single search fills the vectors.
fn one_by_one(bot: &mut Bot, key: StreamKey, games: Range<u64>, cap: u64, monitor: &Monitor) -> Result<Totals, Error> {
    let mut totals = Totals::default();
    for index in games {
        let mut game = Game::new(bot.player().rules(), key.child(index));
        while game.current().is_some() && game.placed() < cap {
            let chosen = bot.choose(&mut game);
            monitor.report(1)?;
            game.advance_or_resign(chosen);
        }
        let tally = game.fight().map(Fight::tally).unwrap_or_default();
        totals.add_game(&Played { tally, ..game.position().into() });
        monitor.count(Unit::Games, 1);
    }
    Ok(totals)
}
