//! What a feature counts: the values for each cell, column or row that its formula makes one number of.

use std::sync::Arc;

use linesmith_sim::Size;

use crate::Feature;
use crate::syntax::{Binary, Definition, Expr, Kind, Op, Reduction, Scene, Value};

/// One such value.
pub struct Part {
    /// Whether it has a number for each cell, column or row.
    pub kind: Kind,
    /// Which of those count.
    pub counting: Counting,
    /// Each number's column and row, of which the one that it lacks is 0, and a feature that gives it. Like
    /// [`Feature::before_the_move`], these read the board without the piece.
    pub elements: Vec<(usize, u32, Feature)>,
}

/// Which of a part's numbers make up a feature's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    /// All that are not 0.
    All,
    /// The least.
    Least,
    /// The greatest.
    Greatest,
    /// The one at this place.
    At(usize),
    /// The one that is at this place once they are sorted.
    Ranked(usize),
}

impl Feature {
    /// The same feature of the board without the piece.
    pub fn before_the_move(&self) -> Self {
        of_the_board(self.to_string(), self.parsed().tree.clone())
    }

    /// The outermost values that its formula, and those that it names, make one number of.
    pub fn parts(&self, size: Size) -> Vec<Part> {
        let mut parts = Vec::new();
        for definition in Definition::with_all_named([self.parsed()]) {
            add_parts(&definition.tree, size, &mut parts);
        }
        parts
    }
}

fn add_parts(expr: &Expr, size: Size, parts: &mut Vec<Part>) {
    let (value, counting) = match &expr.op {
        Op::Reduce(Reduction::Min, value) => (value, Counting::Least),
        Op::Reduce(Reduction::Max, value) => (value, Counting::Greatest),
        Op::Reduce(_, value) | Op::Regions(value) => (value, Counting::All),
        Op::Index(value, index) => match (&value.op, index.position(value.kind, size).unwrap_or(0)) {
            (Op::Sorted(unsorted), place) => (unsorted, Counting::Ranked(place)),
            (_, place) => (value, Counting::At(place)),
        },
        other => return other.operands().into_iter().for_each(|operand| add_parts(operand, size, parts)),
    };
    let node = |op| Arc::new(Expr::new(op));
    let number = |number: usize| node(Op::Number(number as f64));
    let mut elements = Vec::new();
    for y in 0..if value.kind.has_rows() { size.height() } else { 1 } {
        let is_in_the_row = node(Op::Binary(Binary::Equal, node(Op::Value(Value::Y)), number(y as usize)));
        let row = node(Op::ColumnSum(node(Op::Where(is_in_the_row, value.clone(), number(0)))));
        for x in 0..if value.kind.has_columns() { size.width() } else { 1 } {
            let element = match value.kind {
                Kind::Number => return add_parts(value, size, parts),
                Kind::Column => Op::Index(value.clone(), number(x)),
                Kind::Row => Op::Index(value.clone(), number(y as usize)),
                Kind::Cell => Op::Index(row.clone(), number(x)),
            };
            elements.push((x, y, of_the_board(format!("part {} at {x}, {y}", parts.len()), node(element))));
        }
    }
    parts.push(Part { kind: value.kind, counting, elements });
}

/// Definitions are told apart by their names and texts, and this name is one that no formula can have.
fn of_the_board(name: String, tree: Arc<Expr>) -> Feature {
    let tree = Arc::new(Expr::new(Op::On(Scene::Before, tree)));
    Feature::defined_by(Definition::new(format!("{name} before the move"), String::new(), tree, true))
}
