//! Games that are played here, for a page whose script cannot play their rules.

use linesmith_play::{Bot, Game, Monitor, Player, SearchSettings};
use linesmith_sim::{Purpose, RuleSettings, StreamKey};
use serde_json::{Value, json};

use crate::failure::Failure;

const MOST_GAMES: u64 = 24;
const LONGEST_GAME: u64 = 300;
/// A search ahead is slow, so its recordings take only the pieces of training over this, but at least the least.
const TRAINING_PER_PIECE: u64 = 10;
const LEAST_PIECES: u64 = 100;

pub fn searches_ahead(player: &Player) -> bool {
    player.previews_wanted() > 0
}

/// How many games are recorded for a run, and on how many pieces each.
pub fn extent(player: &Player, training_pieces: u64) -> (usize, usize) {
    let all = MOST_GAMES * LONGEST_GAME;
    let pieces =
        if searches_ahead(player) { (training_pieces / TRAINING_PER_PIECE).clamp(LEAST_PIECES, all) } else { all };
    let games = (pieces / LONGEST_GAME).max(2);
    (games as usize, (pieces / games).min(LONGEST_GAME) as usize)
}

/// The game of `eval --sequence --seed 0`. A move is a shape, a column, a row, and 1 if it uses hold.
pub fn record(player: &Player, sequence: &str, monitor: &Monitor) -> Result<Value, Failure> {
    let player = player.adjusted(&RuleSettings::default().sequence(sequence.into()), &SearchSettings::default())?;
    let mut bot = Bot::new(&player);
    let mut game = Game::new(player.rules(), StreamKey::new(0, Purpose::Evaluation));
    let mut moves = Vec::new();
    while game.current().is_some() {
        monitor.report(1)?;
        let chosen = bot.choose(&mut game);
        if let Some(chosen) = game.play(chosen).and(chosen) {
            let placement = chosen.placement;
            moves.push(json!([
                placement.shape().to_string(),
                placement.column(),
                placement.row(),
                u8::from(chosen.hold)
            ]));
        }
    }
    Ok(json!({ "moves": moves, "toppedOut": game.topped_out() }))
}
