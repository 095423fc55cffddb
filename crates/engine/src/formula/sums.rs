//! Sums of whole numbers over cells, as bit counts.
//!
//! A column of such numbers is written as a few [`Part`]s, each a factor on the cells of a mask.
//! Whole numbers add exactly in any order, so the result is that of the plain reading.

use linesmith_features::syntax::{Binary, Expr, Kind, Op, Side, Unary, Value};

use super::code::{Id, Operation, Vertical};
use super::lowering::{Lowering, Place};
use super::numbers::{Number, Range};
use super::part::{Each, Part};

/// With more parts than this, reading a column's cells one by one is as fast.
const MOST_PARTS: usize = 32;

impl Lowering {
    /// The sum of `expr` over every row of these columns.
    pub(super) fn sum_of_columns(&mut self, expr: &Expr, columns: &[Place]) -> Number {
        self.sum_by_parts(expr, columns).unwrap_or_else(|| {
            let mut sum = Number::ZERO;
            for &column in columns {
                let of_column = self.fold(Binary::Add, expr, &self.rows_of(Kind::Row, column));
                sum = self.code.binary(Binary::Add, sum, of_column);
            }
            sum
        })
    }

    fn sum_by_parts(&mut self, expr: &Expr, columns: &[Place]) -> Option<Number> {
        let rows = self.rows() as i64;
        // Each factor, with the word that sums its parts and the most that this can be.
        let mut tallies: Vec<(Number, Id, i64)> = Vec::new();
        for &column in columns {
            for part in self.parts(expr, column)? {
                let index = tallies.iter().position(|&(factor, ..)| factor == part.factor).unwrap_or_else(|| {
                    tallies.push((part.factor, self.code.word(0), 0));
                    tallies.len() - 1
                });
                let (_, tally, most) = &mut tallies[index];
                *tally = self.add_part(*tally, part);
                *most += if part.each == Each::One { rows } else { rows * rows };
            }
        }
        let mut sum = Number::ZERO;
        for (factor, tally, most) in tallies {
            let tally = self.code.whole(tally, Range::up_to(most));
            let term = self.code.binary(Binary::Multiply, tally, factor);
            sum = self.code.binary(Binary::Add, sum, term);
        }
        Some(sum)
    }

    fn add_part(&mut self, tally: Id, Part { mask, each, .. }: Part) -> Id {
        // A count takes the last step of its mask in its stride.
        let [first, second, _] = self.code.operands_of(mask, Operation::And).unwrap_or([mask; 3]);
        match each {
            Each::One => self.code.apply(Operation::Count, &[tally, first, second]),
            Each::Row => self.code.apply(Operation::SumRows, &[tally, first, second]),
            Each::Run(direction, other) => self.code.apply(Operation::SumRuns(direction), &[tally, mask, other]),
            Each::Count(direction, other) => self.code.apply(Operation::SumCounts(direction), &[tally, mask, other]),
        }
    }

    /// One column of `expr` as a sum of parts, if it has that form.
    fn parts(&mut self, expr: &Expr, at: Place) -> Option<Vec<Part>> {
        let at = at.within(expr.kind).in_row(0);
        if let Some(parts) = self.parts.get(&(expr, at)) {
            return parts.clone();
        }
        let parts = self.read_parts(expr, at);
        self.parts.insert((expr, at), parts.clone());
        parts
    }

    fn read_parts(&mut self, expr: &Expr, at: Place) -> Option<Vec<Part>> {
        let everywhere = Part::of(self.every_row());
        let mut parts = if !expr.kind.has_rows() {
            vec![Part { factor: self.number(expr, at), ..everywhere }]
        } else if expr.is_truth() {
            vec![Part::of(self.mask(expr, at))]
        } else {
            self.parts_of_operation(expr, everywhere, at).or_else(|| self.parts_of_pattern(expr, at))?
        };
        parts.retain(|part| part.factor != Number::ZERO && self.code.constant(part.mask) != Some(0));
        (parts.len() <= MOST_PARTS && parts.iter().all(|part| part.factor.range().is_some())).then_some(parts)
    }

