//! Garbage and the clock, against docs/reference/versus.md.

use linesmith_sim::{
    Chain, Ending, Fight, Move, Outcome, Position, Purpose, Rising, RuleSettings, Rules, Spin, StreamKey,
};

use crate::guideline::{DOUBLE_SLOT, WELL, board, facing, guideline, place, stream};
use crate::rules;

struct Side {
    rules: Rules,
    fight: Fight,
}

impl Side {
    fn new(settings: RuleSettings) -> Self {
        let rules = rules(settings);
        Self { fight: Fight::new(&rules, StreamKey::new(1, Purpose::Test)), rules }
    }

    fn receive(&mut self, rows: u32) {
        self.fight.receive(rows, None, &self.rules);
    }

    fn play(&mut self, rows: &str, chosen: Move) -> (Outcome, Position) {
        let mut position = facing(board(rows), chosen.placement.shape().piece(), Chain::NONE, &self.rules);
        let mut outcome = position.advance_unchecked(chosen, &self.rules, &mut stream());
        self.fight.follow(&mut position, &board(rows), chosen, &mut outcome, &self.rules);
        (outcome, position)
    }

    fn tetris(&mut self) -> Outcome {
        self.play(WELL, place("X/X/X/X", 9, 0)).0
    }

    /// Drops an O from its spawn, and gives the holes of the rows that rise.
    fn wait(&mut self) -> Vec<usize> {
        self.play("", place("XX/XX", 4, 0));
        self.fight.risen().to_vec()
    }
}

#[test]
fn attack_cancels_waiting_garbage_and_only_the_rest_is_sent() {
    for (waiting, sent, risen) in [(0, 4, 0), (3, 1, 0), (4, 0, 0), (6, 0, 2)] {
        let mut side = Side::new(guideline());
        side.receive(waiting);
        let outcome = side.tetris();
        assert_eq!((outcome.attack, outcome.sent, side.fight.risen().len()), (4, sent, risen));
        assert_eq!((side.fight.incoming(), side.fight.tally().attack), (0, 4));
    }
}

#[test]
fn the_oldest_attack_is_cancelled_first() {
    let mut side = Side::new(guideline().messiness(0.0));
    side.receive(5);
    side.receive(3);
    side.tetris();
    let runs: Vec<usize> = side.fight.risen().chunk_by(|a, b| a == b).map(<[usize]>::len).collect();
    assert_eq!(runs, [1, 3]);
}

#[test]
fn garbage_rises_under_the_stack_with_one_hole_in_each_row() {
    let mut side = Side::new(guideline().messiness(1.0));
    side.receive(3);
    let (_, position) = side.play("", place("XX/XX", 0, 0));
    let row = |hole: &usize| (0..10).map(|x| if x == *hole { '.' } else { 'X' }).collect::<String>();
    let expected: Vec<String> =
        ["XX........"; 2].map(String::from).into_iter().chain(side.fight.risen().iter().map(row)).collect();
    assert_eq!((position.board().rows(side.rules.size()), expected.len()), (expected, 5));
}

#[test]
fn each_attack_has_a_new_hole_which_then_moves_with_the_chance_of_the_rules() {
    let mut side = Side::new(guideline());
    let mut last = None;
    let mut moves = 0;
    let mut in_column = [0; 10];
    for _ in 0..500 {
        side.receive(21);
        let holes = side.wait();
        assert_ne!(Some(holes[0]), last);
        last = holes.last().copied();
        moves += holes.windows(2).filter(|pair| pair[0] != pair[1]).count();
        in_column[holes[0]] += 1;
    }
    // 10,000 rows at 0.3 deviate by 46, and 500 columns at 0.1 by 7.
    assert!((2850..3150).contains(&moves), "{moves}");
    assert!(in_column.iter().all(|count| (25..75).contains(count)), "{in_column:?}");
}

#[test]
fn a_clear_can_hold_garbage_back() {
    let mut side = Side::new(guideline().garbage_rises(Rising::WithoutClear));
    side.receive(6);
    side.tetris();
    assert_eq!((side.fight.risen().len(), side.fight.incoming()), (0, 2));
    assert_eq!(side.wait().len(), 2);
}

#[test]
fn a_stack_that_is_pushed_past_28_rows_loses() {
    for (rows, ending) in [(26, None), (27, Some(Ending::ToppedOut))] {
        let mut side = Side::new(guideline());
        side.receive(rows);
        assert_eq!(side.play("", place("XX/XX", 0, 0)).0.ending, ending);
    }
}

#[test]
fn a_lone_player_gets_garbage_at_the_stated_rate() {
    let mut side = Side::new(guideline().garbage_rate(0.4));
    let rows: usize = (0..2500).map(|_| side.wait().len()).sum();
    // A piece's rows have a variance of 0.16 × 7.5 − 0.4², so the sum deviates by 51.
    assert!((850..1150).contains(&rows), "{rows}");
}

#[test]
fn under_a_clock_keys_and_clears_take_time_and_garbage_waits() {
    let mut side = Side::new(guideline().clock("battletris".into()));
    side.fight.receive(1, Some(0), &side.rules.clone());
    // The pieces lock at ticks 0, 8, 16, 24 and 32, and the attack may rise from 30.
    assert_eq!([(); 5].map(|()| side.wait().len()), [0, 0, 0, 0, 1]);
    assert_eq!(side.fight.now(), 40);
    // A turn and four shifts, four rows, and the spawn.
    side.tetris();
    assert_eq!(side.fight.now(), 40 + 2 * 5 + 46 + 8);
    side.play(DOUBLE_SLOT, place("XXX/.X.", 1, 0).spinning(Spin::Full));
    assert_eq!(side.fight.now(), 104 + 2 * (5 + 19) + 41 + 8);
    assert_eq!(side.fight.tally().t_spins, 1);
}
