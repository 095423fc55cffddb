//! The engine's moves by keys and by taps, against the plain searches of `sim`, and games with levels.

use std::collections::BTreeSet;

use linesmith_engine::{AfterstateRules, Backend, FATAL, Listed, ScoredMove, weighted_sum};
use linesmith_features::{Formulas, Weights, parse_terms};
use linesmith_play::{Bot, DEFAULT_CAP, Game, Judge, Player};
use linesmith_sim::{Board, Piece, Rules, Size, Stream};
use serde_json::json;

use crate::games::assert_measured_as_checked_games;
use crate::{key, oracle, preset};

/// A stack of any height, from solid to mostly caves.
fn cavernous(size: Size, stream: &mut Stream) -> Board {
    let highest = stream.below(size.height() as usize + 1);
    let one_in = 2 + stream.below(5);
    let mut columns = [0; Size::MAX_WIDTH];
    for column in &mut columns[..size.width()] {
        let height = highest.saturating_sub(stream.below(5));
        *column = (0..height).filter(|_| stream.below(one_in) == 0).map(|y| 1 << y).sum();
        *column = if one_in == 6 { (1 << height) - 1 } else { *column };
    }
    let board = Board::from_columns(columns);
    board.without_rows(board.full_rows(size))
}

/// Returns how many of the moves were tucks.
fn assert_finds_the_plain_moves(player: &Player, level: u32, count: usize) -> usize {
    let rules: &Rules = player.rules();
    let mut stream = key(level.into()).stream();
    let boards: Vec<Board> = (0..count).map(|_| cavernous(rules.size(), &mut stream)).collect();
    let picks: Vec<u32> = (0..count as u32).collect();
    let mut bot = Bot::new(player);
    bot.set_level(level);
    let mut tucks = 0;
    for piece in Piece::ALL {
        let mut plain = |board: &Board| {
            let placements = board.placements_at(level, piece, rules);
            let scored = bot.scores(board, &placements).into_iter().zip(placements);
            scored
                .filter(|&(score, _)| score > FATAL)
                .map(|(score, placement)| ScoredMove { score, placement })
                .collect()
        };
        let expected: Vec<Vec<ScoredMove>> = boards.iter().map(&mut plain).collect();
        for backend in Backend::available() {
            let mut move_scorer = weighted_sum(player.weights(), rules, AfterstateRules::USUAL, backend);
            move_scorer.set_stage(rules.stage_at(level));
            let mut listed = Listed::default();
            let mut best = Vec::new();
            move_scorer.score_moves(piece, &boards, &picks, &mut listed);
            move_scorer.best_moves(piece, &boards, &picks, &mut best);
            for (index, expected) in expected.iter().enumerate() {
                assert_eq!(listed.of(index), expected, "{piece} on {backend} under {rules}: {:?}", boards[index]);
                let first_best =
                    expected.iter().copied().reduce(|best, next| if next.score > best.score { next } else { best });
                assert_eq!(Some(best[index]).filter(|best| best.score > FATAL), first_best);
            }
        }
        for (board, moves) in boards.iter().zip(&expected) {
            let is_a_tuck = |at: linesmith_sim::Placement| at != board.drop_shape(at.shape(), at.column());
            tucks += moves.iter().filter(|scored| is_a_tuck(scored.placement)).count();
        }
    }
    tucks
}

#[test]
fn the_engine_finds_what_keys_reach_under_every_kind_of_kick() {
    for board in ["10x20", "4x4", "5x9", "16x28"] {
        for kicks in ["srs", "srs-plus", "none", "shifts"] {
            let player = preset("dellacherie", json!({ "board": board, "kicks": kicks }), json!({}));
            assert!(assert_finds_the_plain_moves(&player, 0, 99) > 0);
        }
    }
}

#[test]
fn the_engine_finds_what_taps_reach_at_every_pace() {
    let whole = [("10x20", 18, 10), ("10x20", 19, 12), ("10x20", 29, 30), ("10x20", 12, 60), ("4x6", 7, 2)];
    let alternating = [("10x20", 29, 24), ("10x8", 19, 14), ("16x12", 29, 45), ("10x6", 13, 7), ("16x28", 19, 29)];
    for (board, level, tap_hz) in whole.into_iter().chain(alternating) {
        let overflow = if tap_hz == 12 { "fatal" } else { "nes" };
        let rules = json!({ "board": board, "level": 5, "tap_hz": tap_hz, "overflow": overflow });
        assert!(assert_finds_the_plain_moves(&preset("dellacherie", rules, json!({})), level, 19) > 0);
    }
    for (board, tap_hz) in [("10x20", 30), ("10x19", 24), ("6x8", 60)] {
        let player =
            preset("dellacherie", json!({ "board": board, "tap_hz": tap_hz, "double_gravity": true }), json!({}));
        assert!(assert_finds_the_plain_moves(&player, 39, 19) > 0);
    }
}

