//! Positions and sequences as people write them.

use linesmith_sim::{Board, Piece, Size};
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
