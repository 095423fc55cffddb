//! A net's inputs compiled for one back end, behind an interface that is the same for all.

use linesmith_features::net::{Input, Layers};
use linesmith_sim::{Board, Size};

use super::forward::{Active, activate, hazard, together};
use super::lookup::Lookup;
use crate::backend::{Backend, Kernel};
use crate::batch::Queue;
use crate::lanes::Lanes;
use crate::move_scorer::Moved;

/// Reads boards for any layers that fit the inputs that it was made for. Every method appends to its output.
pub trait Reader: Send {
    /// The hazard of each board.
    fn hazards(&mut self, layers: &Layers, boards: &[Board], hazards: &mut Vec<f32>);

    /// The rows that each board picks, board by board: one of each table that has any.
    fn rows(&mut self, boards: &[Board], rows: &mut Vec<u32>);

    /// Empties `queue` into `moved`.
    fn settle(&self, queue: &mut Queue, moved: &mut Moved);
}

/// Compiles `inputs` for boards of `size`.
pub fn reader(inputs: &[Input], size: Size, backend: Backend) -> Box<dyn Reader> {
    struct Compile<'a>(&'a [Input], Size);

    impl Kernel for Compile<'_> {
        type Output = Box<dyn Reader>;

        fn run<L: Lanes>(self) -> Self::Output {
            let lookup = Lookup::<L>::new(self.0, self.1);
            let rows = vec![[0; 16]; lookup.tables()];
            Box::new(Compiled { lookup, rows, active: [Active::ZERO; _] })
        }
    }

    backend.run(Compile(inputs, size))
}

struct Compiled<L> {
    lookup: Lookup<L>,
    /// For each table, the row that each board of a vector picks.
    rows: Vec<[u32; 16]>,
    active: [Active; 16],
}

impl<L: Lanes> Compiled<L> {
    #[inline(never)]
    fn compute_inputs(&self, boards: &[Board]) {
        L::enabled(
            #[inline(always)]
            || self.lookup.run(boards),
        );
    }
}

impl<L: Lanes> Reader for Compiled<L> {
    fn hazards(&mut self, layers: &Layers, boards: &[Board], hazards: &mut Vec<f32>) {
        L::enabled(
            #[inline(always)]
            || {
                for boards in boards.chunks(self.lookup.capacity()) {
                    self.compute_inputs(boards);
                    for (slot, boards) in boards.chunks(L::COUNT).enumerate() {
                        self.lookup.rows(slot, &mut self.rows);
                        // One layer at a time, so that the boards' loads overlap.
                        for first in (0..boards.len()).step_by(together::<L>()) {
                            activate::<L>(layers, &self.rows, first, &mut self.active);
                        }
                        for active in &self.active[..boards.len()] {
                            hazards.push(hazard::<L>(layers, active));
                        }
                    }
                }
            },
        );
    }

    fn rows(&mut self, boards: &[Board], rows: &mut Vec<u32>) {
        L::enabled(
            #[inline(always)]
            || {
                for boards in boards.chunks(self.lookup.capacity()) {
                    self.compute_inputs(boards);
                    for (slot, boards) in boards.chunks(L::COUNT).enumerate() {
                        self.lookup.rows(slot, &mut self.rows);
                        for lane in 0..boards.len() {
                            rows.extend(self.rows.iter().map(|of_table| of_table[lane % 16]));
                        }
                    }
                }
            },
        );
    }

    fn settle(&self, queue: &mut Queue, moved: &mut Moved) {
        L::enabled(
            #[inline(always)]
            || queue.drain::<L>(moved),
        );
    }
}
