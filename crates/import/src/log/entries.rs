//! The lines of a log, each as what it says.

use linesmith_play::check::objects;
use serde_json::{Map, Value};

/// A line of a log.
pub(super) enum Entry {
    /// The board at the start of a turn, and perhaps the one that the move left.
    Turn { rows: Value, after: Option<Value> },
    /// A board that the bot scored. A score that is infinite or no number is not kept.
    Option { grid: Value, score: Option<f64> },
    /// An object that cannot be read, such as one that was cut short.
    Damaged,
    /// Anything else that the bot printed.
    Other,
}

impl Entry {
    pub(super) fn read(text: &str) -> Self {
        if !text.starts_with('{') {
            return Self::Other;
        }
        objects::read(text).map_or(Self::Damaged, Self::of)
    }

    fn of(mut fields: Map<String, Value>) -> Self {
        if let Some(rows) = fields.remove("rows") {
            return Self::Turn { rows, after: fields.remove("after") };
        }
        let Some(grid) = fields.remove("option") else { return Self::Other };
        // C prints a number with the decimal mark of its locale.
        let score = fields
            .get("score")
            .and_then(|score| score.as_f64().or_else(|| score.as_str()?.replace(',', ".").parse().ok()));
        Self::Option { grid, score: score.filter(|score: &f64| score.is_finite()) }
    }
}
