//! TETR.IO's and Jstris's rules, against docs/reference/online.md.

use std::collections::{BTreeMap, HashSet};

use linesmith_sim::keys::{Falling, Key, KeyCounts};
use linesmith_sim::{
    Aim, Board, Chain, Clear, Fight, Incoming, Kicks, KnownGame, Move, Piece, Purpose, RuleSettings, Rules, Size, Spin,
    StreamKey, Waiting,
};

use crate::guideline::{WELL, board, facing, guideline, place, stream};
use crate::{papers, rules};

fn tetrio() -> RuleSettings {
    papers().game(KnownGame::Tetrio)
}

fn jstris() -> RuleSettings {
    papers().game(KnownGame::Jstris)
}

/// The cells of a piece after these keys, unless one is blocked.
fn after(piece: Piece, keys: &[Key], rows: &str, settings: RuleSettings) -> Option<Vec<(usize, u32)>> {
    let (board, rules) = (board(rows), rules(settings));
    let start = Falling::spawn(piece, &board, &rules)?;
    let mut cells: Vec<_> = keys.iter().try_fold(start, |at, &key| at.press(key, &board, &rules))?.cells().collect();
    cells.sort_unstable();
    Some(cells)
}

fn tower(height: usize) -> String {
    vec!["....X....."; height].join("/")
}

#[test]
fn a_piece_appears_in_row_21_and_goes_higher_only_after_a_clear() {
    assert_eq!(after(Piece::T, &[], &tower(21), tetrio()).unwrap(), [(3, 21), (4, 21), (4, 22), (5, 21)]);
    assert_eq!(after(Piece::T, &[], &tower(22), tetrio()), None);
    let lowest = |settings| {
        let spawned = Falling::spawn_after(Chain::new(1, false), Piece::T, &board(&tower(24)), &rules(settings));
        spawned.and_then(|spawned| spawned.cells().map(|(_, y)| y).min())
    };
    assert_eq!((lowest(tetrio()), lowest(tetrio().clutch(false))), (Some(24), None));
}

#[test]
fn a_piece_may_lock_above_the_board_but_not_past_28_rows() {
    let survives = |height, settings| {
        board(&vec!["X........."; height].join("/"))
            .play(place("XX/XX", 0, height as u32).placement, &rules(settings))
            .is_some()
    };
    assert_eq!([survives(20, guideline()), survives(26, tetrio()), survives(27, tetrio())], [false, true, false]);
}

#[test]
fn half_turns_kick_as_their_game_says() {
    // On the floor a T cannot point down without its first kick, which is one row up.
    let flipped = [Key::HardDrop, Key::HalfTurn];
    assert_eq!(after(Piece::T, &flipped, "", tetrio()).unwrap(), [(3, 1), (4, 0), (4, 1), (5, 1)]);
    assert_eq!(after(Piece::T, &flipped, "", jstris()).unwrap(), [(3, 1), (4, 0), (4, 1), (5, 1)]);
    assert_eq!(after(Piece::T, &flipped, "", guideline()), None);
    // With a roof on its left, only TETR.IO has the second kick, up and to the right.
    let under_a_roof = [Key::Right, Key::HardDrop, Key::Left, Key::HalfTurn];
    let roof = "...X....../..........";
    assert_eq!(after(Piece::T, &under_a_roof, roof, tetrio()).unwrap(), [(4, 1), (5, 0), (5, 1), (6, 1)]);
    assert_eq!(after(Piece::T, &under_a_roof, roof, jstris()), None);
}

#[test]
fn with_srs_plus_the_i_kicks_alike_to_both_sides() {
    let column = |key, settings| after(Piece::I, &[Key::HardDrop, key], "", settings).unwrap()[0].0;
    assert_eq!([Key::Clockwise, Key::Anticlockwise].map(|key| column(key, tetrio())), [6, 3]);
    // From state L at the left wall, the first kick is one to the right. SRS tries two to the right before that.
    let at_the_wall = [&[Key::Anticlockwise][..], &[Key::Left; 4], &[Key::Anticlockwise]].concat();
    assert_eq!(after(Piece::I, &at_the_wall, "", tetrio()).unwrap()[0].0, 0);
    assert_eq!("SRS+".parse(), Ok(Kicks::SrsPlus));
}

#[test]
fn any_piece_that_cannot_move_after_a_turn_is_a_mini() {
    let (slot, target) = (board("XXXX..XXXX/XXX..XXXXX"), place(".XX/XX.", 3, 0).placement);
    let spins = |settings| {
        let moves = slot.moves(Piece::S, &rules(settings));
        moves.iter().filter(|one| one.placement == target).map(|one| one.spin).collect::<Vec<_>>()
    };
    assert_eq!((spins(tetrio()), spins(jstris())), (vec![Spin::Mini], vec![Spin::None]));
}

