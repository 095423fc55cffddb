//! Positions and sequences as people write them.

use linesmith_sim::{Board, Piece, Shape, Size};
use proptest::prelude::*;

#[test]
fn positions_load_in_any_common_notation() {
    let size: Size = " 4X6 ".parse().unwrap();
    for source in ["X...\nXX.X\n", "\n....\n#...\n##.#\n\n", "1,0,0,0\n1, 1, 0, 1", "|T _ _ _|\n|t t _ I|"] {
        assert_eq!(Board::parse(source, size).unwrap().columns()[..4], [0b11, 0b01, 0, 0b01], "{source}");
    }
}

#[test]
fn a_bad_position_names_its_line_and_cause() {
    let size = Size::new(4, 4).unwrap();
    for (source, cause) in [
        ("X...\nX?..", "line 2: '?'"),
        ("X..", "line 1: the row has 3 cells"),
        ("XXXX", "line 1: the row is full"),
        ("X...\n\nX...", "line 2: a blank line"),
        (&"X...\n".repeat(5), "line 5: the stack is higher"),
    ] {
        let message = Board::parse(source, size).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_position_is_refused_or_survives_a_round_trip(source in "([.X#10 ]{3,5}\n){0,7}\\PC{0,2}") {
        let size = Size::new(4, 5).unwrap();
        if let Ok(board) = Board::parse(&source, size) {
            prop_assert_eq!(Board::parse(&board.rows(size).join("\n"), size), Ok(board));
        }
    }

    #[test]
    fn any_sequence_is_refused_or_keeps_every_letter(source in "[IOTZSJLiot ,\n]{0,20}\\PC{0,1}") {
        if let Ok(pieces) = Piece::parse_sequence(&source) {
            prop_assert_eq!(pieces.len(), source.chars().filter(|c| c.is_alphanumeric()).count());
        }
    }
}

#[test]
fn there_are_seven_pieces_with_their_shapes_in_the_order_that_breaks_ties() {
    fn pictures(shapes: impl ExactSizeIterator<Item = Shape> + Clone) -> String {
        shapes.map(|shape| shape.to_string()).collect::<Vec<_>>().join(" ")
    }

    for (index, piece) in Piece::ALL.into_iter().enumerate() {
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
