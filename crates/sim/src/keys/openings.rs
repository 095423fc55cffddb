//! A time to react: the ways to start a move, and the placements that each leaves within reach.

use super::das::{DasEnd, Fall, Steered, das_ends};
use super::falling::Falling;
use super::reach::free_rows;
use super::tapping::{Tap, Tapping};
use super::taps::{taps_to, taps_until};
use crate::{Board, Pace, Placement, Rules, Size};

/// An opening tells of this many placements.
pub const MOST_TARGETS: usize = u128::BITS as usize;
/// A place is a state of the piece and the column of its centre. There is a spare column on each side.
const COLUMNS: usize = Size::MAX_WIDTH + 2;
const PLACES: usize = 4 * COLUMNS;
const NEVER: u32 = u32::MAX;

/// What a player has done with its piece by the time that it can act on the preview.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Opening {
    /// A bit for each of the targets that it can still reach. With DAS only the first 16 have one.
    pub targets: u128,
    frame: u32,
    end: End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum End {
    InTheAir(Falling),
    Locked(Placement),
    /// In the air, with DAS.
    Steered(Steered),
}

impl Opening {
    /// Its taps. `start` is the piece at its spawn.
    pub fn taps(&self, start: Tapping, board: &Board, rules: &Rules) -> Option<Vec<Tap>> {
        match self.end {
            End::InTheAir(place) => taps_until(self.frame, place, start, board, rules).map(|(_, taps)| taps),
            End::Locked(target) => taps_to(target, start, board, rules),
            End::Steered(at) => Fall::new(start, board, rules).taps_of(at),
        }
    }

    /// Those and the fewest more that lock the piece at `target`, unless that is out of its reach.
    pub fn taps_to(&self, target: Placement, start: Tapping, board: &Board, rules: &Rules) -> Option<Vec<Tap>> {
        match self.end {
            End::InTheAir(place) => {
                let (at, first) = taps_until(self.frame, place, start, board, rules)?;
                Some([first, taps_to(target, at, board, rules)?].concat())
            }
            End::Locked(own) => self.taps(start, board, rules).filter(|_| own == target),
            End::Steered(at) => Fall::new(start, board, rules).taps_to(target, Some(at)),
        }
    }

    /// With DAS, every placement that is still within reach.
    pub fn das_ends(&self, start: Tapping, board: &Board, rules: &Rules) -> Vec<DasEnd> {
        match self.end {
            End::Steered(at) => Fall::new(start, board, rules).ends(&[at]),
            End::Locked(own) => das_ends(start, board, rules).into_iter().filter(|&(end, _)| end == own).collect(),
            End::InTheAir(_) => Vec::new(),
        }
    }
}

/// The openings of `frames` frames that leave any of the first [`MOST_TARGETS`] of `targets` within reach.
/// `start` is the piece at its spawn.
pub fn openings(start: Tapping, frames: u32, targets: &[Placement], board: &Board, rules: &Rules) -> Vec<Opening> {
    if rules.das() {
        let (in_the_air, locked) = Fall::new(start, board, rules).openings(frames, targets);
        let early = targets.iter().take(MOST_TARGETS).enumerate().filter(|(_, target)| locked.contains(target));
        let early = early.map(|(index, &target)| (1 << index, End::Locked(target)));
        let all = early.chain(in_the_air.into_iter().map(|(targets, at)| (targets, End::Steered(at))));
        return all.map(|(targets, end)| Opening { targets, frame: frames, end }).collect();
    }
    let mut descent = Descent::new(start, targets, board, rules);
    let mut all = Vec::new();
    // For each place, the first frame in which the piece can be there and be tapped again.
    let mut ready = [NEVER; PLACES];
    ready[descent.spawn] = 0;
    for frame in 0..frames {
        let (before, fallen) = (ready, descent.pace.rows_fallen(frame));
        let next_tap = frame + descent.pace.gap_after(frame);
        for &place in descent.places.iter().filter(|&&place| before[place] <= frame) {
            descent.each_tap(place, fallen, |to| ready[to] = ready[to].min(next_tap));
        }
        let later = descent.pace.rows_fallen(frame + 1);
        for &place in descent.places.iter().filter(|_| later > fallen) {
            let rest = descent.rest(place, fallen);
            if ready[place] != NEVER && rest < later {
                ready[place] = NEVER;
                let targets = descent.target_at(place, rest);
                all.extend((targets != 0).then(|| Opening {
                    targets,
                    frame: frames,
                    end: End::Locked(descent.placement(place, rest)),
                }));
            }
        }
    }
    descent.work_back_to(frames);
    let fallen = descent.pace.rows_fallen(frames);
    for &place in descent.places.iter().filter(|&&place| ready[place] != NEVER) {
        let targets = descent.after_waiting(place, fallen, ready[place].max(frames));
        all.extend((targets != 0).then(|| Opening {
            targets,
            frame: frames,
            end: End::InTheAir(descent.falling(place, fallen)),
        }));
    }
    all
}

