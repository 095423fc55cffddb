//! Features, search and duels in the Guideline's game.

use linesmith_engine::{Backend, Branch, Scores, expander};
use linesmith_features::{Feature, Weights};
use linesmith_play::{Bot, Game, Judge, Move, Player, presets};
use linesmith_sim::{Board, Chain, Effort, Piece, Placement, Position, Rules, Setup, Shape, Spin};
use serde_json::json;

use crate::versus_moves::ragged_board;
use crate::{key, preset};

/// The leftmost slot as docs/versus.md draws it, cell by cell.
fn leftmost_slot(board: &Board, width: i32) -> Option<Placement> {
    let is_filled = |x: i32, y: i32| x < 0 || x >= width || y < 0 || board.is_filled(x as usize, y as u32);
    let height = |x: i32| if (0..width).contains(&x) { board.height(x as usize) as i32 } else { 99 };
    let flat = |x: i32, side: i32| {
        let y = height(x - side);
        let is_roofed = y < 99 && is_filled(x + side, y - 1) && !is_filled(x + side, y) && is_filled(x + side, y + 1);
        (is_roofed && height(x) < y).then_some([(x - 1, y), (x, y), (x + 1, y), (x, y - 1)])
    };
    let upright = |x: i32, side: i32| {
        let y = height(x + side) - 2;
        let has_a_notch = (1..90).contains(&y) && !is_filled(x + side, y) && is_filled(x + side, y - 1);
        let has_a_shaft = has_a_notch && (y - 1..y + 3).all(|y| !is_filled(x, y)) && is_filled(x, y + 3);
        let is_backed = is_filled(x - side, y - 1) || is_filled(x - side, y + 1);
        (has_a_shaft && is_backed && height(x + 2 * side) <= y + 2).then_some([
            (x, y - 1),
            (x, y),
            (x, y + 1),
            (x + side, y),
        ])
    };
    let cells = (0..width).find_map(|x| flat(x, 1).or(flat(x, -1)).or(upright(x, -1)).or(upright(x, 1)))?;
    let (shape, column, row) = Shape::of_cells(cells).unwrap();
    Some(Placement::new(shape, column as usize, row as u32))
}

/// The board with its slots filled, and the slots by the rows that they clear.
fn with_slots_filled(mut board: Board, most: u32, rules: &Rules) -> (Board, [u32; 4]) {
    let mut slots = [0; 4];
    for _ in 0..most {
        let Some(slot) = leftmost_slot(&board, rules.size().width() as i32) else { break };
        let full = board.with(slot).full_rows(rules.size());
        slots[full.count_ones() as usize] += 1;
        if full.count_ones() < 2 {
            break;
        }
        board = board.with(slot).without_rows(full);
    }
    (board, slots)
}

fn facing(board: Board, pieces: &[Piece], held: Piece, chain: Chain, rules: &Rules) -> Game {
    let mut setup = Setup::new(board).with_pieces(pieces).holding(held);
    setup.chain = chain;
    Game::set_up(&setup, rules, key(1)).unwrap()
}

/// Each feature that the game gives, from the step itself, and the holes of the board that is scored.
fn by_definition(before: &Position, chosen: Move, branch: &Branch, rules: &Rules) -> Vec<(&'static str, u32)> {
    let mut after = *before;
    let outcome = after.advance_unchecked(chosen, rules, &mut key(1).stream());
    let (scored, slots) = with_slots_filled(*after.board(), branch.slots, rules);
    let effort = Effort::of(chosen, before.board(), rules);
    let cleared = |spin, lines| u32::from(chosen.spin == spin && outcome.lines == lines);
    let is_hard = outcome.lines == 4 || (outcome.lines > 0 && chosen.spin != Spin::None);
    let combo = if outcome.lines > 0 { before.chain().combo() } else { 0 };
    let is_a_t = chosen.placement.shape().piece() == Piece::T;
    let is_a_hole = |x, y| y < scored.height(x) && !scored.is_filled(x, y);
    vec![
        ("attack", outcome.attack),
        ("t_spin", (chosen.spin == Spin::Full).into()),
        ("mini_spin", (chosen.spin == Spin::Mini).into()),
        ("combo", combo),
        ("combo_pairs", combo / 2),
        ("back_to_back_clear", (is_hard && before.chain().back_to_back()).into()),
        ("perfect_clear", (after.board().cells() == 0).into()),
        ("t_played", is_a_t.into()),
        ("key_presses", effort.presses),
        ("soft_drop_rows", effort.soft_rows),
        ("back_to_back", after.chain().back_to_back().into()),
        ("incoming_rows", branch.incoming.saturating_sub(outcome.attack)),
        ("holds_t", (branch.held == Some(Piece::T)).into()),
        ("holds_i", (branch.held == Some(Piece::I)).into()),
        ("t_slots_0", slots[0]),
        ("t_slots_1", slots[1]),
        ("t_slots_2", slots[2]),
        ("t_slots_3", slots[3]),
        ("plain_single", cleared(Spin::None, 1)),
        ("plain_double", cleared(Spin::None, 2)),
        ("mini_single", cleared(Spin::Mini, 1)),
        ("t_spin_single", cleared(Spin::Full, 1)),
        ("t_spin_double", cleared(Spin::Full, 2)),
        ("t_spin_triple", cleared(Spin::Full, 3)),
        ("wasted_t", u32::from(is_a_t) - cleared(Spin::Full, 2) - cleared(Spin::Full, 3)),
        ("rows_cleared", outcome.lines),
        ("max_height", scored.max_height()),
        ("holes", (0..10).map(|x| (0..20).filter(|&y| is_a_hole(x, y)).count() as u32).sum()),
    ]
}

