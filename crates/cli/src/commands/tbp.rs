use std::io::{self, BufRead, Read};
use std::path::Path;
use std::time::Duration;

use clap::Args;
use linesmith_formats::decode;
use linesmith_lab::{Failure, Lab, PlayerOptions, describe_search};
use linesmith_play::{Player, SearchSettings, Style};
use linesmith_settings::{Code, Need, SettingType};
use linesmith_sim::{KnownGame, Purpose, RuleSettings, Size, StreamKey};

use crate::console::print;
use crate::flags::Flags;
use crate::tbp::{Conversation, LONGEST_LINE, Thinker};

const LONGEST_MOVE_MS: u64 = 60_000;

fn milliseconds(text: &str) -> Result<u64, String> {
    let number = u64::from_text(text).ok().filter(|&number| number <= LONGEST_MOVE_MS);
    number.ok_or_else(|| format!("give a whole number from 0 to {LONGEST_MOVE_MS}"))
}

#[derive(Args)]
pub struct Tbp {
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

impl Tbp {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        const REASON: &str = "the frontend runs the game";
        let options = &self.options.0;
        options.game.warn_without(&[Need::WholeGames], REASON, lab);
        lab.warn_if(options.game.rules.preview.is_some(), "preview", REASON);
        // The player is moved to the Guideline's game below.
        let loaded = options.load(&self.player.clone().into(), &|_| true, &lab.without(Code::OutsideTheGuideline))?;
        let player = self.in_the_protocols_game(&loaded, lab);
        match &player {
            Ok(player) => {
                if let Some(game_mismatch) = player.game_mismatch().filter(|_| !loaded.rules().is_guideline()) {
                    lab.tell(game_mismatch.within(&self.player));
                }
                let is_idle = self.move_ms.is_some() && player.previews_wanted() == 0;
                lab.warn_if(is_idle, "move_ms", "the player looks at one piece, so add --beam-depth");
                let search = describe_search(player);
                lab.say(format!("{} ({search}) waits for a frontend's messages", self.player));
            }
            Err(why) => lab.warn(Code::OtherRules, format!("{why}; it will refuse a frontend's rules")),
        }
        let time = self.move_ms.map(Duration::from_millis);
        let widest = self.options.0.game.search.beam_width;
        let player = player.map(|player| (player.rules().clone(), Thinker::new(&player, time, widest)));
        let name = Path::new(&self.player).file_name().unwrap_or_default().to_string_lossy();
        print(Conversation::greeting(&name))?;
        converse(Conversation::new(player, StreamKey::new(self.seed, Purpose::Evaluation)))
    }

    /// A player of another game is moved to the Guideline's, unless flags ask for other rules.
    fn in_the_protocols_game(&self, player: &Player, lab: &Lab) -> Result<Player, String> {
        let mut rules = RuleSettings::default().board(Size::STANDARD);
        let mut search = self.options.0.game.search.clone();
        if !player.rules().is_guideline() {
            rules = rules.game(KnownGame::Guideline);
            search.style = (player.style() == Style::Tetrisai).then_some(Style::Plain);
            lab.say(format!("{} was made for another game, and plays the Guideline's here", self.player));
        }
        let layers = [(&rules, &search), (&self.options.0.game.rules, &SearchSettings::default())];
        let player = player.with_layers(&layers).map_err(|error| error.to_string())?;
        match player.rules().is_guideline() && player.rules().size() == Size::STANDARD {
            true => Ok(player),
            false => Err("the protocol's game has the Guideline's moves on 10x20, so leave other rules out".into()),
        }
    }
}

/// Answers standard input until it ends, or the frontend quits.
fn converse(mut conversation: Conversation) -> Result<(), Failure> {
    let unreadable = |error| Failure::system(format!("cannot read standard input: {error}"));
    let mut input = io::stdin().lock();
    while !conversation.has_quit {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
        if length == 0 {
            break;
        }
        let is_whole = (length as u64) < LONGEST_LINE || line.ends_with(b"\n");
        if !is_whole {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
        conversation.hear(is_whole.then(|| decode(&line)).as_deref()).map(print).transpose()?;
    }
    Ok(())
}
