//! Flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;
use linesmith_evolve::load_player;
use linesmith_play::{Player, ReadOptions, SearchSettings, Style};
use linesmith_sim::{Aim, Kicks, Moves, Overflow, Piece, Purpose, RuleSettings, Size, StreamKey, text};

use crate::failure::Failure;
use crate::output::note;

#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Columns and rows, from 4x4 to 16x28 [default: the player's, else 10x20]
    #[arg(long, value_name = "WxH")]
    board: Option<Size>,
    /// How pieces are dealt: uniform, bag or nes
    #[arg(long, value_name = "KIND", alias = "randomizer")]
    pieces: Option<String>,
    /// Deal pieces with these relative odds, as in I=1,O=1,S=3,Z=3
    #[arg(long)]
    odds: Option<String>,
    /// Deal the piece letters in this file, then end the game
    #[arg(long, value_name = "FILE")]
    pub sequence: Option<PathBuf>,
    /// Coming pieces on show, 0 to 6
    #[arg(long, value_name = "N")]
    pub preview: Option<u32>,
    /// Allow hold, once a piece
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    pub hold: Option<bool>,
    /// Placements allowed: drop (straight from above) or keys (whatever the keys reach)
    #[arg(long, value_name = "KIND")]
    pub moves: Option<Moves>,
    /// What a blocked rotation tries: srs, none or shifts; implies --moves keys
    #[arg(long, value_name = "KIND")]
    kicks: Option<Kicks>,
    /// A piece above the top row: fatal, or clear-first
    #[arg(long, value_name = "KIND")]
    overflow: Option<Overflow>,
    /// What counts: lines, or points in --length pieces
    #[arg(long)]
    aim: Option<Aim>,
    /// Points for 1 to 4 rows: nes, guideline, or a list like 1,3,6,10; implies --aim points
    #[arg(long, value_name = "TABLE")]
    points: Option<String>,
    /// Pieces in a game for points [default: 1000]
    #[arg(long, value_name = "N", value_parser = count)]
    length: Option<u64>,
}

#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// Try every placement of the next piece too; implies --preview 1
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    lookahead: Option<bool>,
    /// Paths that a beam search keeps [default: 16 if a depth is given]
    #[arg(long, value_name = "K")]
    beam_width: Option<usize>,
    /// Pieces that a beam search looks at [default: 3 if a width is given]
    #[arg(long, value_name = "D")]
    beam_depth: Option<usize>,
    /// Added for a move that clears a row, shrinking with its depth
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    clear_bonus: Option<f64>,
    /// Whether all paths face the same guesses beyond the preview [default: true]
    #[arg(long, value_name = "BOOL")]
    shared_samples: Option<bool>,
    /// plain, no-tucks, staged or risk-taker
    #[arg(long)]
    style: Option<Style>,
    /// Heights at which staged and risk-taker change mode, as shares of the board: 0.5,0.75
    #[arg(long, value_name = "LOW,HIGH", value_parser = SearchSettings::parse_thresholds)]
    thresholds: Option<[f64; 2]>,
}

#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Features")]
pub struct NameFlags {
    /// A set, or features with commas between: those to train, or those that a bare list of numbers is for
    #[arg(long, value_name = "SET|a,b,c")]
    pub features: Option<String>,
    /// Read a name in a weights file as this feature
    #[arg(long, value_name = "NAME=FEATURE", value_parser = pair, value_delimiter = ',')]
    rename: Vec<(String, String)>,
}

/// Everything that says how to read and adjust a PLAYER.
#[derive(Args, Debug, Clone, Default)]
pub struct PlayerFlags {
    #[command(flatten)]
    pub names: NameFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    search: SearchFlags,
}

impl From<NameFlags> for PlayerFlags {
    fn from(names: NameFlags) -> Self {
        Self { names, ..Self::default() }
    }
}

impl PlayerFlags {
    pub fn read_options(&self) -> Result<ReadOptions, Failure> {
        let (flags, mut rules) = (&self.rules, RuleSettings::default());
        if let Some(path) = &flags.sequence {
            let pieces = text::read(path)
                .and_then(|source| Piece::parse_sequence(&source))
                .map_err(|error| Failure::in_file(path, error))?;
            rules.sequence = Some(pieces.into_iter().map(Piece::letter).collect());
        }
        (rules.board, rules.pieces, rules.odds) = (flags.board, flags.pieces.clone(), flags.odds.clone());
        (rules.preview, rules.hold, rules.moves, rules.kicks) = (flags.preview, flags.hold, flags.moves, flags.kicks);
        (rules.overflow, rules.aim, rules.points, rules.length) =
            (flags.overflow, flags.aim, flags.points.clone(), flags.length);
        let mut options = ReadOptions::default();
        (options.rules, options.features, options.renames) =
            (rules, self.names.features.clone(), self.names.rename.clone());
        Ok(options)
    }

    pub fn search(&self) -> SearchSettings {
        let (flags, mut search) = (&self.search, SearchSettings::default());
        (search.lookahead, search.beam_width, search.beam_depth) =
            (flags.lookahead, flags.beam_width, flags.beam_depth);
        (search.clear_bonus, search.shared_samples) = (flags.clear_bonus, flags.shared_samples);
        (search.style, search.thresholds) = (flags.style, flags.thresholds);
        search
    }

    /// The player that `name` means, with the flags applied, and the notes about reading it.
    pub fn load_quietly(&self, name: &str) -> Result<(Player, Vec<String>), Failure> {
        let options = self.read_options()?;
        let loaded = load_player(name, &options)?;
        Ok((loaded.player.adjusted(&options.rules, &self.search())?, loaded.notes))
    }

    pub fn load(&self, name: &str) -> Result<Player, Failure> {
        let (player, notes) = self.load_quietly(name)?;
        notes.iter().for_each(note);
        Ok(player)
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
    #[arg(long, value_name = "N", default_value_t = RandomState::new().hash_one(0) % 1_000_000_000, hide_default_value = true)]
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
    let number = text
        .replace('_', "")
        .parse::<f64>()
        .ok()
        .filter(|number| number.fract() == 0.0 && (1.0..9e15).contains(number));
    number.map(|number| number as u64).ok_or_else(|| "give a whole number, 1 or more".into())
}

pub fn seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=1e9).contains(seconds))
        .ok_or_else(|| "give seconds, from 0.001 to 1e9".into())
}
