//! The host's keys that make a move.
//!
//! Its soft drop falls all the way. The piece may also have fallen before the first key, and the host does not
//! say how far. So keys are sought that make the move from several heights at once.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;

use linesmith_sim::keys::{Falling, Key};
use linesmith_sim::{Board, Move, Rules, Spin};

/// The host's long shifts are left out, because it may ask for another move while one is under way.
const KEYS: [(Key, &str); 6] = [
    (Key::Clockwise, "rotateCW"),
    (Key::Anticlockwise, "rotateCCW"),
    (Key::HalfTurn, "rotate180"),
    (Key::Left, "moveLeft"),
    (Key::Right, "moveRight"),
    (Key::HardDrop, "softDrop"),
];

/// The fewest that lock a piece as `chosen` says, whichever of these numbers of rows it has `fallen`.
/// One that comes from hold has had no time to fall.
pub fn keys_for(
    chosen: Move,
    spawned: Falling,
    fallen: RangeInclusive<u32>,
    board: &Board,
    rules: &Rules,
) -> Option<Vec<&'static str>> {
    let press = |at: Falling, key| at.press(key, board, rules).unwrap_or(at);
    let after_falling = |rows| (0..rows).fold(spawned, |at, _| press(at, Key::SoftDrop));
    let mut start: Vec<Falling> = if chosen.hold { vec![spawned] } else { fallen.map(after_falling).collect() };
    start.dedup();
    let is_there = |&at: &Falling| {
        let rest = press(at, Key::HardDrop);
        (rest.landing(board, rules), rest.spin()) == (chosen.placement, chosen.spin)
    };
    let mut came_from = HashMap::from([(start.clone(), None::<(Vec<Falling>, &str)>)]);
    let mut frontier = VecDeque::from([start]);
    while let Some(mut places) = frontier.pop_front() {
        if places.iter().all(is_there) {
            let mut keys = vec!["hardDrop"];
            while let Some((before, name)) = &came_from[&places] {
                keys.push(name);
                places = before.clone();
            }
            keys.extend(chosen.hold.then_some("hold"));
            keys.reverse();
            return Some(keys);
        }
        // The host keeps a spin through a shift, which the rules do not.
        let has_spun = places.iter().any(|at| at.spin() != Spin::None);
        for (key, name) in KEYS.into_iter().filter(|(key, _)| !(has_spun && matches!(key, Key::Left | Key::Right))) {
            let mut next: Vec<Falling> = places.iter().map(|&at| press(at, key)).collect();
            next.dedup();
            // Once the heights have parted ways, following all their mixtures would take too long.
            let columns = |at: Falling| at.cells().map(|(x, _)| x);
            if next.iter().all(|&at| columns(at).eq(columns(next[0]))) && !came_from.contains_key(&next) {
                came_from.insert(next.clone(), Some((places.clone(), name)));
                frontier.push_back(next);
            }
        }
    }
    None
}
