//! The code of a player's formulas, without what is not used and with a register for each value.

use linesmith_features::net::Input;
use linesmith_features::{Feature, Term};
use linesmith_sim::Size;

use super::code::{Chain, Code, Id, Node, Operation, Source, Table};
use super::fusing::fuse;
use super::lowering::{Lowering, Place};

/// An operation with the registers of its operands and its result. Words and floats have registers of their own.
#[derive(Debug, Clone, Copy)]
pub(super) struct Instruction {
    pub(super) operation: Operation,
    pub(super) operands: [u32; 3],
    pub(super) result: u32,
}

/// Formulas compiled for one board size.
#[derive(Debug, Clone, Default)]
pub(crate) struct Program {
    pub(super) instructions: Vec<Instruction>,
    /// What it reads, each with its register. Those of the other columns follow.
    pub(super) inputs: Vec<(Source, u32)>,
    /// The registers that never change.
    pub(super) constant_words: Vec<(u32, u32)>,
    pub(super) constant_floats: Vec<(u32, f64)>,
    pub(super) tables: Vec<Table>,
    /// The registers of each of the code's grids.
    pub(super) grids: Vec<Vec<u32>>,
    /// The same for its chains.
    pub(super) chains: Vec<Chain<u32>>,
    /// The registers of its results, which are the bits of `f32`s unless it says otherwise.
    pub(super) outputs: Vec<u32>,
    pub(super) words: Registers,
    pub(super) floats: Registers,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Registers {
    pub(super) count: u32,
    free: Vec<u32>,
}

impl Registers {
    /// The first of `count` that have not been used.
    fn fresh(&mut self, count: usize) -> u32 {
        self.count += count as u32;
        self.count - count as u32
    }

    /// The one that was freed last, which is the likeliest to be in the cache.
    fn any(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| self.fresh(1))
    }
}

impl Program {
    /// Its one output is [`Source::Score`] plus each term times its weight, in this order.
    /// It is given the [tuned features](Self::tuned_slots) that the terms name.
    pub(crate) fn scoring(terms: &[(Term, f32)], size: Size) -> Self {
        let mut lowering = Lowering::new(size);
        lowering.is_given_tuned = true;
        let start = lowering.input(Source::Score, 0);
        let score = sum_of(terms, start, &mut lowering);
        Self::of(lowering.code, &[score], size)
    }

    /// The same for `of_the_board`, but it is given no feature. A second output is that sum for `of_the_move` alone.
    pub(crate) fn scoring_apart(of_the_board: &[(Term, f32)], of_the_move: &[(Term, f32)], size: Size) -> Self {
        let mut lowering = Lowering::new(size);
        let starts = [lowering.input(Source::Score, 0), lowering.code.word(0f32.to_bits())];
        let sums = [sum_of(of_the_board, starts[0], &mut lowering), sum_of(of_the_move, starts[1], &mut lowering)];
        Self::of(lowering.code, &sums, size)
    }

    /// Its outputs are the terms' values.
    pub(crate) fn measuring(terms: &[Term], size: Size) -> Self {
        let mut lowering = Lowering::new(size);
        let values: Vec<Id> = terms.iter().map(|term| value_of(term, &mut lowering)).collect();
        Self::of(lowering.code, &values, size)
    }

    /// Its outputs are these features' values, each in a column, rounded down to signed words.
    pub(crate) fn rounding_down(values: &[(Feature, usize)], size: Size) -> Self {
        let mut lowering = Lowering::new(size);
        let mut outputs = Vec::new();
        for &(ref feature, x) in values {
            let number = lowering.number(&feature.parsed().tree, Place::START.in_column(x));
            outputs.push(if number.range().is_some() {
                lowering.code.as_word(number)
            } else {
                let single = lowering.code.as_single(number);
                lowering.code.apply(Operation::SingleToWhole, &[single])
            });
        }
        Self::of(lowering.code, &outputs, size)
    }

