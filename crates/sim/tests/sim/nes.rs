//! The NES's game, against the console's tables and a piece that is moved cell by cell.

use std::collections::BTreeSet;

use linesmith_sim::keys::{Falling, Key, Tap, Tapping, taps_to};
use linesmith_sim::{
    Aim, Board, Ending, IllegalMove, Kicks, KnownGame, Move, Moves, Piece, Placement, Position, Purpose, RuleSettings,
    Rules, Size, StreamKey,
};

use crate::{papers, rules};

/// Cells from a piece's centre, with y downwards.
pub type State = [(i32, i32); 4];

pub const STATES: [(Piece, &[State]); 7] = [
    (
        Piece::T,
        &[
            [(-1, 0), (0, 0), (1, 0), (0, 1)],
            [(0, -1), (-1, 0), (0, 0), (0, 1)],
            [(-1, 0), (0, 0), (1, 0), (0, -1)],
            [(0, -1), (0, 0), (1, 0), (0, 1)],
        ],
    ),
    (
        Piece::J,
        &[
            [(-1, 0), (0, 0), (1, 0), (1, 1)],
            [(0, -1), (0, 0), (-1, 1), (0, 1)],
            [(-1, -1), (-1, 0), (0, 0), (1, 0)],
            [(0, -1), (1, -1), (0, 0), (0, 1)],
        ],
    ),
    (
        Piece::L,
        &[
            [(-1, 0), (0, 0), (1, 0), (-1, 1)],
            [(-1, -1), (0, -1), (0, 0), (0, 1)],
            [(1, -1), (-1, 0), (0, 0), (1, 0)],
            [(0, -1), (0, 0), (0, 1), (1, 1)],
        ],
    ),
    (Piece::Z, &[[(-1, 0), (0, 0), (0, 1), (1, 1)], [(1, -1), (0, 0), (1, 0), (0, 1)]]),
    (Piece::S, &[[(0, 0), (1, 0), (-1, 1), (0, 1)], [(0, -1), (0, 0), (1, 0), (1, 1)]]),
    (Piece::I, &[[(-2, 0), (-1, 0), (0, 0), (1, 0)], [(0, -2), (0, -1), (0, 0), (0, 1)]]),
    (Piece::O, &[[(-1, 0), (0, 0), (-1, 1), (0, 1)]]),
];
/// The frames for a row at levels 0 to 29.
pub const GRAVITY: [u32; 30] =
    [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1];

pub fn nes() -> RuleSettings {
    papers().game(KnownGame::Nes)
}

/// Presses `taps` frame by frame, as the console would, and returns the cells in which the piece locks.
pub fn pressed(board: &Board, piece: Piece, taps: &[Tap], level: u32, tap_hz: u32) -> BTreeSet<(usize, u32)> {
    for (index, first) in taps.iter().enumerate() {
        let keeps_the_rate = |(gaps, tap): (u32, &Tap)| tap.frame - first.frame >= gaps * 60 / tap_hz;
        assert!((0..).zip(&taps[index..]).all(keeps_the_rate), "{taps:?}");
    }
    let states = STATES.iter().find(|(known, _)| *known == piece).unwrap().1;
    let cells = |(x, y, state): (i32, i32, usize)| states[state].map(|(dx, dy)| (x + dx, 19 - y - dy));
    let fits =
        |at| cells(at).iter().all(|&(x, y)| (0..10).contains(&x) && y >= 0 && !board.is_filled(x as usize, y as u32));
    let mut at = (5, 0, 0);
    for frame in 0.. {
        for key in taps.iter().filter(|tap| tap.frame == frame).flat_map(|tap| tap.keys()) {
            let (x, y, state) = at;
            let tried = match key {
                Key::Left => (x - 1, y, state),
                Key::Right => (x + 1, y, state),
                Key::Clockwise => (x, y, (state + 1) % states.len()),
                Key::Anticlockwise => (x, y, (state + states.len() - 1) % states.len()),
                _ => panic!("{key} is no tap"),
            };
            at = if fits(tried) { tried } else { at };
        }
        if (frame + 1) % GRAVITY[level as usize] == 0 {
            if !fits((at.0, at.1 + 1, at.2)) {
                assert!(fits(at) && taps.iter().all(|tap| tap.frame <= frame));
                break;
            }
            at.1 += 1;
        }
    }
    cells(at).iter().map(|&(x, y)| (x as usize, y as u32)).collect()
}

