//! A player: weights, the way it searches, and the rules that it plays under.

use std::sync::Arc;

use linesmith_engine::AfterstateRules;
use linesmith_features::net::Net;
use linesmith_features::{Term, Weights};
use linesmith_settings::SettingError;
use linesmith_sim::{Moves, Piece, Reach, RuleLayers, RuleSettings, Rules, Size};

use crate::policy::SharedPolicy;
use crate::search::Search;
use crate::{PathValue, PlayerError, SearchSettings, Style};

/// The shares of the board's height at which each style changes mode, unless others are given.
const STAGED_THRESHOLDS: [f64; 2] = [1.0 / 3.0, 2.0 / 3.0];
const USUAL_THRESHOLDS: [f64; 2] = [0.5, 0.75];

/// The games that are searched together: enough to fill the vectors, and few enough that a layer of their paths stays
/// in the processor's cache and all their searches take a few milliseconds.
const MOST_GAMES_AT_ONCE: usize = 512;
const PATHS_AT_ONCE: usize = 4096;
/// About the moves that a position has.
const USUAL_MOVES: usize = 32;

/// What scores a placement.
#[derive(Debug, Clone, PartialEq)]
pub enum Model {
    /// A weighted sum of features.
    Sum(Weights),
    /// A net, which chooses among the placements that a weighted sum ranks highest.
    Net {
        /// The net.
        net: Arc<Net>,
        /// That sum.
        prefilter: Weights,
    },
    /// A program of the user's, which chooses in place of a score and a search.
    Policy {
        /// The program.
        policy: SharedPolicy,
        /// The terms whose values it is shown. Their weights do not count.
        features: Weights,
    },
}

/// A model, the way that it is searched, and the rules that it plays under.
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    model: Model,
    rules: Rules,
    pub(crate) search: Search,
}

impl Player {
    /// The greedy player of these weights.
    pub fn new(weights: Weights, rules: Rules) -> Result<Self, PlayerError> {
        Self { model: Model::Sum(weights), rules, search: Search::greedy() }.checked()
    }

    /// The player of these weights, with the papers' rules and the greedy search [under](Self::with_layers) `layers`.
    pub fn from_layers(weights: Weights, layers: &[(&RuleSettings, &SearchSettings)]) -> Result<Self, PlayerError> {
        Self { model: Model::Sum(weights), rules: Rules::default(), search: Search::greedy() }.with_layers(layers)
    }

    /// The same with a net, whose shortlist `weights` make.
    pub fn of_net(
        net: Arc<Net>,
        weights: Weights,
        layers: &[(&RuleSettings, &SearchSettings)],
    ) -> Result<Self, PlayerError> {
        let rules = Rules::reference(net.size);
        Self { model: Model::Net { net, prefilter: weights }, rules, search: Search::greedy() }.with_layers(layers)
    }

    /// The same player with another net.
    pub fn with_net(&self, net: Arc<Net>) -> Result<Self, PlayerError> {
        Self { model: Model::Net { net, prefilter: self.weights().clone() }, ..self.clone() }.checked()
    }

    /// The same player with `policy` to make its choices, by the values of its terms.
    #[must_use]
    pub fn with_policy(&self, policy: SharedPolicy) -> Self {
        Self { model: Model::Policy { policy, features: self.weights().clone() }, ..self.clone() }
    }

    /// Whether a policy makes its choices.
    pub fn has_a_policy(&self) -> bool {
        matches!(self.model, Model::Policy { .. })
    }

    /// What scores its placements.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether a net makes its choices.
    pub fn has_net(&self) -> bool {
        self.net().is_some()
    }

    /// That net.
    pub fn net(&self) -> Option<&Arc<Net>> {
        match &self.model {
            Model::Net { net, .. } => Some(net),
            Model::Sum(_) | Model::Policy { .. } => None,
        }
    }

    /// Its weights, or those of its net's prefilter.
    pub fn weights(&self) -> &Weights {
        match &self.model {
            Model::Sum(weights) | Model::Net { prefilter: weights, .. } | Model::Policy { features: weights, .. } => {
                weights
            }
        }
    }

    /// The rules that it plays under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How it narrows or ranks its placements.
    pub fn style(&self) -> Style {
        self.search.style
    }

    /// The paths that its search keeps.
    pub fn beam_width(&self) -> usize {
        self.search.beam_width
    }

    /// The two stack heights, in rows, at which it changes mode.
    pub fn thresholds(&self) -> [f64; 2] {
        let usual = if self.style() == Style::Staged { STAGED_THRESHOLDS } else { USUAL_THRESHOLDS };
        self.search.thresholds.unwrap_or(usual).map(|share| share * f64::from(self.rules.size().height()))
    }