/// One piece's way down one board.
struct Descent<'a> {
    start: Falling,
    pace: Pace,
    targets: &'a [Placement],
    states: usize,
    /// The places that are between the walls, and the one that the piece appears in.
    places: Vec<usize>,
    spawn: usize,
    /// For each place, a bit for each number of rows fallen at which the piece fits, and at which it is on a target.
    fits: [u32; PLACES],
    ends: [u32; PLACES],
    /// For each frame from `first_frame` and each place, the targets that a piece can reach which may be tapped there.
    within_reach: Vec<[u128; PLACES]>,
    first_frame: u32,
}

impl<'a> Descent<'a> {
    fn new(start: Tapping, targets: &'a [Placement], board: &Board, rules: &Rules) -> Self {
        let (pace, start) = (start.pace, start.falling());
        let states = start.system.states(start.piece);
        let free = free_rows(start, board, rules.size());
        let mut descent = Self {
            start,
            pace,
            targets: &targets[..targets.len().min(MOST_TARGETS)],
            states: states.len(),
            places: Vec::new(),
            spawn: (start.x - states[0].1 + 1) as usize,
            fits: [0; _],
            ends: [0; _],
            within_reach: Vec::new(),
            first_frame: 0,
        };
        for (turns, &(shape, dx, _)) in states.iter().enumerate() {
            let first = turns * COLUMNS + (1 - dx) as usize;
            let top = start.row_when_turned(turns);
            for (place, &free) in (first..).zip(&free[turns][..=rules.size().width() - shape.width()]) {
                descent.places.push(place);
                descent.fits[place] = (free as u32).reverse_bits() >> (u32::BITS - 1 - top);
            }
            for target in descent.targets.iter().filter(|target| target.shape() == shape && target.row() <= top) {
                descent.ends[first + target.column()] |= 1 << (top - target.row());
            }
        }
        descent
    }

    fn falling(&self, place: usize, fallen: u32) -> Falling {
        let turns = place / COLUMNS;
        let dx = self.start.system.states(self.start.piece)[turns].1;
        let column = (place % COLUMNS).wrapping_add_signed(dx as isize - 1);
        self.start.at(turns, column, self.start.row_when_turned(turns) - fallen)
    }

    fn placement(&self, place: usize, fallen: u32) -> Placement {
        let Falling { piece, system, turns, x, y, .. } = self.falling(place, fallen);
        Placement::new(system.states(piece)[turns].0, x as usize, y as u32)
    }

    fn is_free(&self, place: usize, fallen: u32) -> bool {
        self.fits[place].unbounded_shr(fallen) & 1 == 1
    }

    /// The rows that a piece has fallen where it locks, if it is left alone.
    fn rest(&self, place: usize, fallen: u32) -> u32 {
        fallen + self.fits[place].unbounded_shr(fallen + 1).trailing_ones()
    }

    /// The bit of the target that is there, if one is.
    fn target_at(&self, place: usize, fallen: u32) -> u128 {
        if self.ends[place].unbounded_shr(fallen) & 1 == 0 {
            return 0;
        }
        let placement = self.placement(place, fallen);
        self.targets.iter().position(|&target| target == placement).map_or(0, |index| 1 << index)
    }

    /// Calls `arrive` with each place that one tap leads to.
    fn each_tap(&self, place: usize, fallen: u32, mut arrive: impl FnMut(usize)) {
        let cycle = self.states * COLUMNS;
        for shifted in [place, place - 1, place + 1].into_iter().filter(|&to| to == place || self.is_free(to, fallen)) {
            arrive(shifted);
            let clockwise = if shifted + COLUMNS < cycle { shifted + COLUMNS } else { shifted + COLUMNS - cycle };
            let anticlockwise = if shifted >= COLUMNS { shifted - COLUMNS } else { shifted + cycle - COLUMNS };
            [clockwise, anticlockwise].into_iter().filter(|&to| self.is_free(to, fallen)).for_each(&mut arrive);
        }
    }

    /// The targets of a piece that cannot be tapped before `frame`.
    fn after_waiting(&self, place: usize, fallen: u32, frame: u32) -> u128 {
        match self.rest(place, fallen) {
            rest if rest < self.pace.rows_fallen(frame) => self.target_at(place, rest),
            _ => self.within_reach[(frame - self.first_frame) as usize][place],
        }
    }

    /// Fills in `within_reach`, from the last frame that any piece lasts.
    fn work_back_to(&mut self, first_frame: u32) {
        let lowest = u32::BITS - self.fits.iter().fold(1, |all, fits| all | fits).leading_zeros();
        let frames = first_frame..(lowest * self.pace.frames_per_row).max(first_frame);
        self.first_frame = first_frame;
        self.within_reach = vec![[0; _]; frames.len()];
        let mut after_a_tap = [0; PLACES];
        for frame in frames.rev() {
            let (fallen, next_tap) = (self.pace.rows_fallen(frame), frame + self.pace.gap_after(frame));
            let mut now = [0; PLACES];
            // A piece that overlaps the stack can only be where it appeared.
            let live = || {
                self.places.iter().copied().filter(|&at| self.is_free(at, fallen) || (at, fallen) == (self.spawn, 0))
            };
            live().for_each(|place| after_a_tap[place] = self.after_waiting(place, fallen, next_tap));
            for place in live() {
                now[place] = self.after_waiting(place, fallen, frame + 1);
                self.each_tap(place, fallen, |to| now[place] |= after_a_tap[to]);
            }
            self.within_reach[(frame - first_frame) as usize] = now;
        }
    }
}
