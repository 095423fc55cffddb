//! The values of any terms on many stored moves, for a search that tries thousands of formulas on the same ones.

use linesmith_features::Term;
use linesmith_features::syntax::VersusValue;
use linesmith_sim::{Board, Placement, Rules, Size, Stage};

use super::formulas::Formulas;
use super::queue::{CAPACITY, Queue, Stamps};
use crate::backend::{Backend, Kernel};
use crate::formula::{Program, Source};
use crate::lanes::Lanes;
use crate::move_scorer::AfterstateRules;
use crate::vector::Vector;

/// A move on one of a list of boards.
#[derive(Debug, Clone, Copy)]
pub struct Afterstate {
    /// An index into that list.
    pub board: u32,
    /// Where the piece locks.
    pub placement: Placement,
    /// The stage that the move is made at.
    pub stage: Stage,
    /// A number for each of [`Self::VERSUS_VALUES`].
    pub versus_values: [u8; 12],
}

impl Afterstate {
    /// What the Guideline's game knows of a move that has no moves before it. Any other such value is 0.
    pub const VERSUS_VALUES: [VersusValue; 12] = {
        use VersusValue::*;
        let [a, b, c, d] = [Slots(0), Slots(1), Slots(2), Slots(3)];
        [Attack, TSpin, MiniSpin, PerfectClear, TPlayed, KeyPresses, SoftDropRows, BackToBack, a, b, c, d]
    };
}

/// Computes the terms that it was made for.
pub trait Meter: Send {
    /// Sets `values` to those of the first term for all of `moves`, then to those of the second, and so on.
    fn measure(&mut self, boards: &[Board], moves: &[[Afterstate; Vector::LANES]], values: &mut Vec<Vector>);
}

/// Compiles `terms` for `backend`. Each is computed from its formula, whether or not it has tuned code.
pub fn meter(terms: &[Term], rules: &Rules, afterstate_rules: AfterstateRules, backend: Backend) -> Box<dyn Meter> {
    struct Compile<'a>(&'a [Term], &'a Rules, AfterstateRules);

    impl Kernel for Compile<'_> {
        type Output = Box<dyn Meter>;

        fn run<L: Lanes>(self) -> Self::Output {
            let Self(terms, rules, afterstate_rules) = self;
            Box::new(Compiled::<L> {
                formulas: Formulas::new(
                    Program::measuring(terms, rules.size()),
                    rules,
                    rules.stage_after(0),
                    afterstate_rules,
                ),
                rules: rules.clone(),
                stamps: Stamps::new(rules.size()),
                queue: Queue::new(rules),
            })
        }
    }

    backend.run(Compile(terms, rules, afterstate_rules))
}

/// About the instructions that `term` adds to a player, for a vector of moves.
pub fn running_cost(term: &Term, size: Size) -> f64 {
    /// That of a feature with tuned code.
    const TUNED: f64 = 4.0;
    if term.is_tuned() {
        return TUNED * term.factors().count() as f64;
    }
    let program = Program::scoring(&[(term.clone(), 1.0)], size);
    TUNED * program.tuned_slots().len() as f64 + program.cost(size)
}

struct Compiled<L> {
    formulas: Formulas<L>,
    rules: Rules,
    stamps: Stamps,
    queue: Queue,
}

impl<L: Lanes> Compiled<L> {
    /// Sets the slots from `first` to as many moves as the queue holds.
    #[inline(always)]
    fn load(&mut self, boards: &[Board], moves: &[Afterstate], first: usize) {
        for one in moves {
            self.queue.push(&boards[one.board as usize], self.stamps.of(one.placement), one.placement.row());
        }
        for start in (0..self.queue.take()).step_by(L::COUNT) {
            let slot = first + start / L::COUNT;
            self.formulas.set_slot(slot, &self.queue.locked(start), L::zero());
            self.set_what_the_game_knows(&moves[start..][..L::COUNT], slot);
        }
    }

    #[inline(always)]
    fn set_what_the_game_knows(&self, moves: &[Afterstate], slot: usize) {
        for input in self.formulas.machine().inputs() {
            let mut words = [0; 16];
            let lanes = words.iter_mut().zip(moves);
            match input.source {
                Source::OfTheStage(value) => lanes.for_each(|(word, one)| *word = value.at(one.stage, &self.rules)),
                Source::VersusValue(value) => {
                    let place = Afterstate::VERSUS_VALUES.iter().position(|&known| known == value);
                    lanes.for_each(|(word, one)| *word = place.map_or(0, |place| one.versus_values[place].into()));
                }
                _ => continue,
            }
            input.column(0)[slot].set(L::load(&words));
        }
    }
}

impl<L: Lanes> Meter for Compiled<L> {
    fn measure(&mut self, boards: &[Board], moves: &[[Afterstate; Vector::LANES]], values: &mut Vec<Vector>) {
        let (terms, slots) = (self.formulas.machine().outputs(), self.formulas.machine().slots());
        values.resize(terms * moves.len(), Vector::ZERO);
        L::enabled(
            #[inline(always)]
            || {
                for (first, batch) in (0..).step_by(slots * L::COUNT).zip(moves.as_flattened().chunks(slots * L::COUNT))
                {
                    for (slot, queued) in (0..).step_by(CAPACITY / L::COUNT).zip(batch.chunks(CAPACITY)) {
                        self.load(boards, queued, slot);
                    }
                    let machine = self.formulas.machine();
                    machine.run(batch.len() / L::COUNT);
                    for (term, values) in values.chunks_exact_mut(moves.len()).enumerate() {
                        for (slot, place) in (first..first + batch.len()).step_by(L::COUNT).enumerate() {
                            let lanes = &mut values[place / Vector::LANES].0[place % Vector::LANES..][..L::COUNT];
                            lanes.copy_from_slice(&machine.output(term, slot).values()[..L::COUNT]);
                        }
                    }
                }
            },
        );
    }
}
