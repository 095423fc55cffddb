//! The ensemble that a net learns from: weighted boards, kept in equal numbers at every level of hazard.

use linesmith_play::{BATCH_OF_SEVEN, LEVELS_PER_BIN, Resampler};
use linesmith_sim::{Board, Size, Stream};
use serde::{Deserialize, Serialize};

/// The width of a bin, in hazard.
const BIN: f32 = 0.5;

/// Boards, each with a probability weight. The weights sum to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Walkers {
    columns: Vec<[u32; Size::MAX_WIDTH]>,
    pub(crate) weights: Vec<f64>,
}

/// The boards that a step leads to, each with its hazard.
#[derive(Default)]
pub(crate) struct Offspring {
    pub(crate) weights: Vec<f64>,
    pub(crate) hazards: Vec<f32>,
    levels: Vec<u32>,
}

impl Walkers {
    /// One walker on the empty board.
    pub(crate) fn new() -> Self {
        Self { columns: vec![*Board::EMPTY.columns()], weights: vec![1.0] }
    }

    pub(crate) fn boards(&self) -> impl Iterator<Item = Board> {
        self.columns.iter().copied().map(Board::from_columns)
    }

    /// Replaces the walkers with about `population` of `offspring`, whose boards `board` gives.
    pub(crate) fn resample<'a>(
        &mut self,
        offspring: &mut Offspring,
        board: impl Fn(usize) -> &'a Board,
        population: usize,
        resampler: &mut Resampler,
        stream: &mut Stream,
    ) {
        let least = offspring.hazards.iter().copied().fold(0.0, f32::min);
        let level = |&hazard: &f32| ((hazard.min(0.0) - least) * (LEVELS_PER_BIN as f32 / BIN)) as u32;
        offspring.levels.clear();
        offspring.levels.extend(offspring.hazards.iter().map(level));
        let batches = |bins: usize| population.div_ceil(BATCH_OF_SEVEN).max(bins);
        resampler.resample(&offspring.levels, &offspring.weights, batches, stream);

        self.columns.clear();
        self.columns.extend(resampler.parents.iter().map(|&parent| *board(parent as usize).columns()));
        self.weights.clear();
        self.weights.extend(resampler.batch_weights.iter().flat_map(|&weight| [weight; BATCH_OF_SEVEN]));
    }

    /// Whether there are some, each with a weight and a board that a game of this size can reach.
    pub(crate) fn is_sound(&self, size: Size) -> bool {
        let fits = |board: Board| {
            let beyond = &board.columns()[size.width()..];
            board.max_height() <= size.height()
                && beyond.iter().all(|&column| column == 0)
                && board.full_rows(size) == 0
        };
        !self.columns.is_empty()
            && self.columns.len() == self.weights.len()
            && self.weights.iter().all(|&weight| weight.is_normal() && (0.0..2.0).contains(&weight))
            && self.boards().all(fits)
    }
}