fn chain(combo: u32, difficult_clears: u32) -> Chain {
    Chain::new(combo, false).with_difficult_clears(difficult_clears, &rules(tetrio()))
}

#[test]
fn the_combo_multiplies_and_has_a_least_attack() {
    let rules = rules(tetrio());
    let sent = |lines, spin, before| rules.attack(Clear::new(lines, spin, false), before);
    assert_eq!([0, 1, 2, 5, 6, 15, 16].map(|combo| sent(1, Spin::None, chain(combo, 0))), [0, 0, 1, 1, 2, 2, 3]);
    assert_eq!([0, 1, 2, 3].map(|combo| sent(2, Spin::Full, chain(combo, 1))), [5, 6, 7, 8]);
    assert_eq!([1, 2, 3, 4].map(|lines| sent(lines, Spin::Mini, chain(0, 0))), [0, 1, 2, 4]);
    let rules = crate::rules(jstris());
    assert_eq!(
        [2, 4, 5, 12].map(|combo| rules.attack(Clear::new(1, Spin::None, false), chain(combo, 0))),
        [1, 1, 2, 5]
    );
}

#[test]
fn a_surge_goes_first_in_three_parts_and_a_perfect_clear_last() {
    let rules = rules(tetrio());
    let double = Clear::new(2, Spin::None, false);
    assert_eq!(rules.attack_parts(double, chain(0, 4), 1.0), [0, 0, 0, 1, 0]);
    assert_eq!(rules.attack_parts(double, chain(0, 5), 1.0), [1, 1, 2, 1, 0]);
    assert_eq!(rules.attack_parts(double, chain(0, 9), 1.0), [3, 3, 2, 1, 0]);
    assert_eq!(rules.attack_parts(double, chain(0, 9), 1.5), [4, 4, 4, 1, 0]);
    assert_eq!(chain(0, 9).after(double, &rules), chain(1, 0));
    let perfect = Clear::new(2, Spin::None, true);
    assert_eq!(rules.attack_parts(perfect, chain(0, 9), 1.0), [0, 0, 0, 2, 5]);
    assert_eq!(chain(0, 9).after(perfect, &rules), chain(1, 10));
}

#[test]
fn four_rows_that_remove_garbage_send_one_more() {
    let rules = rules(tetrio());
    for (garbage, attack, left) in [(0, 4, 0), (1, 5, 0), (5, 5, 1)] {
        let mut position = facing(board(WELL), Piece::I, Chain::NONE.with_garbage_rows(garbage), &rules);
        let outcome = position.advance(place("X/X/X/X", 9, 0), &rules, &mut stream()).unwrap();
        assert_eq!((outcome.attack, position.chain().garbage_rows()), (attack, left));
    }
}

#[test]
fn in_the_opener_phase_an_attack_cancels_twice_its_rows() {
    let rules = rules(tetrio());
    let outcome = |sent_before, rows, placed| {
        let mut waiting = Waiting::default();
        waiting.cancel([0, 0, 0, sent_before, 0], 1, &rules);
        waiting.receive(rows, 0);
        (waiting.cancel([0, 0, 0, 4, 0], placed, &rules)[3], waiting.rows())
    };
    assert_eq!([outcome(0, 3, 14), outcome(0, 10, 14), outcome(0, 10, 15)], [(1, 0), (0, 2), (0, 6)]);
    assert_eq!([outcome(10, 10, 2), outcome(11, 10, 2)], [(0, 2), (0, 6)]);
}

/// Makes a move that is not a game's first, and gives the holes of the rows that rise, and the attack.
fn follow(fight: &mut Fight, rows: &str, chosen: Move, rules: &Rules) -> (Vec<usize>, u32) {
    let mut position = facing(board(rows), chosen.placement.shape().piece(), Chain::NONE, rules);
    let mut outcome = position.advance_unchecked(chosen, rules, &mut stream());
    fight.follow(&mut position, &board(rows), chosen, &mut outcome, rules);
    (fight.risen().to_vec(), outcome.attack)
}

fn fight(rules: &Rules) -> Fight {
    Fight::new(rules, StreamKey::new(1, Purpose::Test))
}

#[test]
fn eight_rows_rise_at_a_time_with_one_hole_for_each_attack() {
    let rules = rules(tetrio());
    let mut fight = fight(&rules);
    let mut rise = |rows| {
        fight.receive(rows, None, &rules);
        follow(&mut fight, "", place("XX/XX", 4, 0), &rules).0
    };
    let (first, rest) = (rise(11), rise(0));
    assert_eq!((&first[..], &rest[..]), (&[first[0]; 8][..], &[first[0]; 3][..]));
    let holes: Vec<usize> = (0..1000).map(|_| rise(1)[0]).collect();
    let repeats = holes.windows(2).filter(|pair| pair[0] == pair[1]).count();
    assert!((70..130).contains(&repeats), "{repeats}");
}

