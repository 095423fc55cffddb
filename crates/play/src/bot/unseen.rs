//! A search's last move under `average_unseen`: every piece is tried, and counts by its chance.

use linesmith_sim::{Move, Piece, Position, Rules};

use super::options::{Options, Scoring};
use super::paths::Layer;

/// What a path can expect. Less risk is better whatever the value.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Prospect {
    /// Minus the chance of a piece that has no move.
    safety: f64,
    /// The mean value of the path with the best move of each of the other pieces.
    value: f64,
}

impl Prospect {
    /// From each piece's chance, and its value if it has a move.
    #[inline]
    pub(super) fn of(chances: [f64; 7], value: impl Fn(usize) -> Option<f32>) -> Self {
        let mut risk = 0.0;
        let mut sum = 0.0;
        for (piece, chance) in chances.into_iter().enumerate() {
            match value(piece) {
                Some(value) => sum += chance * f64::from(value),
                None => risk += chance,
            }
        }
        Self { safety: -risk, value: if sum == 0.0 { 0.0 } else { sum / (1.0 - risk) } }
    }
}

/// Finds the best move of every piece after each path of `layer`, whose positions have no piece yet.
/// `dealt` is room for those positions with each piece.
pub(super) fn try_every_piece(scoring: &mut Scoring, layer: &Layer, options: &mut Options, dealt: &mut Vec<Position>) {
    let rules = scoring.player.rules();
    dealt.clear();
    for piece in Piece::ALL {
        let first = dealt.len();
        dealt.extend_from_slice(&layer.positions);
        dealt[first..].iter_mut().for_each(|position| position.suppose_piece(Some(piece), rules));
    }
    options.find_best(scoring, dealt, None);
}

/// After that, the value of a path with the best move of a piece, if it has one.
#[inline]
pub(super) fn value_with(piece: usize, path: usize, layer: &Layer, options: &Options) -> Option<f32> {
    let position = piece * layer.positions.len() + path;
    let scores = [false, true].into_iter().filter_map(|hold| options.best(position, hold));
    scores.map(|best| best.score).reduce(f32::max).map(|score| layer.paths[path].carried + score)
}

/// After that, fills in `chosen` for each game that has paths in `layer`.
pub(super) fn choose(rules: &Rules, layer: &Layer, options: &Options, chosen: &mut [Option<Move>]) {
    let prospect = |path: usize| {
        Prospect::of(layer.positions[path].supply().chances(rules), |piece| value_with(piece, path, layer, options))
    };
    for (paths, chosen) in layer.games.iter().zip(chosen) {
        let prospects = paths.clone().map(|path| (prospect(path), &layer.paths[path]));
        let best = prospects.reduce(|best, next| {
            let is_better = next.0 > best.0 || (next.0 == best.0 && next.1.order(best.1).is_lt());
            if is_better { next } else { best }
        });
        *chosen = chosen.or(best.and_then(|(_, path)| path.first));
    }
}
