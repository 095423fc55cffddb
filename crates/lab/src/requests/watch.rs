use std::path::PathBuf;

use linesmith_outputs::Output;
use linesmith_play::{Bot, Game};
use linesmith_settings::{Flag, random_seed, settings};
use linesmith_sim::{Purpose, StreamKey};

use crate::animation::Animation;
use crate::destinations::Force;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::players::PlayerOptions;
use crate::sources::PlayerSource;

settings! {
    /// How much of a game is shown, and how fast.
    pub struct WatchSettings, filled as WatchValues {
        /// Pieces after which the game is cut short.
        cap: u64 = 200, in 1..=5000, flag Flag::taking("N");
        /// Pieces that are shown in a second.
        speed: f64 = 5.0, in 0.1..=60.0, flag Flag::taking("N");
        /// The seed for the pieces [default: a random one].
        seed: u64 = random_seed(), flag Flag::taking("N");
    }
}

/// Plays one game, and draws it as a moving picture.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Watch {
    pub player: PlayerSource,
    /// Where to write the picture too.
    pub output: Option<PathBuf>,
    pub settings: WatchSettings,
    pub force: Force,
    pub options: PlayerOptions,
}

/// What [`Watch`] gives.
#[derive(Debug, serde::Serialize)]
#[allow(missing_docs)]
pub struct Watched {
    pub placed: u64,
    pub lines: u64,
    pub topped_out: bool,
    pub seed: u64,
    pub svg: String,
}

impl Form for Watch {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let own = [Section::own(&mut self.settings), Section::own(&mut self.force)];
        own.into_iter().chain(self.options.sections()).collect()
    }
}

impl Watch {
    /// The game is the first that `eval` plays for the seed.
    pub fn run(self, lab: &Lab) -> Result<Watched, Failure> {
        if let Some(path) =
            self.output.as_ref().filter(|path| !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")))
        {
            return Err(Failure::in_file(path, "an animation is an SVG picture; end its name in .svg"));
        }
        let output: Option<Output> = self.force.chart(self.output.as_deref(), lab)?;
        let WatchValues { cap, speed, seed } = self.settings.filled();
        let player = self.options.load(&self.player, &|key| key == "preview", lab)?;
        let mut bot = Bot::on(&player, lab.judge.backend());
        bot.watch(&lab.monitor);
        let mut game = Game::new(player.rules(), StreamKey::new(seed, Purpose::Evaluation).child(0));
        let mut animation = Animation::new(player.rules());
        let progress = lab.progress("playing");
        while game.current().is_some() && game.placed() < cap {
            progress.set_count((game.placed(), cap, "pieces"));
            let chosen = bot.choose(&mut game);
            lab.monitor.report(1)?;
            animation.play(&mut game, chosen);
        }
        let svg = animation.into_svg(self.player.name(), &game, speed);
        output.map(|output| output.write(svg.as_bytes())).transpose()?;
        Ok(Watched { placed: game.placed(), lines: game.lines(), topped_out: game.topped_out(), seed, svg })
    }
}
