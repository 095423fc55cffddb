//! The plain reading of a formula: code for one element of a value.

use std::collections::HashMap;

use linesmith_features::syntax::{Binary, Definition, Expr, Kind, Op, Reduction, Scene, Side, Value, VersusValue};
use linesmith_sim::Size;

use super::code::{Code, Id, Node, Operation, Source, Vertical};
use super::numbers::{Number, Range};
use super::part::Part;
use crate::catalogue::slot_named;

/// The highest that a column can be, with a piece that sticks out.
const HEIGHTS: Range = Range::up_to(u32::BITS as i64);
const CELLS_IN_A_PIECE: i64 = 4;

/// An element of a value, on one of the boards of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) scene: Scene,
    pub(super) x: usize,
    pub(super) y: usize,
}

impl Place {
    pub(super) const START: Self = Self { scene: Scene::After, x: 0, y: 0 };

    pub(super) fn in_column(self, x: usize) -> Self {
        Self { x, ..self }
    }

    pub(super) fn in_row(self, y: usize) -> Self {
        Self { y, ..self }
    }

    pub(super) fn on(self, scene: Scene) -> Self {
        Self { scene, ..self }
    }

    /// The first place that has the same element of a value of `kind`.
    pub(super) fn within(self, kind: Kind) -> Self {
        Self { x: if kind.has_columns() { self.x } else { 0 }, y: if kind.has_rows() { self.y } else { 0 }, ..self }
    }
}

/// An element of the part of a formula at this address.
pub(super) type Element = (*const Expr, Place);

/// Turns formulas into code for one board size.
pub(super) struct Lowering {
    pub(super) code: Code,
    pub(super) size: Size,
    /// Whether the code is given the values of the tuned features that it names.
    pub(super) is_given_tuned: bool,
    numbers: HashMap<Element, Number>,
    /// By the lowest element of each column.
    pub(super) masks: HashMap<Element, Option<Id>>,
    pub(super) parts: HashMap<Element, Option<Vec<Part>>>,
}

