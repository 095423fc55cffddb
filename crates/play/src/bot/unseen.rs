//! A search's last move under `average_unseen`: every piece is tried, and counts by its chance.

use linesmith_sim::{Move, Piece, Position};

use super::options::{Options, Scoring};
use super::paths::Layer;

/// What a path can expect. Less risk is better whatever the value.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Prospect {
    /// Minus the chance of a piece that has no move.
    safety: f64,
    /// The mean value of the path with the best move of each of the other pieces.
    value: f64,
}

/// Fills in `chosen` for each game that has paths in `layer`, whose positions have no piece yet.
/// `dealt` is room for those positions with each piece.
pub(super) fn choose(
    scoring: &mut Scoring,
    layer: &Layer,
    options: &mut Options,
    dealt: &mut Vec<Position>,
    chosen: &mut [Option<Move>],
) {
    let rules = scoring.player.rules();
    dealt.clear();
    for piece in Piece::ALL {
        let first = dealt.len();
        dealt.extend_from_slice(&layer.positions);
        dealt[first..].iter_mut().for_each(|position| position.suppose_piece(Some(piece), rules));
    }
    options.find_best(scoring, dealt, None);

    let prospect = |path: usize| {
        let mut risk = 0.0;
        let mut sum = 0.0;
        for (piece, chance) in layer.positions[path].supply().chances(rules).into_iter().enumerate() {
            let position = piece * layer.positions.len() + path;
            let scores = [false, true].into_iter().filter_map(|hold| options.best(position, hold));
            match scores.map(|best| best.score).reduce(f32::max) {
                Some(score) => sum += chance * f64::from(layer.paths[path].carried + score),
                None => risk += chance,
            }
        }
        Prospect { safety: -risk, value: if sum == 0.0 { 0.0 } else { sum / (1.0 - risk) } }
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
