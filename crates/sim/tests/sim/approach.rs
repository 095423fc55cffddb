//! A piece's way from its spawn to a straight drop.

use linesmith_sim::{
    Board, Move, Piece, Pivot, Placement, Position, Purpose, Reach, RuleSettings, Rules, Setup, StreamKey,
};

use crate::{papers, rules};

fn on_8x6(reach: Reach) -> RuleSettings {
    papers().board("8x6".parse().unwrap()).reach(reach)
}

/// A board with one column of this height.
fn tower(column: usize, height: u32) -> Board {
    let mut columns = [0; 16];
    columns[column] = (1 << height) - 1;
    Board::from_columns(columns)
}

fn drop(board: &Board, picture: &str, column: usize) -> Placement {
    board.drop_shape(
        Piece::ALL.into_iter().flat_map(Piece::shapes).find(|shape| shape.to_string() == picture).unwrap(),
        column,
    )
}

fn spawn_cells(rules: &Rules, piece: Piece) -> Vec<(usize, u32)> {
    rules.spawn_cells(piece).collect()
}

#[test]
fn the_spawn_is_moved_and_flipped_as_the_rules_say() {
    let usual = on_8x6(Reach::Tried);
    assert_eq!(spawn_cells(&rules(usual.clone()), Piece::T), [(2, 4), (3, 4), (3, 5), (4, 4)]);
    let moved = rules(usual.spawn_row(-1).spawn_column(0.5).spawn_flipped(true));
    assert_eq!(spawn_cells(&moved, Piece::T), [(3, 4), (4, 3), (4, 4), (5, 4)]);
    assert_eq!(spawn_cells(&moved, Piece::I), [(2, 4), (3, 4), (4, 4), (5, 4)]);
}

#[test]
fn a_piece_that_is_stuck_falls_where_it_is() {
    // An upright I covers the top four rows, and an O the top two.
    let (board, rules) = (tower(1, 3), rules(on_8x6(Reach::Tried)));
    assert_eq!(board.landing(drop(&board, "X/X/X/X", 0), &rules), drop(&board, "X/X/X/X", 2));
    assert_eq!(board.landing(drop(&board, "XX/XX", 0), &rules), drop(&board, "XX/XX", 0));

    let mut stream = StreamKey::new(1, Purpose::Evaluation).stream();
    let mut position = Position::set_up(&Setup::new(board).with_pieces(&[Piece::I]), &rules, &mut stream).unwrap();
    position.advance(Move::new(drop(&board, "X/X/X/X", 0)), &rules, &mut stream).unwrap();
    assert_eq!(*position.board(), board.with(drop(&board, "X/X/X/X", 2)));
}

#[test]
fn a_steered_piece_has_only_the_drops_that_it_reaches() {
    let board = tower(1, 3);
    let placements = board.placements(Piece::I, &rules(on_8x6(Reach::Steered)));
    let upright = placements.iter().filter(|at| at.shape().width() == 1).map(|at| at.column());
    assert_eq!(upright.collect::<Vec<_>>(), [2, 3, 4, 5, 6, 7]);
    assert_eq!(tower(3, 6).placements(Piece::I, &rules(on_8x6(Reach::Steered))), []);
}

#[test]
fn a_blocked_turn_leaves_the_piece_as_it_was() {
    // About its corner the I would stand in column 2, and about its middle in column 4.
    let board = tower(2, 4);
    let target = drop(&board, "X/X/X/X", 7);
    assert_eq!(board.landing(target, &rules(on_8x6(Reach::Tried))), drop(&board, "XXXX", 4));
    assert_eq!(board.landing(target, &rules(on_8x6(Reach::Tried).pivot(Pivot::Middle))), target);
}

#[test]
fn a_piece_falls_as_it_is_steered() {
    // The O starts in columns 3 and 4 with its bottom in row 4. If it is due to fall after its first shift it
    // is blocked, and if after its second it locks on the tower.
    let board = tower(1, 4);
    let target = drop(&board, "XX/XX", 0);
    let arrivals = |fall| {
        board.landings(target, &rules(on_8x6(Reach::Tried).fall(fall))).iter().filter(|&&at| at == target).count()
    };
    assert_eq!([0.0, 0.25, 1.0].map(arrivals), [4, 2, 0]);
}
