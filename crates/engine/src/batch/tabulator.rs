//! The values of a player's terms for many moves, as a table with a row for each move.

use linesmith_features::{Feature, Term};
use linesmith_sim::{Board, Rules, Stage};

use super::formulas::Formulas;
use super::queue::{CAPACITY, Queue, Stamps};
use super::settled::Settled;
use crate::catalogue::{CompiledWeights, Values};
use crate::formula::Program;
use crate::lanes::{Floats, Lanes};
use crate::move_scorer::{AfterstateRules, Tabulated};

/// Terms compiled to give their values, and not their sum.
pub(super) struct Tabulator<L> {
    terms: usize,
    afterstate_rules: AfterstateRules,
    plan: CompiledWeights,
    /// Each term that has tuned code: its column of the table, and the slots of its factors.
    tuned: Vec<(usize, Vec<usize>)>,
    /// The column of each other term. `formulas` has an output for each.
    written: Vec<usize>,
    pub(super) formulas: Formulas<L>,
    stamps: Stamps,
    queue: Queue,
    settled: Settled<L>,
    values: Values<L>,
}

impl<L: Lanes> Tabulator<L> {
    pub(super) fn new(terms: &[Term], rules: &Rules, stage: Stage, afterstate_rules: AfterstateRules) -> Self {
        let (tuned, written): (Vec<usize>, Vec<usize>) = (0..terms.len()).partition(|&index| terms[index].is_tuned());
        let features: Vec<Feature> = tuned.iter().flat_map(|&index| terms[index].factors()).cloned().collect();
        let with_slots = |index: usize| (index, terms[index].factors().map(Values::<L>::slot_of).collect());
        let formulas: Vec<Term> = written.iter().map(|&index| terms[index].clone()).collect();
        Self {
            terms: terms.len(),
            afterstate_rules,
            plan: CompiledWeights::measuring(&features),
            tuned: tuned.into_iter().map(with_slots).collect(),
            written,
            formulas: Formulas::new(Program::measuring(&formulas, rules.size()), rules, stage, afterstate_rules),
            stamps: Stamps::new(rules.size()),
            queue: Queue::new(rules),
            settled: Settled::new(rules.size()),
            values: Values::default(),
        }
    }

    pub(super) fn fill(&mut self, boards: &[Board], moves: &[Tabulated], table: &mut [f32]) {
        let at_once = CAPACITY.min(self.formulas.machine().slots() * L::COUNT);
        L::enabled(
            #[inline(always)]
            || {
                for moves in moves.chunks(at_once) {
                    for one in moves {
                        self.queue.push(
                            &boards[one.board as usize],
                            self.stamps.of(one.placement),
                            one.placement.row(),
                        );
                    }
                    self.queue.take();
                    self.fill_from_the_queue(moves, table);
                }
            },
        );
    }

    #[inline(always)]
    fn fill_from_the_queue(&mut self, moves: &[Tabulated], table: &mut [f32]) {
        for (vector, moves) in moves.chunks(L::COUNT).enumerate() {
            let locked = self.queue.locked::<L>(vector * L::COUNT);
            if !self.written.is_empty() {
                self.formulas.set_slot(vector, &locked, L::zero());
            }
            self.settled.settle(locked, self.afterstate_rules);
            self.settled.score(&self.plan, &mut self.values);
            let starts = self.starts_of(moves);
            for (column, slots) in &self.tuned {
                let mut product = Floats::splat(1.0);
                for &slot in slots {
                    product = product * self.values.at(slot);
                }
                scatter(product, &starts[..moves.len()], &mut table[*column..]);
            }
        }
        if self.written.is_empty() {
            return;
        }
        let machine = self.formulas.machine();
        machine.run(moves.len().div_ceil(L::COUNT));
        for (vector, moves) in moves.chunks(L::COUNT).enumerate() {
            let starts = self.starts_of(moves);
            for (output, &column) in self.written.iter().enumerate() {
                scatter(machine.output(output, vector), &starts[..moves.len()], &mut table[column..]);
            }
        }
    }

    /// Where the rows of a vector of moves start in the table.
    #[inline(always)]
    fn starts_of(&self, moves: &[Tabulated]) -> [usize; 16] {
        let mut starts = [0; _];
        for (start, one) in starts.iter_mut().zip(moves) {
            *start = one.row as usize * self.terms;
        }
        starts
    }
}

#[inline(always)]
fn scatter<L: Lanes>(values: Floats<L>, places: &[usize], table: &mut [f32]) {
    for (&place, value) in places.iter().zip(values.values()) {
        table[place] = value;
    }
}
