//! Key movement against a key-by-key search and known SRS positions.

use std::collections::{BTreeMap, HashSet};

use linesmith_sim::keys::{Falling, Key, plain_paths, reachable, shortest_path};
use linesmith_sim::{Board, Kicks, Piece, Placement, Rules, Size};
use proptest::prelude::*;

fn by_keys(size: Size, kicks: Kicks) -> Rules {
    crate::rules(crate::papers().board(size).kicks(kicks))
}

fn press_all(start: Falling, keys: &[Key], board: &Board, rules: &Rules) -> Placement {
    assert_eq!(keys.last(), Some(&Key::HardDrop));
    keys.iter().fold(start, |at, &key| at.press(key, board, rules).expect("no key is blocked")).landing(board, rules)
}

/// Every placement with the fewest keys that reach it.
fn search(start: Falling, board: &Board, rules: &Rules) -> BTreeMap<Placement, usize> {
    let mut found = BTreeMap::new();
    let mut seen = HashSet::from([start]);
    let mut layer = vec![start];
    for presses in 1.. {
        for at in &layer {
            found.entry(at.landing(board, rules)).or_insert(presses);
        }
        let keys = [Key::Left, Key::Right, Key::SoftDrop, Key::Clockwise, Key::Anticlockwise];
        let next = layer.iter().flat_map(|at| keys.map(|key| at.press(key, board, rules))).flatten();
        layer = next.filter(|&at| seen.insert(at)).collect();
        if layer.is_empty() {
            break;
        }
    }
    found
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn planned_keys_land_the_piece_exactly_and_none_are_shorter(
        width in 4..=16usize, height in 4..=28u32, noise: [(u32, u32, u8); 16], piece in 0..7usize, kicks in 0..3usize,
    ) {
        let rules = by_keys(Size::new(width, height).unwrap(), [Kicks::Srs, Kicks::None, Kicks::Shifts][kicks]);
        let mut columns = noise.map(|(a, b, cut)| a & b & rules.size().full_column() >> (cut % 6));
        columns[width..].fill(0);
        let board = Board::from_columns(columns);
        if let Some(start) = Falling::spawn(Piece::ALL[piece], &board, &rules) {
            let expected = search(start, &board, &rules);
            prop_assert_eq!(reachable(start, &board, &rules), expected.keys().copied().collect::<Vec<_>>());
            for (&target, &fewest) in &expected {
                let keys = shortest_path(start, target, &board, &rules).unwrap();
                prop_assert_eq!((press_all(start, &keys, &board, &rules), keys.len()), (target, fewest));
            }
            for (target, keys) in plain_paths(start, &board, &rules) {
                prop_assert_eq!(press_all(start, &keys, &board, &rules), target);
            }
        }
        let dropping = Rules::reference(rules.size());
        let start = Falling::spawn(Piece::ALL[piece], &board, &dropping).unwrap();
        for target in board.drops(Piece::ALL[piece], rules.size()) {
            prop_assert!(shortest_path(start, target, &board, &dropping).is_some());
        }
    }
}

#[test]
fn a_t_spin_triple_needs_srs_kicks() {
    let slot = "XX........\nX.........\nX.XXXXXXXX\nX..XXXXXXX\nX.XXXXXXXX";
    let board = Board::parse(slot, Size::STANDARD).unwrap();
    let most_lines = |kicks| {
        let rules = by_keys(Size::STANDARD, kicks);
        let start = Falling::spawn(Piece::T, &board, &rules).unwrap();
        reachable(start, &board, &rules).into_iter().map(|at| board.play(at, &rules).unwrap().1).max()
    };
    assert_eq!((most_lines(Kicks::Srs), most_lines(Kicks::None)), (Some(3), Some(0)));
}

#[test]
fn pieces_spawn_in_the_guideline_columns_and_a_blocked_spawn_fails() {
    let rules = by_keys(Size::STANDARD, Kicks::Srs);
    let cells = |piece| Falling::spawn(piece, &Board::EMPTY, &rules).unwrap().cells().collect::<Vec<_>>();
    assert_eq!(cells(Piece::I), [(3, 19), (4, 19), (5, 19), (6, 19)]);
    assert_eq!(cells(Piece::O), [(4, 18), (4, 19), (5, 18), (5, 19)]);
    assert_eq!(cells(Piece::T), [(3, 18), (4, 18), (4, 19), (5, 18)]);
    let tower = Board::parse(&"....X.....\n".repeat(19), Size::STANDARD).unwrap();
    assert_eq!(Falling::spawn(Piece::T, &tower, &rules), None);
}
