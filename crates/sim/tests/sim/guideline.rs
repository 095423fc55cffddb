//! The Guideline's spawn, lock-out, spins and attack, against docs/reference/versus.md.

use linesmith_sim::keys::{self, Falling, Key};
use linesmith_sim::{
    Aim, Board, Chain, Clear, IllegalMove, KeyPresses, Kicks, KnownGame, Move, Moves, Outcome, Piece, Placement,
    Position, Purpose, RuleSettings, Rules, Setup, Size, Spin, Stream, StreamKey,
};

use crate::{papers, rules};

pub const DOUBLE_SLOT: &str = "XX......../X...XXXXXX/XX.XXXXXXX";
pub const WELL: &str = "X........./XXXXXXXXX./XXXXXXXXX./XXXXXXXXX./XXXXXXXXX.";

pub fn guideline() -> RuleSettings {
    papers().game(KnownGame::Guideline)
}

pub fn board(rows: &str) -> Board {
    Board::parse(&rows.replace('/', "\n"), Size::new(10, 28).unwrap()).unwrap()
}

pub fn place(shape: &str, column: usize, row: u32) -> Move {
    let shape = Piece::ALL.into_iter().flat_map(Piece::shapes).find(|other| other.to_string() == shape).unwrap();
    Move::new(Placement::new(shape, column, row))
}

pub fn stream() -> Stream {
    StreamKey::new(1, Purpose::Test).stream()
}

pub fn facing(board: Board, piece: Piece, chain: Chain, rules: &Rules) -> Position {
    let mut setup = Setup::new(board).with_pieces(&[piece]);
    setup.chain = chain;
    Position::set_up(&setup, &RuleSettings::default().preview(0).apply(rules).unwrap(), &mut stream()).unwrap()
}

fn play(rows: &str, chosen: Move, chain: Chain) -> Result<(Outcome, Chain), IllegalMove> {
    let rules = rules(guideline());
    let mut position = facing(board(rows), chosen.placement.shape().piece(), chain, &rules);
    position.advance(chosen, &rules, &mut stream()).map(|outcome| (outcome, position.chain()))
}

fn spins_at(rows: &str, target: Move) -> Vec<Spin> {
    let moves = board(rows).moves(target.placement.shape().piece(), &rules(guideline()));
    moves.into_iter().filter(|chosen| chosen.placement == target.placement).map(|chosen| chosen.spin).collect()
}

/// A column this high under the spawn.
fn tower(height: usize) -> String {
    vec!["....X....."; height].join("/")
}

#[test]
fn a_piece_spawns_with_its_centre_in_row_19_or_else_20() {
    let spawned = |piece, rows: &str, rules: &Rules| {
        Falling::spawn(piece, &board(rows), rules).map(|falling| falling.cells().collect::<Vec<_>>())
    };
    let own = rules(guideline());
    assert_eq!(spawned(Piece::T, "", &own), Some(vec![(3, 19), (4, 19), (4, 20), (5, 19)]));
    assert_eq!(spawned(Piece::I, "", &own), Some(vec![(3, 19), (4, 19), (5, 19), (6, 19)]));
    assert_eq!(spawned(Piece::O, "", &own), Some(vec![(4, 19), (4, 20), (5, 19), (5, 20)]));
    assert_eq!(spawned(Piece::T, &tower(20), &own), Some(vec![(3, 20), (4, 20), (4, 21), (5, 20)]));
    assert_eq!(spawned(Piece::T, &tower(21), &own), None);
    let by_keys = rules(papers().moves(Moves::Keys));
    assert_eq!(spawned(Piece::T, "", &by_keys), Some(vec![(3, 18), (4, 18), (4, 19), (5, 18)]));
}

#[test]
fn a_piece_locks_out_only_if_it_is_wholly_above_the_board() {
    let is_fatal = |height, chosen| play(&tower(height), chosen, Chain::NONE).unwrap().0.is_fatal();
    assert!(!is_fatal(19, place("X/X/X/X", 4, 19)));
    assert!(is_fatal(20, place("XXXX", 3, 20)));
    assert!(!is_fatal(20, place("XXX/X..", 3, 19)));
}

#[test]
fn three_corners_with_both_in_front_make_a_full_spin_and_with_one_a_mini() {
    assert_eq!(spins_at(DOUBLE_SLOT, place("XXX/.X.", 1, 0)), [Spin::Full]);
    // The wall gives two corners. The same place is also a plain drop.
    assert_eq!(spins_at(".XXXXXXXXX", place("X./XX/X.", 0, 0)), [Spin::None, Spin::Mini]);
    // So does the floor.
    assert_eq!(spins_at("XX..X...../X...XXXXXX", place(".X./XXX", 1, 0)), [Spin::Mini]);
}

