//! A player: weights, the way it searches, and the rules that it plays under.

use linesmith_features::Weights;
use linesmith_sim::{RuleSettings, Rules};

use crate::search::Search;
use crate::{Error, PlayerError, SearchSettings, Style};

/// The shares of the board's height at which each style changes mode, unless others are given.
const STAGED_THRESHOLDS: [f64; 2] = [1.0 / 3.0, 2.0 / 3.0];
const USUAL_THRESHOLDS: [f64; 2] = [0.5, 0.75];

/// Weights, the way they are searched, and the rules that they play under.
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    weights: Weights,
    rules: Rules,
    pub(crate) search: Search,
}

impl Player {
    /// The greedy player of these weights.
    pub fn new(weights: Weights, rules: Rules) -> Result<Self, Error> {
        Ok(Self { weights, rules, search: Search::greedy() }.checked()?)
    }

    /// The player of these weights, with the papers' rules and the greedy search under each of `layers` in turn.
    pub fn from_layers(weights: Weights, layers: &[(&RuleSettings, &SearchSettings)]) -> Result<Self, PlayerError> {
        Self { weights, rules: Rules::default(), search: Search::greedy() }.with_layers(layers)
    }

    /// Its weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The rules that it plays under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How it narrows or ranks its placements.
    pub fn style(&self) -> Style {
        self.search.style
    }

    /// The two stack heights, in rows, at which it changes mode.
    pub fn thresholds(&self) -> [f64; 2] {
        let usual = if self.style() == Style::Staged { STAGED_THRESHOLDS } else { USUAL_THRESHOLDS };
        self.search.thresholds.unwrap_or(usual).map(|share| share * f64::from(self.rules.size().height()))
    }

    /// The settings in which it differs from a greedy player.
    pub fn search_settings(&self) -> SearchSettings {
        self.search.as_layer()
    }

    /// The same player with other weights.
    pub fn with_weights(&self, weights: Weights) -> Result<Self, Error> {
        Ok(Self { weights, rules: self.rules.clone(), search: self.search.clone() }.checked()?)
    }

    /// The same, for weights that may suit only the board of a later layer.
    pub(crate) fn with_unchecked_weights(&self, weights: Weights) -> Self {
        Self { weights, ..self.clone() }
    }

    /// The same player under other rules.
    pub fn under(&self, rules: &Rules) -> Result<Self, Error> {
        Ok(Self { rules: rules.clone(), ..self.clone() }.checked()?)
    }

    /// The same player with its rules and its search changed.
    pub fn adjusted(&self, rules: &RuleSettings, changes: &SearchSettings) -> Result<Self, Error> {
        Ok(self.with_layers(&[(rules, changes)])?)
    }

    /// The same player under each of `layers` in turn, such as a file's settings and then the flags.
    /// The result is checked once, so an upper layer can overrule what a lower one says or implies.
    pub fn with_layers(&self, layers: &[(&RuleSettings, &SearchSettings)]) -> Result<Self, PlayerError> {
        let mut search = self.search.clone();
        let mut preview = self.rules.preview();
        let mut rule_layers = Vec::new();
        for &(rules, changes) in layers {
            search = search.under(changes)?;
            let implied = if changes.lookahead == Some(true) { preview.max(1) } else { preview };
            preview = rules.preview.unwrap_or(implied);
            rule_layers.push(rules.clone().preview(preview));
        }
        Self { weights: self.weights.clone(), rules: self.rules.with_layers(&rule_layers)?, search }.checked()
    }

    /// Whether the engine can play its moves by itself, for many games in one vector.
    pub(crate) fn takes_the_fast_path(&self) -> bool {
        self.search.is_greedy() && linesmith_engine::can_play_drops(&self.rules)
    }

    fn checked(self) -> Result<Self, PlayerError> {
        self.weights.check_board(self.rules.size())?;
        self.search.check(&self.rules)?;
        Ok(self)
    }
}
