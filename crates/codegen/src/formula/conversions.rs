//! A value of one type as another.

use linesmith_features::syntax::Kind;

use super::body::{Body, role};
use super::value::{Range, Value};
use crate::Language;
use crate::code::Code;
use crate::language::Type;
use crate::statements::Block;

impl Body<'_> {
    /// A whole or a real number for each element.
    pub(super) fn number(&mut self, value: Value) -> Value {
        let code = match (value.of, self.language) {
            (Type::Whole | Type::Real, _) => return value,
            (Type::Mask, _) => return self.bit(value, self.y()),
            (Type::Test, Language::Python) => Code::call("int", &[&value.code]),
            (Type::Test, Language::JavaScript) => Code::call("Number", &[&value.code]),
            (Type::Test, language) => value.code.choose(&Code::atom("1"), &Code::atom("0"), language),
        };
        Value { is_cheap: value.is_cheap, ..value.rewritten(code, Type::Whole) }
    }

    /// A mask's 0 or 1 in one row.
    pub(super) fn bit(&mut self, mask: Value, row: Value) -> Value {
        let shifted = self.infix(mask, ">>", row, Type::Whole, Range::TRUTH);
        shifted.rewritten(shifted.code.infix("&", &Code::atom("1"), self.language), Type::Whole)
    }

    /// A float, which no operation takes for an integer.
    pub(super) fn real(&mut self, value: Value) -> Value {
        let value = self.number(value);
        let is_literal = value.code.to_string().parse::<f64>().is_ok();
        let code = match (value.constant(), self.language) {
            _ if value.of == Type::Real => return value,
            (_, Language::JavaScript) => return Value { of: Type::Real, ..value },
            (Some(number), _) if is_literal => return Value::real_literal(number),
            (_, Language::Python) => Code::call("float", &[&value.code]),
            _ => value.code.after("(double) "),
        };
        Value { is_cheap: value.is_cheap, ..value.rewritten(code, Type::Real) }
    }

    /// Numbers of one type.
    pub(super) fn alike(&mut self, a: Value, b: Value) -> (Value, Value) {
        match a.of == Type::Real || b.of == Type::Real {
            true => (self.real(a), self.real(b)),
            false => (self.number(a), self.number(b)),
        }
    }

    /// Whether each element is other than 0.
    pub(super) fn test(&mut self, value: Value) -> Value {
        if value.of == Type::Test {
            return value;
        }
        let number = self.number(value);
        let test = self.infix(number, "!=", Value::literal(0.0), Type::Test, Range::TRUTH);
        Value { is_cheap: false, ..test }
    }

    /// The rows in which it is other than 0.
    pub(super) fn mask(&mut self, value: Value) -> Value {
        let no_rows = Value::plain("0", Type::Mask, Kind::Number, Range::TRUTH);
        match value.constant() {
            _ if value.is_mask() => return value,
            Some(0.0) => return no_rows,
            Some(_) => return Value::all_rows(),
            None => {}
        }
        let test = self.test(value);
        if !test.reads.has_rows() {
            return self.choose(test, Value::all_rows(), no_rows);
        }
        let kind = if test.reads.has_columns() { Kind::Column } else { Kind::Number };
        let (name, is_new) = self.variable_for(format!("mask of {}", test.code), role(Type::Mask, kind));
        let mask = Value::element_of(&name, Type::Mask, kind, Range::TRUTH);
        if is_new {
            self.declare(&name, kind, &no_rows);
            let mut blocks = Block::over(test.reads);
            blocks.push(Block::If(test.code));
            self.statements.nest(&blocks, &format!("{} |= 1 << y", mask.code), test.reads);
        }
        mask
    }

    /// One of two values of the same type, by a test.
    pub(super) fn choose(&mut self, test: Value, yes: Value, no: Value) -> Value {
        let mut operands = [test, yes, no];
        let reads = self.operands(&mut operands);
        let [test, yes, no] = operands;
        Value::new(test.code.choose(&yes.code, &no.code, self.language), yes.of, reads, yes.range.joined(no.range))
    }

    /// Declares a variable that starts at `start`, or an array of zeros of its type.
    pub(super) fn declare(&mut self, name: &str, kind: Kind, start: &Value) {
        match kind {
            Kind::Number => self.statements.variable(name, start.of, &start.code),
            _ => self.statements.zeros(name, start.of, kind),
        }
    }
}
