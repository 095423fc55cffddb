//! What a path carries on to its next move under `path_value moves`: what its moves have earned, without the worth
//! of the boards between them.

use linesmith_engine::{Backend, MoveScorer, Scale, weighted_sum};
use linesmith_features::Weights;
use linesmith_sim::{Placement, Position, Rules};

use super::paths::Step;
use crate::Player;

/// Scores placements by only the terms that read the move.
pub(super) struct MoveTerms {
    move_scorer: Box<dyn MoveScorer>,
    /// What turns its scores into those of the player's whole sum.
    factor: f32,
    placements: Vec<Placement>,
    scores: Vec<f32>,
}

impl MoveTerms {
    /// Those of `player`, whose whole sum is at `scale`, if its search needs them.
    pub(super) fn of(player: &Player, scale: Scale, backend: Backend) -> Option<Self> {
        let terms = player.move_terms()?;
        let kept =
            player.weights().iter().map(|(term, weight)| (term.clone(), weight * f64::from(terms.contains(&term))));
        let weights = Weights::new(kept).expect("they are the player's terms");
        let move_scorer = weighted_sum(&weights, player.rules(), player.search.afterstate_rules(), backend);
        let factor = (scale.apply(move_scorer.scale().undo(1.0)) as f32).min(f32::MAX);
        Some(Self { move_scorer, factor, placements: Vec::new(), scores: Vec::new() })
    }

    /// What each of `steps`, which all start at `position`, earns. That includes `bonus` if it clears a row.
    pub(super) fn earnings(&mut self, steps: &[Step], position: &Position, rules: &Rules, bonus: f32) -> &[f32] {
        let board = position.board();
        self.placements.clear();
        self.placements.extend(steps.iter().map(|step| step.placement));
        self.scores.clear();
        self.move_scorer.set_stage(position.stage(rules));
        self.move_scorer.score_placements(board, &self.placements, &mut self.scores);
        for (score, &placement) in self.scores.iter_mut().zip(&self.placements) {
            let has_bonus = bonus != 0.0 && board.with(placement).full_rows(rules.size()) != 0;
            *score = *score * self.factor + if has_bonus { bonus } else { 0.0 };
        }
        &self.scores
    }
}