    fn of(mut code: Code, outputs: &[Id], size: Size) -> Self {
        fuse(&mut code, outputs);
        let last_uses = last_uses(&code, outputs);
        let mut program = Self::default();
        let mut registers = vec![0; code.nodes.len()];
        for (index, &node) in code.nodes.iter().enumerate().filter(|&(index, _)| last_uses[index].is_some()) {
            registers[index] = match node {
                Node::Input(source, x) => program.input(source, size) + x as u32,
                Node::Word(word) => {
                    let register = program.words.fresh(1);
                    program.constant_words.push((register, word));
                    register
                }
                Node::Float(bits) => {
                    let register = program.floats.fresh(1);
                    program.constant_floats.push((register, f64::from_bits(bits)));
                    register
                }
                Node::Apply(operation, operands) => {
                    // An instruction reads each vector before it writes it, so its result may replace an operand.
                    for operand in code.reads(operation, operands) {
                        let is_spent = last_uses[operand.index()] == Some(index);
                        if let (true, Node::Apply(made_by, _)) = (is_spent, code.nodes[operand.index()]) {
                            program.registers_for(made_by).free.push(registers[operand.index()]);
                        }
                    }
                    let result = program.registers_for(operation).any();
                    let operands = operands.map(|operand| registers[operand.index()]);
                    program.instructions.push(Instruction { operation, operands, result });
                    result
                }
            };
        }
        let registers_of = |ids: &[Id]| ids.iter().map(|id| registers[id.index()]).collect();
        program.outputs = registers_of(outputs);
        program.grids = code.grids.iter().map(|columns| registers_of(columns)).collect();
        let of_pairs = |pairs: &[[Id; 2]]| pairs.iter().map(|pair| pair.map(|id| registers[id.index()])).collect();
        let of_a_chain = |chain: &Chain<Id>| chain.iter().map(|(link, pairs)| (*link, of_pairs(pairs))).collect();
        program.chains = code.chains.iter().map(of_a_chain).collect();
        program.tables = code.tables;
        program
    }

    /// The slots of the tuned features that it must be given.
    pub(crate) fn tuned_slots(&self) -> Vec<usize> {
        let slot = |&(source, _): &(Source, u32)| if let Source::Tuned(slot) = source { Some(slot) } else { None };
        self.inputs.iter().filter_map(slot).collect()
    }

    /// The first register of `source`.
    fn input(&mut self, source: Source, size: Size) -> u32 {
        if let Some(&(_, register)) = self.inputs.iter().find(|&&(known, _)| known == source) {
            return register;
        }
        let register = self.words.fresh(if source.has_columns() { size.width() } else { 1 });
        self.inputs.push((source, register));
        register
    }

    fn registers_for(&mut self, operation: Operation) -> &mut Registers {
        if operation.gives_a_float() { &mut self.floats } else { &mut self.words }
    }
}

/// For each value of `feature`, bounds on it, if it is known to be whole.
pub(crate) fn whole_ranges(feature: &Feature, size: Size) -> Vec<Option<(i64, i64)>> {
    let mut lowering = Lowering::new(size);
    let range_in = |x| lowering.number(&feature.parsed().tree, Place::START.in_column(x)).range();
    (0..Input::tables_of(feature, size)).map(range_in).map(|range| range.map(|range| (range.low, range.high))).collect()
}

fn sum_of(terms: &[(Term, f32)], start: Id, lowering: &mut Lowering) -> Id {
    let mut score = start;
    for &(ref term, weight) in terms {
        let value = value_of(term, lowering);
        let weight = lowering.code.word(weight.to_bits());
        score = lowering.code.apply(Operation::AddWeighted, &[score, value, weight]);
    }
    lowering.code.apply(Operation::FinalScore, &[start, score])
}

fn value_of(term: &Term, lowering: &mut Lowering) -> Id {
    let single = |feature: &Feature| {
        let number = lowering.feature(feature.parsed(), Place::START);
        lowering.code.as_single(number)
    };
    match term.factors().map(single).collect::<Vec<_>>()[..] {
        [value] => value,
        ref factors => lowering.code.apply(Operation::SingleProduct, factors),
    }
}

/// For each node, the last that reads it, or `None` if the outputs do not need it. An output lasts past the end.
fn last_uses(code: &Code, outputs: &[Id]) -> Vec<Option<usize>> {
    let nodes = &code.nodes;
    let mut last_uses = vec![None; nodes.len()];
    for output in outputs {
        last_uses[output.index()] = Some(nodes.len());
    }
    for (index, node) in nodes.iter().enumerate().rev() {
        if let (&Node::Apply(operation, operands), Some(_)) = (node, last_uses[index]) {
            for operand in code.reads(operation, operands) {
                last_uses[operand.index()].get_or_insert(index);
            }
        }
    }
    last_uses
}
