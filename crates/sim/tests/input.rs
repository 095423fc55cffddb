//! Positions, sequences and rules as people write them.

use linesmith_sim::{Aim, Board, Kicks, Moves, Overflow, Piece, RuleSettings, Rules, Size, text};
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

#[test]
fn text_is_read_in_every_common_encoding() {
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [
        b"\xef\xbb\xbfa\xc3\xa9\r\nb".to_vec(),
        b"a\xe9\rb".to_vec(),
        utf16(u16::to_le_bytes, "\u{feff}aé\r\nb"),
        utf16(u16::to_be_bytes, "\u{feff}aé\nb"),
        utf16(u16::to_le_bytes, "aé\nb"),
    ] {
        assert_eq!(text::decode(&bytes), "aé\nb");
    }
}

#[test]
fn contradicting_rules_are_both_named() {
    let message = |edit: fn(&mut RuleSettings)| {
        let mut settings = RuleSettings::default();
        edit(&mut settings);
        settings.apply(&Rules::default()).unwrap_err().to_string()
    };
    let kicks = message(|r| (r.moves, r.kicks) = (Some(Moves::Drop), Some(Kicks::None)));
    assert!(kicks.starts_with("moves drop contradicts kicks none"));
    let points = message(|r| (r.aim, r.points) = (Some(Aim::Lines), Some("nes".into())));
    assert!(points.starts_with("aim lines contradicts points nes"));
    let odds = message(|r| (r.pieces, r.odds) = (Some("bag".into()), Some("I=1".into())));
    assert!(odds.starts_with("pieces bag contradicts odds"));
}

#[test]
fn clearing_first_saves_a_piece_that_sticks_out() {
    let fatal = Rules::reference(Size::new(4, 4).unwrap());
    let mut settings = RuleSettings::default();
    settings.overflow = Some(Overflow::ClearFirst);
    let lenient = settings.apply(&fatal).unwrap();
    let board = Board::parse("XX..\nX.XX\nX.XX\nX.XX", fatal.size()).unwrap();
    let square = board.drops(Piece::O, fatal.size()).last().unwrap();
    assert_eq!(board.play(square, &fatal), None);
    let (after, lines) = board.play(square, &lenient).unwrap();
    assert_eq!((after.rows(fatal.size()).join("/").as_str(), lines), ("..XX/X.XX/X.XX/X.XX", 1));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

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
