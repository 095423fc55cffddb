//! An evaluation function for a user's own bot: it takes the grid that theirs takes, and leaves their search as it is.
//!
//! A grid shows no piece, so its features read only the board. They are written out by hand in each template, in plain
//! loops that go by the grid's own height, so that the function still serves when the user makes the board higher.

use linesmith_features::{Formulas, Weights};
use linesmith_sim::{Overflow, Rules};

use crate::BotLanguage;
use crate::grid::{Grid, number};
use crate::template::{fill, one};
use crate::text::wrapped;

/// Its features in the templates' order, with weights to start at. Those are near what training finds on 10x10.
const FEATURES: [(&str, f64); 12] = [
    ("row_transitions", -0.45),
    ("column_transitions", -0.4),
    ("holes", -0.35),
    ("cumulative_wells", -0.26),
    ("hole_depth", -0.15),
    ("rows_with_holes", -1.0),
    ("pattern_diversity", 0.25),
    ("aggregate_height", 0.0),
    ("max_height", -0.2),
    ("bumpiness", -0.05),
    ("heights_squared", -0.014),
    ("crowded_spawn", -0.3),
];
const FORMULAS: [(&str, &str); 2] = [
    ("heights_squared", "sum(h ** 2)"),
    ("crowded_spawn", "sum(max(h + 4 - H, 0) ** 2 * (W // 2 - 2 <= x < W // 2 + 2))"),
];
/// The size of its largest weight. Its scores then differ enough for a bot that keeps them in an integer.
const LARGEST_WEIGHT: f64 = 100.0;
/// A bot starts its search at a score such as 0 or -9999, and may mark a losing move by one. With this added, every
/// score is better than those, even that of a lost game.
const BASE: f64 = 100_000.0;
const LOSS: f64 = 30_000.0;

/// A drop-in evaluation function.
#[derive(Debug, Clone)]
pub struct DropIn {
    /// The grid that it takes.
    pub grid: Grid,
    /// The rules of the bot's game.
    pub rules: Rules,
    /// Weights on the features of [`start`](Self::start), in that order.
    pub weights: Weights,
    /// Whether the bot takes the least score.
    pub takes_the_least: bool,
    /// Whether the bot's own scores are all whole numbers, so that its code may need an integer.
    pub has_whole_scores: bool,
}

impl DropIn {
    /// The features that it has, with weights for training to start at.
    pub fn start() -> Weights {
        let formulas = Formulas::new(&FORMULAS.map(|(name, formula)| (name.into(), formula.into())));
        let weights = formulas
            .and_then(|formulas| Weights::named(&FEATURES.map(|(name, weight)| (name.into(), weight)), &formulas));
        weights.expect("its features are sound")
    }

    /// The name of its file in `language`.
    pub fn file_name(language: BotLanguage) -> &'static str {
        match language {
            BotLanguage::Python => "linesmith_evaluate.py",
            BotLanguage::JavaScript => "linesmith_evaluate.js",
            BotLanguage::Java => "LinesmithEvaluate.java",
            BotLanguage::C => "linesmith_evaluate.h",
            BotLanguage::CSharp => "LinesmithEvaluate.cs",
        }
    }

    /// Its code, unless the language cannot tell the grid's empty cells.
    pub fn code(&self, language: BotLanguage) -> Option<String> {
        let is_python = language == BotLanguage::Python;
        let is_whole = self.has_whole_scores && !is_python && language != BotLanguage::JavaScript;
        let sign = if self.takes_the_least { -1.0 } else { 1.0 };
        let largest = self.weights.iter().fold(f64::MIN_POSITIVE, |largest, (_, weight)| largest.max(weight.abs()));
        let weights =
            self.weights.iter().map(|(term, weight)| match number(sign * LARGEST_WEIGHT * weight / largest) {
                weight if is_python => format!("\"{term}\": {weight},"),
                weight => format!("{weight}, // {term}"),
            });

        let losing_row = match (self.rules.overflow(), is_python) {
            (Overflow::ClearFirst, true) => "len(board) - 1",
            (Overflow::ClearFirst, false) => "kept - 1",
            _ => "y",
        };
        let about = format!(
            "It takes the same grid, of any height, and the {} score is still the best. Add nothing to its score, but keep \
             any code that rules out a losing move.",
            if self.takes_the_least { "least" } else { "greatest" }
        );
        let (needs, mut values) = self.grid.reading(language)?;
        values.extend([
            ("about", wrapped(&about, if is_python { "" } else { "// " }, "")),
            ("weights", weights.collect()),
            ("base", one(&number(sign * BASE))),
            ("loss", one(&number(-sign * LOSS))),
            ("width", one(&self.rules.size().width())),
            ("hidden_rows", one(&self.grid.hidden)),
            ("losing_row", one(&losing_row)),
            ("type", one(&if is_whole { "int" } else { "double" })),
            ("result", one(&if is_whole { "(int) score" } else { "score" })),
        ]);
        Some(fill(template(language), &needs, &values))
    }
}

pub(crate) fn template(language: BotLanguage) -> &'static str {
    match language {
        BotLanguage::Python => include_str!("../templates/evaluate/linesmith_evaluate.py.in"),
        BotLanguage::JavaScript => include_str!("../templates/evaluate/linesmith_evaluate.js.in"),
        BotLanguage::Java => include_str!("../templates/evaluate/LinesmithEvaluate.java.in"),
        BotLanguage::C => include_str!("../templates/evaluate/linesmith_evaluate.h.in"),
        BotLanguage::CSharp => include_str!("../templates/evaluate/LinesmithEvaluate.cs.in"),
    }
}
