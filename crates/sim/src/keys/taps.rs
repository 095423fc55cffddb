//! The placements that taps reach, and the taps that get there.

use std::collections::BTreeMap;

use super::das::{Fall, das_ends};
use super::falling::{Falling, Key};
use super::tapping::{TURNS, Tap, Tapping};
use crate::{Board, Pace, Placement, Rules};

const SHIFTS: [Option<Key>; 3] = [None, Some(Key::Left), Some(Key::Right)];

/// A way to a place, with the taps that it has taken.
pub(super) type Route = (Tapping, Vec<Tap>);

/// Each placement that taps reach, with the fewest taps that do. Of as few, it takes those that end soonest.
fn routes(start: Tapping, board: &Board, rules: &Rules) -> BTreeMap<Placement, Vec<Tap>> {
    let cost = |taps: &[Tap]| (taps.len(), taps.last().map(|tap| tap.frame));
    let mut locked: BTreeMap<Placement, Vec<Tap>> = BTreeMap::new();
    let mut live: Vec<Route> = vec![(start, Vec::new())];
    while !live.is_empty() {
        play_a_frame(&mut live, board, rules, |at, taps| {
            let placement = at.falling.landing(board, rules);
            let is_free = placement.cells().all(|(x, y)| !board.is_filled(x, y));
            if is_free && locked.get(&placement).is_none_or(|known| cost(&taps) < cost(known)) {
                locked.insert(placement, taps);
            }
        });
    }
    locked
}

/// Takes the routes a frame further in every way. Those that lock in it go to `lock`.
fn play_a_frame(live: &mut Vec<Route>, board: &Board, rules: &Rules, mut lock: impl FnMut(Tapping, Vec<Tap>)) {
    for index in 0..live.len() {
        branch(live, index, board, rules);
    }
    live.retain_mut(|(at, taps)| {
        let later = at.after_gravity(board, rules);
        match later {
            Some(later) => *at = later,
            None => lock(*at, std::mem::take(taps)),
        }
        later.is_some()
    });
}

/// Adds the routes that one more tap makes of `live[index]`, unless one with no more taps is at that place already.
fn branch(live: &mut Vec<Route>, index: usize, board: &Board, rules: &Rules) {
    let from = live[index].0;
    if from.frame < from.next_tap {
        return;
    }
    for tap in SHIFTS.into_iter().flat_map(|shift| TURNS.map(|turn| Tap { frame: from.frame, shift, turn, hold: None }))
    {
        let to = from.tapped(tap, board, rules);
        let count = live[index].1.len() + 1;
        if !live.iter().any(|(at, taps)| at.falling == to.falling && taps.len() <= count) {
            live.push((to, [&live[index].1[..], &[tap]].concat()));
        }
    }
}

/// Every placement that taps reach from `start`, fatal ones included, in the order that breaks ties.
/// A place that overlaps the stack is none.
pub fn tapped_placements(start: Tapping, board: &Board, rules: &Rules) -> Vec<Placement> {
    if rules.das() {
        return das_ends(start, board, rules).into_iter().map(|(placement, _)| placement).collect();
    }
    routes(start, board, rules).into_keys().collect()
}

/// The fewest taps that lock the piece at `target`, or `None` if none do. With DAS, keeping the charge comes first.
pub fn taps_to(target: Placement, start: Tapping, board: &Board, rules: &Rules) -> Option<Vec<Tap>> {
    if rules.das() {
        return Fall::new(start, board, rules).taps_to(target, None);
    }
    routes(start, board, rules).remove(&target)
}

/// The taps before `frame` that take the piece to `place` soonest, and the piece as that frame begins.
pub(super) fn taps_until(frame: u32, place: Falling, start: Tapping, board: &Board, rules: &Rules) -> Option<Route> {
    let mut live: Vec<Route> = vec![(start, Vec::new())];
    (start.frame..frame).for_each(|_| play_a_frame(&mut live, board, rules, |_, _| ()));
    live.into_iter().filter(|(at, _)| at.falling == place).min_by_key(|(at, taps)| (at.next_tap.max(frame), taps.len()))
}

/// The keys that do what `taps` do at `pace`, with a soft drop for each row of gravity and a hard drop at the end.
pub fn keys_of(taps: &[Tap], pace: Pace) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut fallen = 0;
    for tap in taps {
        let due = pace.rows_fallen(tap.frame);
        keys.extend((fallen..due).map(|_| Key::SoftDrop));
        keys.extend(tap.keys());
        fallen = due;
    }
    keys.push(Key::HardDrop);
    keys
}
