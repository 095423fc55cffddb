//! A player from a weights file.

use std::path::Path;
use std::sync::Arc;

use linesmith_features::Weights;
use linesmith_formats::{NetFile, PlayerFile, ReadWeights, WeightsFile, decode, is_a_net, net_text, read_bytes};
use linesmith_settings::{Code, Diagnostic, Idle, Settings, flag, flag_with, message};
use linesmith_sim::{RuleSettings, Size};
use serde_json::{Value, json};

use crate::options::{FoundInThePlayer, ReadOptions};
use crate::{LoadError, Player, PlayerError, SearchSettings};

/// A player read from a file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded {
    /// The player.
    pub player: Player,
    /// What the user should know: aliases read, text skipped, signs that look wrong.
    pub notes: Vec<Diagnostic>,
    /// The options about reading that were of no use for it.
    pub idle: Vec<Idle>,
}

impl Loaded {
    /// A player with notes about it.
    pub fn new(player: Player, notes: Vec<Diagnostic>) -> Self {
        Self { player, notes, idle: Vec::new() }
    }
}

impl Player {
    /// Reads a weights file in any supported format. Notes start with the path.
    pub fn from_file(path: &Path, options: &ReadOptions) -> Result<Loaded, LoadError> {
        let bytes = read_bytes(path)?;
        let guessed = || Self::of_file(&WeightsFile::read(&bytes, &options.choices(), SearchSettings::ALL)?, options);
        let Loaded { player, notes, idle } = Self::of_own_format(&decode(&bytes), options).unwrap_or_else(guessed)?;
        Ok(Loaded { player, idle, notes: notes.into_iter().map(|note| note.within(path.display())).collect() })
    }

    /// Reads JSON, TOML, MdpTetris's format, a table, a log, pasted code or a net, told apart by content.
    pub fn from_text(source: &str, options: &ReadOptions) -> Result<Loaded, LoadError> {
        let guessed = || Self::of_file(&WeightsFile::parse(source, &options.choices(), SearchSettings::ALL)?, options);
        Self::of_own_format(source, options).unwrap_or_else(guessed)
    }

    /// Reads strictly an export or what [`to_least_text`](Self::to_least_text) writes, and guesses at nothing.
    pub fn from_own_text(source: &str) -> Result<Self, LoadError> {
        if is_a_net(source) {
            return Ok(Self::of_net_text(source, &ReadOptions::default())?.player);
        }
        let PlayerFile { weights, rules, search, .. } = PlayerFile::parse(source)?;
        Ok(Self::of_parts(weights, &rules, &search, &ReadOptions::default())?)
    }

    /// A net, or an export that is as linesmith writes them and whose weights are wanted as they stand.
    fn of_own_format(source: &str, options: &ReadOptions) -> Option<Result<Loaded, LoadError>> {
        if is_a_net(source) {
            return Some(Self::of_net_text(source, options));
        }
        let is_as_it_stands = !options.changes_weights() && options.renames.is_empty() && options.pick.is_none();
        let file = is_as_it_stands.then(|| PlayerFile::parse(source).ok())?.filter(|file| file.is_an_export)?;
        Some(Self::of_export(file, options))
    }

    fn of_export(file: PlayerFile<SearchSettings>, options: &ReadOptions) -> Result<Loaded, LoadError> {
        let mut notes = file.weights.formulas().notes();
        notes.extend(options.choices().check_signs(&file.weights, false)?);
        let player = Self::of_parts(file.weights, &file.rules, &file.search, options)?;
        Ok(Loaded { player, notes, idle: options.idle_beside(None) })
    }

    /// The file's search lies over its rules, so that lookahead gets its preview.
    fn of_parts(
        weights: Weights,
        rules: &RuleSettings,
        search: &SearchSettings,
        options: &ReadOptions,
    ) -> Result<Self, PlayerError> {
        let (no_rules, no_search) = Default::default();
        Self::from_layers(weights, &[(rules, &no_search), (&no_rules, search), (&options.rules, &options.search)])
    }

