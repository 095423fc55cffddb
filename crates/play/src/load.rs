//! A player from a weights file.

use std::path::Path;

use linesmith_formats::{WeightsFile, read_text};
use linesmith_settings::words::{quote, same};
use linesmith_sim::{RuleSettings, Size};

use crate::{Error, Idle, LoadError, Player, SearchSettings};

/// What a weights file cannot say for itself.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The set or comma-separated features that a bare list of numbers is for.
    pub features: Option<String>,
    /// Names in the file, each with the feature to read it as.
    pub renames: Vec<(String, String)>,
    /// Changes to the rules that the file records.
    pub rules: RuleSettings,
    /// Changes to the search that the file records.
    pub search: SearchSettings,
    /// For a run: the generation whose mean weights are wanted, in place of the champion.
    pub generation: Option<u64>,
}

impl ReadOptions {
    /// Those that say how to read a weights file, and are of no use for a file with these names, or without a file.
    /// A bare list has no names.
    pub fn idle_beside(&self, names: Option<&[String]>) -> Vec<Idle> {
        let is_bare_list = names.is_some_and(<[String]>::is_empty);
        let names = names.unwrap_or_default();
        let features = self.features.as_ref().filter(|_| !is_bare_list).map(|_| {
            Idle::new("features", "it names a bare list of numbers, and these weights have names of their own")
        });
        let unmatched = self.renames.iter().filter(|(old, _)| !names.iter().any(|name| same(old, name)));
        let rename = |(old, _): &(String, String)| {
            Idle::new(format!("rename {}", quote(old)), "no weights file that was read has that name")
        };
        features.into_iter().chain(unmatched.map(rename)).collect()
    }
}

/// A player read from a file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded {
    /// The player.
    pub player: Player,
    /// What the user should know: aliases read, text skipped, signs that look wrong.
    pub notes: Vec<String>,
    /// The options about reading that were of no use for it.
    pub idle: Vec<Idle>,
}

impl Loaded {
    /// A player with notes about it.
    pub fn new(player: Player, notes: Vec<String>) -> Self {
        Self { player, notes, idle: Vec::new() }
    }
}

impl Player {
    /// Reads a weights file in any supported format. Notes start with the path.
    pub fn from_file(path: &Path, options: &ReadOptions) -> Result<Loaded, LoadError> {
        let Loaded { player, notes, idle } = Self::from_text(&read_text(path)?, options)?;
        Ok(Loaded { player, idle, notes: notes.iter().map(|note| format!("{}: {note}", path.display())).collect() })
    }

    /// Reads JSON, TOML, delimited text or MdpTetris's format, told apart by content.
    pub fn from_text(source: &str, options: &ReadOptions) -> Result<Loaded, LoadError> {
        let file = WeightsFile::parse(source)?;
        let rules = file.rules()?;
        let search = file.search()?;
        let size = options.rules.board.or(rules.board).unwrap_or(Size::STANDARD);
        let idle = options.idle_beside(Some(file.names()));
        let (weights, notes) = file.into_weights(options.features.as_deref(), &options.renames, size)?;
        // The file's search lies over its rules, so that lookahead gets its preview.
        let layers = [
            (&rules, &SearchSettings::default()),
            (&RuleSettings::default(), &search),
            (&options.rules, &options.search),
        ];
        Ok(Loaded { player: Self::from_layers(weights, &layers)?, notes, idle })
    }

    /// [`from_file`](Self::from_file), with any error as a message that starts with the path.
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Loaded, Error> {
        Self::from_file(path, options).map_err(|error| Error::Invalid(format!("{}: {error}", path.display())))
    }

    /// [`from_text`](Self::from_text), with any error as a message.
    pub fn parse(source: &str, options: &ReadOptions) -> Result<Loaded, Error> {
        Ok(Self::from_text(source, options)?)
    }
}
