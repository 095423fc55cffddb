//! The order in which a sum and a search put a piece's placements, whatever the rules then allow.

use linesmith_engine::{AfterstateRules, Backend, FATAL, WeightedSum, weighted_sum};
use linesmith_features::Weights;
use linesmith_play::{PathValue, Skips};
use linesmith_sim::{Board, Moves, Piece, Placement, RuleSettings, Rules};

use crate::log::Log;

/// Two values are a tie if they differ by less than this share of their size.
const TIE: f64 = 2e-6;
/// A first move that leaves the next piece none has this much taken off.
const DEAD_END: f64 = 1e15;

/// Placements with their values, the best first.
pub(super) type Ranking = Vec<(Placement, f64)>;

/// Whether `value` is as good as `best`.
pub(super) fn ties(value: f64, best: f64) -> bool {
    best - value <= TIE * (best.abs() + 1.0)
}

/// One piece's search.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Search {
    /// If it looks at the next piece, what it compares paths by.
    pub(super) lookahead: Option<PathValue>,
    pub(super) clears_rows: bool,
    pub(super) skips: Skips,
    pub(super) tucks: bool,
}

pub(super) struct Ranker {
    search: Search,
    rules: Rules,
    /// The rules under which tucks are found.
    by_keys: Rules,
    sum: Box<dyn WeightedSum>,
    /// Only the terms that read the move.
    of_the_move: Box<dyn WeightedSum>,
}

impl Ranker {
    pub(super) fn new(log: &Log, weights: &Weights, search: Search) -> Self {
        let rules = Rules::reference(log.size);
        let afterstates = AfterstateRules { clears_rows: search.clears_rows, avoids_fatal: false };
        let scorer = |weights: &Weights| weighted_sum(weights, &rules, afterstates, Backend::default());
        let moving = weights.iter().map(|(term, weight)| (term.clone(), weight * f64::from(term.reads_the_move())));
        let of_the_move = scorer(&Weights::new(moving).expect("they are the same terms"));
        let by_keys = RuleSettings::default().moves(Moves::Keys).apply(&rules).expect("keys suit any board");
        Self { search, sum: scorer(weights), of_the_move, by_keys, rules }
    }

    pub(super) fn looks_ahead(&self) -> bool {
        self.search.lookahead.is_some()
    }

    fn placements(&self, board: &Board, piece: Piece) -> Vec<Placement> {
        let mut placements: Vec<Placement> = board.drops(piece, self.rules.size()).collect();
        if self.search.tucks {
            placements.extend(board.placements(piece, &self.by_keys));
            placements.sort();
            placements.dedup();
        }
        placements.retain(|&placement| !self.search.skips.has(placement));
        placements
    }

    /// Values are at the scale of the engine's scores, where the largest weight is near 1.
    pub(super) fn rank(&mut self, board: &Board, piece: Piece, next: Piece) -> Ranking {
        let placements = self.placements(board, piece);
        let (mut own, mut earned) = (Vec::new(), Vec::new());
        self.sum.score_placements(board, &placements, &mut own);
        if self.search.lookahead == Some(PathValue::Moves) {
            self.of_the_move.score_placements(board, &placements, &mut earned);
        }
        let mut ranking = Ranking::new();
        for (index, (&placement, &score)) in placements.iter().zip(&own).enumerate().filter(|(_, one)| *one.1 > FATAL) {
            let score = f64::from(score);
            let carried = match self.search.lookahead {
                None => {
                    ranking.push((placement, score));
                    continue;
                }
                Some(PathValue::Sum) => score,
                Some(PathValue::Moves) => self.sum.scale().apply(self.of_the_move.scale().undo(earned[index].into())),
                Some(_) => 0.0,
            };
            let best = self.best_score(&board.suppose(placement, &self.rules, self.search.clears_rows), next);
            ranking.push((placement, best.map_or(score - DEAD_END, |best| carried + best)));
        }
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }

    fn best_score(&mut self, board: &Board, piece: Piece) -> Option<f64> {
        let top = self.rules.size().height();
        if board.max_height() > top {
            return None;
        }
        let mut placements = self.placements(board, piece);
        placements.retain(|placement| placement.row() + placement.shape().height() <= top);
        let mut scores = Vec::new();
        self.sum.score_placements(board, &placements, &mut scores);
        scores.into_iter().reduce(f32::max).map(f64::from)
    }
}
