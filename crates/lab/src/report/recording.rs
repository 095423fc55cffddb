//! Games that are played here, for a page whose script cannot play their rules.

use linesmith_evolve::Checkpoint;
use linesmith_play::{Bot, Game, Monitor, Player, SearchSettings};
use linesmith_sim::{Aim, Purpose, RuleSettings, Spin, StreamKey};
use serde_json::{Value, json};

use super::budget::{Budget, Trigger};
use crate::failure::Failure;

/// The start, one generation and the champion.
const LEAST_GAMES: u64 = 3;
const MOST_GAMES: u64 = 24;
const LEAST_PIECES: u64 = 100;
const LONGEST_GAME: u64 = 300;
/// A game that the rules end is shown to that end, if it is no longer than this. On the NES it has about 600 pieces.
const LONGEST_WHOLE_GAME: u64 = 2500;
/// For all of a run's games.
const BUDGET: Budget = Budget { training_per_piece: 50, unasked: 10_000, asked: 2_000_000 };

/// How many games are recorded for a run, and on how many pieces each.
pub fn extent(player: &Player, run: &Checkpoint, trigger: Trigger) -> (usize, usize) {
    let pieces = trigger.pieces(&BUDGET, player, run).max(LEAST_PIECES);
    let rules = player.rules();
    // A game for wins ends when the opponent loses, and here there is none.
    let whole = rules.most_pieces().filter(|&most| most <= LONGEST_WHOLE_GAME && rules.aim() != Aim::Wins);
    let games = (pieces / whole.unwrap_or(LONGEST_GAME)).clamp(LEAST_GAMES, MOST_GAMES);
    // The last move still has its previews and its hold.
    let dealt = whole.map(|most| most + u64::from(rules.preview()) + u64::from(rules.hold()));
    (games as usize, dealt.unwrap_or((pieces / games).min(LONGEST_GAME)) as usize)
}

/// The game of `eval --sequence --seed 0`, as the type `Recorded` of `page/types.js`.
pub fn record(player: &Player, sequence: &str, monitor: &Monitor) -> Result<Value, Failure> {
    let player = player.adjusted(&RuleSettings::default().sequence(sequence.into()), &SearchSettings::default())?;
    let mut bot = Bot::new(&player);
    let mut game = Game::new(player.rules(), StreamKey::new(0, Purpose::Evaluation));
    let mut moves = Vec::new();
    let mut fills_hold = false;
    while game.current().is_some() {
        monitor.report(1)?;
        let Some(chosen) = bot.choose(&mut game) else {
            game.advance_or_resign(None);
            break;
        };
        fills_hold |= moves.is_empty() && game.supply().held().is_some();
        let placement = game.board().landing(chosen.placement, game.rules());
        let outcome = game.advance_unchecked(chosen);
        let mut row =
            json!([placement.shape().to_string(), placement.column(), placement.row(), u8::from(chosen.hold)]);
        if let Some((row, fight)) = row.as_array_mut().zip(game.fight()) {
            let is_a_t_spin = outcome.lines > 0 && outcome.spin == Spin::Full;
            row.extend([json!(outcome.attack), json!(u8::from(is_a_t_spin)), json!(fight.risen())]);
        }
        moves.push(row);
    }
    // A last move that is not among those placed is the fatal one.
    Ok(json!({ "moves": moves, "placed": game.placed(), "fillsHold": fills_hold, "toppedOut": game.topped_out() }))
}
