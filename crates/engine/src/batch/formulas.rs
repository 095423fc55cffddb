//! Giving boards to the machine that computes a player's formulas.

use std::ops::Range;

use linesmith_features::syntax::Scene;
use linesmith_sim::{Board, Piece, Placement, Rules, Size, Stage};

use super::bounds::bounded_width;
use super::changes::Outline;
use super::columns::clear_rows;
use super::drops::{Drops, Scored};
use super::queue::{Locked, Queue};
use crate::catalogue::{Column, Values};
use crate::formula::{Input, MOST_SLOTS, Machine, Program, Source};
use crate::lanes::{Floats, Lanes};
use crate::move_scorer::AfterstateRules;

/// A straight drop's leftmost column, and its shape.
type Footprint = (usize, Outline);

/// The terms of a player that are computed from formulas.
pub(crate) struct Formulas<L> {
    machine: Machine<L>,
    size: Size,
    clears_rows: bool,
    footprints: [Vec<Footprint>; 7],
}

impl<L: Lanes> Formulas<L> {
    pub(crate) fn new(program: Program, rules: &Rules, stage: Stage, afterstate_rules: AfterstateRules) -> Self {
        let size = rules.size();
        let footprint = |drop: Placement| (drop.column(), Outline::of(drop.shape()));
        let footprints = Piece::ALL.map(|piece| Board::EMPTY.drops(piece, size).map(footprint).collect());
        let formulas =
            Self { machine: Machine::new(program), size, clears_rows: afterstate_rules.clears_rows, footprints };
        formulas.set_stage(rules, stage);
        formulas
    }

    #[inline(always)]
    pub(crate) fn machine(&self) -> &Machine<L> {
        &self.machine
    }

    /// Sets what formulas read of the stage, for all the boards to come.
    pub(crate) fn set_stage(&self, rules: &Rules, stage: Stage) {
        for input in self.machine.inputs() {
            if let Source::OfTheStage(value) = input.source {
                let word = L::splat(value.at(stage, rules));
                input.column(0).iter().for_each(|slot| slot.set(word));
            }
        }
    }

    /// Adds its terms to the scores of every drop of `piece`, as if no row cleared.
    #[inline(never)]
    pub(super) fn add_to_drops(&self, piece: Piece, before: &Drops<L>, values: &Values<L>, scored: &mut Scored) {
        L::enabled(
            #[inline(always)]
            || {
                let footprints = &self.footprints[piece as usize];
                let slots = self.machine.slots();
                let tables = scored.rows.chunks(slots).zip(scored.scores.chunks_mut(slots));
                for (first, (footprints, (rows, scores))) in
                    (0..).step_by(slots).zip(footprints.chunks(slots).zip(tables))
                {
                    for input in self.machine.inputs() {
                        self.set_drops(&input, before, footprints, rows, scores);
                    }
                    self.set_tuned(values, first..first + footprints.len());
                    self.machine.run(footprints.len());
                    for (slot, score) in scores[..footprints.len()].iter_mut().enumerate() {
                        self.machine.output(0, slot).0.store(score);
                    }
                }
            },
        );
    }

    /// Sets the first slots to what the tuned code has recorded for these vectors.
    #[inline(always)]
    fn set_tuned(&self, values: &Values<L>, vectors: Range<usize>) {
        for input in self.machine.inputs() {
            if let Source::Tuned(slot) = input.source {
                let wholes = &values.recorded(slot)[vectors.clone()];
                input.column(0).iter().zip(wholes).for_each(|(slot, &whole)| slot.set(whole));
            }
        }
    }

    /// Sets a slot for each drop: first to the untouched board, and then the columns that the drop touches.
    #[inline(always)]
    fn set_drops(
        &self,
        input: &Input<L>,
        before: &Drops<L>,
        drops: &[Footprint],
        rows: &[[u32; 16]],
        scores: &[[u32; 16]],
    ) {
        macro_rules! each_drop {
            (|$drop:pat_param, $row:pat_param, $score:pat_param| $value:expr) => {
                for (slot, ($drop, ($row, $score))) in
                    input.column(0).iter().zip(drops.iter().zip(rows.iter().zip(scores)))
                {
                    slot.set($value);
                }
            };
        }
        macro_rules! each_column {
            ($scene:expr, |$column:ident| $untouched:expr, |$cells:ident, $row:ident| $touched:expr) => {{
                for x in 0..self.size.width() {
                    let $column = before.column(x);
                    let untouched = $untouched;
                    input.column(x)[..drops.len()].iter().for_each(|slot| slot.set(untouched));
                }
                for (slot, ((first, drop), row)) in
                    drops.iter().zip(rows).enumerate().filter(|_| $scene != Scene::Before)
                {
                    let $row = L::load(row);
                    for (x, &$cells) in (*first..).zip(drop.cells.iter().take(drop.width)) {
                        let $column = before.column(x);
                        input.column(x)[slot].set($touched);
                    }
                }
            }};
        }
        match input.source {
            Source::Filled(scene) => {
                each_column!(scene, |column| column.filled, |cells, row| column.filled | L::splat(cells).shl_each(row))
            }
            Source::Holes(scene) => each_column!(scene, |column| column.holes, |cells, row| {
                (row + L::splat(cells.trailing_zeros())).rows_below() & !column.filled
            }),
            Source::Heights(scene) => {
                each_column!(scene, |_column| _column.height, |cells, row| row
                    + L::splat(u32::BITS - cells.leading_zeros()))
            }
            Source::Piece(scene) => {
                each_column!(scene, |_column| L::zero(), |cells, row| L::splat(cells).shl_each(row))
            }
            Source::TwiceLandingHeight => {
                each_drop!(|(_, drop), row, _| L::load(row).shl(1) + L::splat(drop.height - 1))
            }
            Source::RowsCleared | Source::CellsCleared => each_drop!(|_, _, _| L::zero()),
            Source::Score => each_drop!(|_, _, score| L::load(score)),
            Source::OfTheStage(_) | Source::VersusValue(_) | Source::Tuned(_) => {}
        }
    }

