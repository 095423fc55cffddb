use linesmith_features::{Formulas, Weights};
use linesmith_play::Player;
use linesmith_settings::{flag, message};
use linesmith_sim::Size;

use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::players::PlayerOptions;
use crate::sources::PlayerSource;

/// Loads a player, for a front end to ask about positions.
#[derive(Default)]
pub struct Load {
    /// With none, the features of the options get zero weights.
    pub player: Option<PlayerSource>,
    /// How to read and adjust it.
    pub options: PlayerOptions,
}

impl Form for Load {
    fn sections(&mut self) -> Vec<Section<'_>> {
        self.options.sections()
    }
}

impl Load {
    /// The player.
    pub fn run(self, lab: &Lab) -> Result<Player, Failure> {
        if let Some(source) = &self.player {
            return self.options.load(source, &|_| true, lab);
        }
        let options = self.options.weights.options();
        let rules = self.options.game.rules(lab)?;
        let list = options.features.ok_or(Failure::input(message!("name a player, or give {}", flag("features"))))?;
        let terms = Formulas::new(&options.formulas)?.terms(&list, rules.board.unwrap_or(Size::STANDARD))?;
        let weights = Weights::new(terms.into_iter().map(|term| (term, 0.0)))?;
        Ok(Player::from_layers(weights, &[(&rules, &self.options.game.search)])?)
    }
}
