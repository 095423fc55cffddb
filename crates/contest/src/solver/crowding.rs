//! Penalties that keep the beam diverse.

use linesmith_sim::Board;

use super::node;
use crate::rules::WIDTH;

/// The boards that crowding is counted among.
const CENSUS: usize = 256;
/// A family is found in a table of this size, by its score and its level times these odd numbers.
const FAMILIES: usize = 4096;
const SCORE_STRIDE: usize = 5;
const LEVEL_STRIDE: usize = 1021;
const LEVELS: usize = 20;

/// A level is the boards with the same number of rows' worth of cells. A family is those of a level
/// with one score, which nearly always share their last clear.
pub(super) struct Crowding {
    families: Vec<f32>,
    levels: [f32; LEVELS],
}

impl Crowding {
    fn family(node: &Board) -> usize {
        (node::word(node, node::SCORE) as usize * SCORE_STRIDE + Self::level(node) * LEVEL_STRIDE) % FAMILIES
    }

    fn level(node: &Board) -> usize {
        (node::word(node, node::CELLS) as usize / WIDTH).min(LEVELS - 1)
    }

    pub(super) fn count(nodes: &[Board], [family_weight, level_weight]: [f32; 2]) -> Self {
        let mut crowding = Self { families: vec![0.0; FAMILIES], levels: [0.0; _] };
        for node in (0..CENSUS).map(|index| &nodes[index * nodes.len() / CENSUS]) {
            crowding.families[Self::family(node)] += 1.0;
            crowding.levels[Self::level(node)] += 1.0;
        }
        for (counts, weight) in [(&mut crowding.families[..], family_weight), (&mut crowding.levels, level_weight)] {
            counts.iter_mut().filter(|count| **count > 0.0).for_each(|count| *count = weight * libm::log1pf(*count));
        }
        crowding
    }

    #[inline(always)]
    pub(super) fn of(&self, node: &Board) -> f32 {
        self.families[Self::family(node)] + self.levels[Self::level(node)]
    }
}
