//! What a program takes to run, by a count that is the same on every machine.

use linesmith_features::syntax::{Binary, Unary};
use linesmith_sim::Size;

use super::code::Operation;
use super::program::Program;

/// Setting an input's column for a vector of drops, and taking one term into a chain, beside a plain instruction.
const INPUT_COLUMN: f64 = 1.4;
const LINK: f64 = 0.6;

impl Program {
    /// Its time, in plain instructions on words.
    pub(crate) fn cost(&self, size: Size) -> f64 {
        let columns = self.inputs.iter().map(|(source, _)| if source.has_columns() { size.width() } else { 1 });
        let instructions = self.instructions.iter().map(|instruction| self.cost_of(instruction.operation, size));
        INPUT_COLUMN * columns.sum::<usize>() as f64 + instructions.sum::<f64>()
    }

    fn cost_of(&self, operation: Operation, size: Size) -> f64 {
        use Operation::*;
        match operation {
            Chain(chain) => {
                1.0 + LINK * self.chains[chain as usize].iter().map(|(_, terms)| terms.len() as f64).sum::<f64>()
            }
            SumRows | SumRuns(_) | SumCounts(_) => 4.0,
            Regions(_) => 20.0 * size.width() as f64,
            Lookup(_) => 12.0,
            FloatUnary(Unary::Sqrt) | FloatBinary(Binary::Divide) => 6.0,
            FloatBinary(Binary::Power | Binary::FloorDivide | Binary::Remainder) => 100.0,
            ToFloat | FloatUnary(_) | FloatBinary(_) | FloatSelect | IsTrue | FloatToSingle => 2.5,
            _ => 1.0,
        }
    }
}
