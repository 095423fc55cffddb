//! A player that needs time to react.

use linesmith_play::{Bot, Game};
use linesmith_sim::keys::Tapping;
use linesmith_sim::{Piece, Setup};
use serde_json::json;

use crate::{key, preset};

#[test]
fn the_start_of_a_move_does_not_depend_on_the_preview_and_its_end_does() {
    for name in ["nes-fast", "nes"] {
        assert_starts_blindly(name);
    }
}

fn assert_starts_blindly(name: &str) {
    let player = preset(name, json!({ "reaction": 18 }), json!({}));
    let (rules, mut bot) = (player.rules(), Bot::new(&player));
    let mut at_once = Bot::new(&preset(name, json!({}), json!({})));
    let mut game = Game::new(rules, key(1));
    let (mut adjusted, mut hampered) = (0, 0);
    for _ in 0..80 {
        let (board, piece) = (*game.board(), game.current().unwrap());
        let opening = bot.opening(&game).unwrap();
        let start = Tapping::new(game.position().spawn(piece, rules).unwrap(), rules.pace(18).unwrap());
        let moves = Piece::ALL.map(|next| {
            let mut other = Game::set_up(&Setup::new(board).with_pieces(&[piece, next]), rules, key(2)).unwrap();
            assert_eq!(bot.opening(&other), Some(opening));
            let chosen = bot.choose(&mut other).unwrap();
            assert!(opening.taps_to(chosen.placement, start, &board, rules).is_some());
            hampered += u32::from(at_once.choose(&mut other) != Some(chosen));
            chosen
        });
        adjusted += u32::from(moves.iter().any(|one| *one != moves[0]));
        let chosen = bot.choose(&mut game).unwrap();
        game.advance(chosen).unwrap();
    }
    assert!(adjusted > 10 && hampered > 0, "{adjusted} {hampered}");
}

#[test]
fn a_player_that_reacts_too_late_makes_one_move_whatever_comes_next() {
    let player = preset("nes-fast", json!({ "reaction": 600 }), json!({}));
    let mut bot = Bot::new(&player);
    for piece in Piece::ALL {
        let game = |next| Game::set_up(&Setup::default().with_pieces(&[piece, next]), player.rules(), key(1)).unwrap();
        let moves = Piece::ALL.map(|next| bot.choose(&mut game(next)).unwrap());
        assert_eq!(moves, [moves[0]; 7]);
    }
}
