use linesmith_play::{Games, SearchSettings, Turns};
use linesmith_settings::{Flag, Need, random_seed, settings};
use linesmith_sim::{Purpose, StreamKey};

use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::players::GameOptions;
use crate::reading::WeightOptions;
use crate::weightless::weightless;

/// The most games, and the most actions in all of them together.
const MOST_GAMES: usize = 1 << 18;
const MOST_ACTIONS: usize = 1 << 24;

settings! {
    /// What games that are stepped have beside their rules.
    pub struct SteppingSettings, filled as Stepping {
        /// The features to show of each placement: a set, or names with commas between [default: bcts, or nes with
        /// moves by taps, or versus in the game guideline].
        features: String, flag Flag::taking("SET|a,b,c");
        /// Pieces after which a game is cut short [default: none].
        cap: u64, in 1.., flag Flag::taking("N");
        /// The seed for the pieces [default: a random one].
        seed: u64 = random_seed(), flag Flag::taking("N");
    }
}

/// Starts games for a front end to step.
#[derive(Default)]
#[allow(missing_docs)]
pub struct StartGames {
    pub count: usize,
    pub settings: SteppingSettings,
    pub weights: WeightOptions,
    pub game: GameOptions,
}

impl Form for StartGames {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let own = [Section::own(&mut self.settings), Section::own(&mut self.weights.formulas)];
        own.into_iter().chain([self.game.section_of_the_rules()]).collect()
    }
}

impl StartGames {
    /// The games, and their seed. They have the pieces of `eval` for that seed.
    pub fn run(self, lab: &Lab) -> Result<(Games, u64), Failure> {
        let Stepping { features, cap, seed } = self.settings.filled();
        let mut options = self.weights.options();
        options.features = features;
        options.rules = self.game.rules(lab)?;
        let loaded = weightless(&options, &SearchSettings::default())?;
        loaded.player.check_for_a_callers_moves()?;
        loaded.notes.into_iter().chain(loaded.player.game_mismatch()).for_each(|note| lab.tell(note));
        self.game.warn_without(&[Need::Opponent], "these games are played alone", lab);
        let idle = loaded.player.idle_settings(&options.rules, &SearchSettings::default());
        // The caller sees the whole preview.
        loaded.idle.iter().chain(idle.iter().filter(|idle| idle.key != "preview")).for_each(|idle| lab.warn_idle(idle));

        let (key, cap) = (StreamKey::new(seed, Purpose::Evaluation), cap.unwrap_or(u64::MAX));
        let most = MOST_GAMES.min(MOST_ACTIONS / Turns::actions_under(loaded.player.rules()));
        if !(1..=most).contains(&self.count) {
            return Err(Failure::input(format!("{} games cannot be stepped at once; use 1 to {most}", self.count)));
        }
        Ok((Games::new(&loaded.player, lab.judge.backend(), self.count, key, cap), seed))
    }
}