#[test]
fn two_corners_another_piece_or_a_last_move_that_is_no_turn_make_no_spin() {
    assert_eq!(spins_at("X...XXXXXX/XX.XXXXXXX", place("XXX/.X.", 1, 0)), [Spin::None]);
    let own = rules(guideline());
    assert!(board(DOUBLE_SLOT).moves(Piece::S, &own).iter().all(|chosen| chosen.spin == Spin::None));
    assert!(
        board(DOUBLE_SLOT)
            .moves(Piece::T, &rules(papers().moves(Moves::Keys)))
            .iter()
            .all(|one| one.spin == Spin::None)
    );

    let notch = board(".XXXXXXXXX");
    let spin_after = |keys: &[Key]| {
        let spawn = Falling::spawn(Piece::T, &notch, &own).unwrap();
        let end = keys.iter().fold(spawn, |at, &key| at.press(key, &notch, &own).unwrap());
        assert_eq!(end.landing(&notch, &own), place("X./XX/X.", 0, 0).placement);
        end.spin()
    };
    use Key::{Clockwise, HardDrop, Left};
    assert_eq!(spin_after(&[Clockwise, Left, Left, Left, Left, HardDrop]), Spin::None);
    assert_eq!(spin_after(&[Left, Left, Left, HardDrop, Clockwise, HardDrop]), Spin::Mini);
}

#[test]
fn the_fifth_kick_makes_a_full_spin_with_one_corner_in_front() {
    let rows = "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X..XXXXXXX";
    let target = place("X./XX/X.", 1, 0);
    assert!(spins_at(rows, target).contains(&Spin::Full));
    let own = rules(guideline());
    let spawn = Falling::spawn(Piece::T, &board(rows), &own).unwrap();
    let keys = keys::shortest_spin(spawn, target.placement, Spin::Full, &board(rows), &own).unwrap();
    assert_eq!(keys[keys.len() - 2..], [Key::Clockwise, Key::HardDrop]);
    assert_eq!(play(rows, target.spinning(Spin::Full), Chain::NONE).unwrap().0.attack, 4);
}

#[test]
fn a_move_with_the_wrong_spin_is_refused() {
    let slot = place("XXX/.X.", 1, 0);
    assert_eq!(play(DOUBLE_SLOT, slot, Chain::NONE), Err(IllegalMove::WrongSpin));
    assert_eq!(play(DOUBLE_SLOT, slot.spinning(Spin::Mini), Chain::NONE), Err(IllegalMove::WrongSpin));
    assert_eq!(play("", place("XX/XX", 0, 0).spinning(Spin::Full), Chain::NONE), Err(IllegalMove::WrongSpin));
}

#[test]
fn clears_send_the_rows_of_the_tables() {
    let sent = |rules: &Rules, spin, lines| rules.attack(Clear::new(lines, spin, false), Chain::NONE);
    let usual = rules(guideline());
    assert_eq!([0, 1, 2, 3, 4].map(|lines| sent(&usual, Spin::None, lines)), [0, 0, 1, 2, 4]);
    assert_eq!([0, 1, 2, 3].map(|lines| sent(&usual, Spin::Mini, lines)), [0, 0, 1, 2]);
    assert_eq!([0, 1, 2, 3].map(|lines| sent(&usual, Spin::Full, lines)), [0, 2, 4, 6]);
    let other =
        rules(guideline().clear_attack("1, 2,3,9".into()).mini_attack("5,6,7".into()).spin_attack("8,0,1".into()));
    assert_eq!([sent(&other, Spin::None, 4), sent(&other, Spin::Mini, 2), sent(&other, Spin::Full, 1)], [9, 6, 8]);
}

#[test]
fn back_to_back_adds_one_and_only_a_plain_clear_of_up_to_three_rows_ends_it() {
    let alive = Chain::new(0, true);
    let after =
        |rows, chosen, chain| play(rows, chosen, chain).map(|(outcome, chain)| (outcome.attack, chain.back_to_back()));
    let double = place("XXX/.X.", 1, 0).spinning(Spin::Full);
    assert_eq!(after(WELL, place("X/X/X/X", 9, 0), Chain::NONE), Ok((4, true)));
    assert_eq!(after(WELL, place("X/X/X/X", 9, 0), alive), Ok((5, true)));
    assert_eq!(after(DOUBLE_SLOT, double, alive), Ok((5, true)));
    assert_eq!(after(".XXXXXXXXX", place("X./XX/X.", 0, 0).spinning(Spin::Mini), alive), Ok((1, true)));
    assert_eq!(after(".XXXXXXXXX", place("X./XX/X.", 0, 0), alive), Ok((0, false)));
    assert_eq!(after("", place("XX/XX", 0, 0), alive), Ok((0, true)));
    // A spin that clears nothing starts no chain.
    assert_eq!(after("XX......../X...XXXXX./XX.XXXXXX.", double, Chain::NONE), Ok((0, false)));
}

