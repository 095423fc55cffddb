//! Each feature's value, from the move, the tallies and the columns.
//!
//! A feature has a *slot*: its place in the list below, which follows the catalogue's order. After
//! those come a slot for each column's height, and then one for each step.

use std::collections::HashMap;
use std::sync::LazyLock;

use linesmith_features::Feature;
use linesmith_sim::Size;

use super::outcomes::{Outcomes, Tallied};
use super::tally::{LOW_HALF, SMALL_STEPS, STEP_COUNT_BITS, Tally, WELL_COUNT_BITS, high_half, low_half};
use crate::lanes::{Floats, Lanes};

/// The number of slots.
pub(super) const SLOTS: usize = NAMED.len() + 2 * Size::MAX_WIDTH;

/// The bit of a 64-bit word that stands for all the per-column features together.
const ANY_COLUMN: u32 = 63;
const _: () = assert!(NAMED.len() <= ANY_COLUMN as usize, "`compute` tests the named features in one word");

/// The slot of `feature`.
pub(super) fn slot(feature: &Feature) -> usize {
    static SLOT_OF: LazyLock<HashMap<Feature, usize>> = LazyLock::new(|| {
        let named = NAMED.iter().map(|&(name, _)| name.to_owned());
        let heights = (1..=Size::MAX_WIDTH).map(|column| format!("height_{column}"));
        let steps = (1..Size::MAX_WIDTH).map(|column| format!("step_{column}"));
        let features = named.chain(heights).chain(steps).map(|name| name.parse().expect("it is in the catalogue"));
        features.zip(0..).collect()
    });
    SLOT_OF[feature]
}

/// The slot of the built-in feature of this name, if it has tuned code and is not of one column.
pub(crate) fn slot_named(name: &str) -> Option<usize> {
    NAMED.iter().position(|&(own, _)| own == name)
}

/// The tallies that the feature in `slot` reads.
pub(super) fn tallies(slot: usize) -> &'static [Tally] {
    NAMED.get(slot).map_or(&[], |&(_, tallies)| tallies)
}

/// Defines features as functions of a [`Tallied`]. A body gives whole numbers or [`Floats`].
macro_rules! define {
    ($(fn $name:ident($at:ident) $(needs [$($tally:ident),+])? $body:block)+) => {
        /// Each named feature with the tallies that it reads, by slot.
        const NAMED: &[(&str, &[Tally])] = &[$((stringify!($name), &[$($(Tally::$tally),+)?])),+];

        #[allow(non_camel_case_types)]
        enum Slot {
            $($name,)+
        }

        $(#[inline(always)]
        fn $name<L: Lanes>($at: &Tallied<L, impl Outcomes<L>>) -> Floats<L> {
            Value::<L>::into_floats($body)
        })+

        /// Calls `take` with the slot and the value of each feature whose bit is set in `wanted`.
        #[inline(always)]
        pub(super) fn compute<L: Lanes>(
            wanted: u128,
            at: &Tallied<L, impl Outcomes<L>>,
            mut take: impl FnMut(usize, Floats<L>),
        ) {
            let mut per_column = (wanted >> NAMED.len()) as u32;
            let named = wanted as u64 | u64::from(per_column != 0) << ANY_COLUMN;
            $(if named & 1 << Slot::$name as u32 != 0 {
                take(Slot::$name as usize, $name(at));
            } else if named >> Slot::$name as u32 == 0 {
                return;
            })+
            while per_column != 0 {
                let bit = per_column.trailing_zeros() as usize;
                let x = bit % Size::MAX_WIDTH;
                let is_height = bit == x;
                take(NAMED.len() + bit, if is_height { height(at, x) } else { step(at, x) });
                per_column &= per_column - 1;
            }
        }
    };
}

/// The number of features in the set `bcts`, which have the first slots.
pub(super) const CLASSIC: usize = 8;

/// Their values.
#[inline(always)]
pub(super) fn classic<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>) -> [Floats<L>; CLASSIC] {
    [
        landing_height(at),
        eroded_cells(at),
        row_transitions(at),
        column_transitions(at),
        holes(at),
        cumulative_wells(at),
        hole_depth(at),
        rows_with_holes(at),
    ]
}

trait Value<L> {
    fn into_floats(self) -> Floats<L>;
}

impl<L: Lanes> Value<L> for L {
    #[inline(always)]
    fn into_floats(self) -> Floats<L> {
        self.float()
    }
}

impl<L: Lanes> Value<L> for Floats<L> {
    #[inline(always)]
    fn into_floats(self) -> Self {
        self
    }
}

