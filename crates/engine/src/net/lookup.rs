//! From boards to the rows of a net's tables that they pick.

use linesmith_features::Feature;
use linesmith_features::net::{Input, MAX_TABLE_ROWS, Table};
use linesmith_sim::{Board, Size};

use crate::batch::transpose;
use crate::catalogue::Column;
use crate::formula::{Machine, Program, Source, whole_ranges};
use crate::lanes::Lanes;

/// The table of a value that is not known to be whole, or that may have too many values for a row each.
const FALLBACK: Table = Table { first: 0, rows: 256 };
/// The vectors of boards in one run. A net's program has many registers, and more would not stay in the cache.
const SLOTS: usize = 6;

/// New tables for `feature`, and whether they have a row for every value that it can take.
pub fn tables_for(feature: &Feature, size: Size) -> (Vec<Table>, bool) {
    let exact = |(low, high): (i64, i64)| {
        // A value that never changes tells nothing.
        let rows = if low == high { 0 } else { (high - low + 1) as usize };
        (rows <= MAX_TABLE_ROWS && low.unsigned_abs() <= MAX_TABLE_ROWS as u64)
            .then_some(Table { first: low as i32, rows })
    };
    let tables: Vec<Option<Table>> =
        whole_ranges(feature, size).into_iter().map(|range| range.and_then(exact)).collect();
    (tables.iter().map(|table| table.unwrap_or(FALLBACK)).collect(), !tables.contains(&None))
}

/// The values that pick a table's first and last rows, and what turns a value into its row among all the tables.
#[derive(Clone, Copy)]
struct Span {
    first: u32,
    last: u32,
    offset: u32,
}

pub(super) struct Lookup<L> {
    machine: Machine<L>,
    size: Size,
    /// One for each table that has rows.
    spans: Vec<Span>,
}

impl<L: Lanes> Lookup<L> {
    pub(super) fn new(inputs: &[Input], size: Size) -> Self {
        let mut values = Vec::new();
        let mut spans = Vec::new();
        let mut start = 0;
        for input in inputs {
            for (x, &Table { first, rows }) in input.tables.iter().enumerate().filter(|(_, table)| table.rows > 0) {
                values.push((input.feature.clone(), x));
                let last = first + rows as i32 - 1;
                spans.push(Span { first: first as u32, last: last as u32, offset: (start - first) as u32 });
                start += rows as i32;
            }
        }
        Self { machine: Machine::with_slots(Program::rounding_down(&values, size), SLOTS), size, spans }
    }

    /// The tables that have rows.
    #[inline(always)]
    pub(super) fn tables(&self) -> usize {
        self.spans.len()
    }

    /// The most boards that [`run`](Self::run) takes.
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.machine.slots() * L::COUNT
    }

    /// Computes the inputs of `boards`, a vector to a slot.
    #[inline(always)]
    pub(super) fn run(&self, boards: &[Board]) {
        let width = self.size.width();
        for (slot, boards) in boards.chunks(L::COUNT).enumerate() {
            for (x, &filled) in transpose::<L>(boards, width)[..width].iter().enumerate() {
                let column = Column::new(filled);
                for input in self.machine.inputs() {
                    input.column(x)[slot].set(match input.source {
                        Source::Holes(_) => column.holes,
                        Source::Heights(_) => column.height,
                        _ => column.filled,
                    });
                }
            }
        }
        self.machine.run(boards.len().div_ceil(L::COUNT));
    }

    /// After a run: for each table, the row that each board of a slot picks.
    #[inline(always)]
    pub(super) fn rows(&self, slot: usize, rows: &mut [[u32; 16]]) {
        for (index, (span, rows)) in self.spans.iter().zip(rows).enumerate() {
            let value = self.machine.output(index, slot).0;
            *rows = (value.max(L::splat(span.first)).min(L::splat(span.last)) + L::splat(span.offset)).words();
        }
    }
}
