//! Sets of the places that a piece can be in at one height: 16 bits for each of four states, and a bit for each
//! column of its centre. A piece with fewer states has them several times.

use super::hand::Shift;
use crate::keys::Key;

pub(super) const COLUMNS: u32 = 16;
const FIRST_COLUMNS: u64 = 0x0001_0001_0001_0001;
const LAST_COLUMNS: u64 = FIRST_COLUMNS << (COLUMNS - 1);

#[inline(always)]
fn moved(places: u64, is_to_the_left: bool) -> u64 {
    if is_to_the_left { (places & !FIRST_COLUMNS) >> 1 } else { (places & !LAST_COLUMNS) << 1 }
}

/// Where `shift` takes those of `places` that it can happen to. The piece fits in `free`.
#[inline(always)]
pub(super) fn after(shift: Shift, places: u64, free: u64) -> u64 {
    match shift {
        Shift::None => places,
        Shift::Moves(key) => moved(places, key == Key::Left) & free,
        Shift::IsBlocked(key) => places & !moved(free, key != Key::Left),
    }
}

/// The places from which it leads to one of `places`.
#[inline(always)]
pub(super) fn before(shift: Shift, places: u64, free: u64) -> u64 {
    match shift {
        Shift::Moves(key) => moved(places & free, key != Key::Left),
        Shift::None | Shift::IsBlocked(_) => after(shift, places, free),
    }
}

#[inline(always)]
pub(super) fn turned(places: u64, key: Key) -> u64 {
    if key == Key::Clockwise { places.rotate_left(COLUMNS) } else { places.rotate_right(COLUMNS) }
}

/// The places that are a turn away.
#[inline(always)]
pub(super) fn turned_either_way(places: u64) -> u64 {
    turned(places, Key::Clockwise) | turned(places, Key::Anticlockwise)
}

/// Each of `places`, as a set of its own.
pub(super) fn each(places: u64) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(places), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
}
