//! A time to react: a move is started for all the pieces that may come next, and then finished for the one that does.

use std::ops::Range;

use linesmith_sim::keys::{self, Opening, Tapping};
use linesmith_sim::{Placement, Position, Rules, Supply};

use super::options::Options;
use super::paths::Layer;
use super::unseen::{Prospect, value_with};

/// How one game's move is started.
#[derive(Default)]
pub(super) struct Start {
    /// The piece's placements, the best first as they look without a search.
    pub(super) placements: Vec<Placement>,
    /// `None` if there are no placements.
    pub(super) opening: Option<Opening>,
}

impl Start {
    /// Picks the opening that can expect the most. `paths` have the first of the placements, and every piece has been
    /// tried after them. Of the position it reads only the board, the piece and the level.
    pub(super) fn choose(
        &mut self,
        root: &Position,
        paths: Range<usize>,
        layer: &Layer,
        options: &Options,
        rules: &Rules,
    ) {
        self.opening = None;
        let Some((piece, frames)) = root.current().zip(rules.reaction()) else { return };
        let Some((spawned, pace)) = root.spawn(piece, rules).zip(rules.pace(root.level(rules))) else { return };
        let chances = Supply::chances_after(piece, rules);
        let values: Vec<[Option<f32>; 7]> = paths
            .take(keys::MOST_TARGETS)
            .map(|path| std::array::from_fn(|next| value_with(next, path, layer, options)))
            .collect();
        let worth = |opening: &Opening| {
            let open = || values.iter().enumerate().filter(|(index, _)| opening.targets >> index & 1 == 1);
            let prospect = Prospect::of(chances, |next| open().filter_map(|(_, values)| values[next]).reduce(f32::max));
            // Of equals, the one that keeps the better placements open.
            (prospect, opening.targets.reverse_bits())
        };
        let all = keys::openings(Tapping::new(spawned, pace), frames, &self.placements, root.board(), rules);
        let rated = all.into_iter().map(|opening| (worth(&opening), opening));
        self.opening = rated.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, opening)| opening);
    }

    /// Whether the move can still end there.
    pub(super) fn allows(&self, placement: Placement) -> bool {
        let index = self.placements.iter().take(keys::MOST_TARGETS).position(|&own| own == placement);
        self.opening.zip(index).is_some_and(|(opening, index)| opening.targets >> index & 1 == 1)
    }
}
