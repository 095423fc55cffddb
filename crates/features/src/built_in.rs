//! The catalogue's formulas as trees.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::Feature;
use crate::syntax::{Definition, Expr, Op, Value, VersusValue, parse};

/// Each is parsed when it is first needed.
static DEFINITIONS: LazyLock<HashMap<Feature, OnceLock<Arc<Definition>>>> =
    LazyLock::new(|| Feature::every().map(|feature| (feature, OnceLock::new())).collect());

impl Feature {
    /// Its formula as a tree. The features of the move are read from the move, which is exact even
    /// where the piece sticks out of the board.
    pub fn parsed(&self) -> &Arc<Definition> {
        self.users_definition().unwrap_or_else(|| DEFINITIONS[self].get_or_init(|| self.parse_built_in()))
    }

    fn parse_built_in(&self) -> Arc<Definition> {
        let name = self.to_string();
        let text = self.formula();
        let of_the_move = |value| Arc::new(Expr::new(Op::Value(value)));
        let tree = match (name.as_str(), VersusValue::named(&name)) {
            ("landing_height", _) => of_the_move(Value::LandingHeight),
            ("eroded_cells", _) => of_the_move(Value::ErodedCells),
            ("rows_cleared", _) => of_the_move(Value::RowsCleared),
            (_, Some(versus_value)) => of_the_move(Value::VersusValue(versus_value)),
            _ => {
                parse(&text, &mut |name| Self::named(name).map(|named| named.parsed().clone()).ok_or_else(String::new))
                    .expect("the catalogue's formulas are sound")
            }
        };
        Definition::new(name, text, tree, false)
    }
}
