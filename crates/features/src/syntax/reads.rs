//! What a feature depends on.

use super::stage::OfTheStage;
use super::tree::{Definition, Expr, Op, Value};
use super::versus_value::VersusValue;

impl Expr {
    /// Whether it reads what the Guideline's game knows only of the state after the move.
    pub(super) fn reads_the_state_after(&self) -> bool {
        let is_such =
            |op: &Op| matches!(op, Op::Value(Value::VersusValue(versus_value)) if !versus_value.is_of_the_move());
        let mut reads = false;
        self.walk(&mut |part| reads |= matches!(&part.op, Op::Feature(named) if named.has(is_such)));
        reads
    }
}

impl Definition {
    /// Whether it reads anything of the move, and not only the board that this leaves.
    pub fn reads_the_move(&self) -> bool {
        use Value::{ErodedCells, LandingHeight, Piece, RowsCleared};
        self.has(|op| match op {
            Op::Value(Value::VersusValue(versus_value)) => versus_value.is_of_the_move(),
            _ => matches!(op, Op::On(..) | Op::Value(Piece | LandingHeight | ErodedCells | RowsCleared)),
        })
    }

    /// Whether it reads what only the Guideline's game knows.
    pub fn reads_a_versus_value(&self) -> bool {
        self.has(|op| matches!(op, Op::Value(Value::VersusValue(_))))
    }

    /// Whether it counts T slots.
    pub fn reads_slots(&self) -> bool {
        self.has(|op| matches!(op, Op::Value(Value::VersusValue(VersusValue::Slots(_)))))
    }

    /// Whether it counts a move's keys, which takes a search.
    pub fn reads_keys(&self) -> bool {
        self.has(|op| matches!(op, Op::Value(Value::VersusValue(VersusValue::Keys))))
    }

    /// Whether it reads the level, a wall's reach or the lines that are left.
    pub fn reads_the_stage(&self) -> bool {
        self.has(|op| matches!(op, Op::Value(Value::OfTheStage(_))))
    }

    /// Whether it reads this one of those.
    pub fn reads_of_the_stage(&self, value: OfTheStage) -> bool {
        self.has(|op| matches!(op, Op::Value(Value::OfTheStage(own)) if *own == value))
    }

    /// Whether it has such an operation, itself or in a feature that it names.
    fn has(&self, is_such: impl Fn(&Op) -> bool) -> bool {
        let mut has = false;
        for definition in Self::with_all_named(self.named()).into_iter().map(|named| &**named).chain([self]) {
            definition.tree.walk(&mut |part| has |= is_such(&part.op));
        }
        has
    }
}
