//! Sizes, pieces, shapes, placements and boards.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use linesmith_sim::{Board, Error, Piece, Placement, Rules, Shape, Size};

implements!(Size, Piece, Shape, Placement, Board: Debug + Copy + Eq + Hash + Send + Sync);
implements!(Piece, Shape, Placement: Ord);
implements!(Size, Piece, Shape: Display);
implements!(Size, Piece: FromStr<Err = Error>);
implements!(Board: Default);

const _: fn(usize, u32) -> Result<Size, Error> = Size::new;
const _: fn(Size) -> usize = Size::width;
const _: [fn(Size) -> u32; 2] = [Size::height, Size::full_column];

const _: fn(Piece) -> char = Piece::letter;
const _: fn(char) -> Option<Piece> = Piece::from_letter;
const _: fn(&str) -> Result<Vec<Piece>, Error> = Piece::parse_sequence;

const _: fn([(i32, i32); 4]) -> Option<(Shape, i32, i32)> = Shape::of_cells;
const _: fn(Shape) -> Piece = Shape::piece;
const _: fn(Shape) -> usize = Shape::width;
const _: fn(Shape) -> u32 = Shape::height;
const _: fn(Shape) -> &'static [u32] = Shape::columns;

const _: fn(Shape, usize, u32) -> Placement = Placement::new;
const _: fn(Placement) -> Shape = Placement::shape;
const _: fn(Placement) -> usize = Placement::column;
const _: fn(Placement) -> u32 = Placement::row;

const _: fn([u32; 16]) -> Board = Board::from_columns;
const _: fn(&Board) -> &[u32; 16] = Board::columns;
const _: fn(&Board, usize, u32) -> bool = Board::is_filled;
const _: [fn(&Board, usize) -> u32; 2] = [Board::height, Board::holes];
const _: [fn(&Board) -> u32; 2] = [Board::max_height, Board::cells];
const _: fn(&Board, Shape, usize) -> Placement = Board::drop_shape;
const _: fn(&Board, Placement) -> Board = Board::with;
const _: fn(&Board, Size) -> u32 = Board::full_rows;
const _: fn(&Board, u32) -> Board = Board::without_rows;
const _: fn(&Board, Placement, &Rules) -> Option<(Board, u32)> = Board::play;
const _: fn(&Board, Size) -> Vec<String> = Board::rows;
const _: fn(&str, Size) -> Result<Board, Error> = Board::parse;

fn small() -> Size {
    Size::new(4, 4).unwrap()
}

#[test]
fn sizes_and_boards_work_in_constants() {
    const WIDTH: usize = Size::STANDARD.width();
    const HEIGHT: u32 = Size::STANDARD.height();
    const FULL: u32 = Size::STANDARD.full_column();
    const LETTER: char = Piece::ALL[2].letter();
    const BLANK: Board = Board::from_columns([0; Size::MAX_WIDTH]);
    const FIRST_COLUMN: u32 = Board::EMPTY.columns()[0];
    const { assert!(Size::MAX_HEIGHT >= 28u32) };
    assert_eq!((WIDTH, HEIGHT, FULL, LETTER, FIRST_COLUMN), (10, 20, 0xf_ffff, 'T', 0));
    assert_eq!(BLANK, Board::default());
}

