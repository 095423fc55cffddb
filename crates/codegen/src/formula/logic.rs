//! Comparisons and operations on truths. Those that have a mask for an operand give a mask.

use linesmith_features::syntax::Binary;

use super::body::Body;
use super::value::{Range, Value};
use crate::language::Type;

impl Body<'_> {
    pub(super) fn not(&mut self, a: Value) -> Value {
        if a.is_mask() {
            return self.on_masks(Value::all_rows(), "^", a);
        }
        if a.of != Type::Test {
            return self.compare(a, Binary::Equal, Value::literal(0.0));
        }
        let mut operands = [a];
        self.operands(&mut operands);
        let [a] = operands;
        a.rewritten(a.code.negated_test(self.language), Type::Test)
    }

    pub(super) fn and(&mut self, a: Value, b: Value) -> Value {
        if a.is_mask() || b.is_mask() { self.on_masks(a, "&", b) } else { self.on_tests(a, "&&", b) }
    }

    pub(super) fn or(&mut self, a: Value, b: Value) -> Value {
        if a.is_mask() || b.is_mask() { self.on_masks(a, "|", b) } else { self.on_tests(a, "||", b) }
    }

    pub(super) fn on_masks(&mut self, a: Value, symbol: &str, b: Value) -> Value {
        let a = self.mask(a);
        let b = self.mask(b);
        self.infix(a, symbol, b, Type::Mask, Range::TRUTH)
    }

    fn on_tests(&mut self, a: Value, symbol: &str, b: Value) -> Value {
        let a = self.test(a);
        let b = self.test(b);
        self.infix(a, symbol, b, Type::Test, Range::TRUTH)
    }

    pub(super) fn compare(&mut self, a: Value, operator: Binary, b: Value) -> Value {
        if are_masks(&a, &b) && matches!(operator, Binary::Equal | Binary::NotEqual) {
            let differ = self.on_masks(a, "^", b);
            return if operator == Binary::Equal { self.not(differ) } else { differ };
        }
        let a = self.number(a);
        let b = self.number(b);
        let is_y = |value: &Value| value.code.to_string() == "y";
        let is_a_row = |value: &Value| value.of == Type::Whole && !value.reads.has_rows();
        if is_y(&a) && is_a_row(&b) {
            return self.rows_where(operator, b);
        }
        if is_y(&b) && is_a_row(&a) {
            return self.rows_where(operator.mirrored(), a);
        }
        let symbol = match operator {
            Binary::Less => "<",
            Binary::LessOrEqual => "<=",
            Binary::Greater => ">",
            Binary::GreaterOrEqual => ">=",
            Binary::Equal => "==",
            _ => "!=",
        };
        Value { is_cheap: false, ..self.infix(a, symbol, b, Type::Test, Range::TRUTH) }
    }

    /// The mask of the rows `y` for which `y operator row` holds.
    fn rows_where(&mut self, operator: Binary, row: Value) -> Value {
        let (helper, is_opposite) = match operator {
            Binary::Less => ("rows_below", false),
            Binary::GreaterOrEqual => ("rows_below", true),
            Binary::Greater => ("rows_above", false),
            Binary::LessOrEqual => ("rows_above", true),
            Binary::Equal => ("only_row", false),
            _ => ("only_row", true),
        };
        let rows = self.helper(helper, &mut [row], Type::Mask, Range::TRUTH);
        if is_opposite { self.not(rows) } else { rows }
    }

    /// `where(condition, yes, no)`.
    pub(super) fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        if yes.is_truth() && no.is_truth() && [&condition, &yes, &no].iter().any(|value| value.is_mask()) {
            let condition = self.mask(condition);
            let condition = self.cheap(condition);
            let opposite = self.not(condition.clone());
            let yes = self.and(condition, yes);
            let no = self.and(opposite, no);
            return self.or(yes, no);
        }
        let test = self.test(condition);
        let (yes, no) = self.alike(yes, no);
        self.choose(test, yes, no)
    }
}

/// Whether both are truths, and at least one is a mask already.
pub(super) fn are_masks(a: &Value, b: &Value) -> bool {
    a.is_truth() && b.is_truth() && (a.is_mask() || b.is_mask())
}