    fn parts_of_operation(&mut self, expr: &Expr, everywhere: Part, at: Place) -> Option<Vec<Part>> {
        let minus = [Part { factor: Number::Constant(-1.0), ..everywhere }];
        match &expr.op {
            Op::Value(Value::Y) => Some(vec![Part { each: Each::Row, ..everywhere }]),
            Op::On(scene, a) => self.parts(a, at.on(*scene)),
            Op::Unary(Unary::Negate, a) => self.parts_times(a, &minus, at),
            Op::Binary(Binary::Add, a, b) => Some([self.parts(a, at)?, self.parts(b, at)?].concat()),
            Op::Binary(Binary::Subtract, a, b) => Some([self.parts(a, at)?, self.parts_times(b, &minus, at)?].concat()),
            Op::Binary(Binary::Multiply, a, b) => {
                let b = self.parts(b, at)?;
                self.parts_times(a, &b, at)
            }
            Op::Where(condition, yes, no) => {
                let holds = self.mask(condition, at);
                let fails = self.not(holds);
                Some(
                    [self.parts_times(yes, &[Part::of(holds)], at)?, self.parts_times(no, &[Part::of(fails)], at)?]
                        .concat(),
                )
            }
            Op::Neighbour(side, a, outside) => self.parts_of_neighbour(*side, a, outside.as_ref().unwrap_or(a), at),
            Op::Count(side, a) | Op::Run(side, a) if side.axis() == Kind::Row => {
                let each = if matches!(expr.op, Op::Run(..)) { Each::Run } else { Each::Count };
                Some(vec![Part { each: each(Vertical::of(*side)?, self.mask(a, at)), ..everywhere }])
            }
            // A count along a row is how many of 1, 2, 3 and so on it reaches.
            _ => (1..=self.size.width())
                .map(|least| self.at_least(expr, Number::Constant(least as f64), at).map(Part::of))
                .collect(),
        }
    }

    fn parts_times(&mut self, expr: &Expr, others: &[Part], at: Place) -> Option<Vec<Part>> {
        let mut products = Vec::new();
        for part in self.parts(expr, at)? {
            for other in others {
                let each = match (part.each, other.each) {
                    (Each::One, each) | (each, Each::One) => each,
                    _ => return None,
                };
                let factor = self.code.binary(Binary::Multiply, part.factor, other.factor);
                products.push(Part { factor, mask: self.and(part.mask, other.mask), each });
            }
        }
        Some(products)
    }

    fn parts_of_neighbour(&mut self, side: Side, expr: &Expr, outside: &Expr, at: Place) -> Option<Vec<Part>> {
        let Some(direction) = Vertical::of(side) else {
            return match self.beyond(side, at).last() {
                Some(&neighbour) => self.parts(expr, neighbour),
                None => self.parts(outside, at),
            };
        };
        let edge = Part::of(self.edge(direction));
        let mut parts = self.parts_times(outside, &[edge], at)?;
        for part in self.parts(expr, at)? {
            if part.each != Each::One {
                return None;
            }
            parts.push(Part { mask: self.neighbours(direction, part.mask), ..part });
        }
        Some(parts)
    }

    /// A column that is the same on every board: its least number, and each binary digit of the rest.
    fn parts_of_pattern(&mut self, expr: &Expr, at: Place) -> Option<Vec<Part>> {
        let mut pattern = Vec::new();
        for place in self.rows_of(Kind::Row, at) {
            pattern.push(self.number(expr, place).range().filter(|range| range.low == range.high)?.low);
        }
        let least = *pattern.iter().min()?;
        let mut parts = vec![Part { factor: Number::Constant(least as f64), ..Part::of(self.every_row()) }];
        for digit in 0..u32::BITS {
            let rows = (0..).zip(&pattern).map(|(y, number)| (((number - least) >> digit & 1) as u32) << y).sum();
            parts.push(Part { factor: Number::Constant((1u32 << digit).into()), ..Part::of(self.code.word(rows)) });
        }
        Some(parts)
    }
}
