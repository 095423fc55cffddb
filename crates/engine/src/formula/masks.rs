//! Whether each cell of a column is true, as the bits of one word. No mask has a bit above the top row.

use linesmith_features::syntax::{Binary, Expr, Kind, Op, Scene, Side, Unary, Value};

use super::code::{Id, Operation, Source, Vertical};
use super::lowering::{Lowering, Place};
use super::numbers::{Number, Range};

/// Operations on masks.
impl Lowering {
    pub(super) fn every_row(&mut self) -> Id {
        self.code.word(self.size.full_column())
    }

    /// What `mask` is the complement of, if it was made as one.
    fn complement_of(&mut self, mask: Id) -> Option<Id> {
        let every_row = self.every_row();
        self.code.operands_of(mask, Operation::AndNot).filter(|operands| operands[0] == every_row).map(|[_, b, _]| b)
    }

    pub(super) fn not(&mut self, a: Id) -> Id {
        let every_row = self.every_row();
        self.complement_of(a).unwrap_or_else(|| self.code.apply(Operation::AndNot, &[every_row, a]))
    }

    pub(super) fn and(&mut self, a: Id, b: Id) -> Id {
        let every_row = self.every_row();
        match (self.complement_of(a), self.complement_of(b)) {
            _ if a == every_row => b,
            _ if b == every_row => a,
            (_, Some(not_b)) => self.code.apply(Operation::AndNot, &[a, not_b]),
            (Some(not_a), _) => self.code.apply(Operation::AndNot, &[b, not_a]),
            _ => self.code.apply(Operation::And, &[a, b]),
        }
    }

    fn and_not(&mut self, a: Id, b: Id) -> Id {
        let not_b = self.not(b);
        self.and(a, not_b)
    }

    fn or(&mut self, a: Id, b: Id) -> Id {
        let every_row = self.every_row();
        if a == every_row || b == every_row { every_row } else { self.code.apply(Operation::Or, &[a, b]) }
    }

    /// Each cell's neighbour in a direction, and false beyond the edge.
    pub(super) fn neighbours(&mut self, direction: Vertical, mask: Id) -> Id {
        if direction == Vertical::Up {
            return self.code.apply(Operation::ShiftDown(1), &[mask]);
        }
        let raised = self.code.apply(Operation::ShiftUp(1), &[mask]);
        let every_row = self.every_row();
        self.code.apply(Operation::And, &[raised, every_row])
    }

    /// The row that has no neighbour in a direction.
    pub(super) fn edge(&mut self, direction: Vertical) -> Id {
        self.code.word(if direction == Vertical::Up { 1 << (self.rows() - 1) } else { 1 })
    }
}

/// The masks of values.
impl Lowering {
    /// Where `expr` is not 0, in the column of `at`.
    pub(super) fn mask(&mut self, expr: &Expr, at: Place) -> Id {
        if let Some(mask) = self.mask_by_bits(expr, at) {
            return mask;
        }
        let mut mask = self.code.word(0);
        for place in self.rows_of(Kind::Row, at) {
            let truth = self.truth(expr, place);
            let bit = self.code.as_word(truth);
            let bit = self.code.apply(Operation::ShiftUp(place.y as u8), &[bit]);
            mask = self.or(mask, bit);
        }
        mask
    }

    /// The same, if it can be had without going through the rows one by one.
    pub(super) fn mask_by_bits(&mut self, expr: &Expr, at: Place) -> Option<Id> {
        let at = at.within(expr.kind).in_row(0);
        if let Some(&mask) = self.masks.get(&(expr, at)) {
            return mask;
        }
        let mask = self.read_mask(expr, at);
        self.masks.insert((expr, at), mask);
        mask
    }

