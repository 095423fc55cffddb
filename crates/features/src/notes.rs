//! What is allowed in a definition, and yet worth a word to its author.

use std::sync::Arc;

use linesmith_settings::words::squash;
use linesmith_settings::{Code, Diagnostic};

use crate::names::spelled;
use crate::syntax::{Definition, Expr, Kind, Op, Value};
use crate::{Formulas, set_names};

impl Formulas {
    /// What the user should know: the definitions that hide a built-in name, and those that look like slips.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let notes = |definition: &Arc<Definition>| {
            let name = &definition.name;
            let hidden = hiding(definition).map(|text| Diagnostic::info(Code::HiddenName, text));
            let slip = likely_slip(&definition.tree)
                .map(|slip| Diagnostic::warning(Code::OddFormula, format!("formula {name} {slip}")));
            [hidden, slip].map(|note| Some(note?.about(format!("formulas.{name}"))))
        };
        self.definitions().iter().flat_map(notes).flatten().collect()
    }
}

/// Says which built-in name a definition hides, unless it only repeats that feature.
fn hiding(Definition { name, text, .. }: &Definition) -> Option<String> {
    let spelling = squash(name);
    let feature = spelled(&spelling).filter(|hidden| hidden.formula() != *text).map(|hidden| hidden.to_string());
    let hidden = feature.or_else(|| set_names().find(|set| *set == spelling).map(|set| format!("set {set}")))?;
    Some(format!("{name} is {text} as defined, not the built-in {hidden}"))
}

fn likely_slip(tree: &Expr) -> Option<&'static str> {
    let mut reads_the_board = false;
    let mut spreads_holes = false;
    tree.walk(&mut |part| {
        let is_fixed = |value| matches!(value, Value::X | Value::Y | Value::BoardWidth | Value::BoardHeight);
        reads_the_board |= matches!(part.op, Op::Feature(_)) || matches!(part.op, Op::Value(value) if !is_fixed(value));
        let is_holes = |operand: &&Expr| matches!(&operand.op, Op::Feature(named) if named.name == "holes");
        spreads_holes |= part.kind != Kind::Number && part.op.operands().iter().any(is_holes);
    });
    if !reads_the_board {
        Some("is the same for every placement, so it changes no move; the column heights are h, and H is the board's")
    } else if spreads_holes {
        Some("repeats holes, which is their number, for each column, row or cell; for the cells themselves write hole")
    } else {
        None
    }
}
