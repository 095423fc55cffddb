//! Games through the checked step, and the fast path against them.

use linesmith_play::{Bot, Game, Games, Judge, Player};
use linesmith_sim::{Board, Piece, Setup};
use serde_json::json;

use crate::{key, on_board, preset};

/// Plays to the end or to `cap` pieces, with every move checked.
fn checked_game(bot: &mut Bot, index: u64, cap: u64) -> Game {
    let mut game = Game::new(bot.player().rules(), key(1).child(index));
    let may_choose_to_lose = bot.player().search_settings().avoid_fatal == Some(false);
    while game.current().is_some() && game.placed() < cap {
        match bot.choose(&mut game) {
            Some(chosen) => assert!(!game.advance(chosen).unwrap().is_fatal() || may_choose_to_lose),
            None => {
                game.advance_or_resign(None);
                assert!(game.topped_out());
            }
        }
    }
    game
}

pub fn assert_measured_as_checked_games(player: &Player, cap: u64) {
    let mut bot = Bot::new(player);
    let games: Vec<Game> = (0..128).map(|index| checked_game(&mut bot, index, cap)).collect();
    let total = |of: fn(&Game) -> u64| games.iter().map(of).sum::<u64>();
    let measured = Judge::default().games(player, key(1), 128, cap).unwrap();
    assert_eq!(measured.lines.unwrap().mean, total(Game::lines) as f64 / 128.0, "{player:?}");
    assert_eq!(measured.pieces, total(|game| game.placed() + u64::from(game.topped_out())), "{player:?}");
    assert_eq!(measured.capped, total(|game| game.current().is_some().into()), "{player:?}");
    assert!(measured.points.is_none_or(|points| points.mean == total(Game::points) as f64 / 128.0), "{player:?}");
}

#[test]
fn the_fast_path_equals_the_step_under_every_rule_that_it_takes() {
    for rules in [
        json!({"board": "6x6"}),
        json!({"board": "5x5", "overflow": "clear-first", "pieces": "bag"}),
        json!({"board": "6x6", "pieces": "nes", "preview": 3}),
        json!({"board": "6x6", "odds": "I=2,S=1,O=1", "points": "1,5,20,99", "length": 20}),
        json!({"board": "8x8", "sequence": "IOTZSJLIOTZSJLIOTZSJ"}),
    ] {
        // The cap comes before the twentieth piece, with it, and never.
        for cap in [19, 20, 100_000] {
            assert_measured_as_checked_games(&preset("dellacherie", rules.clone(), json!({})), cap);
        }
    }
}

#[test]
fn every_move_of_every_kind_of_player_is_legal() {
    for (rules, search) in [
        (json!({"board": "6x6", "hold": true}), json!({})),
        (json!({"board": "6x6", "hold": true, "sequence": "IOTZSJLIOT"}), json!({"lookahead": true})),
        (json!({"board": "6x7", "moves": "keys", "hold": true}), json!({"beam_width": 2, "beam_depth": 3})),
        (json!({"board": "6x7", "kicks": "shifts"}), json!({"style": "no-tucks"})),
        (json!({"board": "6x7", "length": 10}), json!({"style": "risk-taker", "beam_depth": 2})),
        (json!({"board": "6x7"}), json!({"style": "staged"})),
    ] {
        assert_measured_as_checked_games(&preset("dellacherie", rules, search), 30);
    }
}

#[test]
fn a_game_from_a_position_goes_on_with_the_pieces_of_its_key() {
    let player = on_board("bcts", "6x8");
    let board = Board::parse("XXXXX.\nXXXXX.\nXXXXX.\nXXXXX.", player.rules().size()).unwrap();
    let mut game = Game::set_up(&Setup::new(board).with_pieces(&[Piece::I]), player.rules(), key(1)).unwrap();
    let mut bot = Bot::new(&player);
    let chosen = bot.choose(&mut game).unwrap();
    assert_eq!(game.advance(chosen).unwrap().lines, 4);

    // The board is empty again, so the rest is a new game.
    let mut fresh = Game::new(player.rules(), key(1));
    bot.finish(&mut game);
    bot.finish(&mut fresh);
    assert_eq!((game.placed(), game.lines()), (fresh.placed() + 1, fresh.lines() + 4));
}

#[test]
fn a_blocked_spawn_loses_the_game_whatever_is_in_hold() {
    let player = preset("bcts", json!({"board": "6x5", "moves": "keys", "hold": true}), json!({}));
    let mut bot = Bot::new(&player);
    let mut blocked = 0;
    for index in 0..300 {
        let mut game = Game::new(player.rules(), key(1).child(index));
        while let Some(piece) = game.current() {
            let is_blocked = linesmith_sim::keys::Falling::spawn(piece, game.board(), player.rules()).is_none();
            let chosen = bot.choose(&mut game);
            game.advance_or_resign(chosen);
            assert!(!is_blocked || (chosen.is_none() && game.topped_out()));
            blocked += u32::from(is_blocked);
        }
    }
    assert!(blocked > 100);
}

#[test]
fn stepped_games_whose_moves_a_bot_picks_have_the_judges_scores_one_by_one() {
    let player = on_board("dellacherie", "6x6");
    let key = key(1);
    let weights: Vec<f32> = player.weights().iter().map(|(_, weight)| weight as f32).collect();
    let mut games = Games::new(&player, Default::default(), 40, key, u64::MAX);
    let actions = games.turns().actions();
    while (0..40).any(|game| !games.is_over(game)) {
        let mut table = vec![0.0; 40 * actions * weights.len()];
        games.tabulate(&mut table);
        let score = |row: &[f32]| row.iter().zip(&weights).map(|(value, weight)| value * weight).sum::<f32>();
        let scores: Vec<f32> = table.chunks(weights.len()).map(score).collect();
        let best = |game: usize| {
            let legal = (0..actions).filter(|&action| games.turns().move_of(game, action).is_some());
            let action = legal.min_by(|a, b| scores[game * actions + b].total_cmp(&scores[game * actions + a]));
            let expected = Bot::new(&player).choose(&mut games.games()[game].clone());
            assert_eq!(action.and_then(|action| games.turns().move_of(game, action)), expected);
            action.unwrap_or(0)
        };
        let chosen: Vec<usize> = (0..40).map(best).collect();
        games.step(&chosen);
    }
    let measured = Judge::default().keeping_scores().games(&player, key, 40, u64::MAX).unwrap();
    assert_eq!(measured.per_game, Some(games.games().iter().map(|game| game.lines() as f64).collect()));
}
