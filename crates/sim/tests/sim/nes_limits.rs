//! The NES's game at its limits: the rate of taps, and the top of the board.

use linesmith_sim::keys::{Falling, Tapping, taps_to};
use linesmith_sim::{Board, Moves, Overflow, Piece, Placement, RuleSettings, Rules, Size, TapGaps};

use crate::nes::{assert_taps_land, nes};
use crate::{papers, rules};

/// The frames of the five taps that take an upright I to the left wall.
fn frames_to_the_wall(rules: &Rules) -> Vec<u32> {
    let start = Tapping::new(Falling::spawn(Piece::I, &Board::EMPTY, rules).unwrap(), rules.pace(18).unwrap());
    let at_the_wall = Placement::new(Piece::I.shapes().next().unwrap(), 0, 0);
    taps_to(at_the_wall, start, &Board::EMPTY, rules).unwrap().iter().map(|tap| tap.frame).collect()
}

#[test]
fn gaps_of_whole_frames_alternate_so_that_the_rate_is_the_one_asked_for() {
    assert_eq!(frames_to_the_wall(&rules(nes().tap_hz(24.0))), [0, 3, 5, 8, 10]);
    assert_eq!(frames_to_the_wall(&rules(nes().tap_hz(14.0))), [0, 5, 9, 13, 18]);
    for tap_hz in 1..=60 {
        let pace = rules(nes().tap_hz(tap_hz.into())).pace(0).unwrap();
        let frames = std::iter::successors(Some(0), |frame| Some(frame + pace.gap_after(*frame)));
        assert_eq!(frames.take_while(|&frame| frame <= 600).count() as u32, 10 * tap_hz + 1);
    }
}

#[test]
fn saved_rules_without_tap_gaps_keep_their_equal_gaps_until_a_rate_is_given() {
    let spelled_out = RuleSettings::from(&rules(nes().tap_hz(14.0)));
    assert_eq!(frames_to_the_wall(&rules(spelled_out.clone())), [0, 5, 9, 13, 18]);

    let mut saved = spelled_out.overflow(Overflow::Fatal);
    saved.tap_gaps = None;
    let saved = rules(saved);
    assert_eq!((frames_to_the_wall(&saved), saved.overflow()), (vec![0, 5, 10, 15, 20], Overflow::Fatal));
    assert_eq!(RuleSettings::from(&saved).tap_gaps, Some(TapGaps::Equal));
    assert_eq!(rules(RuleSettings::from(&saved)), saved);
    assert_eq!(frames_to_the_wall(&papers().tap_hz(14.0).apply(&saved).unwrap()), [0, 5, 9, 13, 18]);
}

#[test]
fn a_piece_may_lock_above_the_board_and_clear_rows_and_loses_the_cells_above() {
    let size = Size::STANDARD;
    let below = "XXXXXXXXX.\n".repeat(18);
    let board = Board::parse(&format!("XX.....XXX\nXXXXX.XXXX\n{below}"), size).unwrap();
    let upright = Placement::new(Piece::I.shapes().next().unwrap(), 5, 18);
    assert!(assert_taps_land(&board, Piece::I, 18, 10).contains(&upright));
    let left = Board::parse(&format!("XX...X.XXX\n{below}"), size).unwrap();
    assert_eq!(board.play(upright, &rules(nes())), Some((left, 1)));
    assert_eq!(board.play(upright, &rules(papers().tap_hz(10.0))), Some((left, 1)));
    assert_eq!(board.play(upright, &rules(nes().overflow(Overflow::Fatal))), None);
    assert_eq!(board.play(upright, &rules(nes().moves(Moves::Drop))), None);
}

#[test]
fn a_piece_that_appears_on_the_stack_is_lost_only_if_it_cannot_get_free() {
    let with_towers = |top: &str| Board::parse(&format!("{top}\n").repeat(20), Size::STANDARD).unwrap();
    // An O appears in columns 4 and 5, and a shift is tested only where it ends.
    let board = with_towers("....X.....");
    let columns: Vec<usize> = assert_taps_land(&board, Piece::O, 18, 10).iter().map(|at| at.column()).collect();
    assert_eq!(columns, [5, 6, 7, 8]);
    assert_eq!(board.placements(Piece::O, &rules(nes().overflow(Overflow::Fatal))), []);
    assert_eq!(with_towers("....XX....").placements(Piece::O, &rules(nes())), []);
}
