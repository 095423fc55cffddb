//! Flags that several commands share.

use clap::Args;
use linesmith_evolve::find_player;
use linesmith_formats::read_sequence;
use linesmith_play::{Player, ReadOptions, SearchSettings};
use linesmith_settings::{SettingType, random_seed};
use linesmith_sim::{Piece, Purpose, RuleSettings, StreamKey};

use crate::failure::Failure;
use crate::output::note;
use crate::setting_flags::Flags;

/// The rules and the search.
#[derive(Args, Debug, Clone, Default)]
pub struct GameFlags {
    #[command(flatten)]
    pub rules: Flags<RuleSettings>,
    #[command(flatten)]
    pub search: Flags<SearchSettings>,
}

impl GameFlags {
    /// The rules, with the letters in the file that `--sequence` names.
    pub fn rules(&self) -> Result<RuleSettings, Failure> {
        let rules = self.rules.settings.clone();
        let Some(path) = self.rules.file("sequence") else { return Ok(rules) };
        let pieces = read_sequence(path).map_err(|error| Failure::in_file(path, error))?;
        Ok(rules.sequence(pieces.into_iter().map(Piece::letter).collect()))
    }
}

#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Reading weights")]
pub struct RenameFlag {
    /// Read a name in a weights file as this feature
    #[arg(long, value_name = "NAME=FEATURE", value_parser = pair, value_delimiter = ',')]
    pub rename: Vec<(String, String)>,
}

#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Reading weights")]
pub struct NameFlags {
    /// The features that a bare list of numbers is for: a set, or names with commas between
    #[arg(long, value_name = "SET|a,b,c")]
    features: Option<String>,
    #[command(flatten)]
    renames: RenameFlag,
}

/// Everything that says how to read and adjust a PLAYER.
#[derive(Args, Debug, Clone, Default)]
pub struct PlayerFlags {
    #[command(flatten)]
    names: NameFlags,
    #[command(flatten)]
    pub game: GameFlags,
}

impl From<NameFlags> for PlayerFlags {
    fn from(names: NameFlags) -> Self {
        Self { names, ..Self::default() }
    }
}

impl PlayerFlags {
    /// The player that `name` means, with the flags applied. What there is to say about reading it is printed.
    pub fn load(&self, name: &str) -> Result<Player, Failure> {
        let mut options = ReadOptions::default();
        options.features = self.names.features.clone();
        options.renames = self.names.renames.rename.clone();
        options.rules = self.game.rules()?;
        options.search = self.game.search.settings.clone();
        let loaded = find_player(name, &options)?;
        loaded.notes.iter().for_each(note);
        Ok(loaded.player)
    }

    /// Several players, all under the first one's rules.
    pub fn load_all(&self, names: &[String]) -> Result<Vec<Player>, Failure> {
        let mut players: Vec<Player> = Vec::new();
        for name in names {
            let player = self.load(name)?;
            let rules = players.first().unwrap_or(&player).rules();
            players.push(player.under(rules).map_err(|error| Failure::Input(format!("{name}: {error}")))?);
        }
        Ok(players)
    }
}

#[derive(Args, Debug)]
pub struct SeedFlag {
    /// The seed for the pieces [default: a random one, which is printed]
    #[arg(long, value_name = "N", default_value_t = random_seed(), hide_default_value = true)]
    pub seed: u64,
}

impl SeedFlag {
    pub fn key(&self) -> StreamKey {
        StreamKey::new(self.seed, Purpose::Evaluation)
    }
}

pub fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// A whole number of at least 1, which may be written `4e8` or `1_000`.
pub fn count(text: &str) -> Result<u64, String> {
    u64::from_text(text).ok().filter(|&number| number >= 1).ok_or_else(|| "give a whole number, 1 or more".into())
}

pub fn seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=1e9).contains(seconds))
        .ok_or_else(|| "give seconds, from 0.001 to 1e9".into())
}
