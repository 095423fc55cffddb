//! Games that are played here, for a page whose script cannot play their rules.

use linesmith_evolve::Checkpoint;
use linesmith_play::{Bot, Game, Monitor, Player, SearchSettings};
use linesmith_sim::{Purpose, RuleSettings, StreamKey};
use serde_json::{Value, json};

use super::effort::{Budget, Effort};
use crate::failure::Failure;

/// The start, one generation and the champion.
const LEAST_GAMES: u64 = 3;
const MOST_GAMES: u64 = 24;
const LEAST_PIECES: u64 = 100;
const LONGEST_GAME: u64 = 300;
/// A game with a limit on lines is shown to its end if it is no longer than this, as one on the NES is.
const LONGEST_WHOLE_GAME: u64 = 1000;
/// For all of a run's games.
const BUDGET: Budget = Budget { training_per_piece: 50, unasked: 10_000, asked: 2_000_000 };

/// How many games are recorded for a run, and on how many pieces each.
pub fn extent(player: &Player, run: &Checkpoint, effort: Effort) -> (usize, usize) {
    let pieces = effort.pieces(&BUDGET, player, run).max(LEAST_PIECES);
    let to_its_limit = player.rules().line_limit().and(player.rules().most_pieces());
    let longest = to_its_limit.filter(|&pieces| pieces <= LONGEST_WHOLE_GAME).unwrap_or(LONGEST_GAME);
    let games = (pieces / longest).clamp(LEAST_GAMES, MOST_GAMES);
    (games as usize, (pieces / games).min(longest) as usize)
}

/// The game of `eval --sequence --seed 0`. A move is a shape, a column, a row, and 1 if it uses hold.
pub fn record(player: &Player, sequence: &str, monitor: &Monitor) -> Result<Value, Failure> {
    // The page knows no garbage.
    let rules = RuleSettings::default().sequence(sequence.into()).garbage_rate(0.0);
    let player = player.adjusted(&rules, &SearchSettings::default())?;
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
