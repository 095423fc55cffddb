//! A part of a formula as an expression, with what is known about it.

use linesmith_features::syntax::Kind;

use crate::code::Code;
use crate::language::Type;

/// Bounds on a number. They tell where integers are exact, and where no result can fail to be finite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Range {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Range {
    pub(super) const TRUTH: Self = Self::new(0.0, 1.0);

    pub(super) const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// Any finite number up to this far from 0.
    pub(super) fn within(size: f64) -> Self {
        let size = size.min(f64::MAX);
        Self::new(-size, size)
    }

    pub(super) fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    pub(super) fn joined(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The results of an operation whose extremes are at the operands' extremes. They may be infinite.
    pub(super) fn with(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        let corners = [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
        let results = corners.map(|(a, b)| operation(a, b));
        Self::new(results.into_iter().fold(f64::INFINITY, f64::min), results.into_iter().fold(f64::MIN, f64::max))
    }

    /// Whether its whole numbers are all exact in 32-bit floats.
    pub(crate) fn fits_a_float(self) -> bool {
        self.magnitude() <= f64::from(1 << f32::MANTISSA_DIGITS)
    }

    pub(super) fn fits_an_integer(self) -> bool {
        self.magnitude() <= f64::from(i32::MAX)
    }

    pub(super) fn only_number(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Value {
    pub(super) code: Code,
    pub(super) of: Type,
    /// Which of `x` and `y` the code reads. A mask stands for all rows at once, so it never reads `y`.
    pub(super) reads: Kind,
    pub(super) range: Range,
    /// Whether it costs no more than reading a variable.
    pub(super) is_cheap: bool,
    /// The array or variable that the code reads, if that is all it does.
    pub(super) stored_in: Option<String>,
}

impl Value {
    pub(super) fn new(code: Code, of: Type, reads: Kind, range: Range) -> Self {
        Self { code, of, reads, range, is_cheap: false, stored_in: None }
    }

    /// A name or a literal.
    pub(super) fn plain(text: impl Into<String>, of: Type, reads: Kind, range: Range) -> Self {
        Self { is_cheap: true, ..Self::new(Code::atom(text), of, reads, range) }
    }

    /// The current element of an array, or a variable.
    pub(super) fn element_of(array: &str, of: Type, kind: Kind, range: Range) -> Self {
        let code = crate::statements::element(array, kind, "x", "y");
        Self { code, of, reads: kind, range, is_cheap: true, stored_in: Some(array.to_owned()) }
    }

    pub(super) fn literal(number: f64) -> Self {
        let range = Range::new(number, number);
        match number.fract() == 0.0 && range.fits_an_integer() {
            true => Self::plain((number as i32).to_string(), Type::Whole, Kind::Number, range),
            false => Self::real_literal(number),
        }
    }

    pub(super) fn real_literal(number: f64) -> Self {
        Self::plain(format!("{number:?}"), Type::Real, Kind::Number, Range::new(number, number))
    }

    pub(super) fn all_rows() -> Self {
        Self::plain("ALL_ROWS", Type::Mask, Kind::Number, Range::TRUTH)
    }

    /// The same value, written in another way.
    pub(super) fn rewritten(&self, code: Code, of: Type) -> Self {
        Self::new(code, of, self.reads, self.range)
    }

    /// Its number, if it is a constant whose code can be dropped.
    pub(super) fn constant(&self) -> Option<f64> {
        self.range.only_number().filter(|_| self.is_cheap && self.stored_in.is_none())
    }

    /// Whether it is always 0 or 1.
    pub(super) fn is_truth(&self) -> bool {
        self.of != Type::Real && self.range.low >= 0.0 && self.range.high <= 1.0
    }

    pub(super) fn is_mask(&self) -> bool {
        self.of == Type::Mask
    }
}