/// Checks the taps of every placement, and returns the placements.
pub fn assert_taps_land(board: &Board, piece: Piece, level: u32, tap_hz: u32) -> Vec<Placement> {
    let rules = rules(nes().level(level).tap_hz(tap_hz.into()));
    let placements = board.placements(piece, &rules);
    for &target in &placements {
        let start = Tapping::new(Falling::spawn(piece, board, &rules).unwrap(), rules.pace(level).unwrap());
        let taps = taps_to(target, start, board, &rules).unwrap();
        assert_eq!(pressed(board, piece, &taps, level, tap_hz), target.cells().collect(), "{taps:?}");
    }
    placements
}

#[test]
fn pressing_a_moves_taps_frame_by_frame_lands_the_piece_there() {
    let caves = "......XX..\nXX.....X..\n.......X.X\n....X..X..\nX...XXXXX.\nX.XXXXXXX.";
    let board = Board::parse(caves, Size::STANDARD).unwrap();
    let mut tucks = 0;
    for (piece, (level, tap_hz)) in
        Piece::ALL.into_iter().zip([(18, 10), (19, 12), (29, 30), (9, 20), (18, 14), (19, 10), (15, 60)])
    {
        let placements = assert_taps_land(&board, piece, level, tap_hz);
        tucks += placements.iter().filter(|&&at| at != board.drop_shape(at.shape(), at.column())).count();
    }
    assert!(tucks > 10, "{tucks}");
}

#[test]
#[ignore = "needs the reference data"]
fn every_reference_position_has_its_placements_and_taps_land_each() {
    let folder = std::env::var("LINESMITH_SHARED").expect("set LINESMITH_SHARED");
    let text = std::fs::read_to_string(std::path::Path::new(&folder).join("nes/placements.jsonl")).unwrap();
    assert!(!text.is_empty());
    for line in text.lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let rows: Vec<&str> = record["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let board = Board::parse(&rows.join("\n"), Size::STANDARD).unwrap();
        let [level, tap_hz] = ["level", "tap_hz"].map(|key| record[key].as_u64().unwrap() as u32);
        let placements = assert_taps_land(&board, record["piece"].as_str().unwrap().parse().unwrap(), level, tap_hz);
        let survivors = placements.into_iter().filter(|&at| board.play(at, &Rules::default()).is_some());
        let found: BTreeSet<_> = survivors.map(|at| (at.shape().to_string(), at.column(), at.row())).collect();
        assert_eq!(found, serde_json::from_value(record["placements"].clone()).unwrap(), "{line}");
    }
}

#[test]
fn a_walls_reach_is_the_highest_stack_that_an_upright_i_crosses() {
    let at_10_hz = rules(nes());
    assert_eq!([18, 19].map(|level| at_10_hz.wall_reach(level)[0]), [10, 6]);
    let upright = Piece::I.shapes().next().unwrap();
    for (level, tap_hz) in
        [(18, 10.0), (19, 10.0), (19, 12.0), (19, 15.0), (29, 20.0), (29, 30.0), (19, 14.0), (29, 24.0), (29, 29.0)]
    {
        let rules = rules(nes().level(level).tap_hz(tap_hz));
        for (wall, reach) in [0, 9].into_iter().zip(rules.wall_reach(level)) {
            let gets_there = |height: u32| {
                let board =
                    Board::from_columns(std::array::from_fn(
                        |x| if x < 10 && x != wall { (1 << height) - 1 } else { 0 },
                    ));
                board.placements(Piece::I, &rules).contains(&Placement::new(upright, wall, 0))
            };
            assert!(gets_there(reach) && !gets_there(reach + 1), "level {level}, {tap_hz} Hz, column {wall}");
        }
    }
    assert_eq!(Rules::default().wall_reach(0), [20, 20]);
}

#[test]
fn naming_the_game_that_is_played_already_changes_nothing() {
    for (game, own) in [
        (KnownGame::Nes, nes().tap_hz(15.0).level(19).lines(100)),
        (KnownGame::Guideline, papers().game(KnownGame::Guideline).clock("battletris".into()).preview(4)),
        (KnownGame::Papers, papers().board(Size::new(10, 10).unwrap())),
    ] {
        let own = rules(own);
        assert_eq!(papers().game(game).apply(&own).unwrap(), own);
    }
    assert_eq!(nes().apply(&rules(papers().tap_hz(15.0))).unwrap(), rules(nes()));
}