#[test]
fn features_see_the_board_without_the_cells_that_the_nes_cuts_off() {
    let formulas = Formulas::new(&[("own".into(), "sum(uncleared(piece))".into())]).unwrap();
    let terms = ["holes", "aggregate_height", "rows_cleared", "own"].map(|name| (formulas.term(name).unwrap(), 1.0));
    let player =
        preset("nes", json!({ "board": "5x6" }), json!({})).with_weights(Weights::new(terms).unwrap()).unwrap();
    let mut bot = Bot::new(&player);
    let mut stream = key(2).stream();
    let mut cut_and_cleared = 0;
    let notched = Board::parse(&format!("X....\nXX.XX\n{}", "XXXX.\n".repeat(4)), player.rules().size()).unwrap();
    for (turn, piece) in Piece::ALL.repeat(30).into_iter().enumerate() {
        let board = if turn < Piece::ALL.len() { notched } else { cavernous(player.rules().size(), &mut stream) };
        for seen in bot.explain(&board, piece).placements {
            let (after, lines) = board.play(seen.placement, player.rules()).unwrap();
            let sum = |of: fn(&Board, usize) -> u32| (0..5).map(|x| of(&after, x)).sum::<u32>();
            let inside = seen.placement.cells().filter(|&(_, y)| y < 6).count() as u32;
            let expected = [sum(Board::holes), sum(Board::height), lines, inside].map(f64::from);
            assert_eq!((&seen.values[..], seen.score), (&expected[..], expected.iter().sum()));
            cut_and_cleared += u32::from(inside < 4 && lines > 0);
        }
    }
    assert!(cut_and_cleared > 0);
}

#[test]
fn games_in_flight_at_different_levels_are_those_played_one_by_one() {
    let formulas = [("late", "level * rows_cleared"), ("over", "max(max(h) - left_reach, 0)")];
    let formulas = Formulas::new(&formulas.map(|(name, text)| (name.into(), text.into()))).unwrap();
    for (extra, search) in
        [("late", json!({ "lookahead": true })), ("over", json!({ "beam_width": 3, "path_value": "moves" }))]
    {
        let player =
            preset("bcts", json!({ "game": "nes", "board": "5x10", "level": 0, "lines": 100, "tap_hz": 5 }), search);
        let weights = player.weights().iter().chain([(formulas.term(extra).unwrap(), -3.0)]);
        let player = player.with_weights(Weights::new(weights).unwrap()).unwrap();
        let measured = Judge::default().games(&player, key(4), 20, DEFAULT_CAP).unwrap();
        let mut bot = Bot::new(&player);
        let finish = |index| {
            let mut game = Game::new(player.rules(), key(4).child(index));
            bot.finish(&mut game);
            game
        };
        let games: Vec<Game> = (0..20).map(finish).collect();
        assert_eq!(measured.points.unwrap().mean, games.iter().map(Game::points).sum::<u64>() as f64 / 20.0);
        assert_eq!(measured.finished as usize, games.iter().filter(|game| game.lines() >= 100).count());
        assert!((1..20).contains(&measured.finished), "{measured:?}");
    }
}

#[test]
fn a_player_makes_only_moves_that_taps_allow() {
    let rules = json!({ "game": "nes", "board": "6x6", "level": 28, "length": 4 });
    for search in [json!({ "lookahead": false }), json!({ "style": "no-tucks" })] {
        assert_measured_as_checked_games(&preset("bcts", rules.clone(), search), DEFAULT_CAP);
    }
}

#[test]
fn formulas_read_the_level_and_each_walls_reach() {
    let formulas = [("a", "level"), ("b", "left_reach"), ("c", "right_reach"), ("right_reach", "right_reach + 0.5")];
    let formulas = Formulas::new(&formulas.map(|(name, text)| (name.into(), text.into()))).unwrap();
    let weights = Weights::new(["a", "b", "c"].map(|name| (formulas.term(name).unwrap(), 1.0))).unwrap();
    let values = |rules, level: Option<u32>| {
        let mut bot = Bot::new(&preset("bcts", rules, json!({})).with_weights(weights.clone()).unwrap());
        bot.explain(&Board::EMPTY, Piece::O);
        level.into_iter().for_each(|level| bot.set_level(level));
        bot.explain(&Board::EMPTY, Piece::O).placements.remove(0).values
    };
    // Four taps to the right wall take 18 frames, in which an I falls six rows, or nine.
    assert_eq!(values(json!({ "game": "nes" }), None), [18.0, 10.0, 12.5]);
    assert_eq!(values(json!({ "game": "nes" }), Some(23)), [23.0, 6.0, 9.5]);
    assert_eq!(values(json!({}), None), [0.0, 20.0, 20.5]);
}

#[test]
fn the_features_for_the_nes_meet_their_definitions_at_each_reach() {
    let terms = parse_terms("nes", Size::STANDARD).unwrap();
    let features: BTreeSet<_> = terms.iter().flat_map(|term| term.factors()).collect();
    let weights = Weights::new(features.iter().map(|&feature| (feature.clone().into(), 1.0))).unwrap();
    let mut bot = Bot::new(&preset("nes", json!({ "overflow": "fatal" }), json!({})).with_weights(weights).unwrap());
    let mut stream = key(1).stream();
    for (level, reach) in [(18, [10, 12]), (19, [6, 9])].repeat(30) {
        let board = cavernous(Size::STANDARD, &mut stream);
        bot.set_level(level);
        for seen in bot.explain(&board, Piece::ALL[stream.below(7)]).placements.iter().filter(|seen| !seen.fatal) {
            let mut after = oracle::play(&board, Size::STANDARD, seen.placement, false).unwrap();
            after.reach = reach;
            for (feature, &value) in features.iter().zip(&seen.values) {
                assert_eq!(value as f32, after.feature(&feature.to_string()), "{feature} on {board:?}");
            }
        }
    }
}
