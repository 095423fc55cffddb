//! Improving a player's weights by real games.
//!
//! The fit's curvature tells how far each change of the weights sways the player's moves. In its units the logarithm of
//! the score is nearly a round hill. So a step measures the slope at pairs of points on a sphere, and the hill's
//! curvature from how far those lie below the centre.

use linesmith_features::Weights;
use linesmith_play::Player;
use linesmith_sim::Stream;

use crate::algebra::{directions, dot, plus, symmetric_times};

/// The sphere's radius: the standard deviation by which a point changes the scores of the likely placements.
const RADIUS: f64 = 0.2;
/// A step has at least this many pairs, and a measurement of the centre for every few.
const LEAST_PAIRS: usize = 12;
const PAIRS_PER_CENTRE: usize = 3;
/// A point may be far worse than the hill allows for. It counts as at most this far below the centre.
const DEEPEST_FALL: f64 = 2.5;

/// A player on its way to better weights.
#[derive(Clone)]
pub struct Polish {
    player: Player,
    /// Changes of the weights that sway the moves equally, and have nothing in common.
    axes: Vec<Vec<f64>>,
    /// The weights along those axes, at length 1. A step that way would change no move.
    scale: Vec<f64>,
    /// The directions of the points that were last asked for.
    asked: Vec<Vec<f64>>,
    steps: u32,
}

/// `vector` at length 1, without its parts along the `others`, which have that length.
fn perpendicular(vector: Vec<f64>, others: &[Vec<f64>]) -> Vec<f64> {
    let rest = others.iter().fold(vector, |rest, other| plus(&rest, -dot(&rest, other), other));
    let length = dot(&rest, &rest).sqrt().max(f64::MIN_POSITIVE);
    rest.iter().map(|number| number / length).collect()
}

impl Polish {
    pub(crate) fn new(player: Player, curvature: &[Vec<f64>]) -> Self {
        let axes = directions(curvature);
        let weights: Vec<f64> = player.weights().iter().map(|(_, weight)| weight).collect();
        let pulled = symmetric_times(curvature, &weights);
        let scale = perpendicular(axes.iter().map(|axis| dot(axis, &pulled)).collect(), &[]);
        Self { player, axes, scale, asked: Vec::new(), steps: 0 }
    }

    /// The player as it stands.
    pub fn player(&self) -> &Player {
        &self.player
    }

    fn moved(&self, direction: &[f64], distance: f64) -> Player {
        let (terms, weights): (Vec<_>, Vec<f64>) = self.player.weights().iter().unzip();
        let weights = self
            .axes
            .iter()
            .zip(direction)
            .fold(weights, |weights, (axis, part)| plus(&weights, distance * part, axis));
        let moved = Weights::new(terms.into_iter().zip(weights))
            .ok()
            .and_then(|weights| self.player.with_weights(weights).ok());
        moved.unwrap_or_else(|| self.player.clone())
    }

    /// The players to measure for one step. There are none if no change of the weights would change a move.
    pub fn ask(&mut self, stream: &mut Stream) -> Vec<Player> {
        self.asked.clear();
        while self.axes.len() > 1 && self.asked.len() < LEAST_PAIRS.min(4 * self.axes.len()) {
            let mut basis = vec![self.scale.clone()];
            while basis.len() < self.axes.len() {
                basis.push(perpendicular(self.axes.iter().map(|_| stream.unit() - 0.5).collect(), &basis));
            }
            self.asked.extend(basis.drain(1..));
        }
        let pairs =
            self.asked.iter().flat_map(|direction| [RADIUS, -RADIUS].map(|distance| self.moved(direction, distance)));
        pairs.chain(vec![self.player.clone(); self.asked.len().div_ceil(PAIRS_PER_CENTRE)]).collect()
    }

    /// Takes the step, by a score for each of those players.
    pub fn tell(&mut self, scores: &[f64]) {
        let (pairs, centres) = scores.split_at(2 * self.asked.len());
        if centres.is_empty() || centres.iter().any(|&score| score <= 0.0) {
            return;
        }
        let centre = centres.iter().map(|&score| libm::log(score)).sum::<f64>() / centres.len() as f64;
        let height = |score: f64| (libm::log(score.max(0.0)) - centre).clamp(-DEEPEST_FALL, DEEPEST_FALL);
        let count = self.asked.len() as f64;
        let (mut slope, mut fall, mut rises) = (vec![0.0; self.axes.len()], 0.0, 0.0);
        for (direction, pair) in self.asked.iter().zip(pairs.as_chunks::<2>().0) {
            let [ahead, behind] = pair.map(height);
            let rise = (ahead - behind) / 2.0;
            slope = plus(&slope, rise * (self.axes.len() - 1) as f64 / count, direction);
            fall -= (ahead + behind) / 2.0 / count;
            rises += rise * rise / count;
        }
        // A flat hill's curvature is lost in the noise, which would make the step far too long.
        let fall = fall.max(rises.sqrt()).max(f64::MIN_POSITIVE);
        // Later steps are shorter, so that their noise averages out.
        let share = 2.0 / f64::from(self.steps + 2);
        let distance = (dot(&slope, &slope).sqrt() / (2.0 * fall)).min(1.0) * RADIUS * share;
        self.player = self.moved(&perpendicular(slope, &[]), distance);
        self.steps += 1;
    }
}
