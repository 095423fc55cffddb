//! A time to react and double gravity, against a search that tries every input in every frame.

use std::collections::BTreeSet;

use linesmith_sim::keys::{Falling, Tapping, openings};
use linesmith_sim::{Piece, Placement, Rules};

use crate::console::{Cells, Console, rough_board, widest};
use crate::guideline::stream;
use crate::nes::{nes, pressed};
use crate::rules;

/// A centre with y downwards, a state, and the frames until the next tap.
type Place = (i32, i32, usize, u32);

impl Console<'_> {
    /// Plays these frames in every way. Gives the places that are still in the air, and those that have locked.
    fn play(&self, from: Place, frames: std::ops::Range<u32>) -> (BTreeSet<Place>, BTreeSet<Cells>) {
        let (mut live, mut locked) = (BTreeSet::from([from]), BTreeSet::new());
        let tried = |from: Place, to: Place| if self.cells((to.0, to.1, to.2)).is_some() { to } else { from };
        let count = self.states().len();
        for frame in frames {
            for (x, y, state, _) in live.clone().into_iter().filter(|place| place.3 == 0) {
                for (shift, turn) in
                    [-1, 0, 1].into_iter().flat_map(|shift| [0, 1, count - 1].map(|turn| (shift, turn)))
                {
                    let wait = self.frames_per_tap;
                    let shifted = tried((x, y, state, wait), (x + shift, y, state, wait));
                    live.insert(tried(shifted, (shifted.0, y, (state + turn) % count, wait)));
                }
            }
            for _ in 0..self.falls_in(frame) {
                let (falling, resting): (Vec<Place>, _) =
                    live.iter().partition(|at| self.cells((at.0, at.1 + 1, at.2)).is_some());
                locked.extend(resting.into_iter().filter_map(|at| self.cells((at.0, at.1, at.2))));
                live = falling.into_iter().map(|(x, y, state, wait)| (x, y + 1, state, wait)).collect();
            }
            live = live.into_iter().map(|(x, y, state, wait)| (x, y, state, wait.saturating_sub(1))).collect();
        }
        (live, locked)
    }

    /// For each way to spend the first frames, the places that can still be reached.
    fn choices(&self, reaction: u32) -> BTreeSet<BTreeSet<Cells>> {
        let (live, locked) = self.play((5, 0, 0, 0), 0..reaction);
        let later = live.into_iter().map(|place| self.play(place, reaction..reaction + 70).1);
        later.chain(locked.into_iter().map(|cells| [cells].into())).collect()
    }
}

#[test]
fn openings_leave_within_reach_what_every_input_in_every_frame_does() {
    let mut stream = stream();
    let cases = [(18, 10, 18), (19, 12, 21), (19, 10, 1), (29, 30, 9), (18, 20, 40), (39, 30, 3), (39, 60, 18)];
    let mut narrowed = 0;
    for (round, (level, tap_hz, reaction)) in cases.into_iter().cycle().take(28).enumerate() {
        let piece = Piece::ALL[(round + round / 7) % 7];
        let board = &rough_board([3, 7, 12, 20][round % 4], &mut stream);
        let rules: Rules = rules(nes().double_gravity(true).level(level).tap_hz(tap_hz.into()).reaction(reaction));
        let console = Console { board, piece, level, frames_per_tap: 60 / tap_hz };
        let targets: Vec<Placement> = board.placements(piece, &rules);
        let cells = |target: &Placement| target.cells().collect::<Cells>();
        assert_eq!(targets.iter().map(cells).collect::<BTreeSet<_>>(), console.play((5, 0, 0, 0), 0..70).1, "{round}");

        let start = Tapping::new(Falling::spawn(piece, board, &rules).unwrap(), rules.pace(level).unwrap());
        let mut found = BTreeSet::new();
        for (number, opening) in openings(start, reaction, &targets, board, &rules).iter().enumerate() {
            let open: Vec<&Placement> =
                (0..).zip(&targets).filter(|(bit, _)| opening.targets >> bit & 1 == 1).map(|(_, at)| at).collect();
            narrowed += usize::from(open.len() < targets.len());
            found.insert(open.iter().copied().map(cells).collect());
            if level < 39 && number % 4 == 0 {
                let (first, target) = (opening.taps(start, board, &rules).unwrap(), open[open.len() / 2]);
                let all = opening.taps_to(*target, start, board, &rules).unwrap();
                assert!(all.starts_with(&first) && all[first.len()..].iter().all(|tap| tap.frame >= reaction));
                assert_eq!(pressed(board, piece, &all, level, tap_hz), cells(target));
            }
        }
        assert_eq!(widest(&found), widest(&console.choices(reaction)), "{round}");
    }
    assert!(narrowed > 100, "{narrowed}");
}

#[test]
fn a_time_to_react_needs_one_preview_and_no_hold() {
    for (settings, cause) in [(nes().hold(true), "hold"), (nes().preview(2), "preview 2")] {
        let error = settings.reaction(18).apply(&Rules::default()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("reaction 18 contradicts {cause}")), "{error}");
    }
    assert_eq!(rules(nes().reaction(0).double_gravity(false)), rules(nes()));
}
