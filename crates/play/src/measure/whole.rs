//! Playing whole games on one core.

use std::ops::Range;

use linesmith_sim::StreamKey;

use super::pool;
use super::totals::Totals;
use crate::{Bot, Error, Game, Monitor, Unit};

/// Plays `games`, game `n` on the stream `key.child(n)`, each to its end or to `cap` pieces.
pub(super) fn play(
    bot: &mut Bot,
    key: StreamKey,
    games: Range<u64>,
    cap: u64,
    monitor: &Monitor,
) -> Result<Totals, Error> {
    if bot.player().takes_the_fast_path() {
        return pool::play(bot, key, games, cap, monitor);
    }
    let mut totals = Totals::default();
    for index in games {
        let mut game = Game::new(bot.player().rules(), key.child(index));
        let mut unreported = 0;
        while game.current().is_some() && game.placed() < cap {
            let chosen = bot.choose(&mut game);
            game.play(chosen);
            unreported += 1;
            if unreported >= bot.moves_between_reports() {
                monitor.report(std::mem::take(&mut unreported))?;
            }
        }
        monitor.report(unreported)?;
        monitor.count(Unit::Games, 1);
        totals.add_game(&game.position().into());
    }
    Ok(totals)
}
