//! The features of the Guideline's game, against their definitions.

use linesmith_engine::{Backend, Branch, Scores, expander};
use linesmith_features::{Feature, Formulas, Weights};
use linesmith_play::{Bot, Game, Move, Player};
use linesmith_settings::Code;
use linesmith_sim::keys::KeyCounts;
use linesmith_sim::{
    Board, Chain, Incoming, KeyPresses, KnownGame, Piece, Placement, Position, Rules, Setup, Shape, Spin,
};

use crate::key;
use crate::versus_moves::ragged_board;

/// The leftmost slot as docs/reference/versus.md draws it, cell by cell.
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

pub fn facing(board: Board, pieces: &[Piece], held: Piece, chain: Chain, rules: &Rules) -> Game {
    let mut setup = Setup::new(board).with_pieces(pieces).holding(held);
    setup.chain = chain;
    Game::set_up(&setup, rules, key(1)).unwrap()
}

/// Each feature that the game gives, from the step itself, and the holes of the board that is scored.
fn by_definition(before: &Position, chosen: Move, branch: &Branch, rules: &Rules) -> Vec<(&'static str, u32)> {
    let mut after = *before;
    let outcome = after.advance_unchecked(chosen, rules, &mut key(1).stream());
    let (scored, slots) = with_slots_filled(*after.board(), branch.slots, rules);
    let effort = KeyPresses::of(chosen, before.board(), rules);
    let cleared = |spin, lines| u32::from(chosen.spin == spin && outcome.lines == lines);
    let is_hard = outcome.lines == 4 || (outcome.lines > 0 && chosen.spin != Spin::None) || after.board().cells() == 0;
    let earlier = before.chain().difficult_clears();
    let difficult_clears = if outcome.lines == 0 { earlier } else { u32::from(is_hard) * (earlier + 1) };
    let garbage = before.chain().garbage_rows();
    let garbage_cleared = (0..garbage).map(|row| outcome.cleared_rows >> row & 1).sum();
    let spawned = before.spawn(chosen.placement.shape().piece(), rules).unwrap();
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
        ("incoming_rows", branch.garbage.rows().saturating_sub(outcome.attack)),
        ("risen_rows", if outcome.lines > 0 { 0 } else { (branch.board % 5).min(branch.board % 3) }),
        ("keys", KeyCounts::from(spawned, before.board(), rules).of(chosen.placement, chosen.spin).unwrap()),
        ("garbage_cleared", garbage_cleared),
        ("garbage_rows", garbage - garbage_cleared),
        ("difficult_clears", difficult_clears),
        ("surge_rows", if difficult_clears > 4 { difficult_clears - 1 } else { 0 }),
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
    let rules = KnownGame::Tetrio.settings().apply(&Rules::default()).unwrap();
    let mut stream = key(2).stream();
    let mut boards: Vec<Board> = (0..60).map(|_| ragged_board(rules.size(), &mut stream)).collect();
    boards.extend(["XXXXXX....", "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX"].map(board));
    boards.push(board("XX......../X...XXXXXX/XX.XXXXXXX/X...XXXXXX/XX.XXXXXXX"));
    let branches: Vec<Branch> = (0..boards.len() as u32)
        .map(|board| Branch {
            board,
            chain: Chain::new(board % 6, false)
                .with_difficult_clears(board % 4 * 2, &rules)
                .with_garbage_rows(board % 3),
            garbage: Incoming::of(board % 5).rising(board % 3),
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
    let of_the_state = [&of_the_state[..], &["risen_rows", "garbage_rows", "difficult_clears", "surge_rows"]].concat();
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

#[test]
fn outside_its_game_a_feature_of_the_guideline_is_0() {
    let facts = Feature::all(Rules::default().size()).filter(|feature| feature.formula() == feature.to_string());
    let player = Player::new(Weights::new(facts.map(|fact| (fact.into(), 1.0))).unwrap(), Rules::default()).unwrap();
    let explanation = Bot::new(&player).explain(&board("XXXXXX...."), Piece::I);
    assert!(explanation.placements.iter().all(|seen| seen.values == [0.0; 23]));
    assert_eq!(player.game_mismatch().unwrap().code, Code::OutsideTheGuideline);
}

#[test]
fn a_formula_cannot_ask_for_the_games_state_before_the_move() {
    let define = |text: &str| Formulas::new(&[("slots".into(), "t_slots_2 + 1".into()), ("mine".into(), text.into())]);
    for text in ["before(t_slots_2)", "uncleared(holes * holds_t)", "before(slots)"] {
        assert!(define(text).unwrap_err().to_string().contains("known only after the move"), "{text}");
    }
    assert!(define("slots * before(holes + attack)").is_ok());
}
