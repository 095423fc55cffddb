//! A formula as a tree, in which each node knows its kind.

use std::sync::Arc;

use linesmith_sim::Size;

use super::operators::{Binary, Unary};
use super::stage::OfTheStage;
use super::versus_value::VersusValue;

/// What a value has one number for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Number,
    Column,
    Row,
    Cell,
}

impl Kind {
    /// Whether it varies from column to column.
    pub fn has_columns(self) -> bool {
        matches!(self, Self::Column | Self::Cell)
    }

    /// Whether it varies from row to row.
    pub fn has_rows(self) -> bool {
        matches!(self, Self::Row | Self::Cell)
    }

    /// The kind that both broadcast to.
    pub fn with(self, other: Self) -> Self {
        match (self.has_columns() || other.has_columns(), self.has_rows() || other.has_rows()) {
            (false, false) => Self::Number,
            (true, false) => Self::Column,
            (false, true) => Self::Row,
            (true, true) => Self::Cell,
        }
    }
}

/// What a formula can read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Value {
    Filled,
    Empty,
    Hole,
    Piece,
    /// `h`
    ColumnHeight,
    X,
    Y,
    /// `W`
    BoardWidth,
    /// `H`
    BoardHeight,
    OfTheStage(OfTheStage),
    VersusValue(VersusValue),
    /// The features of the move, which are the same in every [`Scene`].
    LandingHeight,
    ErodedCells,
    RowsCleared,
}

/// Which board is read. The innermost one that a formula names holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scene {
    /// With the piece locked, and full rows removed if the search removes them.
    After,
    /// With the piece locked and full rows still there.
    Uncleared,
    /// Without the piece.
    Before,
}

/// A direction on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
    Above,
    Below,
}

impl Side {
    /// The kind of value that varies in this direction.
    pub fn axis(self) -> Kind {
        if matches!(self, Self::Left | Self::Right) { Kind::Column } else { Kind::Row }
    }
}

/// A way to make one number of all of a value's elements.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Reduction {
    Sum,
    Mean,
    Min,
    Max,
}

/// An operation with its operands. An operand of a lesser kind than it needs is broadcast.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Op {
    Number(f64),
    Value(Value),
    /// Another feature, on the board that is being read.
    Feature(Arc<Definition>),
    Unary(Unary, Arc<Expr>),
    Binary(Binary, Arc<Expr>, Arc<Expr>),
    /// The condition, the value if it is true, and the value if not.
    Where(Arc<Expr>, Arc<Expr>, Arc<Expr>),
    /// Over the elements of the operand's own kind.
    Reduce(Reduction, Arc<Expr>),
    ColumnSum(Arc<Expr>),
    RowSum(Arc<Expr>),
    Top(Arc<Expr>),
    /// The number of connected groups of true cells. Cells that meet only at a corner are apart.
    Regions(Arc<Expr>),
    /// Of a value for each column.
    Sorted(Arc<Expr>),
    /// A value for each column or each row, and an index that [`Expr::position`] reads.
    Index(Arc<Expr>, Arc<Expr>),
    /// The value, and what stands beyond the edge. That is read at the element's own place.
    Neighbour(Side, Arc<Expr>, Option<Arc<Expr>>),
    Count(Side, Arc<Expr>),
    Run(Side, Arc<Expr>),
    On(Scene, Arc<Expr>),
}

/// A formula, or a part of one.
#[derive(Debug)]
pub struct Expr {
    /// What it has one number for.
    pub kind: Kind,
    /// How those are computed.
    pub op: Op,
    /// The longest chain of operations in it, through the features that it names.
    pub(crate) depth: usize,
    /// Its operations, without those of the features that it names.
    pub(crate) operations: usize,
}

