//! Operations that read other elements than their own: neighbours, counts, runs, sorting and indices.

use linesmith_features::syntax::{Kind, Side};

use super::body::Body;
use super::logic::are_masks;
use super::value::{Range, Value};
use crate::code::Code;
use crate::language::Type;
use crate::statements::element;

impl Body<'_> {
    /// The neighbour's value, and beyond the edge `outside` or else the element's own.
    pub(super) fn neighbour(&mut self, side: Side, value: Value, outside: Option<Value>) -> Value {
        let own = outside.as_ref().unwrap_or(&value);
        let on_masks = are_masks(&value, own);
        let (value, outside) = match outside {
            Some(outside) if on_masks => (self.mask(value), Some(self.mask(outside))),
            None if on_masks => (value, None),
            Some(outside) => {
                let (value, outside) = self.alike(value, outside);
                (value, Some(outside))
            }
            None => (self.number(value), None),
        };
        if on_masks && side.axis() == Kind::Row {
            return self.shifted_mask(side, value, outside);
        }
        let kind = value.reads.with(side.axis());
        let value = self.store_as(value, kind);
        let (inside, x, y) = match side {
            Side::Left => (["x", ">", "0"], "x - 1", "y"),
            Side::Right => (["x", "<", "W - 1"], "x + 1", "y"),
            Side::Below => (["y", ">", "0"], "x", "y - 1"),
            Side::Above => (["y", "<", "H - 1"], "x", "y + 1"),
        };
        let inside = Code::atom(inside[0]).infix(inside[1], &Code::atom(inside[2]), self.language);
        let beside = element(value.stored_in.as_deref().unwrap_or_default(), kind, x, y);
        let outside = self.cheap(outside.unwrap_or_else(|| value.clone()));
        // The element is read only behind its test, so this expression is never taken apart.
        let code = inside.choose(&beside, &outside.code, self.language);
        Value::new(code, value.of, kind.with(outside.reads), value.range.joined(outside.range))
    }

    fn shifted_mask(&mut self, side: Side, mask: Value, outside: Option<Value>) -> Value {
        let mut operands = match outside {
            Some(outside) => [mask, outside],
            None => {
                let mask = self.cheap(mask);
                [mask.clone(), mask]
            }
        };
        self.helper(if side == Side::Above { "above" } else { "below" }, &mut operands, Type::Mask, Range::TRUTH)
    }

    /// Whether there is a true cell on that side.
    pub(super) fn any(&mut self, side: Side, value: Value) -> Value {
        let mask = self.mask(value);
        match side {
            Side::Above => self.helper("any_above", &mut [mask], Type::Mask, Range::TRUTH),
            Side::Below => self.helper("any_below", &mut [mask], Type::Mask, Range::TRUTH),
            _ => {
                let masks = self.whole_array(mask);
                self.helper("any_beside", &mut [masks, self.x(), step(side)], Type::Mask, Range::TRUTH)
            }
        }
    }

    /// Calls one of `helpers`, which look above, below and beside a cell. The result is of `kind`.
    pub(super) fn length_on(&mut self, side: Side, value: Value, kind: Kind, helpers: [&'static str; 3]) -> Value {
        let [above, below, beside] = helpers;
        let mask = self.mask(value);
        let range = Range::new(0.0, self.width().max(self.height()));
        match side {
            Side::Above => self.helper(above, &mut [mask, self.y()], Type::Whole, range),
            Side::Below => self.helper(below, &mut [mask, self.y()], Type::Whole, range),
            _ => {
                let row = if kind.has_rows() { self.y() } else { Value::literal(0.0) };
                let masks = self.whole_array(mask);
                self.helper(beside, &mut [masks, self.x(), row, step(side)], Type::Whole, range)
            }
        }
    }

    pub(super) fn regions(&mut self, cells: Value) -> Value {
        let mask = self.mask(cells);
        let masks = self.whole_array(mask);
        self.helper("count_regions", &mut [masks], Type::Whole, Range::new(0.0, self.width() * self.height()))
    }

    /// The array of each column's mask, as an argument.
    fn whole_array(&mut self, mask: Value) -> Value {
        let stored = self.store_as(mask, Kind::Column);
        Value { code: Code::atom(stored.stored_in.clone().unwrap_or_default()), reads: Kind::Number, ..stored }
    }

    pub(super) fn sorted(&mut self, value: Value) -> Value {
        let value = self.real(value);
        let (name, is_new) = self.variable_for(format!("sorted {}", value.code), "in_order");
        if is_new {
            self.context.needs.insert("sort_columns");
            self.statements.store(&name, Type::Real, Kind::Column, &value.code, value.reads);
            self.statements.push(&format!("{}({name})", self.language.name("sort_columns")));
        }
        Value::element_of(&name, Type::Real, Kind::Column, value.range)
    }

    /// The element at `position` of a value for each column, or for each row.
    pub(super) fn pick(&mut self, value: Value, position: usize) -> Value {
        if value.is_mask() {
            return self.bit(value, Value::literal(position as f64));
        }
        let kind = value.reads;
        if kind == Kind::Number {
            return value;
        }
        let stored = self.store_as(value, kind);
        let array = stored.stored_in.unwrap_or_default();
        Value::element_of(&format!("{array}[{position}]"), stored.of, Kind::Number, stored.range)
    }
}

fn step(side: Side) -> Value {
    Value::literal(if side == Side::Left { -1.0 } else { 1.0 })
}
