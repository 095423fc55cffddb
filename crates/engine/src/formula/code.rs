//! Straight code on words and floats, in which nothing is computed twice.

use std::collections::{HashMap, HashSet};

use linesmith_features::syntax::{Binary, OfTheStage, Scene, Side, Unary, VersusValue};

/// What the code reads of each board. The first four have a word for each column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Filled(Scene),
    Holes(Scene),
    Heights(Scene),
    Piece(Scene),
    /// The piece's lowest row and its highest, added.
    TwiceLandingHeight,
    RowsCleared,
    CellsCleared,
    /// The same on every board, and kept from one run to the next.
    OfTheStage(OfTheStage),
    /// It stays 0 unless the game is the Guideline's.
    VersusValue(VersusValue),
    /// The whole number that the tuned code has found for the feature in this slot.
    Tuned(usize),
    /// The score so far, as the bits of an `f32`.
    Score,
}

impl Source {
    pub(super) fn has_columns(self) -> bool {
        matches!(self, Self::Filled(_) | Self::Holes(_) | Self::Heights(_) | Self::Piece(_))
    }
}

/// An operation on two words that takes one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    And,
    Or,
    Xor,
    AndNot,
}

/// How a chain takes in a term with the operands `a` and `b`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// It joins `a` in this way.
    Add,
    Or,
    Min,
    Max,
    /// It adds this of `a` and `b`.
    AddMin,
    AddMax,
    AddDistance,
    /// It adds the set bits of this of `a` and `b`.
    CountAnd,
    CountXor,
}

/// Terms that are joined to a start, by their kinds. Whole numbers and bits join to the same result in any order.
pub(super) type Chain<T> = Vec<(Link, Vec<[T; 2]>)>;

/// An operation on up to three operands, `a`, `b` and `c`. They and the result are words unless it says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    And,
    Or,
    Xor,
    /// `a & !b`
    AndNot,
    ShiftUp(u8),
    ShiftDown(u8),
    BitLength,
    /// A mask of the rows below row `a`.
    RowsBelow,
    /// The rows of `b` above the lowest set bit of `a`.
    AboveLowest,
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    /// The magnitude of `a - b`.
    Distance,
    /// 1 or 0.
    Less,
    Equal,
    /// `b` where `a` is not 0, else `c`.
    Select,
    /// `a` + the set bits of `b & c`.
    Count,
    /// `a` + the rows of the set bits of `b & c`.
    SumRows,
    /// `a` + for each set bit of `b`, the run of set bits in `c` that starts there.
    SumRuns(Vertical),
    /// `a` + for each set bit of `b`, the set bits in `c` on that side of it.
    SumCounts(Vertical),
    /// The connected regions of set bits in the columns of the [grid](Code::grids) with this index.
    Regions(u32),
    /// The second step, on the result of the first on `a` and `b`, and on `c`.
    Pair(Step, Step),
    /// `a` with the terms of the [chain](Code::chains) with this index.
    Chain(u32),
    /// A word as a float.
    ToFloat,
    /// The float that a word finds in the table with this index.
    Lookup(u32),
    /// On floats, giving a float.
    FloatUnary(Unary),
    FloatBinary(Binary),
    FloatSelect,
    /// 1 if a float is not 0, else 0, as a word.
    IsTrue,
    /// A word, or a float, as the bits of a finite `f32`.
    WordToSingle,
    FloatToSingle,
    /// On such bits: the whole number at or below them.
    SingleToWhole,
    /// On such bits: the product if it is finite, else 0.
    SingleProduct,
    /// On such bits: `a + b * c`.
    AddWeighted,
    /// On such bits: the score `b`, or 0 if that is not finite. It stays fatal if `a` is.
    FinalScore,
}