    /// The settings in which it differs from a greedy player.
    pub fn search_settings(&self) -> SearchSettings {
        if self.has_a_policy() { SearchSettings::default() } else { self.search.as_layer() }
    }

    /// The same player with other weights.
    pub fn with_weights(&self, weights: Weights) -> Result<Self, PlayerError> {
        self.with_unchecked_weights(weights).checked()
    }

    /// The same player with `other`'s weights, and its net if it has one.
    pub fn with_choices_of(&self, other: &Self) -> Result<Self, PlayerError> {
        Self { model: other.model.clone(), ..self.clone() }.checked()
    }

    /// Whether its search adds up the scores along a path. A net's does not, as a hazard tells all that is to come.
    pub fn sums_paths(&self) -> bool {
        self.search.path_value == PathValue::Sum && !self.has_net()
    }

    /// The terms that count for each move of a path and not only for the last, if its search tells the two kinds apart.
    pub fn move_terms(&self) -> Option<Vec<Term>> {
        let has_them = self.search.path_value == PathValue::Moves && !self.has_net() && self.search.beam_depth > 1;
        has_them.then(|| self.weights().terms().filter(|term| term.reads_the_move()).cloned().collect())
    }

    /// The same, for weights that may suit only the board of a later layer.
    pub(crate) fn with_unchecked_weights(&self, weights: Weights) -> Self {
        let model = match self.net() {
            Some(net) => Model::Net { net: net.clone(), prefilter: weights },
            None => Model::Sum(weights),
        };
        Self { model, ..self.clone() }
    }

    /// The same player under other rules.
    pub fn under(&self, rules: &Rules) -> Result<Self, PlayerError> {
        Self { rules: rules.clone(), ..self.clone() }.checked()
    }

    /// The same player on a board of at most `rows` rows.
    pub fn lowered_to(&self, rows: u32) -> Result<Self, PlayerError> {
        let size = self.rules.size();
        let board = Size::new(size.width(), size.height().min(rows))?;
        self.adjusted(&RuleSettings::default().board(board), &SearchSettings::default())
    }

    /// The same player in the same game, but with no hold, preview or search. It sees a placement as before.
    pub fn greedy(&self) -> Result<Self, PlayerError> {
        let rules = RuleSettings::default().hold(false).preview(0);
        let Search { clear_rows, avoid_fatal, skips, style, .. } = self.search.clone();
        let style = if style == Style::NoTucks { style } else { Style::Plain };
        let search = Search { clear_rows, avoid_fatal, skips, style, ..Search::greedy() };
        Self { search, rules: rules.apply(&self.rules)?, ..self.clone() }.checked()
    }

    /// How it pictures the board after a placement.
    pub fn afterstate_rules(&self) -> AfterstateRules {
        self.search.afterstate_rules()
    }

    /// The same player with its rules and its search changed.
    pub fn adjusted(&self, rules: &RuleSettings, changes: &SearchSettings) -> Result<Self, PlayerError> {
        self.with_layers(&[(rules, changes)])
    }

    /// The same player under each of `layers` in turn, such as a file's settings and then the flags.
    /// The result is checked once, so an upper layer can overrule what a lower one says or implies.
    ///
    /// If the layers show more pieces to a player that looks at one, and none says how far to look, it gets the usual
    /// search of its game. A layer that [is complete](RuleSettings::is_complete) records a player as it was, and adds none.
    pub fn with_layers(&self, layers: &[(&RuleSettings, &SearchSettings)]) -> Result<Self, PlayerError> {
        let mut search = self.search.clone();
        let mut merged = RuleLayers::over(&self.rules);
        let mut own_preview = self.rules.preview();
        for &(rules, changes) in layers {
            search = search.under(changes)?;
            merged.add(rules)?;
            let looks_ahead = changes.lookahead == Some(true) || (rules.game.is_some() && search.lookahead);
            if looks_ahead && rules.preview.is_none() && merged.preview() == 0 {
                merged.add(&RuleSettings::default().preview(1))?;
            }
            if rules.is_complete() {
                own_preview = merged.preview();
            }
        }
        let rules = merged.checked()?;
        let mut player = Self { search, ..self.clone() };
        if rules.preview() > own_preview && !layers.iter().any(|(_, changes)| changes.give_a_depth()) {
            player = player.with_usual_search(&rules);
            // What a layer gives stands, even where it is the greedy player's value.
            for (_, changes) in layers {
                player.search = player.search.under(changes)?;
            }
        }
        Self { rules, ..player }.checked()
    }

