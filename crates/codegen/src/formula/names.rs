//! What a formula reads by name: the board, the move and other features.

use std::sync::Arc;

use linesmith_features::syntax::{self, Definition, Kind, Op, Scene};

use super::body::Body;
use super::value::{Range, Value};
use crate::language::Type;

/// The highest that a column can be on a board that is scored.
const HIGHEST_TOP: f64 = 31.0;
const CELLS_OF_A_PIECE: f64 = 4.0;

impl Body<'_> {
    pub(super) fn read(&mut self, name: syntax::Value) -> Value {
        match name {
            syntax::Value::Filled => self.masks("filled"),
            syntax::Value::Empty => self.masks("empty"),
            syntax::Value::Hole => self.masks("hole"),
            syntax::Value::Piece => self.masks("piece"),
            syntax::Value::ColumnHeight => {
                Value::element_of(&self.board_field("h"), Type::Whole, Kind::Column, Range::new(0.0, HIGHEST_TOP))
            }
            syntax::Value::X => self.x(),
            syntax::Value::Y => self.y(),
            syntax::Value::BoardWidth => {
                Value::plain("W", Type::Whole, Kind::Number, Range::new(self.width(), self.width()))
            }
            syntax::Value::BoardHeight => self.board_height(),
            syntax::Value::OfTheStage(value) => {
                self.context.needs.insert("level");
                let range = Range::new(0.0, value.most(self.context.size).into());
                let field = format!("Pace.{}", self.language.name(value.name()));
                Value::element_of(&field, Type::Whole, Kind::Number, range)
            }
            // No generated file plays the Guideline's game.
            syntax::Value::VersusValue(_) => Value::literal(0.0),
            syntax::Value::LandingHeight => self.trial_field("landing_height", Type::Real, HIGHEST_TOP),
            syntax::Value::RowsCleared => self.trial_field("rows_cleared", Type::Whole, HIGHEST_TOP),
            syntax::Value::ErodedCells => self.trial_field("eroded_cells", Type::Whole, CELLS_OF_A_PIECE * HIGHEST_TOP),
        }
    }

    fn masks(&mut self, field: &'static str) -> Value {
        self.context.needs.insert(field);
        Value::element_of(&self.board_field(field), Type::Mask, Kind::Column, Range::TRUTH)
    }

    fn board_field(&mut self, field: &str) -> String {
        let Some(scene) = self.scene else {
            self.uses.board = true;
            return self.language.field("board", field);
        };
        self.uses.trial = true;
        if scene == Scene::Uncleared {
            self.context.needs.insert("uncleared");
        }
        format!("{}.{}", self.language.field("trial", scene_name(scene)), self.language.name(field))
    }

    fn trial_field(&mut self, field: &str, of: Type, greatest: f64) -> Value {
        self.uses.trial = true;
        Value::element_of(&self.language.field("trial", field), of, Kind::Number, Range::new(0.0, greatest))
    }

    pub(super) fn feature(&mut self, definition: &Arc<Definition>) -> Value {
        if let (Op::Value(of_the_move), false) = (&definition.tree.op, definition.is_users) {
            return self.read(*of_the_move);
        }
        self.uses.features.push((definition.clone(), self.scene));
        let known = self.context.known[definition].clone();
        Value::element_of(&self.board_field(&known.field), known.of, Kind::Number, known.range)
    }
}

/// The field of a trial that holds a scene's board.
pub(crate) fn scene_name(scene: Scene) -> &'static str {
    match scene {
        Scene::After => "after",
        Scene::Uncleared => "uncleared",
        Scene::Before => "before",
    }
}