#[test]
fn a_combo_adds_by_the_clearing_pieces_directly_before() {
    let single = |before| play(".XXXXXXXXX", place("X/X/X/X", 0, 0), Chain::new(before, false)).unwrap();
    assert_eq!(
        (0..14).map(|before| single(before).0.attack).collect::<Vec<_>>(),
        [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
    );
    assert_eq!(single(3).1.combo(), 4);
    assert_eq!(play("", place("XX/XX", 0, 0), Chain::new(3, false)).unwrap().1.combo(), 0);
}

#[test]
fn a_perfect_clear_sends_ten_in_place_of_all_else() {
    let (outcome, _) = play(&["XXXXXXXXX."; 4].join("/"), place("X/X/X/X", 9, 0), Chain::new(6, true)).unwrap();
    assert_eq!((outcome.is_perfect, outcome.attack), (true, 10));
    let without = rules(guideline().perfect_attack(0));
    assert_eq!(without.attack(Clear::new(4, Spin::None, true), Chain::new(6, true)), 4 + 1 + 3);
}

#[test]
fn a_drop_takes_its_turns_and_shifts_and_a_spin_its_soft_drop_too() {
    let own = rules(guideline());
    for piece in Piece::ALL {
        let spawn = Falling::spawn(piece, &Board::EMPTY, &rules(guideline().kicks(Kicks::None))).unwrap();
        for drop in Board::EMPTY.drops(piece, own.size()) {
            let keys = keys::shortest_path(spawn, drop, &Board::EMPTY, &rules(guideline().kicks(Kicks::None))).unwrap();
            let effort = KeyPresses::of(Move::new(drop), &Board::EMPTY, &own);
            assert_eq!((effort.presses as usize, effort.soft_rows), (keys.len() - 1, 0), "{drop:?}");
        }
    }
    let effort = KeyPresses::of(place("XXX/.X.", 1, 0).spinning(Spin::Full), &board(DOUBLE_SLOT), &own);
    assert_eq!((effort.presses, effort.soft_rows), (2 + 2 + 1, 19));
}

#[test]
fn its_details_imply_their_rules_and_contradictions_are_refused() {
    let of = |settings: RuleSettings| settings.apply(&Rules::default());
    assert_eq!(rules(guideline().garbage_rate(0.5)).aim(), Aim::Attack);
    let short = rules(guideline().length(50).kicks(Kicks::None));
    assert_eq!(
        (short.aim(), short.length(), short.moves(), short.kicks()),
        (Aim::Wins, Some(50), Moves::Guideline, Kicks::None)
    );
    assert_eq!(rules(papers().messiness(1.0).clock("battletris".into())), Rules::default());
    let alone = || guideline().aim(Aim::Attack);
    assert_eq!(rules(alone().clock("battletris".into())), rules(alone()));
    assert_eq!(rules(guideline().clock("8,2,36,41,41,46,1,30".into())), rules(guideline().clock("Battletris".into())));
    assert_eq!(rules(RuleSettings::from(&short)), short);
    assert!("none+".parse::<linesmith_sim::Kicks>().is_err());
    for (settings, named) in [
        (papers().aim(Aim::Wins), "aim wins contradicts moves drop"),
        (guideline().moves(Moves::Keys), "aim wins contradicts moves keys"),
        (guideline().aim(Aim::Wins).garbage_rate(0.5), "aim wins contradicts garbage_rate 0.5"),
        (guideline().aim(Aim::Attack).lines(9), "aim attack contradicts lines 9"),
        (guideline().board(Size::new(10, 25).unwrap()), "24 rows at most"),
        (guideline().spin_attack("2,4".into()), "has 2 numbers; give three"),
        (papers().combo_attack("1,-1".into()), "combo_attack"),
        (guideline().clock("0,0,0,0,0,0,0,0".into()), "a spawn (1 or more)"),
    ] {
        let message = of(settings).unwrap_err().to_string();
        assert!(message.contains(named), "{message}");
    }
}
