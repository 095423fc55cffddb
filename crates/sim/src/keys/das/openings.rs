//! A time to react, with held keys: the search goes back from the targets to the frame of the reaction.

use std::collections::BTreeMap;

use super::{Fall, Hand, Steered, places};
use crate::Placement;

/// The targets that are followed back, side by side.
const TARGETS: usize = 16;

/// For each target, some places.
type ForEach = [u64; TARGETS];

impl Fall {
    /// The ways to spend the first `frames` frames, each with a bit for those of the first [`TARGETS`] of `targets`
    /// that it leaves within reach. Of the ways with the same bits it gives the one with the most charge.
    /// It also gives the placements where the piece can have locked by then.
    pub(in crate::keys) fn openings(
        &self,
        frames: u32,
        targets: &[Placement],
    ) -> (Vec<(u128, Steered)>, Vec<Placement>) {
        let (in_the_air, locked) = self.spread(&self.starts(), frames);
        let mut best: BTreeMap<u128, Steered> = BTreeMap::new();
        for (index, (&places, leading)) in in_the_air.iter().zip(self.work_back_to(frames, targets)).enumerate() {
            for place in places::each(places) {
                let open = leading.iter().rev().fold(0, |open, &places| open << 1 | u128::from(places & place != 0));
                let own = Steered { frame: frames, hand: Hand::at(index), place };
                let known = best.entry(open).or_insert(own);
                if own.hand.delay < known.hand.delay {
                    *known = own;
                }
            }
        }
        best.remove(&0);
        (best.into_iter().collect(), locked.into_iter().map(|(placement, _)| placement).collect())
    }

    /// For each hand, the places from which each target can be reached as `first_frame` begins.
    fn work_back_to(&self, first_frame: u32, targets: &[Placement]) -> Vec<ForEach> {
        let mut at_rest = vec![ForEach::default(); self.free.len() + 2];
        let mut lowest = 0;
        for (fallen, at_rest) in (0..).zip(&mut at_rest) {
            for place in places::each(self.rests_after(fallen)) {
                let placement = self.placement(place, fallen);
                if let Some(target) = targets.iter().take(TARGETS).position(|&target| target == placement) {
                    at_rest[target] |= place;
                    lowest = fallen;
                }
            }
        }
        let [mut now, mut later] = [(); 2].map(|()| vec![ForEach::default(); self.hands()]);
        let frames = (first_frame..).take_while(|&frame| self.falls_in(frame).start <= lowest).count() as u32;
        for frame in (first_frame..first_frame + frames).rev() {
            let (falls, gap) = (self.falls_in(frame), self.tapping.gap_after(frame));
            let free = self.free_after(falls.start);
            for fallen in falls.rev() {
                let below = self.free_after(fallen + 1);
                for leading in &mut later {
                    *leading = std::array::from_fn(|target| leading[target] & below | at_rest[fallen as usize][target]);
                }
            }
            for (index, leading) in now.iter_mut().enumerate() {
                *leading = ForEach::default();
                Hand::at(index).each_step(gap, |step| {
                    for (places, &after) in leading.iter_mut().zip(&later[step.after.index()]) {
                        let unturned = if step.taps { places::turned_either_way(after & free) } else { 0 };
                        *places |= places::before(step.shift, after | unturned, free);
                    }
                });
            }
            std::mem::swap(&mut now, &mut later);
        }
        later
    }
}