    /// The same player in another player's game, as if it had been given that game and `search`.
    /// So in the NES's game and the Guideline's, a player that was made without a preview gets their usual search.
    pub fn joining(&self, rules: &Rules, search: &SearchSettings) -> Result<Self, PlayerError> {
        let is_a_known_game = matches!(rules.moves(), Moves::Taps | Moves::Guideline);
        if !is_a_known_game || self.has_a_policy() || self.rules.preview() > 0 || search.give_a_depth() {
            return self.under(rules);
        }
        self.clone().with_usual_search(rules).under(rules)?.adjusted(&RuleSettings::default(), search)
    }

    /// For a turn at `level`, of which the lines may be known: a player who makes this one's moves, and the lines to
    /// [set its game up](linesmith_sim::Setup::lines) with. The player is this one, unless its game never has that level.
    pub fn for_a_turn_at(&self, level: u32, lines: Option<u32>) -> (Self, u32) {
        let lines = lines.unwrap_or(self.rules.lines_to(level) as u32);
        let is_over = self.rules.line_limit().is_some_and(|limit| u64::from(lines) >= limit);
        if !is_over && self.rules.start_level().is_none_or(|start| start <= level) {
            return (self.clone(), lines);
        }
        let mut changes = RuleSettings::default();
        // Past its limit a game stays at the level of its last line.
        let last_line = is_over.then(|| self.rules.lines_to(level) + 1);
        changes.lines = last_line;
        changes.level = self.rules.start_level().map(|start| start.min(level));
        let rules = changes.apply(&self.rules).expect("both are in their ranges");
        (Self { rules, ..self.clone() }, last_line.unwrap_or(0) as u32)
    }

    /// Whether the engine can play its moves by itself, for many games in one vector.
    pub(crate) fn takes_the_fast_path(&self) -> bool {
        // A net makes its shortlist from only the moves that it considers.
        let narrows_a_net = self.has_net() && (self.rules.reach() == Reach::Steered || !self.search.skips.is_empty());
        self.search.is_greedy()
            && linesmith_engine::can_play_drops(&self.rules)
            && !narrows_a_net
            && !self.has_a_policy()
    }

    /// Whether its search draws pieces beyond the preview.
    pub(crate) fn makes_guesses(&self) -> bool {
        self.previews_wanted() > self.rules.preview() + u32::from(self.search.average_unseen)
    }

    /// Whether its search tries every piece for its last move.
    pub(crate) fn averages(&self) -> bool {
        self.search.average_unseen && self.previews_wanted() > self.rules.preview()
    }

    /// Whether it looks at a preview that it sees only once its move is under way.
    pub fn takes_time_to_react(&self) -> bool {
        self.rules.reaction().is_some() && self.previews_wanted() > 0
    }

    /// How many games it best searches together. It changes no result.
    pub(crate) fn games_at_once(&self) -> usize {
        if self.rules.has_spins() {
            return 1;
        }
        if self.has_a_policy() {
            return MOST_GAMES_AT_ONCE;
        }
        let layers = (1..self.search.beam_depth as u32).map(|depth| USUAL_MOVES.saturating_pow(depth));
        let paths: usize = layers.map(|paths| paths.min(self.search.beam_width)).sum();
        let paths = if self.averages() || self.takes_time_to_react() { paths * Piece::ALL.len() / 2 } else { paths };
        (PATHS_AT_ONCE / paths.max(1)).clamp(1, MOST_GAMES_AT_ONCE)
    }

    /// Fails if the rules hide something that a caller who chooses the moves would see.
    pub fn check_for_a_callers_moves(&self) -> Result<(), PlayerError> {
        let refuse = |rule: String, fix: &str| Err(SettingError::contradiction(rule, "moves of your own", fix));
        if let Some(frames) = self.rules.reaction() {
            let fix = "they are chosen at once, with the preview in sight, so leave reaction out";
            return refuse(format!("reaction {frames}"), fix);
        }
        if self.rules.das() {
            return refuse("das".into(), "they say nothing of the keys that are held, so leave das out");
        }
        Ok(())
    }

    fn checked(self) -> Result<Self, PlayerError> {
        self.weights().check_board(self.rules.size())?;
        self.search.check(&self.rules)?;
        if self.has_a_policy() {
            self.check_for_a_callers_moves()?;
        }
        if let Some(net) = self.net() {
            net.check(self.rules.size())?;
            self.search.check_for_a_net()?;
        }
        Ok(self)
    }
}
