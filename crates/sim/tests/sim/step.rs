//! The one step, and the positions that it starts from.

use linesmith_sim::Piece::{I, J, L, O, T};
use linesmith_sim::{
    Board, Ending, IllegalMove, InvalidSetup, Move, Moves, Overflow, Piece, Placement, Position, Purpose, RuleSettings,
    Rules, Setup, Size, Stream, StreamKey,
};

use crate::{papers, rules};

fn stream() -> Stream {
    StreamKey::new(1, Purpose::Evaluation).stream()
}

fn on_6x4() -> RuleSettings {
    papers().board(Size::new(6, 4).unwrap())
}

fn position(rows: &str, pieces: &[Piece], rules: &Rules) -> Position {
    let setup = Setup::new(Board::parse(rows, rules.size()).unwrap()).with_pieces(pieces);
    Position::set_up(&setup, rules, &mut stream()).unwrap()
}

fn at(picture: &str, column: usize, row: u32) -> Placement {
    let shape = Piece::ALL.into_iter().flat_map(Piece::shapes).find(|shape| shape.to_string() == picture);
    Placement::new(shape.unwrap(), column, row)
}

#[test]
fn a_move_clears_rows_scores_and_ends_a_game_of_fixed_length() {
    let rules = rules(on_6x4().points("1,7,0,0".into()).length(1));
    let mut position = position("XXXXX.\nX.XXX.\nXXXXX.", &[I], &rules);
    let outcome = position.advance(Move::new(at("X/X/X/X", 5, 0)), &rules, &mut stream()).unwrap();
    assert_eq!((outcome.lines, outcome.cleared_rows, outcome.points), (2, 0b101, 7));
    assert_eq!(outcome.ending, Some(Ending::Finished));
    assert_eq!(position.board().rows(rules.size()), [".....X", "X.XXXX"]);
    assert_eq!((position.placed(), position.clears(), position.lines(), position.points()), (1, [0, 1, 0, 0], 2, 7));
    assert_eq!(position.deal(&rules, &mut stream()), None);
}

#[test]
fn a_piece_that_sticks_out_is_fatal_unless_rows_clear_first() {
    let play = |overflow| {
        let rules = rules(papers().board(Size::new(4, 4).unwrap()).overflow(overflow));
        let mut position = position("XX..\nX.XX\nX.XX\nX.XX", &[O], &rules);
        let outcome = position.advance(Move::new(at("XX/XX", 2, 3)), &rules, &mut stream()).unwrap();
        (outcome.is_fatal(), position.placed(), position.board().rows(rules.size()).join("/"))
    };
    assert_eq!(play(Overflow::Fatal), (true, 0, "XX../X.XX/X.XX/X.XX".into()));
    assert_eq!(play(Overflow::ClearFirst), (false, 1, "..XX/X.XX/X.XX/X.XX".into()));
}

#[test]
fn an_illegal_move_is_refused_by_its_kind_and_changes_nothing() {
    let rules = rules(on_6x4());
    let before = position("X.....\n.....X", &[I], &rules);
    let refusal = |chosen| {
        let mut position = before;
        let refusal = position.advance(chosen, &rules, &mut stream()).unwrap_err();
        assert_eq!(position, before);
        refusal
    };
    assert!(matches!(refusal(Move::new(at("XX/XX", 2, 0))), IllegalMove::WrongPiece { expected: I, played: O, .. }));
    assert_eq!(refusal(Move::new(at("XXXX", 3, 1))), IllegalMove::PastTheWall);
    assert_eq!(refusal(Move::new(at("XXXX", 2, 0))), IllegalMove::Overlap);
    assert_eq!(refusal(Move::new(at("XXXX", 1, 2))), IllegalMove::Unreachable, "it floats");
    assert_eq!(refusal(Move::new(at("XXXX", 0, 0))), IllegalMove::Unreachable, "it is under an overhang");
    assert_eq!(refusal(Move::holding(at("XXXX", 1, 0))), IllegalMove::Hold);

    let flat = Move::new(at("XXXX", 1, 0));
    let mut position = before;
    position.advance(flat, &rules, &mut stream()).unwrap();
    assert_eq!(position.advance(flat, &rules, &mut stream()), Err(IllegalMove::NoPiece));
    position.resign();
    assert_eq!(position.advance(flat, &rules, &mut stream()), Err(IllegalMove::GameOver));
}

#[test]
fn keys_allow_the_tuck_that_a_straight_drop_does_not() {
    let rules = rules(on_6x4().moves(Moves::Keys));
    let mut position = position("X.....\n.....X", &[I], &rules);
    position.advance(Move::new(at("XXXX", 0, 0)), &rules, &mut stream()).unwrap();
    assert_eq!(position.board().rows(rules.size()), ["X.....", "XXXX.X"]);
}

