//! Scoring moves in the Guideline's game, a move to a lane.

use std::ops::Range;

use linesmith_features::syntax::Scene;
use linesmith_features::{Term, Weights};
use linesmith_sim::{Board, Move, Piece, Rules, Stage};

use super::children::{Branch, Child, Expander, Scores};
use super::lister::Lister;
use super::slots;
use super::versus_values::VersusValues;
use crate::backend::{Backend, Kernel};
use crate::batch::{Formulas, Queue, Settled, Stamp, clear_rows};
use crate::catalogue::{CompiledWeights, Outcomes, Values};
use crate::formula::{MOST_SLOTS, Program, Source};
use crate::lanes::{Floats, Lanes};
use crate::move_scorer::AfterstateRules;
use crate::scale::Scale;

/// Compiles `weights` for `backend`. If it `fills_slots`, a board is scored as T-spins into its slots would leave it.
pub fn expander(weights: &Weights, rules: &Rules, fills_slots: bool, backend: Backend) -> Box<dyn Expander> {
    struct Compile<'a>(&'a Weights, &'a Rules, bool);

    impl Kernel for Compile<'_> {
        type Output = Box<dyn Expander>;

        fn run<L: Lanes>(self) -> Self::Output {
            let Self(weights, rules, fills_slots) = self;
            let parts = Parts::of(weights, rules);
            Box::new(VersusScorer::<L> {
                lister: Lister::new(rules, weights.factors().any(|feature| feature.parsed().reads_keys())),
                scoring: Formulas::new(parts.program, rules, rules.stage_after(0), AfterstateRules::USUAL),
                measuring: None,
                stage: rules.stage_after(0),
                terms: weights.terms().cloned().collect(),
                scale: parts.scale,
                workspace: Workspace {
                    rules: rules.clone(),
                    plan: parts.plan,
                    stamps: Stamp::of_every_drop(rules.size()).into_iter().flatten().collect(),
                    seeks_slots: fills_slots || weights.reads_slots(),
                    fills_slots,
                    queue: Queue::new(rules),
                    settled: Settled::new(rules.size()),
                    values: Values::default(),
                },
            })
        }
    }

    backend.run(Compile(weights, rules, fills_slots))
}

/// The board's terms that have tuned code, and a program for all the others.
struct Parts {
    scale: Scale,
    plan: CompiledWeights,
    program: Program,
}

impl Parts {
    fn of(weights: &Weights, rules: &Rules) -> Self {
        let scale = Scale::of(weights);
        let (of_the_move, mut written): (Vec<_>, Vec<_>) =
            scale.terms_of(weights).into_iter().partition(|(term, _)| term.reads_the_move());
        written.retain(|(term, _)| !term.is_tuned());
        let of_the_board =
            weights.iter().map(|(term, weight)| (term.clone(), if term.reads_the_move() { 0.0 } else { weight }));
        let plan = CompiledWeights::new(&Weights::new(of_the_board).expect("they are the same terms"), scale);
        Self { scale, plan, program: Program::scoring_apart(&written, &of_the_move, rules.size()) }
    }
}

struct VersusScorer<L> {
    lister: Lister<L>,
    workspace: Workspace<L>,
    scoring: Formulas<L>,
    /// For `term_values`, once that has been called.
    measuring: Option<Formulas<L>>,
    stage: Stage,
    terms: Vec<Term>,
    scale: Scale,
}

/// What it takes to make a vector of moves, and to hand the results to a program.
struct Workspace<L> {
    rules: Rules,
    plan: CompiledWeights,
    stamps: Vec<Stamp>,
    seeks_slots: bool,
    fills_slots: bool,
    queue: Queue,
    settled: Settled<L>,
    values: Values<L>,
}

