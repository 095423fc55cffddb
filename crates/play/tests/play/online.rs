//! A search that expects garbage.

use linesmith_play::{Bot, Game};
use linesmith_sim::{Board, Piece, Setup};
use serde_json::json;

use crate::{key, preset};

/// The stack is 16 high, and an I can clear a row at its top. These weights would rather not.
fn survives(expects_garbage: bool) -> bool {
    let search = json!({ "beam_width": 4, "beam_depth": 1, "expect_garbage": expects_garbage });
    let weights = linesmith_features::Weights::new([("rows_cleared".parse().unwrap(), -1.0)]).unwrap();
    let player = preset("tetrio", json!({ "hold": false }), search).with_weights(weights).unwrap();
    let rows = ["....XXXXXX"].into_iter().chain(["XXXXXXXXX."; 15]).collect::<Vec<_>>().join("\n");
    let setup = Setup::new(Board::parse(&rows, player.rules().size()).unwrap()).with_pieces(&[Piece::I, Piece::O]);
    let mut game = Game::set_up(&setup, player.rules(), key(1)).unwrap();
    game.receive(8);
    let chosen = Bot::new(&player).choose(&mut game).unwrap();
    game.advance(chosen).unwrap();
    game.position().spawn(Piece::O, player.rules()).is_some()
}

#[test]
fn it_clears_to_hold_back_garbage_that_would_lose_the_game() {
    assert_eq!([survives(true), survives(false)], [true, false]);
}

#[test]
fn it_still_moves_where_every_move_loses() {
    let player = preset("tetrio", json!({}), json!({}));
    let board = Board::parse(&["X.X.XXX.X."; 19].join("\n"), player.rules().size()).unwrap();
    let mut game = Game::set_up(&Setup::new(board), player.rules(), key(1)).unwrap();
    game.receive(u32::MAX);
    assert!(Bot::new(&player).choose(&mut game).is_some());
}
