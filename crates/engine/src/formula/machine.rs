//! Runs a [`Program`] on several vectors of boards, one instruction at a time.

use std::cell::Cell;

use linesmith_features::syntax::{Binary, Unary};
use linesmith_sim::Size;

use super::code::{Chain, Link, Operation, Source, Step, Table, Vertical};
use super::columns::{count_regions, sum_counts, sum_runs};
use super::program::{Instruction, Program};
use crate::lanes::{Floats, Lanes};
use crate::move_scorer::FATAL;

/// The most vectors that are worked on at once. On ten columns a piece has 9, 17 or 34 drops, and
/// with this many the registers of a usual program stay in the first-level cache.
pub(crate) const MOST_SLOTS: usize = 18;
/// Words are worked on this many slots at a time, so a register has a multiple of it.
const BLOCK: usize = 3;
/// A huge program gets fewer, so that its registers hold no more vectors than this.
const MOST_VECTORS: usize = 1 << 16;

/// Floats are worked on in groups that the compiler turns into vector instructions.
const GROUP: usize = 8;
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Group([f64; GROUP]);

/// A program with its registers, each of which has a *slot* for every vector of boards.
pub(crate) struct Machine<L> {
    program: Program,
    slots: usize,
    /// The same in blocks.
    blocks: usize,
    words: Vec<Cell<L>>,
    floats: Vec<Cell<Group>>,
}

/// The registers of something that a program reads.
pub(crate) struct Input<'a, L> {
    pub(crate) source: Source,
    words: &'a [Cell<L>],
    slots: usize,
}

impl<L: Lanes> Input<'_, L> {
    /// The slots of column `x`, which is 0 for a source without columns.
    #[inline(always)]
    pub(crate) fn column(&self, x: usize) -> &[Cell<L>] {
        &self.words[x * self.slots..][..self.slots]
    }
}

impl<L: Lanes> Machine<L> {
    const GROUPS_PER_SLOT: usize = L::COUNT / GROUP;

    pub(crate) fn new(program: Program) -> Self {
        Self::with_slots(program, MOST_SLOTS)
    }

    pub(crate) fn with_slots(program: Program, most_slots: usize) -> Self {
        let word_registers = program.words.count as usize;
        let float_registers = program.floats.count as usize;
        let slots =
            (MOST_VECTORS / (1 + word_registers + float_registers)).clamp(1, most_slots).next_multiple_of(BLOCK);
        let words = vec![Cell::new(L::zero()); word_registers * slots];
        let floats = vec![Cell::new(Group([0.0; _])); float_registers * slots * Self::GROUPS_PER_SLOT];
        let machine = Self { program, slots, blocks: slots / BLOCK, words, floats };
        for &(register, word) in &machine.program.constant_words {
            machine.words(register, slots).iter().for_each(|slot| slot.set(L::splat(word)));
        }
        for &(register, float) in &machine.program.constant_floats {
            machine.floats(register, slots).iter().for_each(|group| group.set(Group([float; _])));
        }
        machine
    }

    /// The most vectors that one run takes.
    #[inline(always)]
    pub(crate) fn slots(&self) -> usize {
        self.slots
    }

