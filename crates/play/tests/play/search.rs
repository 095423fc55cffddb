//! Lookahead, beams, hold and the special styles.

use linesmith_play::{Bot, Game, Judge, Player, SearchSettings};
use linesmith_sim::{Board, Piece, Placement, RuleSettings, Setup, Size};
use serde_json::json;

use crate::{key, on_board, preset};

#[test]
fn a_beam_of_one_without_a_bonus_is_the_greedy_player() {
    let greedy = on_board("dellacherie", "8x8");
    let beam = preset("dellacherie", json!({"board": "8x8"}), json!({"beam_width": 1, "beam_depth": 1}));
    let mut lines = 0;
    for index in 0..200 {
        let mut game = Game::new(beam.rules(), key(1).child(index));
        Bot::new(&beam).finish(&mut game);
        lines += game.lines();
    }
    assert_eq!(
        Judge::default().games(&greedy, key(1), 200, 1 << 20).unwrap().lines.unwrap().mean,
        lines as f64 / 200.0
    );
}

/// Each surviving placement's score and board.
fn options(bot: &mut Bot, board: &Board, piece: Piece) -> Vec<(f64, Placement, Board)> {
    let alive = bot.explain(board, piece).placements.into_iter().filter(|seen| !seen.fatal);
    alive
        .map(|seen| (seen.score, seen.placement, board.play(seen.placement, bot.player().rules()).unwrap().0))
        .collect()
}

#[test]
fn lookahead_finds_the_best_pair_of_moves() {
    let player = preset("dellacherie", json!({"board": "7x12"}), json!({"lookahead": true}));
    let mut bot = Bot::new(&player);
    let mut game = Game::new(player.rules(), key(1));
    for _ in 0..150 {
        let piece = game.current().unwrap();
        let next = game.supply().previews().next().unwrap();
        let chosen = bot.choose(&mut game).unwrap();
        let mut pairs = Vec::new();
        for (first, placement, after) in options(&mut bot, game.board(), piece) {
            pairs.extend(options(&mut bot, &after, next).iter().map(|second| (first + second.0, placement)));
        }
        let best = pairs.iter().map(|pair| pair.0).fold(f64::MIN, f64::max);
        assert!(pairs.contains(&(best, chosen.placement)));
        game.advance_unchecked(chosen);
    }
}

#[test]
fn hold_plays_the_better_of_two_pieces_and_only_once_a_turn() {
    let player = preset("dellacherie", json!({"hold": true}), json!({}));
    let mut bot = Bot::new(&player);
    let mut game = Game::new(player.rules(), key(1));
    assert_eq!((game.hold(), game.hold()), (true, false));
    for turn in 0..200 {
        let pieces = [game.current(), game.supply().held().filter(|_| turn > 0)];
        let all: Vec<_> =
            pieces.into_iter().flatten().flat_map(|piece| options(&mut bot, game.board(), piece)).collect();
        let best = all.iter().map(|option| option.0).fold(f64::MIN, f64::max);
        let chosen = bot.choose(&mut game).unwrap();
        assert_eq!(all.iter().find(|option| option.0 == best).unwrap().1, chosen.placement);
        assert_eq!(Some(chosen.placement.shape().piece()), pieces[usize::from(chosen.hold)]);
        game.advance_unchecked(chosen);
    }
}

#[test]
fn guessing_ahead_does_not_change_the_pieces() {
    let pieces = |player: &Player| {
        let mut bot = Bot::new(player);
        let mut game = Game::new(player.rules(), key(1));
        let turn = |_| {
            let chosen = bot.choose(&mut game);
            game.advance_or_resign(chosen);
            game.current()
        };
        (0..50).map(turn).collect::<Vec<_>>()
    };
    assert_eq!(pieces(&on_board("beam", "10x20")), pieces(&on_board("bcts", "10x20")));
}

fn choice(player: &Player, position: &str, piece: Piece) -> String {
    let explanation = Bot::new(player).explain(&Board::parse(position, player.rules().size()).unwrap(), piece);
    let best = explanation.placements[explanation.best.unwrap()].placement;
    format!("{} {} {}", best.shape(), best.column(), best.row())
}

#[test]
fn tucks_are_used_only_where_the_rules_and_the_style_allow() {
    let overhang = "X.........\n.....XXXXX";
    let by_keys = |style| preset("bcts", json!({"moves": "keys"}), json!({ "style": style }));
    assert_eq!(choice(&by_keys("plain"), overhang, Piece::I), "XXXX 0 0");
    assert_ne!(choice(&by_keys("no-tucks"), overhang, Piece::I), "XXXX 0 0");
}

