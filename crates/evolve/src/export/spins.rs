//! The positions that a port of a player of the Guideline's game checks its features against.

use linesmith_play::{Bot, Game, Player, SearchSettings};
use linesmith_sim::{Aim, Purpose, RuleSettings, StreamKey};
use serde_json::Value;

use super::positions::Position;
use crate::experiment::USUAL_OPPONENT;

/// A game of this many pieces has the usual spins and clears, and with this much garbage also holes.
const PIECES: u64 = 80;
const GARBAGE_RATE: f64 = 0.3;
const GUIDES_WIDTH: usize = 4;

/// Placements from a game, each the first to give some term a second value. They need not be the player's choice.
pub(super) fn test_positions_with_spins(player: &Player) -> Option<Vec<Value>> {
    let rules = RuleSettings::default().aim(Aim::Attack).length(PIECES).garbage_rate(GARBAGE_RATE).pieces("bag".into());
    let rules = rules.apply(player.rules()).ok().filter(|_| !player.has_net())?;
    let guide = Player::preset(USUAL_OPPONENT)?.under(&rules).ok()?;
    let mut guide =
        Bot::new(&guide.adjusted(&RuleSettings::default(), &SearchSettings::default().beam_width(GUIDES_WIDTH)).ok()?);
    let mut bot = Bot::new(player);
    let mut game = Game::new(&rules, StreamKey::new(1, Purpose::Survey));
    let mut positions: Vec<Position> = Vec::new();
    while let Some(chosen) = guide.choose(&mut game) {
        let board = *game.board();
        for seen in bot.explain(&board, chosen.placement.shape().piece()).placements {
            let is_news = |(term, value): (usize, &f64)| {
                let mut earlier = positions.iter().map(|position| position.best.values[term]);
                earlier.next().is_none_or(|first| *value != first && earlier.all(|other| other == first))
            };
            if seen.values.iter().enumerate().any(is_news) {
                positions.push(Position { board, best: seen });
            }
        }
        game.advance_unchecked(chosen);
    }
    let as_json = |position: &Position| {
        let mut value = position.as_json(player);
        value["row"] = position.best.placement.row().into();
        value["spin"] = position.best.spin.to_string().into();
        value
    };
    Some(positions.iter().map(as_json).collect())
}