#[test]
fn a_size_is_written_as_columns_by_rows() {
    assert_eq!("16x28".parse(), Size::new(16, 28));
    assert_eq!(small().to_string(), "4x4");
    assert_eq!(round_trip!(Size, r#""10x20""#), Size::STANDARD);
    assert!(matches!(Size::new(0, 0), Err(Error::Rule(_))));
    assert!(matches!("wide".parse::<Size>(), Err(Error::Rule(_))));
}

#[test]
fn there_are_seven_pieces_with_their_shapes_in_the_order_that_breaks_ties() {
    fn pictures(shapes: impl ExactSizeIterator<Item = Shape> + Clone) -> String {
        shapes.map(|shape| shape.to_string()).collect::<Vec<_>>().join(" ")
    }

    let all: [Piece; 7] = Piece::ALL;
    assert!(all.is_sorted());
    for (index, piece) in all.into_iter().enumerate() {
        let (number, letter, shapes) = match piece {
            Piece::I => (0, 'I', "X/X/X/X XXXX"),
            Piece::O => (1, 'O', "XX/XX"),
            Piece::T => (2, 'T', "X./XX/X. .X./XXX .X/XX/.X XXX/.X."),
            Piece::Z => (3, 'Z', ".X/XX/X. XX./.XX"),
            Piece::S => (4, 'S', "X./XX/.X .XX/XX."),
            Piece::J => (5, 'J', "X../XXX .X/.X/XX XXX/..X XX/X./X."),
            Piece::L => (6, 'L', "XXX/X.. X./X./XX ..X/XXX XX/.X/.X"),
        };
        assert_eq!([index, piece as usize], [number; 2]);
        assert_eq!(piece.to_string(), letter.to_string());
        assert_eq!(Piece::from_letter(letter.to_ascii_lowercase()), Some(piece));
        assert_eq!(letter.to_string().parse(), Ok(piece));
        assert_eq!(pictures(piece.shapes()), shapes);
        assert!(piece.shapes().is_sorted());
    }
}

#[test]
fn a_sequence_is_letters_in_either_case() {
    assert_eq!(Piece::parse_sequence("i, O\nt"), Ok(vec![Piece::I, Piece::O, Piece::T]));
    assert!(matches!(Piece::parse_sequence(""), Err(Error::File(_))));
    assert!(matches!("?".parse::<Piece>(), Err(Error::Rule(_))));
    assert_eq!(Piece::from_letter('?'), None);
}

#[test]
fn shapes_and_placements_count_from_the_lower_left() {
    let (shape, left, bottom) = Shape::of_cells([(5, -1), (6, -1), (7, -1), (6, 0)]).unwrap();
    assert_eq!((left, bottom), (5, -1));
    assert_eq!((shape.piece(), shape.width(), shape.height()), (Piece::T, 3, 2));
    assert_eq!(shape.columns(), [0b01, 0b11, 0b01]);
    let cells: Vec<(usize, u32)> = shape.cells().collect();
    assert_eq!(cells, [(0, 0), (1, 0), (1, 1), (2, 0)]);
    assert_eq!(Shape::of_cells([(0, 0), (2, 0), (0, 2), (2, 2)]), None);

    let placement = Placement::new(shape, 1, 2);
    assert_eq!((placement.shape(), placement.column(), placement.row()), (shape, 1, 2));
    let cells: Vec<(usize, u32)> = placement.cells().collect();
    assert_eq!(cells, [(1, 2), (2, 2), (2, 3), (3, 2)]);
}

#[test]
fn a_position_is_read_top_row_first() {
    let board = Board::parse("#...\n0 1 0 0", small()).unwrap();
    assert_eq!(board.rows(small()), ["X...", ".X.."]);
    assert_eq!(board.columns()[..3], [0b10, 0b01, 0]);
    assert_eq!([board.height(0), board.holes(0), board.max_height(), board.cells()], [2, 1, 2, 2]);
    assert!(board.is_filled(0, 1));
    assert!(!board.is_filled(99, 99));
    assert!(matches!(Board::parse("X...\nX?..", small()), Err(Error::Syntax { line: 2, .. })));
    assert!(matches!(Board::parse("X..", small()), Err(Error::Syntax { line: 1, .. })));
}

#[test]
fn a_dropped_piece_rests_clears_rows_or_tops_out() {
    let rules = Rules::reference(small());
    let board = Board::parse("XX..\nXX..", small()).unwrap();
    let drops: Vec<Placement> = board.drops(Piece::O, small()).collect();
    assert_eq!(drops.iter().map(|drop| drop.row()).collect::<Vec<_>>(), [2, 2, 0]);
    assert_eq!(board.drop_shape(drops[0].shape(), 2), drops[2]);

    let locked = board.with(drops[2]);
    assert_eq!(locked.full_rows(small()), 0b11);
    assert_eq!(locked.without_rows(0b11), Board::EMPTY);
    assert_eq!(board.play(drops[2], &rules), Some((Board::EMPTY, 2)));

    let upright = board.drops(Piece::I, small()).next().unwrap();
    assert_eq!(board.play(upright, &rules), None);
}