    /// Adds its terms, and then `bonus` where a row clears, to the scores of the first boards in `queue`.
    /// There are scores for whole vectors.
    #[inline(never)]
    pub(super) fn add_to_queued(&self, queue: &Queue, values: &Values<L>, bonus: f32, scores: &mut [f32]) {
        let slots = self.machine.slots();
        L::enabled(
            #[inline(always)]
            || {
                for (first, scores) in (0..).step_by(slots).zip(scores.chunks_mut(slots * L::COUNT)) {
                    let mut bonuses = [L::zero(); MOST_SLOTS];
                    for (slot, scores) in scores.chunks_exact(L::COUNT).enumerate() {
                        let locked = queue.locked::<L>((first + slot) * L::COUNT);
                        bonuses[slot] = locked.motion.rows_cleared.exceeds(L::zero()) & Floats::<L>::splat(bonus).0;
                        self.set_slot(slot, &locked, Floats::<L>::load(scores).0);
                    }
                    self.set_tuned(values, first..first + scores.len() / L::COUNT);
                    self.machine.run(scores.len() / L::COUNT);
                    for (slot, scores) in scores.chunks_exact_mut(L::COUNT).enumerate() {
                        let sums = self.machine.output(0, slot) + Floats(bonuses[slot]);
                        scores.copy_from_slice(&sums.values()[..L::COUNT]);
                    }
                }
            },
        );
    }

    /// The outputs of a program that measures, once the first slot has been set.
    pub(crate) fn run_one(&self) -> Vec<[f32; 16]> {
        self.machine.run(1);
        (0..self.machine.outputs()).map(|index| self.machine.output(index, 0).values()).collect()
    }

    /// Sets one slot to a vector of boards, with their scores so far.
    #[inline(never)]
    pub(super) fn set_slot(&self, slot: usize, locked: &Locked<L>, score: L) {
        L::enabled(
            #[inline(always)]
            || {
                for input in self.machine.inputs() {
                    self.set_input(&input, slot, locked, score);
                }
            },
        );
    }

    /// The same for one of the program's inputs.
    #[inline(always)]
    pub(crate) fn set_input(&self, input: &Input<L>, slot: usize, locked: &Locked<L>, score: L) {
        let motion = locked.motion;
        let of_the_move = match input.source {
            Source::TwiceLandingHeight => motion.row.shl(1) + motion.piece_height - L::splat(1),
            Source::RowsCleared => motion.rows_cleared,
            Source::CellsCleared => motion.cells_cleared,
            Source::Score => score,
            Source::OfTheStage(_) | Source::VersusValue(_) | Source::Tuned(_) => return,
            Source::Filled(scene) | Source::Holes(scene) | Source::Heights(scene) | Source::Piece(scene) => {
                return self.set_columns(input, slot, locked, scene);
            }
        };
        input.column(0)[slot].set(of_the_move);
    }

    #[inline(always)]
    fn set_columns(&self, input: &Input<L>, slot: usize, locked: &Locked<L>, scene: Scene) {
        let mut columns = locked.filled;
        let columns = &mut columns[..bounded_width(self.size.width())];
        let is_of_the_piece = matches!(input.source, Source::Piece(_));
        if is_of_the_piece || scene == Scene::Before {
            for (x, cells) in columns.iter_mut().enumerate() {
                *cells = if is_of_the_piece { locked.piece(x) } else { *cells & !locked.piece(x) };
            }
        }
        if scene == Scene::After && self.clears_rows {
            clear_rows(columns, locked.full);
        }
        for (x, &cells) in columns.iter().enumerate() {
            let column = Column::new(cells).cut_to(self.size);
            input.column(x)[slot].set(match input.source {
                Source::Holes(_) => column.holes,
                Source::Heights(_) => column.height,
                _ => column.filled,
            });
        }
    }
}