impl Op {
    /// Its operands, in the order that they are written in.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Self::Number(_) | Self::Value(_) | Self::Feature(_) => vec![],
            Self::Unary(_, a) | Self::Reduce(_, a) | Self::Count(_, a) | Self::Run(_, a) | Self::On(_, a) => vec![a],
            Self::ColumnSum(a) | Self::RowSum(a) | Self::Top(a) | Self::Regions(a) | Self::Sorted(a) => vec![a],
            Self::Neighbour(_, a, None) => vec![a],
            Self::Binary(_, a, b) | Self::Index(a, b) | Self::Neighbour(_, a, Some(b)) => vec![a, b],
            Self::Where(a, b, c) => vec![a, b, c],
        }
    }

    fn kind(&self) -> Kind {
        let of_operands = self.operands().iter().fold(Kind::Number, |kind, operand| kind.with(operand.kind));
        match self {
            Self::Value(Value::Filled | Value::Empty | Value::Hole | Value::Piece) => Kind::Cell,
            Self::Value(Value::ColumnHeight | Value::X) | Self::ColumnSum(_) | Self::Top(_) => Kind::Column,
            Self::Value(Value::Y) | Self::RowSum(_) => Kind::Row,
            Self::Reduce(..) | Self::Regions(_) | Self::Index(..) => Kind::Number,
            Self::Neighbour(side, ..) | Self::Count(side, _) | Self::Run(side, _) => of_operands.with(side.axis()),
            _ => of_operands,
        }
    }
}

impl Expr {
    pub(crate) fn new(op: Op) -> Self {
        let operands = op.operands();
        let below = match &op {
            Op::Feature(definition) => definition.tree.depth,
            _ => operands.iter().map(|operand| operand.depth).max().unwrap_or(0),
        };
        let operations = 1 + operands.iter().map(|operand| operand.operations).sum::<usize>();
        Self { kind: op.kind(), depth: below + 1, operations, op }
    }

    /// Calls `visit` with it and all its parts, but not those of the features that it names.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.op.operands().into_iter().for_each(|operand| operand.walk(visit));
    }

    /// Whether its form shows that every element is 0 or 1.
    pub fn is_truth(&self) -> bool {
        match &self.op {
            Op::Number(number) => [0.0, 1.0].contains(number),
            Op::Value(_) => self.kind == Kind::Cell,
            Op::Unary(Unary::Not, _) | Op::Binary(Binary::And | Binary::Or, ..) => true,
            Op::Binary(Binary::Multiply | Binary::Min | Binary::Max, a, b) | Op::Where(_, a, b) => {
                a.is_truth() && b.is_truth()
            }
            Op::Binary(operator, ..) => operator.compares(),
            Op::Neighbour(..) | Op::On(..) => self.op.operands().into_iter().all(Self::is_truth),
            _ => false,
        }
    }

    /// Its value, if it is made only of numbers, `W`, `H` and operators.
    pub fn constant(&self, size: Size) -> Option<f64> {
        match &self.op {
            Op::Number(number) => Some(*number),
            Op::Value(Value::BoardWidth) => Some(size.width() as f64),
            Op::Value(Value::BoardHeight) => Some(size.height().into()),
            Op::Unary(operator, a) => Some(operator.apply(a.constant(size)?)),
            Op::Binary(operator, a, b) => Some(operator.apply(a.constant(size)?, b.constant(size)?)),
            _ => None,
        }
    }

    /// The column or row, from 0, that this index picks from a value of `kind`, if the board has it.
    pub fn position(&self, kind: Kind, size: Size) -> Option<usize> {
        let length = if kind == Kind::Column { size.width() as f64 } else { size.height().into() };
        let index = self.constant(size)?;
        let position = if index < 0.0 { index + length } else { index };
        (index.fract() == 0.0 && (0.0..length).contains(&position)).then_some(position as usize)
    }
}

/// A feature's formula. Two are equal if they have the same name and text, and the names in that mean the same.
pub struct Definition {
    /// The feature's name. A user's may be the same as a built-in one.
    pub name: String,
    /// The formula as it was written.
    pub text: String,
    /// What it computes: one number.
    pub tree: Arc<Expr>,
    /// Whether a user wrote it.
    pub is_users: bool,
    /// A hash of it and of all that it names. Following the names instead could take exponential time.
    pub(super) digest: u64,
}