impl Operation {
    pub(super) fn gives_a_float(self) -> bool {
        matches!(self, Self::ToFloat | Self::Lookup(_) | Self::FloatUnary(_) | Self::FloatBinary(_) | Self::FloatSelect)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Vertical {
    Up,
    Down,
}

impl Vertical {
    pub(super) fn of(side: Side) -> Option<Self> {
        match side {
            Side::Above => Some(Self::Up),
            Side::Below => Some(Self::Down),
            Side::Left | Side::Right => None,
        }
    }
}

/// A node's place in the code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

impl Id {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// With its column, or 0.
    Input(Source, usize),
    Word(u32),
    /// The bits of an `f64`.
    Float(u64),
    /// An operation with fewer than three operands repeats its last.
    Apply(Operation, [Id; 3]),
}

/// The results of a slow operation on each whole number from `first`.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Table {
    pub(super) first: i32,
    pub(super) results: Vec<f64>,
}

/// Nodes, each after its operands.
#[derive(Default)]
pub(super) struct Code {
    pub(super) nodes: Vec<Node>,
    pub(super) tables: Vec<Table>,
    /// The operands of the operations that read a mask for every column.
    pub(super) grids: Vec<Vec<Id>>,
    pub(super) chains: Vec<Chain<Id>>,
    ids: HashMap<Node, Id>,
}

impl Code {
    pub(super) fn node(&mut self, node: Node) -> Id {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Id(self.nodes.len() as u32 - 1)
        })
    }

    pub(super) fn word(&mut self, word: u32) -> Id {
        self.node(Node::Word(word))
    }

    /// The word that `id` is on every board, if there is one.
    pub(super) fn constant(&self, id: Id) -> Option<u32> {
        if let Node::Word(word) = self.nodes[id.index()] { Some(word) } else { None }
    }

    /// The operands of `id`, if it is this operation.
    pub(super) fn operands_of(&self, id: Id, operation: Operation) -> Option<[Id; 3]> {
        match self.nodes[id.index()] {
            Node::Apply(applied, operands) if applied == operation => Some(operands),
            _ => None,
        }
    }

    pub(super) fn apply(&mut self, operation: Operation, operands: &[Id]) -> Id {
        let operands = std::array::from_fn(|index| operands[index.min(operands.len() - 1)]);
        self.simplified(operation, operands).unwrap_or_else(|| self.node(Node::Apply(operation, operands)))
    }

    /// The result of an operation on bits, where it needs no instruction.
    fn simplified(&mut self, operation: Operation, [a, b, c]: [Id; 3]) -> Option<Id> {
        use Operation::*;
        Some(match (operation, self.constant(a), self.constant(b)) {
            (And, Some(a), Some(b)) => self.word(a & b),
            (Or, Some(a), Some(b)) => self.word(a | b),
            (Xor, Some(a), Some(b)) => self.word(a ^ b),
            (AndNot, Some(a), Some(b)) => self.word(a & !b),
            (ShiftUp(bits), Some(a), _) => self.word(a << bits),
            (ShiftDown(bits), Some(a), _) => self.word(a >> bits),
            (BitLength, Some(a), _) => self.word(u32::BITS - a.leading_zeros()),
            (RowsBelow, Some(a), _) => self.word((1 << a) - 1),
            (ShiftUp(0) | ShiftDown(0), ..) => a,
            (And | AndNot, Some(0), _) | (Or | Xor | AndNot, _, Some(0)) => a,
            (And, _, Some(0)) | (Or | Xor, Some(0), _) => b,
            (And | Or | Min | Max, ..) if a == b => a,
            (Xor | AndNot, ..) if a == b => self.word(0),
            (Count | SumRows | SumRuns(_) | SumCounts(_), _, first)
                if first == Some(0) || self.constant(c) == Some(0) =>
            {
                a
            }
            _ => return None,
        })
    }

    /// Every node that an operation reads, each once.
    pub(super) fn reads(&self, operation: Operation, operands: [Id; 3]) -> Vec<Id> {
        let mut all = match operation {
            Operation::Regions(grid) => self.grids[grid as usize].clone(),
            Operation::Chain(chain) => {
                let terms = self.chains[chain as usize].iter().flat_map(|(_, pairs)| pairs.as_flattened());
                terms.copied().chain(operands).collect()
            }
            _ => operands.to_vec(),
        };
        let mut seen = HashSet::new();
        all.retain(|&id| seen.insert(id));
        all
    }

    pub(super) fn regions(&mut self, columns: Vec<Id>) -> Id {
        let first = columns[0];
        let number = self.grids.iter().position(|known| *known == columns).unwrap_or_else(|| {
            self.grids.push(columns);
            self.grids.len() - 1
        });
        self.apply(Operation::Regions(number as u32), &[first])
    }

    pub(super) fn lookup(&mut self, table: Table, index: Id) -> Id {
        let known = self.tables.iter().position(|known| *known == table);
        let number = known.unwrap_or_else(|| {
            self.tables.push(table);
            self.tables.len() - 1
        });
        self.apply(Operation::Lookup(number as u32), &[index])
    }
}
