//! Whole games under any rules and search. Many are in flight, so that their searches fill the engine's vectors.

use linesmith_sim::{Position, Rules, Stream};

use super::totals::{GameRange, Totals};
use crate::bot::PlayerMemory;
use crate::{Bot, Error, Game, Monitor, Unit};

/// Plays each of `games` to its end or to their cap.
pub(super) fn play(bot: &mut Bot, games: GameRange, monitor: &Monitor) -> Result<Totals, Error> {
    let rules = bot.player().rules().clone();
    let at_once = bot.player().games_at_once();
    let mut totals = games.no_totals();
    let GameRange { key, mut numbers, cap, .. } = games;
    let mut game_batch = GameBatch::default();
    let mut chosen = Vec::new();
    loop {
        for number in numbers.by_ref().take(at_once - game_batch.positions.len()) {
            game_batch.add(number, Game::new(&rules, key.child(number)));
        }
        let ended = game_batch.retire(cap, &mut totals);
        monitor.count(Unit::Games, ended);
        if game_batch.positions.is_empty() && ended == 0 {
            return Ok(totals);
        }
        game_batch.fill_empty_holds(&rules);
        bot.decide_all(&game_batch.positions, &mut game_batch.minds, &mut chosen);
        for ((position, pieces), chosen) in game_batch.positions.iter_mut().zip(&mut game_batch.pieces).zip(&chosen) {
            position.advance_or_resign(*chosen, &rules, pieces);
            position.deal(&rules, pieces);
        }
        monitor.report(chosen.len() as u64)?;
    }
}

/// The games in flight, one entry each in every list.
#[derive(Default)]
struct GameBatch {
    numbers: Vec<u64>,
    positions: Vec<Position>,
    minds: Vec<PlayerMemory>,
    pieces: Vec<Stream>,
}

impl GameBatch {
    fn add(&mut self, number: u64, game: Game) {
        self.numbers.push(number);
        self.positions.push(game.position);
        self.minds.push(game.memory);
        self.pieces.push(game.pieces);
    }

    /// Takes out the games that are over or have reached `cap`, and returns their number.
    fn retire(&mut self, cap: u64, totals: &mut Totals) -> u64 {
        let before = totals.games;
        for index in (0..self.positions.len()).rev() {
            if self.positions[index].current().is_none() || self.positions[index].placed() >= cap {
                totals.add_game(self.numbers.swap_remove(index), &(&self.positions.swap_remove(index)).into());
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
