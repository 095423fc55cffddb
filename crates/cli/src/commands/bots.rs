//! The commands that run a player as a bot of another program's game.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use clap::Args;
use linesmith_lab::{Failure, Lab, PlayerOptions, describe_search};
use linesmith_play::{Player, SearchSettings, Style};
use linesmith_settings::{Code, Need, SettingType};
use linesmith_sim::{KnownGame, Purpose, RuleSettings, Size, StreamKey};

use crate::console::print;
use crate::flags::Flags;
use crate::thinker::Thinker;
use crate::{adapter, host, tbp};

const HOST_RUNS_THE_GAME: &str = "the frontend runs the game";
const LONGEST_MOVE_MS: u64 = 60_000;

fn milliseconds(text: &str) -> Result<u64, String> {
    let number = u64::from_text(text).ok().filter(|&number| number <= LONGEST_MOVE_MS);
    number.ok_or_else(|| format!("give a whole number from 0 to {LONGEST_MOVE_MS}"))
}

#[derive(Args)]
pub struct AsABot {
    /// A preset, a weights file or a run's folder
    player: String,
    /// Search with ever wider beams until asked for a move, and for at least this many milliseconds, up to 60000.
    /// --beam-width is then the widest [default: one search, at the player's own width]
    #[arg(long, value_name = "N", value_parser = milliseconds)]
    move_ms: Option<u64>,
    /// The seed for guesses at the pieces beyond the queue
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    options: Flags<PlayerOptions>,
}

impl AsABot {
    pub fn speak_tbp(self, lab: &Lab) -> Result<(), Failure> {
        lab.warn_if(self.options.0.game.rules.preview.is_some(), "preview", HOST_RUNS_THE_GAME);
        let player = self.load(KnownGame::Guideline, lab)?;
        match &player {
            Ok(player) => lab.say(self.waiting(player)),
            Err(why) => lab.warn(Code::OtherRules, format!("{why}; it will refuse a frontend's rules")),
        }
        print(tbp::Conversation::greeting(&self.name()))?;
        let player = player.map(|player| (player.rules().clone(), self.thinker(&player)));
        let mut conversation = tbp::Conversation::new(player, self.key());
        host::listen(|number, line| {
            conversation.hear(number, line).map(print).transpose().map(|_| !conversation.has_quit)
        })
    }

    pub fn speak_to_triangle(self, lab: &Lab) -> Result<(), Failure> {
        let player = self.load(KnownGame::Tetrio, lab)?.map_err(Failure::input)?;
        // The host shows all of a bot's standard error as errors.
        if io::stdin().is_terminal() {
            lab.say(self.waiting(&player));
        }
        print(adapter::greeting(&self.name()))?;
        let thinker = |player: &Player| self.thinker(player);
        let mut conversation = adapter::Conversation::new(player, &thinker, self.key());
        host::listen(|number, line| conversation.hear(number, line)?.map(print).transpose().map(|_| true))
    }

    /// The player in `game`, or why it cannot play that.
    fn load(&self, game: KnownGame, lab: &Lab) -> Result<Result<Player, String>, Failure> {
        let options = &self.options.0;
        let mut idle = options.game.clone();
        // The adapter allows for gravity by the pace.
        idle.rules.pps = idle.rules.pps.filter(|_| game != KnownGame::Tetrio);
        idle.warn_without(&[Need::WholeGames], HOST_RUNS_THE_GAME, lab);
        // The player is moved to a game of versus below.
        let loaded = options.load(&self.player.clone().into(), &|_| true, &lab.without(Code::OutsideTheGuideline))?;
        Ok(self.moved_to(game, &loaded, lab).inspect(|player| {
            if let Some(game_mismatch) = player.game_mismatch().filter(|_| !loaded.rules().is_guideline()) {
                lab.tell(game_mismatch.within(&self.player));
            }
            let is_idle = self.move_ms.is_some() && player.previews_wanted() == 0;
            lab.warn_if(is_idle, "move_ms", "the player looks at one piece, so add --beam-depth");
        }))
    }

    /// A player of another game is moved to `game`, unless flags ask for other rules.
    fn moved_to(&self, game: KnownGame, player: &Player, lab: &Lab) -> Result<Player, String> {
        let given = &self.options.0.game;
        let mut rules = RuleSettings::default().board(Size::STANDARD);
        let mut search = given.search.clone();
        if player.rules().game_of_versus() != Some(game) && given.rules.game.is_none() {
            rules = rules.game(game);
            search.style = (player.style() == Style::Tetrisai).then_some(Style::Plain);
            let name = if game == KnownGame::Tetrio { "TETR.IO" } else { "the Guideline's" };
            lab.say(format!("{} was made for another game, and plays {name} here", self.player));
        }
        let layers = [(&rules, &search), (&given.rules, &SearchSettings::default())];
        let player = player.with_layers(&layers).map_err(|error| error.to_string())?;
        match player.rules().is_guideline() && player.rules().size() == Size::STANDARD {
            true => Ok(player),
            false => Err("the protocol's game has the Guideline's moves on 10x20, so leave other rules out".into()),
        }
    }

    fn thinker(&self, player: &Player) -> Thinker {
        Thinker::new(player, self.move_ms.map(Duration::from_millis), self.options.0.game.search.beam_width)
    }

    fn waiting(&self, player: &Player) -> String {
        format!("{} ({}) waits for a frontend's messages", self.player, describe_search(player))
    }

    fn name(&self) -> String {
        Path::new(&self.player).file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn key(&self) -> StreamKey {
        StreamKey::new(self.seed, Purpose::Evaluation)
    }
}