    fn of_net_text(source: &str, options: &ReadOptions) -> Result<Loaded, LoadError> {
        let file = NetFile::parse(source)?;
        let search = file.search()?;
        // The file's search lies over its rules, so that lookahead gets its preview.
        let layers = [(&file.rules, &SearchSettings::default()), (&RuleSettings::default(), &search)];
        Ok(Self::of_net(Arc::new(file.net), file.prefilter, &layers)?.with_options(options)?)
    }

    /// If it has a net: the least file that reads back as this player.
    pub fn to_net_text(&self) -> Option<String> {
        let keys = json!({ "rules": RuleSettings::from(self.rules()), "search": self.search_settings() });
        self.net().map(|net| net_text(net, self.weights(), keys))
    }

    /// The least file that reads back as this player, on one line unless it has a net.
    pub fn to_least_text(&self) -> String {
        self.to_net_text().unwrap_or_else(|| {
            let weights: Value = self.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
            let formulas: Value = self.weights().formulas().entries().into_iter().collect();
            let rules = RuleSettings::from(self.rules());
            json!({ "weights": weights, "formulas": formulas, "rules": rules, "search": self.search_settings() })
                .to_string()
        })
    }

    fn of_file(file: &WeightsFile, options: &ReadOptions) -> Result<Loaded, LoadError> {
        let mut on_settings = Vec::new();
        let rules = file.rules(&mut on_settings)?;
        let search = file.search(&mut on_settings)?;
        let size = options.rules.board.or(rules.board).unwrap_or(Size::STANDARD);
        let ReadWeights { weights, ignored, notes } = file.weights(&options.choices(), size)?;
        let idle = options.idle_for(&FoundInThePlayer {
            names: Some(file.names()),
            has_several_sets: file.has_several_sets(),
            ignored: &ignored,
            weights: Some(&weights),
        });
        let player = Self::of_parts(weights, &rules, &search, options)?;
        Ok(Loaded { player, notes: [on_settings, notes].concat(), idle })
    }

    /// The same player, such as a preset, with the options' formulas, signs, rules and search,
    /// and without the weights that they ignore. Only the rules and the search bear on a net.
    pub fn with_options(&self, options: &ReadOptions) -> Result<Loaded, PlayerError> {
        if let Some(net) = self.net() {
            let player = self.with_layers(&[(&options.rules, &options.search)])?;
            let size = player.rules().size();
            let on_height = (size != net.size).then(|| {
                Diagnostic::warning(
                    Code::OtherRules,
                    format!("the net has learnt {} and takes its top for the top", net.size),
                )
                .fixed_by(format!("for a better one: linesmith train --optimizer hazard --board {size}"))
                .about("board")
            });
            let wanted = player.previews_wanted();
            let on_guesses = (wanted > player.rules().preview()).then(|| {
                let problem = "the search guesses at pieces beyond the preview, which makes a net play worse, as its \
                               hazard allows for them all";
                let fix = message!("add {}, or lower {}", flag_with("preview", wanted), flag("beam_depth"));
                Diagnostic::warning(Code::OtherRules, problem).fixed_by(fix).about("beam_depth")
            });
            let fixed = |mut idle: Idle| {
                idle.reason = "a net's inputs and numbers are fixed by its training".into();
                idle
            };
            let idle = options.idle_beside(None).into_iter().map(fixed).collect();
            return Ok(Loaded { player, notes: on_height.into_iter().chain(on_guesses).collect(), idle });
        }
        let formulas = self.weights().formulas().under(&options.formulas)?;
        let (weights, ignored) = options.without_ignored(&self.weights().redefined(&options.formulas)?, &formulas)?;
        let weights = options.choices().signed(&weights)?;
        let idle = options.idle_for(&FoundInThePlayer {
            ignored: &ignored,
            weights: Some(&weights),
            ..FoundInThePlayer::default()
        });
        let notes = if options.formulas.is_empty() { Vec::new() } else { weights.formulas().notes() };
        let player = self.with_unchecked_weights(weights).with_layers(&[(&options.rules, &options.search)])?;
        Ok(Loaded { player, notes, idle })
    }
}