#[test]
fn the_first_hold_brings_the_next_piece_and_a_refused_one_draws_nothing() {
    let rules = rules(on_6x4().hold(true).preview(1));
    let mut position = position("", &[I, O], &rules);
    let mut pieces = stream();
    assert!(position.advance(Move::holding(at("XXXX", 0, 0)), &rules, &mut pieces).is_err());
    assert_eq!(pieces.clone().unit(), stream().unit());
    position.advance(Move::holding(at("XX/XX", 0, 0)), &rules, &mut pieces).unwrap();
    assert_eq!((position.supply().held(), position.board().cells()), (Some(I), 4));

    position.deal(&rules, &mut pieces);
    position.hold(&rules, &mut pieces).unwrap();
    assert_eq!((position.current(), position.hold(&rules, &mut pieces)), (Some(I), Err(IllegalMove::Hold)));
}

#[test]
fn a_fixed_sequence_ends_the_game_without_losing_it() {
    let rules = rules(papers().sequence("O".into()));
    let mut position = position("", &[], &rules);
    position.advance(Move::new(at("XX/XX", 0, 0)), &rules, &mut stream()).unwrap();
    assert_eq!((position.deal(&rules, &mut stream()), position.ending()), (None, Some(Ending::OutOfPieces)));
}

#[test]
fn the_held_piece_is_played_when_a_fixed_sequence_has_run_out() {
    let rules = rules(papers().sequence("IO".into()).hold(true));
    let mut position = position("", &[], &rules);
    position.advance(Move::holding(at("XX/XX", 0, 0)), &rules, &mut stream()).unwrap();
    assert_eq!(position.deal(&rules, &mut stream()), Some(I));
    assert_eq!(position.hold(&rules, &mut stream()), Err(IllegalMove::Hold));
    position.advance(Move::new(at("XXXX", 4, 0)), &rules, &mut stream()).unwrap();
    assert_eq!((position.deal(&rules, &mut stream()), position.ending()), (None, Some(Ending::OutOfPieces)));
}

#[test]
fn hold_is_no_way_out_of_a_blocked_spawn() {
    // The stack blocks the square, which spawns two rows deep, but not the flat I.
    let rules = rules(on_6x4().hold(true).moves(Moves::Keys));
    let board = Board::parse("..XX..\n..XX..\n..XX..", rules.size()).unwrap();
    let holds = |piece, held| {
        let setup = Setup::new(board).with_pieces(&[piece]).holding(held);
        Position::set_up(&setup, &rules, &mut stream()).unwrap().hold(&rules, &mut stream())
    };
    assert_eq!((holds(O, I), holds(I, O)), (Err(IllegalMove::Hold), Ok(())));
}

#[test]
fn a_setup_gives_its_pieces_first_and_the_randomizer_the_rest() {
    let rules = rules(papers().sequence("LLL".into()).preview(2).hold(true));
    for (given, expected) in [(&[][..], [L, L, L]), (&[T], [T, L, L]), (&[T, O], [T, O, L]), (&[T, O, I], [T, O, I])] {
        let setup = Setup::default().with_pieces(given).holding(J);
        let position = Position::set_up(&setup, &rules, &mut stream()).unwrap();
        let shown: Vec<Piece> = position.current().into_iter().chain(position.supply().previews()).collect();
        assert_eq!((&shown[..], position.supply().held()), (&expected[..], Some(J)));
    }
}

#[test]
fn a_setup_that_cannot_arise_is_refused_by_its_kind() {
    let rules = rules(on_6x4());
    let board = |rows| Setup::new(Board::parse(rows, Size::new(7, 5).unwrap()).unwrap());
    for (setup, refusal) in [
        (board("......X"), InvalidSetup::Outside(rules.size())),
        (board("X......\n.......\n.......\n.......\n......."), InvalidSetup::Outside(rules.size())),
        (board("XXXXXX."), InvalidSetup::FullRow),
        (board("").with_pieces(&[I, O]), InvalidSetup::TooManyPieces(0)),
        (board("").holding(I), InvalidSetup::NoHold),
    ] {
        assert_eq!(Position::set_up(&setup, &rules, &mut stream()), Err(refusal));
    }
}

#[test]
fn with_block_out_a_drop_game_is_lost_when_the_next_piece_has_no_room_to_appear() {
    // An O appears in columns 2 and 3 of the top two rows.
    for (column, block_out, ending) in [(2, true, Some(Ending::ToppedOut)), (0, true, None), (2, false, None)] {
        let rules = rules(on_6x4().block_out(block_out).preview(1));
        let mut position = position("", &[I, O], &rules);
        assert!(!position.advance(Move::new(at("X/X/X/X", column, 0)), &rules, &mut stream()).unwrap().is_fatal());
        assert_eq!(position.deal(&rules, &mut stream()), ending.is_none().then_some(O));
        assert_eq!((position.ending(), position.placed()), (ending, 1));
    }
}
