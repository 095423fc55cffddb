//! Search and duels in the Guideline's game.

use linesmith_features::Weights;
use linesmith_play::{Bot, Game, Judge, Move, Player, presets};
use linesmith_sim::{Board, Chain, Piece};
use serde_json::json;

use crate::versus_features::facing;
use crate::versus_moves::ragged_board;
use crate::{key, preset};

/// The most that the attack along a path, less the height at its end, can come to.
fn best_value(game: &Game, depth: u32) -> f64 {
    if depth == 0 {
        return game.attack() as f64 - 0.25 * f64::from(game.board().max_height());
    }
    let held = game.supply().held().unwrap();
    let pieces = [(false, game.current().unwrap()), (true, held)];
    let moves = pieces
        .into_iter()
        .flat_map(|(hold, piece)| game.board().moves(piece, game.rules()).into_iter().map(move |one| (hold, one)));
    let value = |(hold, mut chosen): (bool, Move)| {
        chosen.hold = hold;
        let mut next = game.clone();
        if next.advance_unchecked(chosen).is_fatal() { f64::NEG_INFINITY } else { best_value(&next, depth - 1) }
    };
    moves.map(value).fold(f64::NEG_INFINITY, f64::max)
}

fn attacker(search: serde_json::Value) -> Player {
    let weights = Weights::new([("attack".parse().unwrap(), 1.0), ("max_height".parse().unwrap(), -0.25)]).unwrap();
    preset("cold-clear-2", json!({ "board": "5x10", "preview": 5 }), search).with_weights(weights).unwrap()
}

#[test]
fn a_beam_that_keeps_every_state_finds_the_best_sum_of_the_moves_terms_and_the_last_boards() {
    let player = attacker(json!({ "beam_width": 10000, "beam_depth": 2, "fill_slots": false }));
    let mut bot = Bot::new(&player);
    let mut stream = key(3).stream();
    let mut attack = 0;
    for _ in 0..40 {
        let board = ragged_board("5x4".parse().unwrap(), &mut stream);
        let [held, pieces @ ..] = [(); 7].map(|()| Piece::ALL[stream.below(7)]);
        let mut game = facing(board, &pieces, held, Chain::new(stream.below(4) as u32, true), player.rules());
        let best = best_value(&game, 2);
        let chosen = bot.choose(&mut game).unwrap();
        attack += game.advance(chosen).unwrap().attack;
        assert_eq!(best_value(&game, 1), best);
    }
    assert!(attack > 0);
}

#[test]
fn equal_states_are_searched_once() {
    // An O has 4 drops on 5 columns. Two make 16 paths, of which the 3 pairs that lie apart are the same in either
    // order. In 2 of the states the upper O leaves room for a tuck.
    let player = attacker(json!({ "beam_width": 10000, "beam_depth": 3 }));
    let mut game = facing(Board::EMPTY, &[Piece::O; 6], Piece::O, Chain::NONE, player.rules());
    assert_eq!(Bot::new(&player).choose_with_width(&mut game, 10000).1, 4 + 4 * 4 + (16 - 3) * 4 + 2);
}

#[test]
fn every_preset_makes_only_legal_moves_under_garbage() {
    for (name, _) in presets().filter(|(name, _)| *name != "hazard") {
        let rules = json!({ "game": "guideline", "garbage_rate": 1.0, "length": 60 });
        let search = if name.starts_with("nes") { json!({ "beam_width": 2 }) } else { json!({}) };
        let player = preset(name, rules, search);
        let mut bot = Bot::new(&player);
        let mut game = Game::new(player.rules(), key(4));
        while let Some(chosen) = bot.choose(&mut game) {
            game.advance(chosen).unwrap();
        }
        assert!(game.placed() >= 12, "{name}: {}", game.placed());
    }
}

fn quick(name: &str, rules: serde_json::Value) -> Player {
    let mut rules = rules;
    rules["game"] = "guideline".into();
    preset(name, rules, json!({ "beam_width": 2, "beam_depth": 2 }))
}

#[test]
fn a_player_wins_exactly_half_against_itself_as_the_sides_are_swapped() {
    for clock in ["turns", "battletris"] {
        let player = quick("cold-clear-2", json!({ "clock": clock, "board": "10x10", "length": 100 }));
        let record = Judge::default().duel(&player, &player, key(5), 15).unwrap();
        assert_eq!((record.games(), record.win_rate().unwrap().mean, record.attack[0]), (16, 0.5, record.attack[1]));
        assert!(record.wins > 0 && record.wins == record.losses);
    }
}

#[test]
fn a_sweep_has_wilsons_interval_and_is_the_same_from_either_side_and_on_any_back_end() {
    let strong = quick("cold-clear-2", json!({}));
    let weak = strong.with_weights(Weights::new([("max_height".parse().unwrap(), 1.0)]).unwrap()).unwrap();
    let record = Judge::default().duel(&strong, &weak, key(6), 20).unwrap();
    // For 10 of 10 the lower end is 10 / (10 + 1.96²).
    let rate = record.win_rate().unwrap();
    assert!(record.wins == 20 && (rate.interval[0] - 0.72246).abs() < 1e-5 && rate.interval[1] == 1.0, "{rate:?}");
    for backend in linesmith_engine::Backend::available() {
        assert_eq!(Judge::default().on(backend).duel(&weak, &strong, key(6), 20).unwrap(), record.reversed());
    }
    let alone = Player::preset("bcts").unwrap();
    assert!(Judge::default().duel(&alone, &alone, key(6), 2).unwrap_err().to_string().contains("--game guideline"));
}

#[test]
fn attack_a_piece_counts_the_pieces_that_a_lost_game_did_not_reach() {
    let player = quick("cold-clear-2", json!({ "garbage_rate": 1.5, "length": 200 }));
    let mut attack = 0;
    for index in 0..4 {
        let mut game = Game::new(player.rules(), key(7).child(index));
        Bot::new(&player).finish(&mut game);
        assert!(game.topped_out());
        attack += game.attack();
    }
    let measured = Judge::default().games(&player, key(7), 4, 1000).unwrap();
    assert!(attack > 0 && measured.score().unwrap().mean == attack as f64 / 4.0 / 200.0);
}
