//! Playing whole games on one core.

use linesmith_sim::Fight;

use super::totals::{GameRange, Played, Totals};
use super::{game_batch, pool};
use crate::{Bot, Error, Game, Monitor, Unit};

/// Plays each of `games` to its end or to their cap.
pub(super) fn play(bot: &mut Bot, games: GameRange, monitor: &Monitor) -> Result<Totals, Error> {
    let play = match bot.player() {
        player if player.takes_the_fast_path() => pool::play,
        player if player.rules().has_spins() => one_by_one,
        _ => game_batch::play,
    };
    play(bot, games, monitor)
}

/// In the Guideline's game a single search fills the vectors.
fn one_by_one(bot: &mut Bot, games: GameRange, monitor: &Monitor) -> Result<Totals, Error> {
    let mut totals = games.no_totals();
    for number in games.numbers {
        let mut game = Game::new(bot.player().rules(), games.key.child(number));
        while game.current().is_some() && game.placed() < games.cap {
            let chosen = bot.choose(&mut game);
            monitor.report(1)?;
            game.advance_or_resign(chosen);
        }
        let tally = game.fight().map(Fight::tally).unwrap_or_default();
        totals.add_game(number, &Played { tally, ..game.position().into() });
        monitor.count(Unit::Games, 1);
    }
    Ok(totals)
}
