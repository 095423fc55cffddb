//! Held keys, against the console's own routine with every input in every frame.

use std::collections::{BTreeMap, BTreeSet};

use linesmith_sim::keys::{Falling, Hold, Key, Tap, Tapping, das_ends, openings, taps_to};
use linesmith_sim::{Board, IllegalMove, Move, Piece, Placement, Position, RuleSettings, Rules, Setup};

use crate::console::{Cells, Console, rough_board, widest};
use crate::guideline::stream;
use crate::nes::nes;
use crate::rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Machine {
    at: (i32, i32, usize),
    /// -1 for left, 1 for right, or 0.
    held: i32,
    counter: u8,
    /// The frames until the next tap.
    wait: u32,
}

/// The counter is as good at 15 as at 16: a held key shifts in the next frame.
const CHARGED: u8 = 15;

impl Console<'_> {
    fn spawned(&self, counter: u8) -> [Machine; 3] {
        [0, -1, 1].map(|held| Machine { at: (5, 0, 0), held, counter, wait: 0 })
    }

    /// A frame with this key down and this many turns clockwise: the machine after it, or where it locks and its counter.
    /// `None` if the input taps too soon.
    fn frame(&self, mut now: Machine, frame: u32, held: i32, turn: usize) -> Option<Result<Machine, (Machine, u8)>> {
        let is_pressed = held != 0 && held != now.held;
        if is_pressed || turn > 0 {
            (now.wait == 0).then_some(())?;
            now.wait = self.frames_per_tap;
        }
        now.held = held;
        now.counter = if is_pressed { 0 } else { now.counter + u8::from(held != 0) };
        if is_pressed || (held != 0 && now.counter >= 16) {
            let shifted = (now.at.0 + held, now.at.1, now.at.2);
            (now.at, now.counter) = if self.fits(shifted) { (shifted, now.counter.min(10)) } else { (now.at, 16) };
        }
        let turned = (now.at.0, now.at.1, (now.at.2 + turn) % self.states().len());
        now.at = if self.fits(turned) { turned } else { now.at };
        for _ in 0..self.falls_in(frame) {
            if !self.fits((now.at.0, now.at.1 + 1, now.at.2)) {
                return Some(Err((now, now.counter.min(CHARGED))));
            }
            now.at.1 += 1;
        }
        Some(Ok(Machine { wait: now.wait.saturating_sub(1), ..now }))
    }

    /// Each way that a frame can go.
    fn frames(&self, now: Machine, frame: u32) -> impl Iterator<Item = Result<Machine, (Machine, u8)>> {
        let inputs = [0, -1, 1].into_iter().flat_map(|held| [0, 1, 3].map(|turn| (held, turn)));
        inputs.filter_map(move |(held, turn)| self.frame(now, frame, held, turn))
    }

    /// The machines as each frame begins, and where the piece can lock, with the highest counter.
    fn every_way(&self, counter: u8) -> (Vec<BTreeSet<Machine>>, BTreeMap<Cells, u8>) {
        let (mut all, mut locked) = (vec![BTreeSet::from(self.spawned(counter))], BTreeMap::new());
        for frame in 0.. {
            let mut next = BTreeSet::new();
            for result in all[frame as usize].iter().flat_map(|&now| self.frames(now, frame)) {
                match result {
                    Ok(later) => _ = next.insert(later),
                    Err((end, counter)) => {
                        let best = locked.entry(end.at).or_insert(counter);
                        *best = counter.max(*best);
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            all.push(next);
        }
        (all, locked.into_iter().filter_map(|(at, counter)| Some((self.cells(at)?, counter))).collect())
    }

    /// Where the piece locks if these keys are pressed, and the counter then.
    fn held_down(&self, counter: u8, mut taps: &[Tap]) -> (Cells, u8) {
        let side = |key| if key == Key::Left { -1 } else { 1 };
        let mut now = self.spawned(counter)[0];
        if let Some((Tap { hold: Some(Hold::FromBeforeTheSpawn(key)), .. }, rest)) = taps.split_first() {
            (now.held, taps) = (side(*key), rest);
        }
        for frame in 0.. {
            let tap = taps.iter().find(|tap| tap.frame == frame);
            let held = match tap.and_then(|tap| tap.hold) {
                None => now.held,
                Some(Hold::Press(key)) => side(key),
                Some(_) => 0,
            };
            let turn = tap.and_then(|tap| tap.turn).map_or(0, |key| if key == Key::Clockwise { 1 } else { 3 });
            match self.frame(now, frame, held, turn).expect("the taps keep their rate") {
                Ok(later) => now = later,
                Err((end, counter)) => return (self.cells(end.at).unwrap(), counter),
            }
        }
        unreachable!()
    }
}

fn with_das(level: u32, tap_hz: u32) -> Rules {
    rules(nes().das(true).double_gravity(true).level(level).tap_hz(tap_hz.into()))
}

fn start(piece: Piece, board: &Board, rules: &Rules, counter: u8) -> Tapping {
    let pace = rules.pace(rules.level_after(0)).unwrap();
    Tapping::new(Falling::spawn(piece, board, rules).unwrap(), pace).with_das_delay(CHARGED - counter)
}

#[test]
fn held_keys_reach_what_every_input_in_every_frame_does_and_their_taps_get_there() {
    let mut stream = stream();
    let cases = [(19, 5, 15), (19, 4, 0), (29, 10, 12), (18, 6, 7), (39, 30, 15), (29, 2, 10)];
    let mut uncharged = 0;
    for (round, (level, tap_hz, counter)) in cases.into_iter().cycle().take(14).enumerate() {
        let (piece, rules) = (Piece::ALL[round % 7], with_das(level, tap_hz));
        let board = &rough_board([9, 20, 6, 14, 12][round % 5], &mut stream);
        let console = Console { board, piece, level, frames_per_tap: 60 / tap_hz };
        let start = start(piece, board, &rules, counter);
        let ends = das_ends(start, board, &rules);
        let as_cells = |&(placement, delay): &(Placement, u8)| (placement.cells().collect::<Cells>(), CHARGED - delay);
        assert_eq!(ends.iter().map(as_cells).collect::<BTreeMap<_, _>>(), console.every_way(counter).1, "{round}");
        uncharged += ends.iter().filter(|(_, delay)| *delay > 0).count();
        for end in ends.iter().step_by(5) {
            let taps = taps_to(end.0, start, board, &rules).unwrap();
            assert_eq!(console.held_down(counter, &taps), as_cells(end), "{round}: {taps:?}");
        }
    }
    assert!(uncharged > 20, "{uncharged}");
}

#[test]
fn openings_with_held_keys_leave_within_reach_what_every_input_in_every_frame_does() {
    let mut stream = stream();
    for (piece, level, tap_hz, counter, reaction) in
        [(Piece::L, 19, 5, 15, 18), (Piece::I, 29, 10, 4, 6), (Piece::S, 19, 6, 11, 30), (Piece::T, 39, 20, 15, 3)]
    {
        let (board, rules) = (&rough_board(8, &mut stream), with_das(level, tap_hz));
        let console = Console { board, piece, level, frames_per_tap: 60 / tap_hz };
        let start = start(piece, board, &rules, counter);
        let targets: Vec<Placement> =
            das_ends(start, board, &rules).iter().step_by(2).take(16).map(|end| end.0).collect();
        let cells: Vec<Cells> = targets.iter().map(|target| target.cells().collect()).collect();
        let bit_of = |end: Machine| cells.iter().position(|own| Some(own) == console.cells(end.at).as_ref());
        let listed = |bits: u128| cells.iter().enumerate().filter(move |(at, _)| bits >> at & 1 == 1);
        let as_set = |bits: u128| listed(bits).map(|(_, own)| own.clone()).collect::<BTreeSet<_>>();

        // From the last frame back, the targets that each machine can still reach.
        let (mut later, mut expected) = (BTreeMap::new(), BTreeSet::new());
        for (frame, machines) in console.every_way(counter).0.into_iter().enumerate().rev() {
            let mut reach = |result: Result<Machine, (Machine, u8)>| match result {
                Ok(next) => later[&next],
                Err((end, _)) => {
                    let bits = bit_of(end).map_or(0, |bit| 1 << bit);
                    expected.extend((frame < reaction).then_some(bits));
                    bits
                }
            };
            let mut of = |now| console.frames(now, frame as u32).fold(0, |all, result| all | reach(result));
            later = machines.into_iter().map(|now| (now, of(now))).collect();
            expected.extend(later.values().filter(|_| frame == reaction));
        }

        let all = openings(start, reaction as u32, &targets, board, &rules);
        let found = all.iter().map(|opening| as_set(opening.targets)).collect();
        assert_eq!(widest(&found), widest(&expected.into_iter().map(as_set).collect()), "{piece}");
        for opening in all.iter().step_by(all.len().div_ceil(4)) {
            let mut ends = opening.das_ends(start, board, &rules);
            ends.retain(|(end, _)| targets.contains(end));
            assert_eq!(
                ends.iter().map(|(end, _)| end.cells().collect()).collect::<BTreeSet<_>>(),
                as_set(opening.targets)
            );
            let (first, (target, delay)) = (opening.taps(start, board, &rules).unwrap(), ends[0]);
            let taps = opening.taps_to(target, start, board, &rules).unwrap();
            assert!(taps.starts_with(&first) && taps[first.len()..].iter().all(|tap| tap.frame >= reaction as u32));
            assert_eq!(console.held_down(counter, &taps), (target.cells().collect(), CHARGED - delay));
        }
    }
}

#[test]
fn a_charge_is_carried_to_the_next_piece_and_takes_it_further() {
    // Five shifts come by frame 24 with a full charge. With none they take until frame 33.
    let rules = with_das(19, 1);
    let board = Board::parse(&".XXXXXXXXX\n".repeat(6), rules.size()).unwrap();
    let into_the_well = Move::new(board.drops(Piece::I, rules.size()).next().unwrap());
    let played = |das_delay| {
        let mut setup = Setup::new(board).with_pieces(&[Piece::I]);
        setup.das_delay = das_delay;
        let mut position = Position::set_up(&setup, &rules, &mut stream()).unwrap();
        position.advance(into_the_well, &rules, &mut stream()).map(|outcome| outcome.lines)
    };
    assert_eq!([played(0), played(15)], [Ok(4), Err(IllegalMove::Unreachable)]);

    let mut position =
        Position::set_up(&Setup::default().with_pieces(&[Piece::O, Piece::I]), &rules, &mut stream()).unwrap();
    let mut spent = Move::new(Board::EMPTY.drops(Piece::O, rules.size()).next().unwrap());
    spent.das_delay = 9;
    position.advance(spent, &rules, &mut stream()).unwrap();
    position.deal(&rules, &mut stream());
    let ends = |start| das_ends(start, &board, &rules);
    assert_eq!(ends(position.tapping(&rules).unwrap()), ends(start(Piece::I, &board, &rules, CHARGED - 9)));
    assert_ne!(ends(position.tapping(&rules).unwrap()), ends(start(Piece::I, &board, &rules, CHARGED)));
}

#[test]
fn das_brings_a_slower_rate_of_taps_unless_one_was_chosen() {
    let rate = |layers: &[RuleSettings]| RuleSettings::from(&rules(nes()).with_layers(layers).unwrap()).tap_hz;
    let (on, off) = (RuleSettings::default().das(true), RuleSettings::default().das(false));
    let at = |tap_hz: f64| RuleSettings::default().tap_hz(tap_hz);
    let rates = [
        rate(std::slice::from_ref(&on)),
        rate(&[on.clone(), off]),
        rate(&[at(12.0), on.clone()]),
        rate(&[on.tap_hz(10.0)]),
    ];
    assert_eq!(rates, [5.0, 10.0, 12.0, 10.0].map(Some));
    let error = nes().das(true).hold(true).apply(&Rules::default()).unwrap_err().to_string();
    assert!(error.starts_with("das contradicts hold"), "{error}");
}