#[test]
fn staged_changes_its_priority_with_the_height() {
    // A square leaves no hole on the plateau, lies lowest in columns 0 and 1, and has the fullest
    // rows in columns 3 and 4. It clears nothing.
    let position = "..X..XXX\n..X..XXX\n..XX.X..\nX.X.....";
    let staged = |thresholds| preset("staged", json!({"board": "8x10"}), json!({ "thresholds": thresholds }));
    assert_eq!(choice(&staged([0.5, 0.9]), position, Piece::O), "XX/XX 5 4");
    assert_eq!(choice(&staged([0.1, 0.9]), position, Piece::O), "XX/XX 3 2");
    assert_eq!(choice(&staged([0.1, 0.2]), position, Piece::O), "XX/XX 0 1");
    // Clearing comes first, even at the cost of a hole.
    assert_eq!(choice(&staged([0.5, 0.9]), "..XXXXXX\nX.XXXXXX", Piece::O), "XX/XX 0 1");
}

#[test]
fn the_risk_taker_keeps_the_left_column_clean_while_the_stack_is_low() {
    let player = on_board("risk-taker", "10x20");
    let mut bot = Bot::new(&player);
    let mut game = Game::new(player.rules(), key(1));
    let mut cautious_turns = 0;
    for _ in 0..20_000 {
        let high = game.board().max_height() >= Size::STANDARD.height() / 2;
        let was_cautious = game.is_cautious();
        let chosen = bot.choose(&mut game);
        assert_eq!(game.is_cautious(), high || (was_cautious && game.board().holes(0) > 0));
        game.advance_or_resign(chosen);
        assert!(game.is_cautious() || game.board().holes(0) == 0);
        cautious_turns += u32::from(game.is_cautious());
    }
    assert!(cautious_turns > 0);
}

#[test]
fn a_player_without_a_search_gets_one_that_uses_what_its_game_shows() {
    let search = |name, rules, search| json!(preset(name, rules, search).search_settings());
    let of = |name| search(name, json!({}), json!({}));
    assert_eq!(search("bcts", json!({ "game": "nes" }), json!({})), of("nes-fast"));
    assert_eq!(search("bcts", json!({ "preview": 1 }), json!({})), json!({ "lookahead": true }));
    assert_eq!(search("bcts", json!({ "preview": 3 }), json!({})), json!({ "beam_width": 16, "beam_depth": 4 }));
    let bare = Player::new(Player::preset("versus").unwrap().weights().clone(), Default::default()).unwrap();
    let guideline = serde_json::from_value(json!({ "game": "guideline" })).unwrap();
    assert_eq!(json!(bare.adjusted(&guideline, &SearchSettings::default()).unwrap().search_settings()), of("versus"));

    // What is given stands, and so does a search of its own.
    assert_eq!(search("bcts", json!({ "game": "nes" }), json!({ "lookahead": false })), json!({}));
    let summing = search("bcts", json!({ "game": "nes" }), json!({ "path_value": "sum" }));
    assert_eq!(summing, json!({ "beam_width": 10, "beam_depth": 2 }));
    for name in ["lee", "staged"] {
        assert_eq!(search(name, json!({ "game": "guideline" }), json!({})), of(name));
    }
}

#[test]
fn a_saved_player_that_looks_at_one_piece_stays_so() {
    let player = preset("bcts", json!({ "game": "nes" }), json!({ "lookahead": false }));
    let named = serde_json::from_value(json!({ "game": "nes" })).unwrap();
    let none = SearchSettings::default();
    let layers = [(&RuleSettings::from(player.rules()), &none), (&named, &none)];
    assert_eq!(Player::from_layers(player.weights().clone(), &layers).unwrap(), player);
}

#[test]
fn an_empty_hold_leaves_the_choice_between_the_piece_and_the_next() {
    let board = Board::parse(&"XXXXXXXXX.\n".repeat(4), Size::STANDARD).unwrap();
    for player in
        [preset("dellacherie", json!({ "hold": true }), json!({ "lookahead": true })), on_board("versus", "10x20")]
    {
        let wanted = player.rules().preview() as usize + 1;
        for (pieces, hold) in [([Piece::I, Piece::S], false), ([Piece::S, Piece::I], true)] {
            let pieces = [&pieces[..], &[Piece::Z; 3]].concat();
            let mut game =
                Game::set_up(&Setup::new(board).with_pieces(&pieces[..wanted]), player.rules(), key(1)).unwrap();
            let chosen = Bot::new(&player).choose(&mut game).unwrap();
            assert_eq!((chosen.hold, game.advance(chosen).unwrap().lines), (hold, 4));
        }
    }
}

#[test]
fn a_risk_taker_can_be_held_in_its_cautious_mode() {
    let player = Player::preset("risk-taker").unwrap();
    let mut game = Game::new(player.rules(), key(1));
    assert!(!game.is_cautious());
    game.force_cautious(Some(true));
    Bot::new(&player).choose(&mut game);
    assert!(game.is_cautious());
}

#[test]
fn lookahead_implies_a_preview_and_half_a_beam_implies_the_rest() {
    let searching = |search| preset("dellacherie", json!({}), search);
    assert_eq!(searching(json!({"lookahead": true})).rules().preview(), 1);
    assert_eq!(searching(json!({"beam_width": 4})).search_settings().beam_depth, Some(3));
    assert_eq!(searching(json!({"beam_depth": 2})).search_settings().beam_width, Some(16));
}
