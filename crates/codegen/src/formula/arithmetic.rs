//! Operations on numbers, element by element.
//!
//! Integers stand in for 64-bit floats where the range shows that both are exact.

use linesmith_features::syntax::Binary;

use super::body::Body;
use super::value::{Range, Value};
use crate::Language;
use crate::language::Type;

impl Body<'_> {
    pub(super) fn negate(&mut self, a: Value) -> Value {
        let a = self.operand(a);
        Value::new(a.code.after("-"), a.of, a.reads, Range::new(-a.range.high, -a.range.low))
    }

    pub(super) fn abs(&mut self, a: Value) -> Value {
        let a = self.number(a);
        if a.range.low >= 0.0 {
            return a;
        }
        let function = match (self.language, a.of) {
            (Language::JavaScript | Language::Java, _) => "Math.abs",
            (Language::C, Type::Real) => "fabs",
            _ => "abs",
        };
        let of = a.of;
        let range = Range::new(0.0, a.range.magnitude());
        self.call(function, &mut [a], of, range)
    }

    pub(super) fn square_root(&mut self, a: Value) -> Value {
        let a = self.number(a);
        let range = Range::new(0.0, a.range.magnitude().sqrt());
        self.helper("square_root", &mut [a], Type::Real, range)
    }

    /// `+`, `-` or `*`.
    pub(super) fn exact(&mut self, a: Value, symbol: &str, b: Value) -> Value {
        let mut a = self.number(a);
        let b = self.number(b);
        let range = match symbol {
            "+" => a.range.with(b.range, |a, b| a + b),
            "-" => a.range.with(b.range, |a, b| a - b),
            _ => a.range.with(b.range, |a, b| a * b),
        };
        if b.of == Type::Whole && !range.fits_an_integer() {
            a = self.real(a);
        }
        let of = if a.of == b.of { a.of } else { Type::Real };
        let result = self.infix(a, symbol, b, of, range);
        self.finite(result)
    }

    pub(super) fn divide(&mut self, a: Value, b: Value) -> Value {
        let mut a = self.number(a);
        let b = self.number(b);
        if b.range.low <= 0.0 && b.range.high >= 0.0 {
            let range = quotients(&a, &b);
            return self.helper("divide", &mut [a, b], Type::Real, range);
        }
        if b.of == Type::Whole && matches!(self.language, Language::C | Language::Java) {
            a = self.real(a);
        }
        let range = a.range.with(b.range, |a, b| a / b);
        let result = self.infix(a, "/", b, Type::Real, range);
        self.finite(result)
    }

    pub(super) fn floor_divide(&mut self, a: Value, b: Value) -> Value {
        let quotient = self.divide(a, b);
        let range = Range::new(quotient.range.low.floor(), quotient.range.high.floor());
        self.helper("round_down", &mut [quotient], Type::Real, range)
    }

    pub(super) fn remainder(&mut self, a: Value, b: Value) -> Value {
        let a = self.number(a);
        let b = self.number(b);
        if a.of == Type::Whole && b.of == Type::Whole && a.range.low >= 0.0 && b.range.low > 0.0 {
            let range = Range::new(0.0, b.range.high - 1.0);
            return self.infix(a, "%", b, Type::Whole, range);
        }
        let range = Range::within(b.range.magnitude());
        self.helper("modulo", &mut [a, b], Type::Real, range)
    }

    pub(super) fn power(&mut self, a: Value, b: Value) -> Value {
        /// Leaves room for a maths library that rounds in another way.
        const MARGIN: f64 = 2.0;
        let a = self.number(a);
        let b = self.number(b);
        let greatest = if b.range.low >= 0.0 { a.range.magnitude().max(1.0).powf(b.range.high) } else { f64::MAX };
        self.helper("power", &mut [a, b], Type::Real, Range::within(greatest * MARGIN))
    }

    /// `Min` or `Max`.
    pub(super) fn extreme(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        let (a, b) = self.alike(a, b);
        let of = a.of;
        let range = a.range.with(b.range, if operator == Binary::Min { f64::min } else { f64::max });
        let function = self.extreme_function(operator, of);
        self.call(function, &mut [a, b], of, range)
    }

    pub(super) fn extreme_function(&mut self, operator: Binary, of: Type) -> &'static str {
        let (least, greatest) = match (self.language, of) {
            (Language::Python, _) => ("min", "max"),
            (Language::C, Type::Real) => ("min_real", "max_real"),
            (Language::C, _) => ("min_whole", "max_whole"),
            _ => ("Math.min", "Math.max"),
        };
        let function = if operator == Binary::Min { least } else { greatest };
        self.context.needs.insert(function);
        function
    }

    /// 0 in place of a result that is not finite, if there can be one.
    fn finite(&mut self, value: Value) -> Value {
        match value.range.magnitude().is_finite() {
            true => value,
            false => self.helper("finite_or_zero", &mut [value], Type::Real, Range::within(f64::MAX)),
        }
    }

    /// A number that is short enough to be part of a longer expression.
    fn operand(&mut self, value: Value) -> Value {
        let mut operands = [self.number(value)];
        self.operands(&mut operands);
        let [value] = operands;
        value
    }
}

/// The range of `a / b` where `b` can be 0, or near it.
fn quotients(a: &Value, b: &Value) -> Range {
    Range::within(if b.of == Type::Whole { a.range.magnitude() } else { f64::MAX })
}
