//! Which placements the keys reach, and by which keys.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque, hash_map::Entry};

use super::falling::{Falling, Key, SKY};
use crate::{Board, Placement, Rules, Size, Spin};

/// For each number of turns and each column, a bit for each row of the shape's corner.
pub(super) type Rows = [[u64; Size::MAX_WIDTH]; 4];

/// Every placement that keys reach from `start`, once each, in the order that breaks ties.
///
/// Floods all the rows of a column at once, so it is much faster than a search key by key. It takes no account of time:
/// under moves by taps, [`tapped_placements`](super::tapped_placements) does.
pub fn reachable(start: Falling, board: &Board, rules: &Rules) -> Vec<Placement> {
    let width = rules.size().width();
    let states = start.system.states(start.piece);
    let free = free_rows(start, board, rules.size());
    let mut seen: Rows = Default::default();
    let mut pending = vec![(start.turns, start.x as usize, 1u64 << start.y)];
    while let Some((turns, x, rows)) = pending.pop() {
        let rows = fall(rows, free[turns][x]) & !seen[turns][x];
        if rows == 0 {
            continue;
        }
        seen[turns][x] |= rows;
        // Moves `rows` and returns those of them that were blocked.
        let mut try_move = |rows: u64, to: usize, (dx, dy): (i32, i32)| {
            let Some(x) = x.checked_add_signed(dx as isize).filter(|&x| x < width) else { return rows };
            let arrived = shift(rows, dy) & free[to][x];
            if arrived & !seen[to][x] != 0 {
                pending.push((to, x, arrived));
            }
            rows & !shift(arrived, -dy)
        };
        try_move(rows, turns, (-1, 0));
        try_move(rows, turns, (1, 0));
        for to in start.system.turned_to(start.piece, turns, rules) {
            start.system.tries(start.piece, turns, to, rules).fold(rows, |rows, kick| try_move(rows, to, kick));
        }
    }

    let mut placements = Vec::new();
    for (turns, &(shape, ..)) in states.iter().enumerate() {
        for x in 0..width {
            let mut resting = seen[turns][x] & !(free[turns][x] << 1);
            while resting != 0 {
                placements.push(Placement::new(shape, x, resting.trailing_zeros()));
                resting &= resting - 1;
            }
        }
    }
    placements.sort_unstable();
    placements.dedup();
    placements
}

/// Where the piece fits.
pub(super) fn free_rows(start: Falling, board: &Board, size: Size) -> Rows {
    let mut free: Rows = Default::default();
    for (free, &(shape, ..)) in free.iter_mut().zip(start.system.states(start.piece)) {
        for (x, free) in free.iter_mut().enumerate().take(size.width() + 1 - shape.width()) {
            let blocked = shape.cells().fold(0, |blocked, (dx, dy)| blocked | board.columns()[x + dx] >> dy);
            *free = !u64::from(blocked) & ((1 << SKY) - 1);
        }
    }
    free
}

/// `rows`, and the open rows straight below them.
pub(super) fn fall(mut rows: u64, mut open: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        rows |= rows >> distance & open;
        open &= open >> distance;
    }
    rows
}

pub(super) fn shift(rows: u64, up: i32) -> u64 {
    if up >= 0 { rows << up } else { rows >> -up }
}

/// The keys that leave a piece in the air.
const STEERING: [Key; 6] = [Key::Clockwise, Key::Anticlockwise, Key::HalfTurn, Key::Left, Key::Right, Key::SoftDrop];

/// The same placements, each with every spin that it can be reached with. It searches key by key.
pub fn reachable_with_spins(start: Falling, board: &Board, rules: &Rules) -> Vec<(Placement, Spin)> {
    let mut seen = HashSet::from([start]);
    let mut pending = vec![start];
    let mut rests = BTreeSet::new();
    while let Some(at) = pending.pop() {
        if at.press(Key::SoftDrop, board, rules).is_none() {
            rests.insert((at.landing(board, rules), at.spin()));
        }
        pending
            .extend(STEERING.iter().filter_map(|&key| at.press(key, board, rules)).filter(|&next| seen.insert(next)));
    }
    rests.into_iter().collect()
}

/// The fewest keys that lock the piece at `target`, ending in a hard drop.
pub fn shortest_path(start: Falling, target: Placement, board: &Board, rules: &Rules) -> Option<Vec<Key>> {
    shortest_to(start, &|at| at.landing(board, rules) == target, board, rules)
}

/// The same, where it must get there with this spin.
pub fn shortest_spin(start: Falling, target: Placement, spin: Spin, board: &Board, rules: &Rules) -> Option<Vec<Key>> {
    let has_the_spin = |at: Falling| at.press(Key::HardDrop, board, rules).is_some_and(|rest| rest.spin() == spin);
    shortest_to(start, &|at| at.landing(board, rules) == target && has_the_spin(at), board, rules)
}

fn shortest_to(start: Falling, is_there: &dyn Fn(Falling) -> bool, board: &Board, rules: &Rules) -> Option<Vec<Key>> {
    let mut came_from = HashMap::from([(start, None)]);
    let mut frontier = VecDeque::from([start]);
    while let Some(mut at) = frontier.pop_front() {
        if is_there(at) {
            let mut keys = vec![Key::HardDrop];
            while let Some((before, key)) = came_from[&at] {
                keys.push(key);
                at = before;
            }
            keys.reverse();
            return Some(keys);
        }
        for key in STEERING {
            if let Some(next) = at.press(key, board, rules)
                && let Entry::Vacant(entry) = came_from.entry(next)
            {
                entry.insert(Some((at, key)));
                frontier.push_back(next);
            }
        }
    }
    None
}

/// The placements reached by turning clockwise, moving sideways and dropping, in that order,
/// each with its keys. They come in the order that breaks ties.
pub fn plain_paths(start: Falling, board: &Board, rules: &Rules) -> Vec<(Placement, Vec<Key>)> {
    let repeat = |from: Falling, key: Key| {
        std::iter::successors(Some(from), move |at: &Falling| at.press(key, board, rules)).enumerate()
    };
    let mut paths = Vec::new();
    for (turns, turned) in repeat(start, Key::Clockwise).take(4) {
        for side in [Key::Left, Key::Right] {
            for (steps, at) in repeat(turned, side) {
                let keys = [vec![Key::Clockwise; turns], vec![side; steps], vec![Key::HardDrop]].concat();
                paths.push((at.landing(board, rules), keys));
            }
        }
    }
    paths.sort_by_key(|(placement, keys)| (*placement, keys.len()));
    paths.dedup_by_key(|(placement, _)| *placement);
    paths
}
