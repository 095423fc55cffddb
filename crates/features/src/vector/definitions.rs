//! Each feature's value, from the move, the tallies and the columns.

use super::{Floats, Lanes, Outcomes, Tallied, Tally};

/// Defines features as functions of a [`Tallied`]. A body gives whole numbers or [`Floats`].
macro_rules! define {
    ($(fn $name:ident($at:ident $(, $index:ident)?) $body:block)+) => {$(
        #[inline(always)]
        pub(crate) fn $name<L: Lanes>($at: &Tallied<L, impl Outcomes<L>> $(, $index: usize)?) -> Floats<L> {
            Value::<L>::into_floats($body)
        }
    )+};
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
    fn rows_cleared(at) { at.motion().rows_cleared }
    fn row_transitions(at) { at.tally(Tally::RowTransitions).total_count() }
    fn column_transitions(at) { at.tally(Tally::ColumnTransitions).total_count() }
    fn holes(at) { at.tally(Tally::Holes).total_count() }
    fn cumulative_wells(at) { at.tally(Tally::CumulativeWells) }
    fn triangular_wells(at) { at.tally(Tally::TriangularWells) }
    fn hole_depth(at) { at.tally(Tally::HoleDepth).total_count() }
    fn rows_with_holes(at) { at.tally(Tally::HoleRows).count_ones() }

    fn pattern_diversity(at) { (at.tally(Tally::StepKinds) & L::splat(0b11111)).count_ones() }
    fn has_flat(at) { occurs(at, 0) }
    fn flat_pairs(at) { steps(at, 0).min(L::splat(2)) }
    fn unit_step_kinds(at) { occurs(at, -1) + occurs(at, 1) }
    fn double_step_kinds(at) { occurs(at, -2) + occurs(at, 2) }
    fn steps_of_1(at) { steps(at, -1) + steps(at, 1) }
    fn steps_of_2(at) { steps(at, -2) + steps(at, 2) }
    fn steps_of_3_or_more(at) { steps(at, -3) + steps(at, 3) }
    fn bumpiness(at) { at.tally(Tally::Bumpiness) }

    fn aggregate_height(at) { at.tally(Tally::HeightSum) }
    fn max_height(at) { at.tally(Tally::MaxHeight) }
    fn mean_height(at) {
        Floats(at.tally(Tally::HeightSum).float().0.float_div(Floats::<L>::splat(at.width() as f32).0))
    }

    // An upright S stands on a step of −1, and an upright Z on one of +1.
    fn snakes_without_fit(at) {
        let lying = at.tally(Tally::LyingSnakes);
        L::splat(2) - (occurs(at, 1) | lying & L::splat(1)) - (occurs(at, -1) | lying.shr(1) & L::splat(1))
    }

    fn edge_dips(at) { at.tally(Tally::Edges) & L::splat(0xffff) }
    fn edge_rises(at) { at.tally(Tally::Edges).shr(16) }
    fn edges_over_centre(at) { at.tally(Tally::EdgesOverCentre) }

    fn wells_of_2(at) { at.tally(Tally::Wells).shr(16) & L::splat(0xff) }
    fn deep_wells(at) { at.tally(Tally::Wells).shr(24) }
    fn extra_deep_wells(at) { (at.tally(Tally::Wells).shr(24) - L::splat(1)).max(L::zero()) }
    fn deep_well_depth(at) { at.tally(Tally::DeepWellDepth) }
    fn inner_well_depth(at) { at.tally(Tally::InnerWellDepth) }

    fn hole_columns(at) { at.tally(Tally::HoleColumns) }
    fn top_hole_height(at) { at.tally(Tally::HoleRows).bit_length() }

    fn top_hole_cover(at) {
        let top = at.tally(Tally::TopHoles);
        top & L::splat(0xffff) & top.exceeds(L::splat(0xffff))
    }

    fn second_lowest_gap(at) {
        let two = at.tally(Tally::TwoLowest);
        two.shr(16) - (two & L::splat(0xffff))
    }

    fn row_gaps(at) {
        let mut on_left = [L::zero(); 17];
        for x in 0..at.width() {
            on_left[x + 1] = on_left[x] | at.column(x).filled;
        }
        let (mut on_right, mut gaps) = (L::zero(), L::zero());
        for x in (0..at.width()).rev() {
            let filled = at.column(x).filled;
            gaps = gaps + (on_left[x] & on_right & !filled).count_ones();
            on_right = on_right | filled;
        }
        gaps
    }

    fn height(at, x) { at.column(x).height }
    fn step(at, x) { (at.column(x + 1).height - at.column(x).height).abs() }
}

/// The number of steps of `size`, where ±3 stands for 3 or more.
#[inline(always)]
fn steps<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>, size: i32) -> L {
    at.tally(Tally::Steps).shr(4 * (size + 3) as u32) & L::splat(15)
}

/// 1 if there is a step of `size`, else 0.
#[inline(always)]
fn occurs<L: Lanes>(at: &Tallied<L, impl Outcomes<L>>, size: i32) -> L {
    at.tally(Tally::StepKinds).shr((size + 2) as u32) & L::splat(1)
}