define! {
    fn landing_height(at) {
        (at.motion().row.shl(1) + at.motion().piece_height - L::splat(1)).float() * Floats::splat(0.5)
    }

    fn eroded_cells(at) { at.motion().rows_cleared * at.motion().cells_cleared }
    fn row_transitions(at) needs [RowTransitions] { at.tally(Tally::RowTransitions) }
    fn column_transitions(at) needs [ColumnTransitions] { at.tally(Tally::ColumnTransitions) }
    fn holes(at) needs [Holes] { at.tally(Tally::Holes) }
    fn cumulative_wells(at) needs [CumulativeWells] { at.tally(Tally::CumulativeWells) }
    fn hole_depth(at) needs [HoleDepth] { at.tally(Tally::HoleDepth) }
    fn rows_with_holes(at) needs [HoleRows] { at.tally(Tally::HoleRows).count_ones() }
    fn pattern_diversity(at) needs [StepKinds] { (at.tally(Tally::StepKinds) & L::splat(SMALL_STEPS)).count_ones() }
    fn triangular_wells(at) needs [TriangularWells] { at.tally(Tally::TriangularWells) }
    fn rows_cleared(at) { at.motion().rows_cleared }
    fn aggregate_height(at) needs [HeightSum] { at.tally(Tally::HeightSum) }

    fn mean_height(at) needs [HeightSum] {
        Floats(at.tally(Tally::HeightSum).float().0.float_div(Floats::<L>::splat(at.width() as f32).0))
    }

    fn max_height(at) needs [MaxHeight] { at.tally(Tally::MaxHeight) }
    fn bumpiness(at) needs [Bumpiness] { at.tally(Tally::Bumpiness) }
    fn has_flat(at) needs [StepKinds] { occurs(at, 0) }
    fn flat_pairs(at) needs [Steps] { steps(at, 0).min(L::splat(2)) }
    fn unit_step_kinds(at) needs [StepKinds] { occurs(at, -1) + occurs(at, 1) }
    fn double_step_kinds(at) needs [StepKinds] { occurs(at, -2) + occurs(at, 2) }
    fn steps_of_1(at) needs [Steps] { steps(at, -1) + steps(at, 1) }
    fn steps_of_2(at) needs [Steps] { steps(at, -2) + steps(at, 2) }
    fn steps_of_3_or_more(at) needs [Steps] { steps(at, -3) + steps(at, 3) }

    // An upright S stands on a step of −1, and an upright Z on one of +1.
    fn snakes_without_fit(at) needs [StepKinds, LyingSnakes] {
        let lying = at.tally(Tally::LyingSnakes);
        L::splat(2) - (occurs(at, 1) | lying & L::splat(1)) - (occurs(at, -1) | lying.shr(1) & L::splat(1))
    }

    fn edge_dips(at) needs [Edges] { low_half(at.tally(Tally::Edges)) }
    fn edge_rises(at) needs [Edges] { high_half(at.tally(Tally::Edges)) }
    fn edges_over_centre(at) needs [EdgesOverCentre] { at.tally(Tally::EdgesOverCentre) }

    fn wells_of_2(at) needs [Wells] {
        at.tally(Tally::Wells).shr(2 * WELL_COUNT_BITS) & L::splat((1 << WELL_COUNT_BITS) - 1)
    }

    fn deep_wells(at) needs [Wells] { wells_of_3_or_more(at) }
    fn extra_deep_wells(at) needs [Wells] { (wells_of_3_or_more(at) - L::splat(1)).max(L::zero()) }
    fn hole_columns(at) needs [HoleColumns] { at.tally(Tally::HoleColumns) }
    fn top_hole_height(at) needs [HoleRows] { at.tally(Tally::HoleRows).bit_length() }

    fn top_hole_cover(at) needs [TopHoles] {
        let top = at.tally(Tally::TopHoles);
        let has_a_hole = top.exceeds(L::splat(LOW_HALF));
        low_half(top) & has_a_hole
    }

    fn second_lowest_gap(at) needs [TwoLowest] {
        let two = at.tally(Tally::TwoLowest);
        high_half(two) - low_half(two)
    }

    fn deep_well_depth(at) needs [DeepWellDepth] { at.tally(Tally::DeepWellDepth) }
    fn inner_well_depth(at) needs [InnerWellDepth] { at.tally(Tally::InnerWellDepth) }

    fn row_gaps(at) {
        let mut on_left = [L::zero(); Size::MAX_WIDTH + 1];
        for x in 0..at.width() {
            on_left[x + 1] = on_left[x] | at.column(x).filled;
        }
        let mut on_right = L::zero();
        let mut gaps = L::zero();
        for x in (0..at.width()).rev() {
            let filled = at.column(x).filled;
            gaps = gaps + (on_left[x] & on_right & !filled).count_ones();
            on_right = on_right | filled;
        }
        gaps
    }
}

#[inline(always)]
fn height<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>, x: usize) -> Floats<L> {
    at.column(x).height.float()
}

#[inline(always)]
fn step<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>, x: usize) -> Floats<L> {
    (at.column(x + 1).height - at.column(x).height).abs().float()
}

/// The number of steps of `size`, where ±3 stands for 3 or more.
#[inline(always)]
fn steps<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>, size: i32) -> L {
    at.tally(Tally::Steps).shr(STEP_COUNT_BITS * (size + 3) as u32) & L::splat((1 << STEP_COUNT_BITS) - 1)
}

/// 1 if there is a step of `size`, else 0.
#[inline(always)]
fn occurs<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>, size: i32) -> L {
    at.tally(Tally::StepKinds).shr((size + 2) as u32) & L::splat(1)
}

#[inline(always)]
fn wells_of_3_or_more<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>) -> L {
    at.tally(Tally::Wells).shr(3 * WELL_COUNT_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tuned_feature_has_a_slot_and_they_are_summed_in_catalogue_order() {
        let widest = Size::new(Size::MAX_WIDTH, Size::MAX_HEIGHT).unwrap();
        // The last column has no step.
        assert!(
            Feature::all(widest).filter(|feature| feature.is_tuned()).map(|feature| slot(&feature)).eq(0..SLOTS - 1)
        );
    }
}
