//! How near a board is to losing, which decides how closely the ensemble follows it.

use linesmith_engine::{Backend, Evaluator, Outlook};
use linesmith_features::Weights;
use linesmith_sim::{Board, Rules};

use super::resample::LEVELS_PER_BIN;

/// What a cell of height costs beside the penalties below.
const CELL: f64 = 16.0;
/// The height, and BCTS's published penalties for a board.
const COSTS: [(&str, f64); 7] = [
    ("aggregate_height", CELL),
    ("row_transitions", 9.22),
    ("column_transitions", 19.77),
    ("holes", 13.08),
    ("cumulative_wells", 10.49),
    ("hole_depth", 1.61),
    ("rows_with_holes", 24.04),
];

/// Gives boards their levels of danger, from 0 for the empty board. A bin of levels is one row of mean height.
pub(super) struct Danger {
    evaluator: Box<dyn Evaluator>,
    /// The levels in one unit of the evaluator's scores.
    unit: f32,
    empty_score: f32,
    scores: Vec<f32>,
    /// The level of each board that was last assessed.
    pub(super) levels: Vec<u32>,
    /// Whether each of those is calm: low, and without a hole.
    pub(super) calm: Vec<bool>,
}

impl Danger {
    pub(super) fn new(rules: &Rules, backend: Backend) -> Self {
        let row = CELL * rules.size().width() as f64;
        let in_levels = |(name, cost): (&str, f64)| {
            (name.parse().expect("it is in the catalogue"), cost * LEVELS_PER_BIN as f64 / row)
        };
        let weights = Weights::new(COSTS.map(in_levels)).expect("they are distinct and finite");
        let mut evaluator = linesmith_engine::weighted_sum(&weights, rules, Outlook::USUAL, backend);
        let mut scores = Vec::new();
        evaluator.score_boards(&[Board::EMPTY], &mut scores, &mut Vec::new());
        let unit = evaluator.scale().undo(1.0) as f32;
        Self { evaluator, unit, empty_score: scores[0], scores, levels: Vec::new(), calm: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn assess(&mut self, boards: &[Board]) {
        self.scores.clear();
        self.calm.clear();
        self.evaluator.score_boards(boards, &mut self.scores, &mut self.calm);
        self.levels.clear();
        self.levels.resize(boards.len(), 0);
        let Self { unit, empty_score, .. } = *self;
        for (level, score) in self.levels.iter_mut().zip(&self.scores) {
            *level = whole_part(((score - empty_score) * unit).max(0.0));
        }
    }
}

/// `number as u32` for a small number that is not negative. The cast saturates, and so does not vectorize.
#[inline(always)]
fn whole_part(number: f32) -> u32 {
    // Beside 2²³ an f32 counts in ones, so its fraction bits then hold the whole number.
    const ONES: u32 = 1 << (f32::MANTISSA_DIGITS - 1);
    (number.floor() + ONES as f32).to_bits() % ONES
}