impl<L: Lanes> Workspace<L> {
    /// Sets one slot of `formulas` to up to a vector of children, and returns the rows that each clears.
    #[inline(never)]
    fn set_slot(
        &mut self,
        formulas: &Formulas<L>,
        slot: usize,
        boards: &[Board],
        branches: &[Branch],
        children: &[Child],
    ) -> L {
        L::enabled(
            #[inline(always)]
            || {
                for child in children {
                    let board = &boards[branches[child.branch as usize].board as usize];
                    self.queue.push(board, &self.stamps[usize::from(child.stamp)], child.placement.row());
                }
                self.queue.take();
                let locked = self.queue.locked::<L>(0);
                let mut after = locked.filled;
                let after = &mut after[..self.settled.width()];
                clear_rows(after, locked.full);
                let mut left = L::zero();
                for &column in &*after {
                    left = left | column;
                }
                let mut versus_values = VersusValues::of(children, branches, locked.full, left, &self.rules);
                if self.seeks_slots {
                    versus_values.slots = slots::count(after, versus_values.most_slots(), self.fills_slots);
                }
                self.settled.set(after);
                self.settled.cut_to_size();
                let score = self.settled.score(&self.plan, &mut self.values);
                for input in formulas.machine().inputs() {
                    macro_rules! each_column {
                        ($field:ident) => {
                            for x in 0..self.settled.width() {
                                input.column(x)[slot].set(self.settled.column(x).$field);
                            }
                        };
                    }
                    match input.source {
                        Source::Filled(Scene::After) => each_column!(filled),
                        Source::Holes(Scene::After) => each_column!(holes),
                        Source::Heights(Scene::After) => each_column!(height),
                        Source::VersusValue(versus_value) => input.column(0)[slot].set(versus_values.get(versus_value)),
                        _ => formulas.set_input(&input, slot, &locked, score.0),
                    }
                }
                locked.motion.rows_cleared
            },
        )
    }
}

impl<L: Lanes> Expander for VersusScorer<L> {
    fn list(
        &mut self,
        piece: Piece,
        boards: &[Board],
        branches: &[Branch],
        picked: Range<usize>,
        children: &mut Vec<Child>,
    ) {
        self.lister.list(piece, boards, branches, picked, children);
    }

    fn child(&self, chosen: Move, board: &Board) -> Child {
        self.lister.child(chosen, board)
    }

    fn score(&mut self, boards: &[Board], branches: &[Branch], children: &[Child], bonus: f32, scores: &mut Scores) {
        let machine = self.scoring.machine();
        for children in children.chunks(machine.slots() * L::COUNT) {
            let mut lines = [L::zero(); MOST_SLOTS];
            for (slot, children) in children.chunks(L::COUNT).enumerate() {
                lines[slot] = self.workspace.set_slot(&self.scoring, slot, boards, branches, children);
            }
            machine.run(children.len().div_ceil(L::COUNT));
            let length = scores.of_the_move.len() + children.len();
            L::enabled(
                #[inline(always)]
                || {
                    for (slot, lines) in lines.iter().enumerate().take(children.len().div_ceil(L::COUNT)) {
                        let bonus = Floats(lines.exceeds(L::zero()) & Floats::<L>::splat(bonus).0);
                        scores.of_the_board.extend_from_slice(&machine.output(0, slot).values()[..L::COUNT]);
                        scores.of_the_move.extend_from_slice(&(machine.output(1, slot) + bonus).values()[..L::COUNT]);
                    }
                },
            );
            scores.of_the_board.truncate(length);
            scores.of_the_move.truncate(length);
        }
    }

    fn term_values(&mut self, boards: &[Board], branches: &[Branch], children: &[Child]) -> Vec<Vec<f64>> {
        let rules = &self.workspace.rules;
        let compile =
            || Formulas::new(Program::measuring(&self.terms, rules.size()), rules, self.stage, AfterstateRules::USUAL);
        let measuring = self.measuring.get_or_insert_with(compile);
        let mut all = Vec::new();
        for children in children.chunks(L::COUNT) {
            self.workspace.set_slot(measuring, 0, boards, branches, children);
            let outputs = measuring.run_one();
            all.extend((0..children.len()).map(|lane| outputs.iter().map(|values| values[lane].into()).collect()));
        }
        all
    }

    fn set_stage(&mut self, stage: Stage) {
        if std::mem::replace(&mut self.stage, stage) != stage {
            for formulas in self.measuring.iter().chain([&self.scoring]) {
                formulas.set_stage(&self.workspace.rules, stage);
            }
        }
    }

    fn scale(&self) -> Scale {
        self.scale
    }
}
