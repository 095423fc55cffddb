//! The lines that a game has left.

use linesmith_sim::{Aim, Piece, Position, RuleSettings, Setup};

use crate::guideline::stream;
use crate::nes::nes;
use crate::{papers, rules};

fn lines_left(settings: RuleSettings, lines: [u64; 4]) -> [u32; 4] {
    lines.map(|lines| rules(settings.clone()).stage_after(lines).lines_left)
}

#[test]
fn the_lines_left_are_exact_near_the_end_and_rounded_up_before_it() {
    assert_eq!(lines_left(nes(), [0, 131, 209, 213]), [230, 100, 30, 17]);
    assert_eq!(lines_left(nes().lines(1000).tap_hz(30.0), [0, 760, 999, 1003]), [250, 240, 1, 0]);
    assert_eq!(lines_left(papers(), [0, 1, 500, u64::MAX / 2]), [250; 4]);
}

#[test]
fn a_later_level_at_which_no_wall_can_be_reached_is_as_good_as_the_end() {
    // From level 18, level 29 comes at 230 lines and level 39 at 330.
    let last_line = |settings: RuleSettings| rules(settings.double_gravity(true)).last_line();
    assert_eq!(last_line(nes().lines(430)), Some(230));
    assert_eq!(last_line(nes().aim(Aim::Lines)), Some(230));
    assert_eq!(last_line(nes().lines(430).tap_hz(15.0)), Some(330));
    assert_eq!(last_line(nes().lines(430).tap_hz(30.0)), Some(430));
    assert_eq!(last_line(nes().level(29)), Some(230));
}

#[test]
fn a_game_that_is_set_up_has_its_lines_and_follows_on_from_its_last_piece() {
    let rules = rules(nes());
    let mut setup = Setup::default().with_pieces(&[Piece::I, Piece::T]);
    setup.lines = 222;
    let position = Position::set_up(&setup, &rules, &mut stream()).unwrap();
    assert_eq!((position.level(&rules), position.stage(&rules).lines_left), (28, 8));
    assert_eq!(position.supply().chances(&rules)[Piece::T as usize], 1.0 / 32.0);
}