    fn read_mask(&mut self, expr: &Expr, at: Place) -> Option<Id> {
        if !expr.kind.has_rows() {
            let truth = self.truth(expr, at);
            let mask = self.code.select(truth, Number::Constant(self.size.full_column().into()), Number::ZERO);
            return Some(self.code.as_word(mask));
        }
        Some(match &expr.op {
            Op::Value(Value::Filled) => self.input(Source::Filled(at.scene), at.x),
            Op::Value(Value::Empty) => {
                let filled = self.input(Source::Filled(at.scene), at.x);
                self.not(filled)
            }
            Op::Value(Value::Hole) => self.input(Source::Holes(at.scene), at.x),
            Op::Value(Value::Piece) if at.scene == Scene::Before => self.code.word(0),
            Op::Value(Value::Piece) => self.input(Source::Piece(at.scene), at.x),
            Op::On(scene, a) => self.mask(a, at.on(*scene)),
            Op::Unary(Unary::Not, a) => {
                let a = self.mask(a, at);
                self.not(a)
            }
            Op::Binary(operator, a, b) => self.mask_of_binary(*operator, a, b, at)?,
            Op::Where(condition, yes, no) => {
                let [condition, yes, no] = [condition, yes, no].map(|operand| self.mask(operand, at));
                let yes = self.and(yes, condition);
                let no = self.and_not(no, condition);
                self.or(yes, no)
            }
            Op::Neighbour(side, a, outside) => self.mask_of_neighbour(*side, a, outside.as_ref().unwrap_or(a), at),
            _ => self.at_least(expr, Number::ONE, at)?,
        })
    }

    fn mask_of_neighbour(&mut self, side: Side, expr: &Expr, outside: &Expr, at: Place) -> Id {
        let Some(direction) = Vertical::of(side) else {
            return match self.beyond(side, at).last() {
                Some(&neighbour) => self.mask(expr, neighbour),
                None => self.mask(outside, at),
            };
        };
        let mask = self.mask(expr, at);
        let inner = self.neighbours(direction, mask);
        let outside = self.mask(outside, at);
        let edge = self.edge(direction);
        let outer = self.and(outside, edge);
        self.or(inner, outer)
    }

    fn mask_of_binary(&mut self, operator: Binary, a: &Expr, b: &Expr, at: Place) -> Option<Id> {
        use Binary::*;
        if !(matches!(operator, And | Or) || (a.is_truth() && b.is_truth())) {
            return self.compared(operator, a, b, at).or_else(|| self.compared(operator.mirrored(), b, a, at));
        }
        let first = self.mask(a, at);
        let second = self.mask(b, at);
        let unless_opposite = match operator {
            And | Min | Multiply => self.and(first, second),
            Or | Max | Add => self.or(first, second),
            NotEqual | Equal | Subtract => self.code.apply(Operation::Xor, &[first, second]),
            Greater | LessOrEqual => self.and_not(first, second),
            Less | GreaterOrEqual => self.and_not(second, first),
            _ => return None,
        };
        let is_opposite = matches!(operator, Equal | LessOrEqual | GreaterOrEqual);
        Some(if is_opposite { self.not(unless_opposite) } else { unless_opposite })
    }

    /// A comparison of a count with a bound that is the same in every row.
    fn compared(&mut self, operator: Binary, count: &Expr, bound: &Expr, at: Place) -> Option<Id> {
        if !operator.compares() || bound.kind.has_rows() {
            return None;
        }
        // The least whole numbers that reach the bound, and that pass it.
        let [reaching, passing] = match self.number(bound, at) {
            Number::Constant(bound) => [bound.ceil(), bound.floor() + 1.0].map(Number::Constant),
            bound => [bound, self.code.binary(Binary::Add, bound, Number::ONE)],
        };
        let reaches = self.at_least(count, reaching, at)?;
        let passes = self.at_least(count, passing, at)?;
        let equals = self.and_not(reaches, passes);
        Some(match operator {
            Binary::GreaterOrEqual => reaches,
            Binary::Greater => passes,
            Binary::Less => self.not(reaches),
            Binary::LessOrEqual => self.not(passes),
            Binary::Equal => equals,
            _ => self.not(equals),
        })
    }

