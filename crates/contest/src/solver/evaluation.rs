//! What the search thinks a board is worth, in points.

use std::path::Path;

use linesmith_engine::{CompiledWeights, Floats, Lanes, Outcomes, Scale, Settled, Values};
use linesmith_evolve::{Error, FindError, find_weights};
use linesmith_features::{Term, Weights};

use crate::rules::{ROWS, WIDTH, size};

/// The contest's own features, each with a typical step for its weight. docs/explanation/contest.md defines them.
pub(crate) const CONTEST_FEATURES: [(&str, f64); 14] = [
    ("cells", 0.5),
    ("cells_below_160_squared", 0.02),
    ("rows_of_9", 2.0),
    ("rows_of_8", 2.0),
    ("rows_of_7", 2.0),
    ("open_rows_of_9", 2.0),
    ("open_rows_of_8", 2.0),
    ("well_rows", 2.0),
    ("loose_base_rows", 4.0),
    ("top_row_cells", 2.0),
    ("second_row_cells", 1.0),
    ("cleared", 4.0),
    ("family_crowding", 2.0),
    ("level_crowding", 2.0),
];

/// The places in that list of the weights that the search itself uses.
const CELLS: usize = 0;
const FAMILY_CROWDING: usize = 12;
const LEVEL_CROWDING: usize = 13;

/// The largest weight, in points.
const LARGEST_WEIGHT: f64 = 1e9;
/// The cells below which a board is penalized, and the most that it counts as lacking.
const FULL_ENOUGH: u32 = 160;
const MOST_LACKING: u32 = 40;
/// A well counts from this row up, and a loose row below that one.
const LOWEST_WELL_ROW: u32 = 9;
const BASE_ROWS: u32 = 11;
/// No clear takes more open rows than this.
const MOST_OPEN_ROWS: u32 = 4;
/// The top row's cells are counted from this bit up, and the next row's below it.
const TOP_ROW_SHIFT: u32 = 8;

/// The weights that rank the boards of the contest search: any of the catalogue's terms, and the
/// contest's own features. The default is the tuned set that ships with linesmith.
#[derive(Debug, Clone)]
pub struct Evaluation {
    plan: CompiledWeights,
    own: [f32; CONTEST_FEATURES.len()],
}

impl Default for Evaluation {
    fn default() -> Self {
        let weights = linesmith_formats::parse_named(include_str!("../../weights.json"));
        weights.map_err(Error::from).and_then(|weights| Self::new(&weights)).expect("the shipped weights are sound")
    }
}

impl Evaluation {
    /// The evaluation with these named weights, in points.
    pub fn new(weights: &[(String, f64)]) -> Result<Self, Error> {
        let refuse = |problem: String| Err(linesmith_features::Error::Invalid(problem.into()).into());
        let mut own = [0.0; _];
        let mut terms: Vec<(Term, f64)> = Vec::new();
        for (name, weight) in weights {
            if !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight) {
                return refuse(format!("the weight of {name} is {weight}; give points, between -1e9 and 1e9"));
            }
            match CONTEST_FEATURES.iter().position(|(own, _)| own == name) {
                Some(index) => own[index] = *weight as f32,
                None => terms.push((name.parse()?, *weight)),
            }
        }
        if let Some((term, _)) = terms.iter().find(|(term, _)| !term.is_tuned()) {
            let problem = format!("{term} is computed from a formula, which the contest's solver cannot do");
            return refuse(format!("{problem}; leave it out"));
        }
        let plan = match terms.is_empty() {
            true => CompiledWeights::measuring(&[]),
            false => {
                let weights = Weights::new(terms)?;
                weights.check_board(size())?;
                CompiledWeights::new(&weights, Scale::ONE)
            }
        };
        Ok(Self { plan, own })
    }

    /// Reads a tuning run's champion, or a JSON file of named weights.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let located = |error: Error| Error::InFile { path: path.to_owned(), source: Box::new(error) };
        match find_weights(path) {
            Ok(weights) => Self::new(&weights).map_err(located),
            Err(error @ FindError::NoChampion) => Err(located(error.into())),
            Err(error) => Err(error.into()),
        }
    }

    /// The same with each cell worth `points` less, which makes the search clear sooner.
    pub(super) fn warier(&self, points: f32) -> Self {
        let mut wary = self.clone();
        wary.own[CELLS] -= points;
        wary
    }

    /// The weights of the logarithms of a board's family's size, and of its level's.
    pub(super) fn crowding(&self) -> [f32; 2] {
        [self.own[FAMILY_CROWDING], self.own[LEVEL_CROWDING]]
    }

    /// The worth of boards with `cells` cells, crowding aside.
    #[inline(always)]
    pub(super) fn worth<L: Lanes>(&self, boards: &Settled<L>, cells: L, values: &mut Values<L>) -> Floats<L> {
        // A bit for each row with at least 1, 2, 3 and 4 empty cells.
        let mut short = [L::zero(); 4];
        let mut holed = L::zero();
        let mut top = L::zero();
        let mut pairs = L::zero();
        for x in 0..WIDTH {
            let column = boards.column(x);
            let empty = !column.filled;
            short = [
                short[0] | empty,
                short[1] | short[0] & empty,
                short[2] | short[1] & empty,
                short[3] | short[2] & empty,
            ];
            holed = holed | column.holes;
            top = top + (column.filled.shr(ROWS - 1).shl(TOP_ROW_SHIFT) | column.filled.shr(ROWS - 2) & L::splat(1));
            pairs = pairs | empty & empty.shr(1);
        }
        let nine = !short[1];
        let eight = short[1] & !short[2];
        let seven = short[2] & !short[3];

        // Runs of 2, 3 and 4 rows whose one empty cell is in the same column.
        let pairs = pairs & nine & nine.shr(1) & L::splat(!0 << LOWEST_WELL_ROW);
        let triples = pairs & pairs.shr(1);
        let one = L::splat(1);
        let well_rows = pairs.min(one) + triples.min(one) + (triples & pairs.shr(2)).min(one);

        let lacking = (L::splat(FULL_ENOUGH) - cells).max(L::zero()).min(L::splat(MOST_LACKING));
        let own = [
            cells,
            lacking * lacking,
            nine.count_ones(),
            eight.count_ones(),
            seven.count_ones(),
            (nine & !holed).count_ones().min(L::splat(MOST_OPEN_ROWS)),
            (eight & !holed).count_ones().min(L::splat(MOST_OPEN_ROWS)),
            well_rows,
            (short[1] & holed & L::splat((1 << BASE_ROWS) - 1)).count_ones(),
            top.shr(TOP_ROW_SHIFT),
            top & L::splat((1 << TOP_ROW_SHIFT) - 1),
            boards.motion.rows_cleared.min(one),
        ];
        let mut sum = self.plan.score(boards, values);
        for (value, weight) in own.into_iter().zip(self.own) {
            sum = sum + value.float() * Floats::splat(weight);
        }
        sum
    }
}
