//! A time to react: a move is started for all the pieces that may come next, and then finished for the one that does.

use linesmith_sim::keys::{self, DasEnd, Opening};
use linesmith_sim::{Placement, Position, Rules, Supply};

use super::paths::Step;
use super::unseen::Prospect;

/// A first move, and what it can expect after each next piece.
pub(super) struct Rated {
    /// Its place among the start's steps.
    pub(super) number: usize,
    pub(super) after: [Prospect; 7],
}

/// How one game's move is started.
#[derive(Default)]
pub(super) struct Start {
    /// The piece's moves, the best first as they look without a search. Choosing leaves those within reach.
    pub(super) steps: Vec<Step>,
    /// `None` if there are no moves.
    pub(super) opening: Option<Opening>,
    /// With DAS, the ends that the opening leaves.
    pub(super) das_ends: Vec<DasEnd>,
}

impl Start {
    /// Picks the opening that can expect the most. It does not read the position's preview.
    pub(super) fn choose(&mut self, root: &Position, rated: &[Rated], rules: &Rules) {
        self.opening = None;
        let Some((start, frames)) = root.tapping(rules).zip(rules.reaction()) else { return };
        let chances = Supply::chances_after(start.falling().piece(), rules);
        let worth = |opening: &Opening| {
            let open = || rated.iter().filter(|one| opening.targets >> one.number & 1 == 1);
            let best = |next: usize| open().map(|one| one.after[next]).min_by(|&a, &b| a.order(b));
            let prospect = Prospect::over(chances, |next| best(next).unwrap_or(Prospect::known(None)));
            // Of equals, the one that keeps the better placements open.
            (prospect, opening.targets.reverse_bits())
        };
        let placements: Vec<Placement> = self.steps.iter().map(|step| step.placement).collect();
        let all = keys::openings(start, frames, &placements, root.board(), rules);
        let rated = all.into_iter().map(|opening| (worth(&opening), opening));
        self.opening = rated.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, opening)| opening);
        let Some(opening) = self.opening else { return self.steps.clear() };
        if rules.das() {
            self.das_ends = opening.das_ends(start, root.board(), rules);
            self.steps.retain(|step| self.das_ends.iter().any(|&(end, _)| end == step.placement));
        } else {
            let mut are_open = (0..).map(|index| opening.targets.unbounded_shr(index) & 1 == 1);
            self.steps.retain(|_| are_open.next() == Some(true));
        }
    }
}
