//! The JavaScript player for a web page, where one script plays for every generation of a run.

use linesmith_engine::Scale;
use linesmith_features::{Term, Weights};
use linesmith_play::Player;
use linesmith_sim::Moves;

use crate::Language;
use crate::program::contents;
use crate::search::{Search, shortfalls};
use crate::template::fill;

/// A player as a script, and the numbers that make the script play as it does.
pub struct ForAPage {
    /// The player that the script is generated from, which all weights on the same terms share.
    model: Player,
    /// The first argument of the script's `reweigh`.
    pub weights: Vec<f32>,
    /// The second.
    pub bonus: f64,
}

impl ForAPage {
    /// `None` if a generated player would not play a sequence exactly as `player` does, or would tap its pieces.
    pub fn of(player: &Player) -> Option<Self> {
        if player.rules().moves() == Moves::Taps || !shortfalls(player).is_empty() {
            return None;
        }
        // A script leaves out the terms that weigh nothing, so the model weighs them all. A net's margin needs its own.
        let ones = Weights::new(player.weights().iter().map(|(term, _)| (term, 1.0))).ok()?;
        let model = if player.has_net() { player.clone() } else { player.with_weights(ones).ok()? };
        let scale = Scale::of(player.weights());
        let own = scale.terms_of(player.weights());
        let weight = |(term, _): (Term, f32)| own.iter().find(|(other, _)| *other == term).map_or(0.0, |found| found.1);
        let weights = Scale::of(model.weights()).terms_of(model.weights()).into_iter().map(weight).collect();
        Some(Self { model, weights, bonus: scale.apply(Search::of(player).clear_bonus) })
    }

    /// Whether the two need only one script.
    pub fn shares_its_script_with(&self, other: &Self) -> bool {
        self.model == other.model
    }

    /// A generated player that also offers `reweigh`, and `play`, which yields the moves of a sequence.
    pub fn script(&self) -> String {
        let (mut needs, values) = contents(&self.model, Language::JavaScript, &[], None);
        needs.insert("page");
        fill(&Language::JavaScript.template(), &needs, &values)
    }
}
