//! The walk over a formula's tree.

use linesmith_features::syntax::{self, Binary, Expr, Kind, Op, Reduction, Unary};

use super::body::{Body, Context, Uses};
use super::folds::Factors;
use super::logic::are_masks;
use super::value::{Range, Value};
use crate::language::Type;
use crate::statements::Block;

/// A formula as the body of a function.
pub(crate) struct Translation {
    pub(crate) lines: Vec<String>,
    pub(crate) uses: Uses,
    pub(crate) of: Type,
    pub(crate) range: Range,
}

/// The features that it names must be known to `context` already. A value for each column is not returned, but
/// put in the array `values`, from the index `first`.
pub(crate) fn translate(formula: &Expr, context: &mut Context) -> Translation {
    let mut body = Body::new(context);
    let value = body.value(formula);
    let value = body.number(value);
    if formula.kind == Kind::Column {
        let value = body.hoisted(value.clone(), Kind::Column);
        let code = match body.language.float_cast() {
            Some(cast) => value.code.after(cast),
            None => value.code,
        };
        body.statements.nest(&[Block::Columns], &format!("values[first + x] = {code}"), Kind::Column);
    } else {
        body.statements.push(&format!("return {}", value.code));
    }
    Translation { lines: body.statements.lines, uses: body.uses, of: value.of, range: value.range }
}

