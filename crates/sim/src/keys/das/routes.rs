//! The keys to press and to let go, frame by frame.

use std::rc::Rc;

use super::hand::{GRIPS, HELD, Step};
use super::{Fall, Steered, places};
use crate::Placement;
use crate::keys::Key;
use crate::keys::tapping::{Hold, TURNS, Tap};

/// A way to a place. Many share the start of their list of taps.
#[derive(Clone)]
struct Route {
    at: Steered,
    /// The keys that it has pressed or let go.
    keys: u32,
    last: Option<Rc<Link>>,
}

struct Link {
    tap: Tap,
    earlier: Option<Rc<Link>>,
}

impl Route {
    fn with(self, tap: Tap) -> Self {
        let keys = self.keys + u32::from(tap.hold.is_some()) + u32::from(tap.turn.is_some());
        if keys == self.keys {
            return self;
        }
        Self { keys, last: Some(Rc::new(Link { tap, earlier: self.last })), ..self }
    }

    /// Fewer keys are better, and then those that end sooner.
    fn cost(&self) -> (u32, Option<u32>) {
        (self.keys, self.last.as_ref().map(|link| link.tap.frame))
    }

    fn taps(&self) -> Vec<Tap> {
        let links = std::iter::successors(self.last.as_deref(), |link| link.earlier.as_deref());
        let mut taps: Vec<Tap> = links.map(|link| link.tap).collect();
        taps.reverse();
        taps
    }
}

impl Fall {
    /// The fewest keys that lock the piece at `target` with the most charge left, by way of `opening` if there is one.
    pub(in crate::keys) fn taps_to(&self, target: Placement, opening: Option<Steered>) -> Option<Vec<Tap>> {
        let mut live = match opening {
            Some(opening) => vec![self.route_to(opening)?],
            None => self.first_routes(),
        };
        let mut locked = Vec::new();
        while !live.is_empty() {
            live = self.play_a_frame(&live, &mut |route, placement| {
                locked.extend((placement == target).then(|| route.clone()));
            });
        }
        Some(locked.iter().min_by_key(|route| (route.at.hand.delay, route.cost()))?.taps())
    }

    /// The fewest that make the opening itself.
    pub(in crate::keys) fn taps_of(&self, opening: Steered) -> Option<Vec<Tap>> {
        Some(self.route_to(opening)?.taps())
    }

    fn route_to(&self, opening: Steered) -> Option<Route> {
        let live = (0..opening.frame).fold(self.first_routes(), |live, _| self.play_a_frame(&live, &mut |_, _| ()));
        let place = self.first_like(opening.place);
        let is_as_good = |at: Steered| {
            (at.place, at.hand.grip()) == (place, opening.hand.grip()) && at.hand.wait <= opening.hand.wait
        };
        live.into_iter().filter(|route| is_as_good(route.at)).min_by_key(Route::cost)
    }

    fn first_routes(&self) -> Vec<Route> {
        let route = |at: Steered| {
            let hold = HELD[usize::from(at.hand.held)].map(Hold::FromBeforeTheSpawn);
            Route { at, keys: 0, last: None }.with(Tap { frame: 0, shift: None, turn: None, hold })
        };
        self.starts().into_iter().map(route).collect()
    }

    /// A piece with fewer than four states is in the same place several times. This is the first of them.
    fn first_like(&self, place: u64) -> u64 {
        let spawned = self.start.falling();
        1 << (place.trailing_zeros() % (spawned.system.states(spawned.piece).len() as u32 * places::COLUMNS))
    }

    /// The routes that are in the air a frame later. `lock` gets those that lock in it.
    fn play_a_frame(&self, live: &[Route], lock: &mut dyn FnMut(&Route, Placement)) -> Vec<Route> {
        let Some(frame) = live.first().map(|route| route.at.frame) else { return Vec::new() };
        let (falls, gap) = (self.falls_in(frame), self.tapping.gap_after(frame));
        let free = self.free_after(falls.start);
        // For each place and grip, the routes that no other beats in both its wait and its keys.
        let mut best: Vec<Vec<Route>> = vec![Vec::new(); GRIPS * u64::BITS as usize];
        for route in live {
            let mut go = |step: Step, turn: Option<Key>, place: u64| {
                let at = Steered { frame: frame + 1, hand: step.after, place: self.first_like(place) };
                let hold = (at.hand.held != route.at.hand.held)
                    .then(|| HELD[usize::from(at.hand.held)].map_or(Hold::Release, Hold::Press));
                let keys = route.keys + u32::from(hold.is_some()) + u32::from(turn.is_some());
                let rivals = &mut best[at.place.trailing_zeros() as usize * GRIPS + at.hand.grip()];
                if !rivals.iter().any(|rival| rival.at.hand.wait <= at.hand.wait && rival.keys <= keys) {
                    rivals.retain(|rival| rival.at.hand.wait < at.hand.wait || rival.keys < keys);
                    rivals.push(Route { at, ..route.clone() }.with(Tap { frame, shift: None, turn, hold }));
                }
            };
            route.at.hand.each_step(gap, |step| {
                let shifted = places::after(step.shift, route.at.place, free);
                for turn in TURNS.into_iter().filter(|turn| step.taps || turn.is_none()) {
                    let place = turn.map_or(shifted, |key| places::turned(shifted, key) & free);
                    if place != 0 {
                        go(step, turn, place);
                    }
                }
            });
        }
        let mut live: Vec<Route> = best.into_iter().flatten().collect();
        for fallen in falls {
            for route in live.iter().filter(|route| route.at.place & self.rests_after(fallen) != 0) {
                lock(route, self.placement(route.at.place, fallen));
            }
            live.retain(|route| route.at.place & self.free_after(fallen + 1) != 0);
        }
        live
    }
}
