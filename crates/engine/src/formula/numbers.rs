//! A formula's arithmetic as code. It is defined on 64-bit floats, and done on words wherever the
//! numbers are known to be whole and small, which gives the same results faster.

use linesmith_features::syntax::{Binary, Unary};

use super::code::{Code, Id, Node, Operation, Table};

/// The largest magnitude that is kept in a word. The difference of two such fits too.
const LARGEST_WHOLE: i64 = (1 << 30) - 1;
/// The most results that a slow operation is tabulated for.
const LARGEST_TABLE: i64 = 512;

/// One number on each board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Number {
    Constant(f64),
    Whole(Id, Range),
    Float(Id),
}

/// The least and the greatest that a whole number can be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Range {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Range {
    pub(super) const TRUTH: Self = Self::up_to(1);

    pub(super) const fn up_to(high: i64) -> Self {
        Self { low: 0, high }
    }

    fn fits_a_word(self) -> bool {
        -LARGEST_WHOLE <= self.low && self.high <= LARGEST_WHOLE
    }

    fn is_truth(self) -> bool {
        0 <= self.low && self.high <= 1
    }
}

impl Number {
    pub(super) const ZERO: Self = Self::Constant(0.0);
    pub(super) const ONE: Self = Self::Constant(1.0);

    /// Its range, if it is whole and fits a word.
    pub(super) fn range(self) -> Option<Range> {
        match self {
            Self::Constant(value) if value.fract() == 0.0 && value.abs() <= LARGEST_WHOLE as f64 => {
                Some(Range { low: value as i64, high: value as i64 })
            }
            Self::Whole(_, range) => Some(range),
            _ => None,
        }
    }
}

impl Code {
    /// The number that this word holds.
    pub(super) fn whole(&self, word: Id, range: Range) -> Number {
        match self.constant(word) {
            Some(word) => Number::Constant((word as i32).into()),
            None if range.low == range.high => Number::Constant(range.low as f64),
            None => Number::Whole(word, range),
        }
    }

    /// The word of a number that has a range.
    pub(super) fn as_word(&mut self, number: Number) -> Id {
        match number {
            Number::Constant(value) => self.word(value as i32 as u32),
            Number::Whole(word, _) => word,
            Number::Float(_) => unreachable!("a float has no range"),
        }
    }

    fn as_float(&mut self, number: Number) -> Id {
        match number {
            Number::Constant(value) => self.node(Node::Float(value.to_bits())),
            Number::Whole(word, _) => self.apply(Operation::ToFloat, &[word]),
            Number::Float(float) => float,
        }
    }

    /// The number as the bits of a finite `f32`.
    pub(super) fn as_single(&mut self, number: Number) -> Id {
        if let Number::Whole(word, _) = number {
            return self.apply(Operation::WordToSingle, &[word]);
        }
        let float = self.as_float(number);
        self.apply(Operation::FloatToSingle, &[float])
    }

    fn on_words(&mut self, operation: Operation, operands: &[Number], range: Range) -> Number {
        let words: Vec<Id> = operands.iter().map(|&operand| self.as_word(operand)).collect();
        let result = self.apply(operation, &words);
        self.whole(result, range)
    }

    fn on_floats(&mut self, operation: Operation, operands: &[Number]) -> Number {
        let floats: Vec<Id> = operands.iter().map(|&operand| self.as_float(operand)).collect();
        Number::Float(self.apply(operation, &floats))
    }

    /// 1 if the number is not 0, else 0.
    pub(super) fn truth(&mut self, a: Number) -> Number {
        match a {
            Number::Constant(value) => Number::Constant(f64::from(value != 0.0)),
            Number::Whole(_, range) if range.low >= 0 => self.binary(Binary::Min, a, Number::ONE),
            Number::Whole(..) => self.binary(Binary::NotEqual, a, Number::ZERO),
            Number::Float(float) => Number::Whole(self.apply(Operation::IsTrue, &[float]), Range::TRUTH),
        }
    }