    /// Where a count, which is whole and not negative, is at least `least`. `None` if `expr` is no such count.
    pub(super) fn at_least(&mut self, expr: &Expr, least: Number, at: Place) -> Option<Id> {
        match (&expr.op, least) {
            (Op::On(scene, a), _) => self.at_least(a, least, at.on(*scene)),
            (Op::Value(Value::Y), _) => {
                least.range()?;
                let row = self.code.binary(Binary::Max, least, Number::ZERO);
                let row = self.code.binary(Binary::Min, row, Number::Constant(self.rows() as f64));
                let row = self.code.as_word(row);
                let below = self.code.apply(Operation::RowsBelow, &[row]);
                Some(self.not(below))
            }
            // No count is greater than the bits of a word, and the cast takes what is negative to 0.
            (Op::Count(side, a), Number::Constant(least)) => {
                let least = least.min(u32::BITS.into()) as usize;
                Some(match Vertical::of(*side) {
                    Some(direction) => self.enough_in_column(direction, a, least, at),
                    None => self.enough_in_row(a, least, &self.beyond(*side, at)),
                })
            }
            (Op::RowSum(a), Number::Constant(least)) if a.is_truth() => {
                Some(self.enough_in_row(a, least.min(u32::BITS.into()) as usize, &self.columns_of(Kind::Column, at)))
            }
            (Op::Run(side, a), Number::Constant(least)) => {
                Some(self.long_runs(*side, a, least.min(u32::BITS.into()) as usize, at))
            }
            _ => None,
        }
    }

    /// The cells with at least `least` true ones above them, or below.
    fn enough_in_column(&mut self, direction: Vertical, expr: &Expr, least: usize, at: Place) -> Id {
        let mask = self.mask(expr, at);
        let mut enough = self.every_row();
        for _ in 0..least {
            let left = self.and(mask, enough);
            enough = if direction == Vertical::Up {
                let top = self.code.apply(Operation::BitLength, &[left]);
                let up_to_top = self.code.apply(Operation::RowsBelow, &[top]);
                self.neighbours(direction, up_to_top)
            } else {
                let every_row = self.every_row();
                self.code.apply(Operation::AboveLowest, &[left, every_row])
            };
        }
        enough
    }

    /// The rows in which at least `least` of these columns are true.
    fn enough_in_row(&mut self, expr: &Expr, least: usize, columns: &[Place]) -> Id {
        // For each number, the rows with that many so far.
        let mut reached = vec![self.code.word(0); least + 1];
        reached[0] = self.every_row();
        for &column in columns {
            let mask = self.mask(expr, column);
            for number in (1..=least).rev() {
                let newly = self.and(reached[number - 1], mask);
                reached[number] = self.or(reached[number], newly);
            }
        }
        reached[least]
    }

    /// The cells at which a run of at least `least` true ones starts.
    fn long_runs(&mut self, side: Side, expr: &Expr, least: usize, at: Place) -> Id {
        let mut outwards = self.beyond(side, at);
        let mut next = self.mask(expr, at);
        let mut long = self.every_row();
        for _ in 0..least {
            long = self.and(long, next);
            next = match (Vertical::of(side), outwards.pop()) {
                (Some(direction), _) => self.neighbours(direction, next),
                (None, Some(column)) => self.mask(expr, column),
                (None, None) => self.code.word(0),
            };
        }
        long
    }

    /// 1 if any cell of these columns is true, or if all are.
    pub(super) fn any_or_all(&mut self, is_any: bool, expr: &Expr, columns: &[Place]) -> Number {
        let mut exceptions = self.code.word(0);
        for &column in columns {
            let mask = self.mask(expr, column);
            let mask = if is_any { mask } else { self.not(mask) };
            exceptions = self.or(exceptions, mask);
        }
        let exceptions = self.code.whole(exceptions, Range::up_to(self.size.full_column().into()));
        if is_any { self.code.truth(exceptions) } else { self.code.unary(Unary::Not, exceptions) }
    }
}