impl Body<'_> {
    /// Its value, if that is known before the code runs.
    fn constant(&self, formula: &Expr) -> Option<f64> {
        let mut reads_the_height = false;
        formula.walk(&mut |part| reads_the_height |= matches!(part.op, Op::Value(syntax::Value::BoardHeight)));
        formula.constant(self.context.size).filter(|_| !(reads_the_height && self.context.has_any_height))
    }

    fn value(&mut self, formula: &Expr) -> Value {
        let is_plain = matches!(formula.op, Op::Value(_) | Op::Binary(Binary::Add | Binary::Subtract, ..));
        if let Some(number) = self.constant(formula).filter(|_| !is_plain) {
            return Value::literal(number);
        }
        match &formula.op {
            Op::Number(number) => Value::literal(*number),
            Op::Value(name) => self.read(*name),
            Op::Feature(definition) => self.feature(definition),
            Op::Unary(operator, a) => self.unary(*operator, a),
            Op::Binary(operator, a, b) => self.binary(*operator, a, b),
            Op::Where(condition, yes, no) => {
                let condition = self.truth(condition);
                let yes = self.value(yes);
                let no = self.value(no);
                self.select(condition, yes, no)
            }
            Op::Reduce(reduction, a) => self.reduce(*reduction, a),
            Op::ColumnSum(a) => {
                let factors = self.factors(a);
                self.column_sum(factors)
            }
            Op::On(scene, a) => {
                let outer = self.scene.replace(*scene);
                let value = self.value(a);
                self.scene = outer;
                value
            }
            Op::Neighbour(side, a, outside) => {
                let value = self.value(a);
                let outside = outside.as_ref().map(|outside| self.value(outside));
                self.neighbour(*side, value, outside)
            }
            Op::Count(side, a) => {
                let cells = self.truth(a);
                self.length_on(*side, cells, formula.kind, ["count_above", "count_below", "count_beside"])
            }
            Op::Run(side, a) => {
                let cells = self.truth(a);
                self.length_on(*side, cells, formula.kind, ["run_above", "run_below", "run_beside"])
            }
            Op::Top(a) => {
                let cells = self.truth(a);
                let mask = self.mask(cells);
                self.helper("bit_length", &mut [mask], Type::Whole, Range::new(0.0, self.height()))
            }
            Op::RowSum(a) => {
                let value = self.value(a);
                self.row_sum(value)
            }
            Op::Regions(a) => {
                let cells = self.truth(a);
                self.regions(cells)
            }
            Op::Sorted(a) => {
                let value = self.value(a);
                self.sorted(value)
            }
            Op::Index(a, index) => {
                let position = index.position(a.kind, self.context.size).expect("a player's indices fit its board");
                let value = self.value(a);
                self.pick(value, position)
            }
        }
    }

    fn unary(&mut self, operator: Unary, a: &Expr) -> Value {
        let a = if operator == Unary::Not { self.truth(a) } else { self.value(a) };
        match operator {
            Unary::Not => self.not(a),
            Unary::Negate => self.negate(a),
            Unary::Abs => self.abs(a),
            Unary::Sqrt => self.square_root(a),
        }
    }

    fn binary(&mut self, operator: Binary, a: &Expr, b: &Expr) -> Value {
        if let Some(mask) = self.counted(a, operator, b).or_else(|| self.counted(b, operator.mirrored(), a)) {
            return mask;
        }
        let is_logical = matches!(operator, Binary::And | Binary::Or);
        let [a, b] = [a, b].map(|operand| if is_logical { self.truth(operand) } else { self.value(operand) });
        match operator {
            Binary::Multiply | Binary::Min if are_masks(&a, &b) => self.and(a, b),
            Binary::Max if are_masks(&a, &b) => self.or(a, b),
            Binary::And => self.and(a, b),
            Binary::Or => self.or(a, b),
            Binary::Add => self.exact(a, "+", b),
            Binary::Subtract => self.exact(a, "-", b),
            Binary::Multiply => self.exact(a, "*", b),
            Binary::Divide => self.divide(a, b),
            Binary::FloorDivide => self.floor_divide(a, b),
            Binary::Remainder => self.remainder(a, b),
            Binary::Power => self.power(a, b),
            Binary::Min | Binary::Max => self.extreme(operator, a, b),
            _ => self.compare(a, operator, b),
        }
    }

    /// A value that is only asked whether it is 0. A count of cells then need not be counted.
    fn truth(&mut self, formula: &Expr) -> Value {
        match &formula.op {
            Op::Count(side, a) if counts_cells(formula) => {
                let cells = self.truth(a);
                self.any(*side, cells)
            }
            Op::RowSum(a) if counts_cells(formula) => {
                let cells = self.value(a);
                self.rows_of_columns(false, cells)
            }
            _ => self.value(formula),
        }
    }

    /// The mask for a comparison of a count of cells with none, or of a row's with all.
    fn counted(&mut self, count: &Expr, operator: Binary, other: &Expr) -> Option<Value> {
        let other = self.constant(other).filter(|_| counts_cells(count))?;
        match (operator, other, &count.op) {
            (Binary::Greater | Binary::NotEqual, 0.0, _) | (Binary::GreaterOrEqual, 1.0, _) => Some(self.truth(count)),
            (Binary::Equal, 0.0, _) => {
                let any = self.truth(count);
                Some(self.not(any))
            }
            (Binary::Equal, _, Op::RowSum(a)) if other == self.width() => {
                let cells = self.value(a);
                Some(self.rows_of_columns(true, cells))
            }
            _ => None,
        }
    }

    fn reduce(&mut self, reduction: Reduction, a: &Expr) -> Value {
        if let Reduction::Min | Reduction::Max = reduction {
            let value = self.value(a);
            return self.extreme_of(if reduction == Reduction::Min { Binary::Min } else { Binary::Max }, value);
        }
        let factors = self.factors(a);
        let sum = self.sum(factors, a.kind);
        if reduction == Reduction::Sum { sum } else { self.divide(sum, Value::literal(self.count(a.kind))) }
    }

    /// Takes the masks out of a product. Multiplying by 1 is exact, so the rest rounds as it did.
    fn factors(&mut self, formula: &Expr) -> Factors {
        let (a, b) = match &formula.op {
            Op::Binary(Binary::Multiply, a, b) if formula.kind.has_rows() => (self.factors(a), self.factors(b)),
            _ => {
                let value = self.value(formula);
                return match value.is_mask() {
                    true => Factors { mask: Some(value), rest: None },
                    false => Factors { mask: None, rest: Some(value) },
                };
            }
        };
        let mask = match (a.mask, b.mask) {
            (Some(a), Some(b)) => Some(self.and(a, b)),
            (a, b) => a.or(b),
        };
        let rest = match (a.rest, b.rest) {
            (Some(a), Some(b)) => Some(self.exact(a, "*", b)),
            (a, b) => a.or(b),
        };
        Factors { mask, rest }
    }
}

/// Whether it is a number of true cells, for each row or each cell.
fn counts_cells(formula: &Expr) -> bool {
    match &formula.op {
        Op::Count(..) => formula.kind.has_rows(),
        Op::RowSum(a) => a.is_truth(),
        _ => false,
    }
}
