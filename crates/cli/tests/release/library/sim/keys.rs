//! Key-level play.

use std::fmt::Debug;
use std::hash::Hash;

use linesmith_sim::keys::{Falling, Key, plain_paths, reachable, shortest_path};
use linesmith_sim::{Board, Moves, Piece, Placement, RuleSettings, Rules};

implements!(Falling: Debug + Copy + Eq + Hash + Send + Sync);

const _: fn(Piece, &Board, &Rules) -> Option<Falling> = Falling::spawn;
const _: fn(Falling) -> Piece = Falling::piece;
const _: fn(Falling, Key, &Board, &Rules) -> Option<Falling> = Falling::press;
const _: fn(Falling, &Board, &Rules) -> Placement = Falling::landing;
const _: fn(Falling, &Board, &Rules) -> Vec<Placement> = reachable;
const _: fn(Falling, Placement, &Board, &Rules) -> Option<Vec<Key>> = shortest_path;
const _: fn(Falling, &Board, &Rules) -> Vec<(Placement, Vec<Key>)> = plain_paths;

fn by_keys() -> Rules {
    let mut settings = RuleSettings::default();
    settings.moves = Some(Moves::Keys);
    settings.apply(&Rules::reference("6x6".parse().unwrap())).unwrap()
}

#[test]
fn keys_keep_their_names() {
    assert_names!(Key: Left = "left", Right = "right", Clockwise = "cw", Anticlockwise = "ccw");
    assert_names!(Key: SoftDrop = "down", HardDrop = "drop");
}

#[test]
fn a_piece_spawns_in_the_middle_of_the_top_rows_and_stops_at_a_wall() {
    let rules = by_keys();
    let start = Falling::spawn(Piece::O, &Board::EMPTY, &rules).unwrap();
    let cells: Vec<(usize, u32)> = start.cells().collect();
    assert_eq!(cells, [(2, 4), (2, 5), (3, 4), (3, 5)]);
    assert_eq!(start.piece(), Piece::O);

    let left = |piece: Falling| piece.press(Key::Left, &Board::EMPTY, &rules);
    let at_wall = left(start).and_then(left).unwrap();
    assert_eq!(left(at_wall), None);
    let landing = at_wall.landing(&Board::EMPTY, &rules);
    assert_eq!((landing.column(), landing.row()), (0, 0));

    let blocked = Board::parse(&"..X...\n".repeat(6), rules.size()).unwrap();
    assert_eq!(Falling::spawn(Piece::O, &blocked, &rules), None);
}

#[test]
fn keys_reach_a_tuck_that_plain_paths_do_not() {
    let rules = by_keys();
    let board = Board::parse("XX....\n......\n......", rules.size()).unwrap();
    let start = Falling::spawn(Piece::O, &board, &rules).unwrap();
    let tuck = Placement::new(Piece::O.shapes().next().unwrap(), 0, 0);
    assert!(reachable(start, &board, &rules).contains(&tuck));
    assert!(plain_paths(start, &board, &rules).iter().all(|(placement, _)| *placement != tuck));

    let keys = shortest_path(start, tuck, &board, &rules).unwrap();
    assert_eq!(keys.last(), Some(&Key::HardDrop));
    let end = keys.iter().fold(start, |piece, &key| piece.press(key, &board, &rules).unwrap());
    assert_eq!(end.landing(&board, &rules), tuck);
}