    /// What must be set before a run.
    #[inline(always)]
    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input<'_, L>> {
        let slots = self.slots;
        let input = move |&(source, register): &(Source, u32)| Input {
            source,
            words: &self.words[register as usize * slots..],
            slots,
        };
        self.program.inputs.iter().map(input)
    }

    /// The number of the program's outputs.
    pub(crate) fn outputs(&self) -> usize {
        self.program.outputs.len()
    }

    /// One of the program's outputs after a run.
    #[inline(always)]
    pub(crate) fn output(&self, index: usize, slot: usize) -> Floats<L> {
        Floats(self.words(self.program.outputs[index], self.slots)[slot].get())
    }

    /// Runs the program on the first `count` slots.
    #[inline(never)]
    pub(crate) fn run(&self, count: usize) {
        L::enabled(
            #[inline(always)]
            || {
                for instruction in &self.program.instructions {
                    self.execute(instruction, count);
                }
            },
        );
    }

    #[inline(always)]
    fn words(&self, register: u32, count: usize) -> &[Cell<L>] {
        &self.words[register as usize * self.slots..][..count]
    }

    /// The blocks that hold a register's first `count` slots.
    #[inline(always)]
    fn blocks(&self, register: u32, count: usize) -> &[[Cell<L>; BLOCK]] {
        &self.words.as_chunks().0[register as usize * self.blocks..][..count.div_ceil(BLOCK)]
    }

    /// One block of a chain, whose sums stay in the processor's registers.
    #[inline(always)]
    fn chain(&self, chain: &Chain<u32>, block: usize, start: &[Cell<L>; BLOCK]) -> [L; BLOCK] {
        let blocks = &self.words.as_chunks::<BLOCK>().0[block..];
        let mut sums: [L; BLOCK] = std::array::from_fn(|slot| start[slot].get());
        let mut counts = [L::zero(); BLOCK];
        for (link, pairs) in chain {
            macro_rules! join {
                ($totals:ident, |$total:ident, $a:ident, $b:pat_param| $value:expr) => {
                    for &[a, b] in pairs {
                        let (a, b) = (&blocks[a as usize * self.blocks], &blocks[b as usize * self.blocks]);
                        for slot in 0..BLOCK {
                            let ($total, $a, $b) = ($totals[slot], a[slot].get(), b[slot].get());
                            $totals[slot] = $value;
                        }
                    }
                };
            }
            match link {
                Link::Add => join!(sums, |sum, a, _| sum + a),
                Link::Or => join!(sums, |sum, a, _| sum | a),
                Link::Min => join!(sums, |sum, a, _| sum.min(a)),
                Link::Max => join!(sums, |sum, a, _| sum.max(a)),
                Link::AddMin => join!(sums, |sum, a, b| sum + a.min(b)),
                Link::AddMax => join!(sums, |sum, a, b| sum + a.max(b)),
                Link::AddDistance => join!(sums, |sum, a, b| sum + (a - b).abs()),
                Link::CountAnd => join!(counts, |count, a, b| count + (a & b).partial_count()),
                Link::CountXor => join!(counts, |count, a, b| count + (a ^ b).partial_count()),
            }
        }
        for slot in 0..BLOCK {
            sums[slot] = sums[slot] + counts[slot].total_count();
        }
        sums
    }

    #[inline(always)]
    fn floats(&self, register: u32, count: usize) -> &[Cell<Group>] {
        &self.floats[register as usize * self.slots * Self::GROUPS_PER_SLOT..][..count * Self::GROUPS_PER_SLOT]
    }

    #[inline(always)]
    fn execute(&self, &Instruction { operation, operands, result }: &Instruction, count: usize) {
        macro_rules! on_words {
            (|$($operand:ident),+| $value:expr) => {{
                let [$($operand,)+ ..] = operands;
                $(let $operand = self.blocks($operand, count);)+
                for (block, results) in self.blocks(result, count).iter().enumerate() {
                    for (slot, result) in results.iter().enumerate() {
                        $(let $operand = $operand[block][slot].get();)+
                        result.set($value);
                    }
                }
            }};
        }
        // For an operation that loops, and so could take long on a spare slot's words.
        macro_rules! on_each_word {
            (|$b:ident, $c:ident| $value:expr) => {{
                let [a, b, c, results] =
                    [operands[0], operands[1], operands[2], result].map(|at| self.words(at, count));
                for slot in 0..count {
                    let ($b, $c) = (b[slot].get(), c[slot].get());
                    results[slot].set(a[slot].get() + $value);
                }
            }};
        }
        macro_rules! pairs {
            ($steps:expr, $([$($first:ident)+] then $seconds:tt)+) => {
                match $steps.0 {
                    $($(Step::$first => pairs!(@second $steps.1, $first $seconds),)+)+
                }
            };
            (@second $step:expr, $first:ident [$($second:ident)+]) => {
                match $step {
                    $(Step::$second => on_words!(|a, b, c| take_step(Step::$second, take_step(Step::$first, a, b), c)),)+
                    _ => unreachable!("such steps are not fused"),
                }
            };
        }
        macro_rules! on_floats {
            (|$($operand:ident),+| $value:expr) => {{
                let [$($operand,)+ ..] = operands;
                $(let $operand = self.floats($operand, count);)+
                for (index, group) in self.floats(result, count).iter().enumerate() {
                    $(let $operand = $operand[index].get().0;)+
                    let mut values = [0.0; GROUP];
                    for lane in 0..GROUP {
                        $(let $operand = $operand[lane];)+
                        values[lane] = $value;
                    }
                    group.set(Group(values));
                }
            }};
        }
        macro_rules! words_to_floats {
            (|$word:ident| $value:expr) => {
                for (slot, groups) in self
                    .words(operands[0], count)
                    .iter()
                    .zip(self.floats(result, count).chunks_exact(Self::GROUPS_PER_SLOT))
                {
                    for (group, words) in groups.iter().zip(slot.get().words().as_chunks::<GROUP>().0) {
                        let mut values = [0.0; GROUP];
                        for lane in 0..GROUP {
                            let $word = words[lane] as i32;
                            values[lane] = $value;
                        }
                        group.set(Group(values));
                    }
                }
            };
        }
        macro_rules! floats_to_singles {
            (|$single:ident| $value:expr, of |$float:ident| $narrowed:expr) => {
                for (slot, groups) in self
                    .words(result, count)
                    .iter()
                    .zip(self.floats(operands[0], count).chunks_exact(Self::GROUPS_PER_SLOT))
                {
                    let mut words = [0; 16];
                    for (group, words) in groups.iter().zip(words.as_chunks_mut::<GROUP>().0) {
                        for (word, $float) in words.iter_mut().zip(group.get().0) {
                            *word = ($narrowed as f32).to_bits();
                        }
                    }
                    let $single = L::load(&words);
                    slot.set($value);
                }
            };
        }
        let one = L::splat(1);
        match operation {
            Operation::And => on_words!(|a, b| a & b),
            Operation::Or => on_words!(|a, b| a | b),
            Operation::Xor => on_words!(|a, b| a ^ b),
            Operation::AndNot => on_words!(|a, b| a & !b),
            Operation::ShiftUp(bits) => on_words!(|a| a.shl(bits.into())),
            Operation::ShiftDown(bits) => on_words!(|a| a.shr(u32::from(bits) % u32::BITS)),
            Operation::BitLength => on_words!(|a| a.bit_length()),
            Operation::RowsBelow => on_words!(|a| a.rows_below()),
            Operation::AboveLowest => on_words!(|a, b| b & !(a ^ (a - one))),
            Operation::Add => on_words!(|a, b| a + b),
            Operation::Subtract => on_words!(|a, b| a - b),
            Operation::Multiply => on_words!(|a, b| a * b),
            Operation::Min => on_words!(|a, b| a.min(b)),
            Operation::Max => on_words!(|a, b| a.max(b)),
            Operation::Distance => on_words!(|a, b| (a - b).abs()),
            Operation::Less => on_words!(|a, b| b.exceeds(a) & one),
            Operation::Equal => on_words!(|a, b| a.equals(b) & one),
            Operation::Select => on_words!(|a, b, c| a.equals(L::zero()).select(c, b)),
            Operation::Count => on_words!(|a, b, c| a + (b & c).count_ones()),
            Operation::SumRows => on_words!(|a, b, c| a + (b & c).sum_of_positions()),
            Operation::SumRuns(Vertical::Up) => on_each_word!(|b, c| sum_runs(Vertical::Up, b, c)),
            Operation::SumRuns(Vertical::Down) => on_each_word!(|b, c| sum_runs(Vertical::Down, b, c)),
            Operation::SumCounts(Vertical::Up) => on_each_word!(|b, c| sum_counts(Vertical::Up, b, c)),
            Operation::SumCounts(Vertical::Down) => on_each_word!(|b, c| sum_counts(Vertical::Down, b, c)),
            Operation::Regions(grid) => {
                let registers = &self.program.grids[grid as usize];
                for (slot, result) in self.words(result, count).iter().enumerate() {
                    let mut columns = [L::zero(); Size::MAX_WIDTH];
                    for (column, &register) in columns.iter_mut().zip(registers) {
                        *column = self.words(register, count)[slot].get();
                    }
                    result.set(count_regions(&mut columns[..registers.len()]));
                }
            }
            Operation::Pair(first, second) => pairs! {
                (first, second),
                [Add Subtract Multiply Min Max] then [Add Subtract Min Max]
                [And Or Xor AndNot] then [And Or]
            },
            Operation::Chain(chain) => {
                let blocks = self.blocks(operands[0], count).iter().zip(self.blocks(result, count));
                for (block, (start, results)) in blocks.enumerate() {
                    let sums = self.chain(&self.program.chains[chain as usize], block, start);
                    results.iter().zip(sums).for_each(|(result, sum)| result.set(sum));
                }
            }
            Operation::ToFloat => words_to_floats!(|word| word.into()),
            Operation::Lookup(table) => {
                let Table { first, results } = &self.program.tables[table as usize];
                // A lane that is never used can hold any word.
                words_to_floats!(|word| results.get(word.wrapping_sub(*first) as usize).copied().unwrap_or(0.0));
            }
            Operation::FloatUnary(Unary::Abs) => on_floats!(|a| Unary::Abs.apply(a)),
            Operation::FloatUnary(Unary::Sqrt) => on_floats!(|a| Unary::Sqrt.apply(a)),
            Operation::FloatUnary(Unary::Negate | Unary::Not) => unreachable!("these are made of binary operations"),
            Operation::FloatBinary(Binary::Add) => on_floats!(|a, b| Binary::Add.apply(a, b)),
            Operation::FloatBinary(Binary::Subtract) => on_floats!(|a, b| Binary::Subtract.apply(a, b)),
            Operation::FloatBinary(Binary::Multiply) => on_floats!(|a, b| Binary::Multiply.apply(a, b)),
            Operation::FloatBinary(Binary::Divide) => on_floats!(|a, b| Binary::Divide.apply(a, b)),
            Operation::FloatBinary(Binary::Min) => on_floats!(|a, b| Binary::Min.apply(a, b)),
            Operation::FloatBinary(Binary::Max) => on_floats!(|a, b| Binary::Max.apply(a, b)),
            Operation::FloatBinary(Binary::Less) => on_floats!(|a, b| if a < b { 1.0 } else { 0.0 }),
            Operation::FloatBinary(Binary::Equal) => on_floats!(|a, b| if a == b { 1.0 } else { 0.0 }),
            Operation::FloatBinary(operator) => on_floats!(|a, b| one_by_one(operator, a, b)),
            Operation::FloatSelect => on_floats!(|a, b, c| if a != 0.0 { b } else { c }),
            Operation::IsTrue => {
                floats_to_singles!(|single| single.min(one), of | a | if a != 0.0 { 1.0 } else { 0.0 })
            }
            Operation::WordToSingle => on_words!(|a| a.float().0),
            Operation::FloatToSingle => floats_to_singles!(|single| finite(single), of | a | a),
            Operation::SingleToWhole => on_words!(|a| L::load(&rounded_down(a.words()))),
            Operation::SingleProduct => on_words!(|a, b| finite(a.float_mul(b))),
            Operation::AddWeighted => on_words!(|a, b, c| a.float_add(b.float_mul(c))),
            Operation::FinalScore => on_words!(|a, b| a.equals(L::splat(FATAL.to_bits())).select(a, finite(b))),
        }
    }
}

#[inline(always)]
fn take_step<L: Lanes>(step: Step, a: L, b: L) -> L {
    match step {
        Step::Add => a + b,
        Step::Subtract => a - b,
        Step::Multiply => a * b,
        Step::Min => a.min(b),
        Step::Max => a.max(b),
        Step::And => a & b,
        Step::Or => a | b,
        Step::Xor => a ^ b,
        Step::AndNot => a & !b,
    }
}

/// An operation that has no vector instruction.
#[inline(never)]
fn one_by_one(operator: Binary, a: f64, b: f64) -> f64 {
    operator.apply(a, b)
}

/// The bits of `f32`s as the whole numbers at or below them, as far as a word reaches.
#[inline(never)]
fn rounded_down(singles: [u32; 16]) -> [u32; 16] {
    singles.map(|bits| f32::from_bits(bits).floor() as i32 as u32)
}

/// The bits of `f32`s, with 0 for those that are not finite.
#[inline(always)]
fn finite<L: Lanes>(singles: L) -> L {
    let infinity = L::splat(f32::INFINITY.to_bits());
    singles & infinity.exceeds(singles & infinity)
}
