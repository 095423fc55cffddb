//! Whole games under any rules and search. Many are in flight, so that their searches fill the engine's vectors.

use std::ops::Range;

use linesmith_sim::{Position, Rules, Stream, StreamKey};

use super::totals::Totals;
use crate::bot::Mind;
use crate::{Bot, Error, Game, Monitor, Unit};

/// Plays `games`, game `n` on the stream `key.child(n)`, each to its end or to `cap` pieces.
pub(super) fn play(
    bot: &mut Bot,
    key: StreamKey,
    games: Range<u64>,
    cap: u64,
    monitor: &Monitor,
) -> Result<Totals, Error> {
    let rules = bot.player().rules().clone();
    let at_once = bot.player().games_at_once();
    let mut keys = games.map(|index| key.child(index));
    let mut flock = Flock::default();
    let mut totals = Totals::default();
    let mut chosen = Vec::new();
    loop {
        for key in keys.by_ref().take(at_once - flock.positions.len()) {
            flock.add(Game::new(&rules, key));
        }
        let ended = flock.retire(cap, &mut totals);
        monitor.count(Unit::Games, ended);
        if flock.positions.is_empty() && ended == 0 {
            return Ok(totals);
        }
        flock.fill_empty_holds(&rules);
        bot.decide_all(&flock.positions, &mut flock.minds, &mut chosen);
        for ((position, pieces), chosen) in flock.positions.iter_mut().zip(&mut flock.pieces).zip(&chosen) {
            position.advance_or_resign(*chosen, &rules, pieces);
            position.deal(&rules, pieces);
        }
        monitor.report(chosen.len() as u64)?;
    }
}

/// The games in flight, one entry each in every list.
#[derive(Default)]
struct Flock {
    positions: Vec<Position>,
    minds: Vec<Mind>,
    pieces: Vec<Stream>,
}

impl Flock {
    fn add(&mut self, game: Game) {
        self.positions.push(game.position);
        self.minds.push(game.mind);
        self.pieces.push(game.pieces);
    }

    /// Takes out the games that are over or have reached `cap`, and returns their number.
    fn retire(&mut self, cap: u64, totals: &mut Totals) -> u64 {
        let before = totals.games;
        for index in (0..self.positions.len()).rev() {
            if self.positions[index].current().is_none() || self.positions[index].placed() >= cap {
                totals.add_game(&(&self.positions.swap_remove(index)).into());
                self.minds.swap_remove(index);
                self.pieces.swap_remove(index);
            }
        }
        totals.games - before
    }

    fn fill_empty_holds(&mut self, rules: &Rules) {
        for (position, pieces) in self.positions.iter_mut().zip(&mut self.pieces) {
            Bot::fill_an_empty_hold(position, rules, pieces);
        }
    }
}