fn board(rows: &str) -> Board {
    Board::parse(&rows.replace('/', "\n"), "10x20".parse().unwrap()).unwrap()
}

#[test]
fn the_games_features_and_the_two_sums_meet_their_definitions_on_every_back_end() {
    let rules = Player::preset("cold-clear-2").unwrap().rules().clone();
    let mut stream = key(2).stream();
    let mut boards: Vec<Board> = (0..60).map(|_| ragged_board(rules.size(), &mut stream)).collect();
    boards.extend(["XXXXXX....", "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX"].map(board));
    boards.push(board("XX......../X...XXXXXX/XX.XXXXXXX/X...XXXXXX/XX.XXXXXXX"));
    let branches: Vec<Branch> = (0..boards.len() as u32)
        .map(|board| Branch {
            board,
            chain: Chain::new(board % 6, board % 4 < 2),
            incoming: board % 5,
            held: Some(Piece::ALL[board as usize % 7]),
            slots: board % 3,
        })
        .collect();
    let any_move = Board::EMPTY.moves(Piece::O, &rules)[0];
    let start = *facing(Board::EMPTY, &[Piece::O], Piece::O, Chain::NONE, &rules).position();
    let names: Vec<&str> =
        by_definition(&start, any_move, &branches[0], &rules).into_iter().map(|(name, _)| name).collect();
    let weights =
        Weights::new((1..).zip(&names).map(|(weight, name)| (name.parse().unwrap(), f64::from(weight)))).unwrap();
    let of_the_state = ["back_to_back", "incoming_rows", "holds_t", "holds_i", "max_height", "holes"];
    let mut most = vec![0; names.len()];
    for backend in Backend::available() {
        let mut engine = expander(&weights, &rules, true, backend);
        let mut children = Vec::new();
        for piece in [Piece::T, Piece::I, Piece::S] {
            engine.list(piece, &boards, &branches, 0..boards.len(), &mut children);
        }
        let values = engine.term_values(&boards, &branches, &children);
        let mut scores = Scores::default();
        engine.score(&boards, &branches, &children, 0.0, &mut scores);
        for (index, child) in children.iter().enumerate() {
            let branch = &branches[child.branch as usize];
            let game = facing(boards[branch.board as usize], &[Piece::T], Piece::O, branch.chain, &rules);
            let expected =
                by_definition(game.position(), Move::new(child.placement).spinning(child.spin), branch, &rules);
            let mut sums = [0.0; 2];
            for (term, &(name, value)) in expected.iter().enumerate() {
                assert_eq!(values[index][term], f64::from(value), "{name} of {child:?} on {backend}");
                most[term] = most[term].max(value);
                sums[usize::from(of_the_state.contains(&name) || name.starts_with("t_slots"))] +=
                    (term + 1) as f64 * f64::from(value);
            }
            let found =
                [scores.of_the_move[index], scores.of_the_board[index]].map(|sum| engine.scale().undo(sum.into()));
            assert_eq!(found, sums);
        }
    }
    assert!(most.iter().all(|&value| value > 0), "{:?}", names.iter().zip(most).collect::<Vec<_>>());
}

#[test]
fn both_kinds_of_slot_take_a_full_spin() {
    let rules = Player::preset("cold-clear-2").unwrap().rules().clone();
    for rows in ["XX......../X...XXXXXX/XX.XXXXXXX", "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX"] {
        for board in [
            board(rows),
            board(&rows.split('/').map(|row| row.chars().rev().collect()).collect::<Vec<String>>().join("/")),
        ] {
            let slot = Move::new(leftmost_slot(&board, 10).unwrap()).spinning(Spin::Full);
            assert!(board.moves(Piece::T, &rules).contains(&slot), "{rows}");
        }
    }
}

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
    preset("cold-clear-2", json!({ "board": "5x10" }), search).with_weights(weights).unwrap()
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
    assert!(attack > 10, "{attack}");
}

#[test]
fn equal_states_are_searched_once() {
    // An O has 4 places on 5 columns. Two make 16 paths, of which the 3 pairs that lie apart are the same in either order.
    let player = attacker(json!({ "beam_width": 10000, "beam_depth": 3 }));
    let mut game = facing(Board::EMPTY, &[Piece::O; 6], Piece::O, Chain::NONE, player.rules());
    assert_eq!(Bot::new(&player).choose_with_width(&mut game, 10000).1, 4 + 4 * 4 + (16 - 3) * 4);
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
    for backend in linesmith_play::Backend::available() {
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

#[test]
fn outside_its_game_a_feature_of_the_guideline_is_0() {
    let facts = Feature::all(Rules::default().size()).filter(|feature| feature.formula() == feature.to_string());
    let player = Player::new(Weights::new(facts.map(|fact| (fact.into(), 1.0))).unwrap(), Rules::default()).unwrap();
    let explanation = Bot::new(&player).explain(&board("XXXXXX...."), Piece::I);
    assert!(explanation.placements.iter().all(|seen| seen.values == [0.0; 17]));
    assert!(player.misfit().unwrap().contains("--game guideline"));
}
