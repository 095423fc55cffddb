//! Operations that make fewer numbers of many: sums, extremes and tests on whole rows.

use linesmith_features::syntax::{Binary, Kind};

use super::body::{Body, role};
use super::value::{Range, Value};
use crate::Language;
use crate::code::Code;
use crate::language::Type;
use crate::statements::Block;

/// A value as a product of two. One that is left out is 1.
pub(super) struct Factors {
    /// The cells outside this mask are 0, so a sum need not visit them.
    pub(super) mask: Option<Value>,
    pub(super) rest: Option<Value>,
}

impl Body<'_> {
    /// The sum over the elements of `kind`.
    pub(super) fn sum(&mut self, factors: Factors, kind: Kind) -> Value {
        if !kind.has_rows() {
            let value = factors.rest.unwrap_or_else(|| Value::literal(1.0));
            return if kind == Kind::Number { value } else { self.add_up(value, None, Kind::Column, Kind::Number) };
        }
        // Whole numbers can be added in any order, so they need no sum for each column.
        let cells = self.width() * self.height();
        let is_exact =
            |rest: &Value| rest.of != Type::Real && Range::within(rest.range.magnitude() * cells).fits_an_integer();
        match factors.rest {
            Some(rest) if kind == Kind::Cell && rest.reads.has_rows() && is_exact(&rest) => {
                self.add_up(rest, factors.mask, Kind::Cell, Kind::Number)
            }
            _ => {
                let sums = self.column_sum(factors);
                if kind == Kind::Row { sums } else { self.add_up(sums, None, Kind::Column, Kind::Number) }
            }
        }
    }

    pub(super) fn column_sum(&mut self, Factors { mask, rest }: Factors) -> Value {
        if let Some(rest) = rest.clone().filter(|rest| rest.of == Type::Real || rest.reads.has_rows()) {
            let by_column = rest.reads.has_columns() || mask.as_ref().is_some_and(|mask| mask.reads.has_columns());
            return self.add_up(rest, mask, Kind::Row, if by_column { Kind::Column } else { Kind::Number });
        }
        let range = Range::new(0.0, self.height());
        let cells = match mask {
            Some(mask) => self.helper("bit_count", &mut [mask], Type::Whole, range),
            None => self.board_height(),
        };
        match rest {
            Some(rest) => self.exact(cells, "*", rest),
            None => cells,
        }
    }

    pub(super) fn row_sum(&mut self, value: Value) -> Value {
        let value = if value.is_mask() { self.number(value) } else { value };
        let kept = if value.reads.has_rows() { Kind::Row } else { Kind::Number };
        self.add_up(value, None, Kind::Column, kept)
    }

    /// Adds `value` along `over`, in the rows of `mask` only, into a total for each element of `kept`.
    fn add_up(&mut self, value: Value, mask: Option<Value>, over: Kind, kept: Kind) -> Value {
        let count = self.count(over);
        let range = Range::new(value.range.low.min(0.0) * count, value.range.high.max(0.0) * count);
        let of = if value.of != Type::Real && range.fits_an_integer() { Type::Whole } else { Type::Real };
        // Rounding can carry a sum of floats a little past the product.
        let range = if of == Type::Real { range.with(Range::new(1.0, 2.0), |a, b| a * b) } else { range };
        let visited = over.with(kept);
        if let Some(array) = self.python_array(&value, visited).filter(|_| of == Type::Whole && mask.is_none()) {
            return Value::new(Code::call("sum", &[&array]), of, Kind::Number, range);
        }
        let value = self.hoisted(value, visited);
        let mask = mask.map(|mask| if visited.has_columns() { self.hoisted(mask, Kind::Column) } else { mask });
        let content = format!("sum {over:?} {kept:?} {} {:?}", value.code, mask.as_ref().map(|mask| &mask.code));
        let (name, is_new) = self.variable_for(content, if kept == Kind::Number { "total" } else { role(of, kept) });
        let can_overflow = !range.magnitude().is_finite();
        let total = Value::element_of(&name, of, kept, if can_overflow { Range::within(f64::MAX) } else { range });
        if is_new {
            let zero = if of == Type::Real { Value::real_literal(0.0) } else { Value::literal(0.0) };
            self.declare(&name, kept, &zero);
            let mut reads = value.reads.with(kept);
            let mut blocks = Block::over(visited);
            if let Some(mask) = mask {
                self.context.needs.insert("rows_in");
                reads = reads.with(mask.reads);
                blocks.pop();
                blocks.push(Block::RowsIn(mask.code));
            }
            let mut added = value.code;
            if value.of == Type::Test {
                blocks.push(Block::If(added));
                added = Code::atom("1");
            }
            let statement = if can_overflow {
                let sum = total.code.infix("+", &added, self.language);
                format!("{} = {}({sum})", total.code, self.language.name("finite_or_zero"))
            } else {
                format!("{} += {added}", total.code)
            };
            self.statements.nest(&blocks, &statement, reads);
        }
        total
    }

    /// The least (`Min`) or the greatest (`Max`) of its elements.
    pub(super) fn extreme_of(&mut self, operator: Binary, value: Value) -> Value {
        if value.is_mask() {
            let rows = self.rows_of_columns(operator == Binary::Min, value);
            let (symbol, other) = if operator == Binary::Min { ("==", "ALL_ROWS") } else { ("!=", "0") };
            let test = rows.code.infix(symbol, &Code::atom(other), self.language);
            return Value::new(test, Type::Test, Kind::Number, Range::TRUTH);
        }
        if value.reads == Kind::Number {
            return value;
        }
        let is_any = value.of == Type::Test && operator == Binary::Max;
        let value = if is_any { value } else { self.number(value) };
        let of = if is_any { Type::Whole } else { value.of };
        let function = (!is_any).then(|| self.extreme_function(operator, of));
        if let Some((function, array)) = function.zip(self.python_array(&value, value.reads)) {
            return Value::new(Code::call(function, &[&array]), of, Kind::Number, value.range);
        }
        let (role, bound) =
            if operator == Binary::Min { ("least", value.range.high) } else { ("greatest", value.range.low) };
        let (name, is_new) = self.variable_for(format!("{role} {}", value.code), role);
        if is_new {
            let start = if of == Type::Real { Value::real_literal(bound) } else { Value::literal(bound) };
            self.declare(&name, Kind::Number, &start);
            let mut blocks = Block::over(value.reads);
            let statement = match function {
                Some(function) => format!("{name} = {function}({name}, {})", value.code),
                None => {
                    blocks.push(Block::If(value.code));
                    format!("{name} = 1")
                }
            };
            self.statements.nest(&blocks, &statement, value.reads);
        }
        Value::element_of(&name, of, Kind::Number, value.range)
    }

    /// The rows that are true in every column, or else in any.
    pub(super) fn rows_of_columns(&mut self, in_every: bool, value: Value) -> Value {
        let mask = self.mask(value);
        if mask.reads == Kind::Number {
            return mask;
        }
        let (role, symbol, start) =
            if in_every { ("in_every_column", "&=", "ALL_ROWS") } else { ("in_any_column", "|=", "0") };
        let (name, is_new) = self.variable_for(format!("{role} {}", mask.code), role);
        if is_new {
            self.statements.variable(&name, Type::Mask, &Code::atom(start));
            self.statements.nest(&[Block::Columns], &format!("{name} {symbol} {}", mask.code), Kind::Column);
        }
        Value::element_of(&name, Type::Mask, Kind::Number, Range::TRUTH)
    }

    /// The number of elements of a kind.
    pub(super) fn count(&self, kind: Kind) -> f64 {
        let columns = if kind.has_columns() { self.width() } else { 1.0 };
        if kind.has_rows() { columns * self.height() } else { columns }
    }

    /// The list that one of Python's own functions can fold in place of a loop over the columns.
    fn python_array(&self, value: &Value, visited: Kind) -> Option<Code> {
        let is_one = self.language == Language::Python && visited == Kind::Column && value.reads == Kind::Column;
        value.stored_in.as_deref().filter(|_| is_one).map(Code::atom)
    }
}