    pub(super) fn unary(&mut self, operator: Unary, a: Number) -> Number {
        match (operator, a) {
            (_, Number::Constant(value)) => Number::Constant(operator.apply(value)),
            (Unary::Negate, _) => self.binary(Binary::Subtract, Number::ZERO, a),
            (Unary::Not, _) => self.binary(Binary::Equal, a, Number::ZERO),
            (Unary::Abs, Number::Whole(_, range)) if range.low >= 0 => a,
            (Unary::Abs, Number::Whole(word, range)) => {
                let zero = self.word(0);
                let [from, to, _] = self.operands_of(word, Operation::Subtract).unwrap_or([word, zero, zero]);
                Number::Whole(self.apply(Operation::Distance, &[from, to]), Range::up_to(range.high.max(-range.low)))
            }
            _ => self.on_floats(Operation::FloatUnary(operator), &[a]),
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, a: Number, b: Number) -> Number {
        use Binary::*;
        use Number::Constant;
        match (operator, a, b) {
            (_, Constant(a), Constant(b)) => Constant(operator.apply(a, b)),
            (Add | Subtract, _, Constant(0.0)) | (Multiply | Divide, _, Constant(1.0)) => a,
            (Add, Constant(0.0), _) | (Multiply, Constant(1.0), _) => b,
            // Every number is finite.
            (Multiply, Constant(0.0), _) | (Multiply, _, Constant(0.0)) => Number::ZERO,
            (Power, _, Constant(2.0)) => self.binary(Multiply, a, a),
            (Greater, ..) => self.binary(Less, b, a),
            (LessOrEqual, ..) => self.opposite(Less, b, a),
            (GreaterOrEqual, ..) => self.opposite(Less, a, b),
            (NotEqual, ..) => self.opposite(Equal, a, b),
            (And | Or, ..) => {
                let a = self.truth(a);
                let b = self.truth(b);
                self.binary(if operator == And { Min } else { Max }, a, b)
            }
            _ => self.binary_on_words(operator, a, b).or_else(|| self.tabulated(operator, a, b)).unwrap_or_else(|| {
                let result = self.on_floats(Operation::FloatBinary(operator), &[a, b]);
                if operator.compares() { self.truth(result) } else { result }
            }),
        }
    }

    /// 1 where a comparison does not hold.
    fn opposite(&mut self, comparison: Binary, a: Number, b: Number) -> Number {
        let holds = self.binary(comparison, a, b);
        self.binary(Binary::Subtract, Number::ONE, holds)
    }

    fn binary_on_words(&mut self, operator: Binary, a: Number, b: Number) -> Option<Number> {
        let first = a.range()?;
        let second = b.range()?;
        let spanning = |ends: [i64; 2]| Range { low: ends[0], high: ends[1] };
        let (operation, range) = match operator {
            Binary::Add => (Operation::Add, spanning([first.low + second.low, first.high + second.high])),
            Binary::Subtract => (Operation::Subtract, spanning([first.low - second.high, first.high - second.low])),
            Binary::Multiply => {
                let ends = [first.low, first.high].map(|a| [a * second.low, a * second.high]).concat();
                let is_logical = first.is_truth() && second.is_truth();
                let operation = if is_logical { Operation::And } else { Operation::Multiply };
                (operation, spanning([*ends.iter().min()?, *ends.iter().max()?]))
            }
            Binary::Min | Binary::Max if first.high <= second.low || second.high <= first.low => {
                let a_is_lesser = first.high <= second.low;
                return Some(if a_is_lesser == (operator == Binary::Min) { a } else { b });
            }
            Binary::Min => (Operation::Min, spanning([first.low.min(second.low), first.high.min(second.high)])),
            Binary::Max => (Operation::Max, spanning([first.low.max(second.low), first.high.max(second.high)])),
            Binary::Less if first.high < second.low => return Some(Number::ONE),
            Binary::Less if first.low >= second.high => return Some(Number::ZERO),
            Binary::Less => (Operation::Less, Range::TRUTH),
            Binary::Equal if first.high < second.low || second.high < first.low => return Some(Number::ZERO),
            Binary::Equal => (Operation::Equal, Range::TRUTH),
            Binary::Remainder if second.low == second.high && second.low > 0 && second.low.count_ones() == 1 => {
                let low_bits = Number::Constant((second.low - 1) as f64);
                return Some(self.on_words(Operation::And, &[a, low_bits], Range::up_to(second.low - 1)));
            }
            _ => return None,
        };
        range.fits_a_word().then(|| self.on_words(operation, &[a, b], range))
    }

    /// An operation that has no vector instruction, between a constant and a whole number with few values.
    fn tabulated(&mut self, operator: Binary, a: Number, b: Number) -> Option<Number> {
        let (word, range, constant) = match (a, b) {
            (Number::Whole(word, range), Number::Constant(constant))
            | (Number::Constant(constant), Number::Whole(word, range)) => (word, range, constant),
            _ => return None,
        };
        let is_slow = matches!(operator, Binary::Power | Binary::Remainder | Binary::FloorDivide);
        if !is_slow || range.high - range.low >= LARGEST_TABLE {
            return None;
        }
        let result = |whole: i64| match a {
            Number::Constant(_) => operator.apply(constant, whole as f64),
            _ => operator.apply(whole as f64, constant),
        };
        let table = Table { first: range.low as i32, results: (range.low..=range.high).map(result).collect() };
        Some(Number::Float(self.lookup(table, word)))
    }

    /// `yes` where `condition` is not 0, else `no`.
    pub(super) fn select(&mut self, condition: Number, yes: Number, no: Number) -> Number {
        match (condition, yes.range().zip(no.range())) {
            (Number::Constant(0.0), _) => no,
            (Number::Constant(_), _) => yes,
            (_, Some((first, second))) => {
                let condition = self.truth(condition);
                let range = Range { low: first.low.min(second.low), high: first.high.max(second.high) };
                self.on_words(Operation::Select, &[condition, yes, no], range)
            }
            _ => self.on_floats(Operation::FloatSelect, &[condition, yes, no]),
        }
    }
}
