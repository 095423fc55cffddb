//! A search's last move under `average_unseen`: every piece is tried, and counts by its chance.

use std::cmp::Ordering;

use linesmith_sim::{Move, Piece, Position};

use super::options::{Options, Scoring};
use super::paths::Layer;
use crate::Player;

/// What a path can expect. Less risk is better whatever the value.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Prospect {
    /// Minus the chance of a piece that has no move.
    safety: f64,
    /// The mean value of the path with the best move of each of the other pieces.
    value: f64,
}

impl Prospect {
    /// That of a known piece, with its value if it has a move.
    #[inline]
    pub(super) fn known(value: Option<f32>) -> Self {
        value.map_or(Self { safety: -1.0, value: 0.0 }, |value| Self { safety: 0.0, value: value.into() })
    }

    /// From each piece's chance, and its value if it has a move.
    #[inline]
    pub(super) fn of(chances: [f64; 7], value: impl Fn(usize) -> Option<f32>) -> Self {
        Self::over(chances, |piece| Self::known(value(piece)))
    }

    /// From each piece's chance, and the prospect after it.
    #[inline]
    pub(super) fn over(chances: [f64; 7], after: impl Fn(usize) -> Self) -> Self {
        let mut risk = 0.0;
        let mut sum = 0.0;
        for (piece, chance) in chances.into_iter().enumerate() {
            let Self { safety, value } = after(piece);
            risk -= chance * safety;
            sum += chance * (1.0 + safety) * value;
        }
        Self { safety: -risk, value: if sum == 0.0 { 0.0 } else { sum / (1.0 - risk) } }
    }

    /// The better comes first.
    #[inline]
    pub(super) fn order(self, other: Self) -> Ordering {
        // Adding zero makes a negative zero equal the other.
        let order = |own: f64, other: f64| (other + 0.0).total_cmp(&(own + 0.0));
        order(self.safety, other.safety).then(order(self.value, other.value))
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
pub(super) fn choose(player: &Player, layer: &Layer, options: &Options, chosen: &mut [Option<Move>]) {
    // If the unseen piece is the next to come into view, the player will know it for every move but the first. So it
    // can then take the best of all the paths that start alike.
    let sees_it_next = player.previews_wanted() == player.rules().preview() + 1;
    let mut groups: Vec<(usize, [Option<f32>; 7])> = Vec::new();
    for (paths, chosen) in layer.games.iter().zip(chosen) {
        groups.clear();
        for path in paths.clone() {
            let values = std::array::from_fn(|piece| value_with(piece, path, layer, options));
            let starts_alike = |other: usize| sees_it_next && layer.paths[other].first == layer.paths[path].first;
            let Some((leader, best)) = groups.iter_mut().find(|(leader, _)| starts_alike(*leader)) else {
                groups.push((path, values));
                continue;
            };
            *best = std::array::from_fn(|piece| best[piece].into_iter().chain(values[piece]).reduce(f32::max));
            if layer.paths[path].order(&layer.paths[*leader]).is_lt() {
                *leader = path;
            }
        }
        let prospects = groups.iter().map(|&(leader, values)| {
            let chances = layer.positions[leader].supply().chances(player.rules());
            (Prospect::of(chances, |piece| values[piece]), &layer.paths[leader])
        });
        let best = prospects.reduce(|best, next| {
            let is_better = next.0 > best.0 || (next.0 == best.0 && next.1.order(best.1).is_lt());
            if is_better { next } else { best }
        });
        *chosen = chosen.or(best.and_then(|(_, path)| path.first));
    }
}
