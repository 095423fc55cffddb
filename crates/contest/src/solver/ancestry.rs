//! How each board in the beam came about.

use linesmith_sim::Placement;

use super::node::Link;

/// The layers between prunings. Few boards have descendants that much later.
const PRUNE_EVERY: usize = 32;

/// Each layer's links, from piece `first` on.
pub(super) struct Ancestry {
    first: usize,
    layers: Vec<Vec<Link>>,
}

impl Ancestry {
    pub(super) fn new(first: usize) -> Self {
        Self { first, layers: Vec::new() }
    }

    /// The number of the next piece.
    pub(super) fn next(&self) -> usize {
        self.first + self.layers.len()
    }

    pub(super) fn push(&mut self, links: Vec<Link>) {
        self.layers.push(links);
        if self.layers.len().is_multiple_of(PRUNE_EVERY) {
            self.prune();
        }
    }

    /// The moves that led to a board of the last layer.
    pub(super) fn line(&self, mut place: usize) -> Vec<Placement> {
        let step = |(depth, links): (usize, &Vec<Link>)| {
            let link = links[place];
            place = link.parent();
            link.placement(self.first + depth)
        };
        let mut line: Vec<_> = self.layers.iter().enumerate().rev().filter_map(step).collect();
        line.reverse();
        line
    }

    /// Drops the links of boards that have no descendant in the last layer.
    fn prune(&mut self) {
        for depth in (1..self.layers.len()).rev() {
            let [.., parents, children] = &mut self.layers[..=depth] else { break };
            let mut places = vec![u32::MAX; parents.len()];
            let mut kept = Vec::new();
            for child in children {
                let place = &mut places[child.parent()];
                if *place == u32::MAX {
                    *place = kept.len() as u32;
                    kept.push(parents[child.parent()]);
                }
                *child = child.with_parent(*place as usize);
            }
            let unchanged = kept.len() == parents.len();
            *parents = kept;
            if unchanged && depth + PRUNE_EVERY < self.layers.len() {
                break;
            }
        }
    }
}
