use linesmith_play::Player;
use linesmith_settings::{flag, message};

use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::players::PlayerOptions;
use crate::sources::PlayerSource;
use crate::weightless::weightless;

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
        let mut options = self.options.weights.options();
        options.rules = self.options.game.rules(lab)?;
        options.features.as_ref().ok_or(Failure::input(message!("name a player, or give {}", flag("features"))))?;
        Ok(weightless(&options, &self.options.game.search)?.player)
    }
}
