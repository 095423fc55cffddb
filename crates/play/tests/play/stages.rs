//! Players on the NES who hold keys, or who read the lines that are left.

use linesmith_features::{Formulas, Weights};
use linesmith_play::{Bot, Game};
use linesmith_sim::keys::das_ends;
use linesmith_sim::{Board, Piece, Setup};
use serde_json::json;

use crate::games::assert_measured_as_checked_games;
use crate::{key, preset};

#[test]
fn with_das_each_move_is_within_reach_of_the_charge_that_the_last_one_left() {
    for reaction in [0, 18] {
        let player = preset("nes-fast", json!({ "das": true, "level": 19, "reaction": reaction }), json!({}));
        let (rules, mut bot) = (player.rules(), Bot::new(&player));
        let mut game = Game::new(rules, key(3));
        let mut uncharged = 0;
        while let Some(start) = game.position().tapping(rules).filter(|_| game.placed() < 150) {
            let ends = match bot.opening(&game) {
                Some(opening) => opening.das_ends(start, game.board(), rules),
                None => das_ends(start, game.board(), rules),
            };
            let Some(chosen) = bot.choose(&mut game) else { break };
            assert!(ends.contains(&(chosen.placement, chosen.das_delay)));
            uncharged += u32::from(chosen.das_delay > 0);
            game.advance(chosen).unwrap();
        }
        assert!(uncharged > 0, "{reaction}");
    }
}

#[test]
fn games_in_flight_keep_their_own_charges_and_lines() {
    let search = json!({ "beam_width": 2 });
    assert_measured_as_checked_games(&preset("nes", json!({ "lines": 24, "level": 19 }), search.clone()), 6);
    assert_measured_as_checked_games(&preset("nes-fast", json!({ "das": true, "lines": 12, "level": 19 }), search), 6);
}

#[test]
fn a_formula_reads_the_lines_that_are_left_before_the_move() {
    // It clears a row only if that is the last of the game.
    let definitions = [("last".to_owned(), "rows_cleared * (2 * (lines_left == 1) - 1)".to_owned())];
    let weights = Weights::named(&[("last".to_owned(), 1.0)], &Formulas::new(&definitions).unwrap()).unwrap();
    for game in ["nes", "papers", "guideline"] {
        let rules = json!({ "game": game, "lines": 230, "hold": false });
        let player = preset("bcts", rules, json!({ "beam_depth": 1 })).with_weights(weights.clone()).unwrap();
        let mut setup = Setup::new(Board::parse("XXXX..XXXX", player.rules().size()).unwrap()).with_pieces(&[Piece::O]);
        let cleared = [0, 228, 229].map(|lines| {
            setup.lines = lines;
            let mut game = Game::set_up(&setup, player.rules(), key(1)).unwrap();
            let chosen = Bot::new(&player).choose(&mut game).unwrap();
            game.advance(chosen).unwrap().lines
        });
        assert_eq!(cleared, [0, 0, 1], "{game}");
    }
}

#[test]
fn a_turn_at_any_level_is_played_at_that_level() {
    let player = preset("nes", json!({}), json!({}));
    let stages = [9, 18, 19, 28, 29, 35].map(|level| {
        let (there, lines) = player.for_a_turn_at(level, None);
        let stage = there.rules().stage_after(lines.into());
        (stage.level, stage.lines_left)
    });
    assert_eq!(stages, [(9, 230), (18, 230), (19, 100), (28, 10), (29, 0), (35, 0)]);
}