impl Lowering {
    pub(super) fn new(size: Size) -> Self {
        Self {
            code: Code::default(),
            size,
            is_given_tuned: false,
            numbers: HashMap::new(),
            masks: HashMap::new(),
            parts: HashMap::new(),
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.size.height() as usize
    }

    /// The places of the columns that a value of `kind` has, which is one if it does not vary by column.
    pub(super) fn columns_of(&self, kind: Kind, at: Place) -> Vec<Place> {
        (0..if kind.has_columns() { self.size.width() } else { 1 }).map(|x| at.in_column(x)).collect()
    }

    pub(super) fn rows_of(&self, kind: Kind, at: Place) -> Vec<Place> {
        (0..if kind.has_rows() { self.rows() } else { 1 }).map(|y| at.in_row(y)).collect()
    }

    /// The places on one side of `at`, from the edge of the board inwards.
    pub(super) fn beyond(&self, side: Side, at: Place) -> Vec<Place> {
        match side {
            Side::Left => (0..at.x).map(|x| at.in_column(x)).collect(),
            Side::Right => (at.x + 1..self.size.width()).rev().map(|x| at.in_column(x)).collect(),
            Side::Below => (0..at.y).map(|y| at.in_row(y)).collect(),
            Side::Above => (at.y + 1..self.rows()).rev().map(|y| at.in_row(y)).collect(),
        }
    }

    pub(super) fn input(&mut self, source: Source, x: usize) -> Id {
        self.code.node(Node::Input(source, x))
    }

    /// The element of `expr` at a place.
    pub(super) fn number(&mut self, expr: &Expr, at: Place) -> Number {
        let at = at.within(expr.kind);
        if let Some(&number) = self.numbers.get(&(expr, at)) {
            return number;
        }
        let mask = (expr.kind.has_rows() && expr.is_truth()).then(|| self.mask_by_bits(expr, at)).flatten();
        let number = match mask {
            Some(mask) => self.bit(mask, at.y),
            None => self.read(expr, at),
        };
        self.numbers.insert((expr, at), number);
        number
    }

    /// A feature's value. Where it is given, its formula tells only its range.
    pub(super) fn feature(&mut self, definition: &Definition, at: Place) -> Number {
        let may_be_given = self.is_given_tuned && at.scene == Scene::After && !definition.is_users;
        match (self.number(&definition.tree, at), slot_named(&definition.name).filter(|_| may_be_given)) {
            (Number::Whole(_, range), Some(slot)) => Number::Whole(self.input(Source::Tuned(slot), 0), range),
            (number, _) => number,
        }
    }

    pub(super) fn truth(&mut self, expr: &Expr, at: Place) -> Number {
        let number = self.number(expr, at);
        self.code.truth(number)
    }

    fn bit(&mut self, mask: Id, y: usize) -> Number {
        let shifted = self.code.apply(Operation::ShiftDown(y as u8), &[mask]);
        let one = self.code.word(1);
        let bit = self.code.apply(Operation::And, &[shifted, one]);
        self.code.whole(bit, Range::TRUTH)
    }

    fn read(&mut self, expr: &Expr, at: Place) -> Number {
        match &expr.op {
            Op::Number(value) => Number::Constant(*value),
            Op::Value(value) => self.value(*value, at),
            Op::Feature(definition) => self.feature(definition, at),
            Op::On(scene, a) => self.number(a, at.on(*scene)),
            Op::Unary(operator, a) => {
                let a = self.number(a, at);
                self.code.unary(*operator, a)
            }
            Op::Binary(operator, a, b) => {
                let a = self.number(a, at);
                let b = self.number(b, at);
                self.code.binary(*operator, a, b)
            }
            Op::Where(condition, yes, no) => {
                let [condition, yes, no] = [condition, yes, no].map(|operand| self.number(operand, at));
                self.code.select(condition, yes, no)
            }
            Op::Reduce(reduction, a) => self.reduce(*reduction, a, at),
            Op::ColumnSum(a) => self.sum_of_columns(a, &[at]),
            Op::RowSum(a) => self.fold(Binary::Add, a, &self.columns_of(Kind::Column, at)),
            Op::Top(a) => {
                let mask = self.mask(a, at);
                let top = self.code.apply(Operation::BitLength, &[mask]);
                self.code.whole(top, Range::up_to(self.rows() as i64))
            }
            Op::Regions(a) => {
                let columns = self.columns_of(Kind::Column, at).into_iter().map(|at| self.mask(a, at)).collect();
                let count = self.code.regions(columns);
                self.code.whole(count, Range::up_to((self.size.width() * self.rows()) as i64))
            }
            Op::Sorted(a) => self.sorted(a, at),
            Op::Index(a, index) => {
                let position = index.position(a.kind, self.size).expect("a player's indices are on its board");
                self.number(a, at.in_column(position).in_row(position))
            }
            Op::Neighbour(side, a, outside) => match self.beyond(*side, at).last() {
                Some(&neighbour) => self.number(a, neighbour),
                None => self.number(outside.as_ref().unwrap_or(a), at),
            },
            Op::Count(side, a) => self.count(*side, a, at),
            Op::Run(side, a) => {
                let mut run = Number::ZERO;
                for place in self.beyond(*side, at).into_iter().chain([at]) {
                    let longer = self.code.binary(Binary::Add, run, Number::ONE);
                    let goes_on = self.truth(a, place);
                    run = self.code.select(goes_on, longer, Number::ZERO);
                }
                run
            }
        }
    }

    fn value(&mut self, value: Value, at: Place) -> Number {
        let rows = self.rows() as i64;
        match value {
            Value::Filled | Value::Empty | Value::Hole | Value::Piece => unreachable!("these are read as masks"),
            Value::ColumnHeight => Number::Whole(self.input(Source::Heights(at.scene), at.x), HEIGHTS),
            Value::X => Number::Constant(at.x as f64),
            Value::Y => Number::Constant(at.y as f64),
            Value::BoardWidth => Number::Constant(self.size.width() as f64),
            Value::BoardHeight => Number::Constant(rows as f64),
            Value::OfTheStage(value) => {
                Number::Whole(self.input(Source::OfTheStage(value), 0), Range::up_to(value.most(self.size).into()))
            }
            Value::VersusValue(versus_value) => {
                Number::Whole(self.input(Source::VersusValue(versus_value), 0), Range::up_to(VersusValue::MOST.into()))
            }
            Value::LandingHeight => {
                let twice = Number::Whole(self.input(Source::TwiceLandingHeight, 0), Range::up_to(2 * HEIGHTS.high));
                self.code.binary(Binary::Multiply, twice, Number::Constant(0.5))
            }
            // A search that removes no row counts all that are full.
            Value::RowsCleared => Number::Whole(self.input(Source::RowsCleared, 0), HEIGHTS),
            Value::ErodedCells => {
                let rows = self.value(Value::RowsCleared, at);
                let cells = Number::Whole(self.input(Source::CellsCleared, 0), Range::up_to(CELLS_IN_A_PIECE));
                self.code.binary(Binary::Multiply, rows, cells)
            }
        }
    }

    /// The elements at `places`, joined in that order.
    pub(super) fn fold(&mut self, join: Binary, expr: &Expr, places: &[Place]) -> Number {
        let mut total = self.number(expr, places[0]);
        for &place in &places[1..] {
            let element = self.number(expr, place);
            total = self.code.binary(join, total, element);
        }
        total
    }

    fn reduce(&mut self, reduction: Reduction, expr: &Expr, at: Place) -> Number {
        let columns = self.columns_of(expr.kind, at);
        let places: Vec<Place> = columns.iter().flat_map(|&column| self.rows_of(expr.kind, column)).collect();
        match reduction {
            Reduction::Sum if expr.kind.has_rows() => self.sum_of_columns(expr, &columns),
            Reduction::Sum => self.fold(Binary::Add, expr, &places),
            Reduction::Mean => {
                let sum = self.reduce(Reduction::Sum, expr, at);
                self.code.binary(Binary::Divide, sum, Number::Constant(places.len() as f64))
            }
            _ if expr.kind.has_rows() && expr.is_truth() => {
                self.any_or_all(reduction == Reduction::Max, expr, &columns)
            }
            Reduction::Min => self.fold(Binary::Min, expr, &places),
            Reduction::Max => self.fold(Binary::Max, expr, &places),
        }
    }

    /// Each pass brings the least of the rest to the front, so a low rank takes few passes.
    fn sorted(&mut self, expr: &Expr, at: Place) -> Number {
        let columns = self.columns_of(Kind::Column, at);
        let mut values: Vec<Number> = columns.into_iter().map(|column| self.number(expr, column)).collect();
        for rank in 0..=at.x {
            for other in rank + 1..values.len() {
                let lesser = self.code.binary(Binary::Min, values[rank], values[other]);
                values[other] = self.code.binary(Binary::Max, values[rank], values[other]);
                values[rank] = lesser;
            }
        }
        values[at.x]
    }

    fn count(&mut self, side: Side, expr: &Expr, at: Place) -> Number {
        let places = self.beyond(side, at);
        if Vertical::of(side).is_some() {
            let rows = self.code.word(places.iter().map(|place| 1 << place.y).sum());
            let mask = self.mask(expr, at);
            let zero = self.code.word(0);
            let count = self.code.apply(Operation::Count, &[zero, mask, rows]);
            return self.code.whole(count, Range::up_to(places.len() as i64));
        }
        let mut count = Number::ZERO;
        for place in places {
            let is_true = self.truth(expr, place);
            count = self.code.binary(Binary::Add, count, is_true);
        }
        count
    }
}