#[test]
fn the_pace_sets_the_clock_and_attacks_grow_with_it() {
    let rules = rules(tetrio().attack_growth([1.0, 0.5]).pps(0.25));
    let mut fight = fight(&rules);
    fight.start_second(&rules);
    assert_eq!(fight.now(), 120);
    // At 2 seconds the factor is 1.5.
    assert_eq!(follow(&mut fight, WELL, place("X/X/X/X", 9, 0), &rules).1, 6);
    assert_eq!(fight.now(), 360);
    fight.receive(2, Some(340), &rules);
    fight.receive(1, Some(341), &rules);
    assert_eq!((fight.incoming(), fight.due()), (3, 2));
}

#[test]
fn a_search_sees_garbage_rise_as_the_rules_say() {
    let rules = rules(tetrio());
    let seen = |garbage: Incoming| (garbage.rows(), garbage.risen());
    let start = Incoming::of(12).rising(3);
    assert_eq!(seen(start.after(0, 0, &rules)), (12, 3));
    assert_eq!(seen(start.after(0, 0, &rules).after(0, 0, &rules)), (12, 11));
    assert_eq!(seen(start.after(2, 1, &rules)), (11, 0));
    assert_eq!(seen(start.after(0, 0, &rules).after(4, 20, &rules)), (3, 3));
    assert_eq!(seen(Incoming::of(12).after(0, 0, &rules)), (12, 0));
}

/// Every move with its fewest keys, by trying all keys from all places.
fn fewest_keys(start: Falling, board: &Board, rules: &Rules) -> BTreeMap<(linesmith_sim::Placement, Spin), u32> {
    let (mut fewest, mut seen, mut latest) = (BTreeMap::new(), HashSet::from([start]), vec![start]);
    for keys in 0..100 {
        let mut next = Vec::new();
        for at in latest {
            let rest = at.press(Key::HardDrop, board, rules).unwrap();
            fewest.entry((rest.landing(board, rules), rest.spin())).or_insert(keys);
            let once = [Key::Left, Key::Right, Key::Clockwise, Key::Anticlockwise, Key::HalfTurn];
            next.extend(once.iter().filter_map(|&key| at.press(key, board, rules)));
            next.extend(std::iter::successors(Some(at), |at| at.press(Key::SoftDrop, board, rules)));
        }
        next.retain(|&at| seen.insert(at));
        latest = next;
    }
    fewest
}

#[test]
fn the_keys_of_each_move_are_the_fewest() {
    let mut stream = stream();
    let mut longest = 0;
    for (round, settings) in [tetrio(), jstris(), guideline()].iter().cycle().take(30).enumerate() {
        let rules = rules(settings.clone());
        let mut column = || (0..round % 20 + 3).map(|y| u32::from(stream.below(3) == 0) << y).sum();
        let board =
            Board::from_columns(std::array::from_fn::<_, { Size::MAX_WIDTH }, _>(
                |x| if x < 10 { column() } else { 0 },
            ));
        for start in Piece::ALL.into_iter().filter_map(|piece| Falling::spawn(piece, &board, &rules)) {
            let counts = KeyCounts::from(start, &board, &rules);
            for ((placement, spin), keys) in fewest_keys(start, &board, &rules) {
                assert_eq!(counts.of(placement, spin), Some(keys), "{placement:?} {spin}");
                longest = longest.max(keys);
            }
        }
    }
    assert!(longest > 8, "{longest}");
}

#[test]
fn each_part_can_be_changed_and_the_rules_say_so() {
    let words = |settings| rules(settings).to_string();
    assert!(words(tetrio()).ends_with("as in tetrio, clock tetrio at 2 pieces a second, for wins in 1000 pieces"));
    assert!(words(tetrio().garbage_cap(4).surge_from(0)).contains("as in tetrio, garbage_cap 4, surge_from off,"));
    assert!(words(jstris().aim(Aim::Attack)).ends_with("as in jstris, for attack in 1000 pieces"));
    for game in [tetrio(), jstris()] {
        let own = rules(game.clone().pps(3.0));
        assert_eq!(rules(RuleSettings::from(&own)), own);
        assert_eq!(papers().aim(Aim::Wins).apply(&rules(game.clone().aim(Aim::Attack))).unwrap(), rules(game.clone()));
        assert_eq!(game.apply(&own).unwrap(), own);
        assert_eq!(guideline().apply(&own).unwrap(), rules(guideline()));
    }
    for (settings, fix) in [(tetrio().pps(1e-9), "at least 0.01"), (tetrio().attack_growth([-1.0, 0.1]), "180,0.008")] {
        assert!(settings.apply(&Rules::default()).unwrap_err().to_string().contains(fix));
    }
}