#[test]
fn levels_rise_and_pieces_fall_as_on_the_console() {
    let first_level_ups =
        [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140), (25, 200), (29, 200)];
    for (start, lines) in first_level_ups {
        let rules = rules(nes().level(start));
        assert_eq!(
            [0, lines - 1, lines, lines + 9, lines + 10].map(|lines| rules.level_after(lines) - start),
            [0, 0, 1, 1, 2]
        );
    }
    let rules = rules(nes());
    assert_eq!([229, 230, u64::MAX].map(|lines| rules.level_after(lines)), [28, 29, 255]);
    assert!((0..).zip(GRAVITY).all(|(level, frames)| rules.pace(level).unwrap().frames_per_row == frames));
}

/// Clears two rows at a time with Os until the game ends, and returns each clear's points.
fn doubles(settings: RuleSettings) -> (Vec<u32>, Position) {
    let rules = rules(settings.odds("O=1".into()));
    let mut stream = StreamKey::new(1, Purpose::Test).stream();
    let mut position = Position::new(&rules, &mut stream);
    let mut points = Vec::new();
    while position.deal(&rules, &mut stream).is_some() {
        let placement = Placement::new(Piece::O.shapes().next().unwrap(), position.placed() as usize % 5 * 2, 0);
        let outcome = position.advance(Move::new(placement), &rules, &mut stream).unwrap();
        points.extend((outcome.lines > 0).then_some(outcome.points));
    }
    (points, position)
}

#[test]
fn a_clear_scores_by_the_level_after_it_and_the_limit_on_lines_ends_the_game() {
    let (points, position) = doubles(nes().level(0).lines(11));
    assert_eq!(points, [100, 100, 100, 100, 200, 200]);
    assert_eq!((position.ending(), position.lines(), position.points()), (Some(Ending::Finished), 12, 800));

    // 64 doubles at level 18, five at each of 19 to 28, and the last at 29.
    let (points, position) = doubles(nes());
    assert_eq!((points.len(), position.points()), (115, 64 * 1900 + 5 * 24_500 + 3000));
}

#[test]
fn a_move_that_taps_reached_at_the_start_is_refused_once_the_level_is_too_fast() {
    let rules = rules(nes().level(28).lines(1000).odds("O=1".into()));
    let mut stream = StreamKey::new(1, Purpose::Test).stream();
    let mut position = Position::new(&rules, &mut stream);
    let refusal = (0..).find_map(|turn: usize| {
        position.deal(&rules, &mut stream);
        let placement = Placement::new(Piece::O.shapes().next().unwrap(), turn % 5 * 2, 0);
        // From level 29 the Os go on the left wall, until that is out of reach.
        let placement =
            if position.lines() < 200 { placement } else { position.board().drop_shape(placement.shape(), 0) };
        position.advance(Move::new(placement), &rules, &mut stream).err()
    });
    assert_eq!((refusal, position.level(&rules)), (Some(IllegalMove::Unreachable), 29));
    assert!(position.board().placements(Piece::O, &rules).iter().any(|at| at.column() == 0));
}

#[test]
fn a_game_replaces_the_rules_below_it_and_single_rules_override_it() {
    let below = papers().hold(true).length(50).board(Size::new(6, 6).unwrap());
    let plain = rules(nes());
    assert_eq!(Rules::default().with_layers([&below, &nes()]).unwrap(), plain);
    assert_eq!((plain.moves(), plain.preview(), plain.length(), plain.line_limit()), (Moves::Taps, 1, None, Some(230)));
    assert_eq!(rules(RuleSettings::from(&plain)), plain);
    assert_eq!(papers().game(KnownGame::Papers).apply(&plain).unwrap(), Rules::default());

    let changed = rules(nes().level(9).moves(Moves::Drop).aim(Aim::Lines));
    assert_eq!((changed.start_level(), changed.pace(9), changed.line_limit()), (Some(9), None, None));
    assert_eq!(rules(papers().tap_hz(15.0)).start_level(), Some(18));
    for clash in
        [nes().kicks(Kicks::Srs).tap_hz(12.0), nes().moves(Moves::Drop).tap_hz(12.0), nes().aim(Aim::Lines).lines(9)]
    {
        assert!(clash.apply(&plain).unwrap_err().to_string().contains("contradicts"));
    }
}
