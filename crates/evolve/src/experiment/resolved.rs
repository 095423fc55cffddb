//! Every setting of a run, resolved.

use linesmith_features::Weights;
use linesmith_formats::Keys;
use linesmith_play::{Method, PathValue, Player, PlayerError, SearchSettings};
use linesmith_settings::{Diagnostic, Need, Settings, Value};
use linesmith_sim::{RuleSettings, Rules};

use super::constraints::Constraints;
use super::discovery::DiscoveryPlan;
use super::low_boards::LowBoards;
use super::net::NetPlan;
use super::options::Options;
use super::settings::{Limits, RunSettings, RunValues, Scoring, ScoringSettings, TETRIS};
use crate::error::FindError;
use crate::optimizer::{OptimizerSettings, Recipe};

/// Every setting of a run. [`builder`](Self::builder), [`parse`](Self::parse) and [`read`](Self::read) make one.
#[derive(Debug, Clone, PartialEq)]
pub struct Experiment {
    pub(crate) run: RunValues,
    pub(crate) recipe: Recipe,
    pub(crate) limits: Limits,
    pub(crate) scoring: Scoring,
    pub(super) start: Vec<f64>,
    pub(crate) constraints: Constraints,
    /// For Tetris: the rules, the search and the starting weights or net.
    pub(crate) player: Option<Player>,
    /// For wins: the fixed opponent.
    pub(crate) opponent: Option<Player>,
    pub(crate) net_plan: Option<NetPlan>,
    pub(crate) discovery_plan: Option<DiscoveryPlan>,
    pub(super) options: Keys,
    pub(crate) notes: Notes,
}

/// Notes tell how settings were given, not what they are, so they make no two experiments differ.
#[derive(Debug, Clone)]
pub(crate) struct Notes(pub(crate) Vec<Diagnostic>);

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Experiment {
    /// The keys of the genetic algorithm's operators that are the user's functions, which it does not hold.
    pub fn functions(&self) -> Vec<&'static str> {
        self.recipe.genetic.functions()
    }

    /// The objective that plays Tetris, which is the default.
    pub const TETRIS: &str = TETRIS;

    /// The seed that all of the run's randomness comes from.
    pub fn seed(&self) -> u64 {
        self.run.seed
    }

    /// The name of what is being optimized.
    pub fn objective(&self) -> &str {
        &self.run.objective
    }

    /// The name of each weight, or of each of a net's inputs.
    pub fn features(&self) -> &[String] {
        &self.run.features
    }

    /// Whether it trains a net. It then has no weights: every list of them is empty.
    pub fn trains_a_net(&self) -> bool {
        self.net_plan.is_some()
    }

    /// Whether it searches for features. Its [`features`](Self::features) are then only those of its start.
    pub fn discovers(&self) -> bool {
        self.discovery_plan.is_some()
    }

    /// The terms of the player that such a search is for.
    pub fn wanted_terms(&self) -> Option<usize> {
        self.discovery_plan.as_ref().map(|plan| plan.settings.size(self.start.len()))
    }

    /// Whether each generation has candidates, which are weights on its features. The history then has their mean.
    pub fn has_candidates(&self) -> bool {
        !self.trains_a_net() && !self.discovers()
    }

    /// The rules, if the objective is Tetris.
    pub fn rules(&self) -> Option<&Rules> {
        self.player.as_ref().map(Player::rules)
    }

    /// In a run for wins, the player that its curve and its score are against.
    pub fn opponent(&self) -> Option<&Player> {
        self.opponent.as_ref()
    }

    /// What that player is called.
    pub fn opponent_name(&self) -> Option<&str> {
        let unnamed = if self.run.opponent_player.is_some() { "the opponent" } else { "the start" };
        self.opponent().map(|_| self.run.opponent.as_deref().unwrap_or(unnamed))
    }

    /// Whether its candidates play its earlier champions, and not that player.
    pub fn plays_itself(&self) -> bool {
        self.run.self_play == Some(true)
    }

    /// The weights that the search starts about.
    pub fn start(&self) -> &[f64] {
        &self.start
    }

    /// The same, unless they are all zero, which stands for no start at all.
    pub(crate) fn known_start(&self) -> Option<&[f64]> {
        Some(self.start()).filter(|start| start.iter().any(|&weight| weight != 0.0))
    }

    /// The optimizer's name.
    pub fn optimizer(&self) -> String {
        self.recipe.kind().to_string()
    }

    /// The candidates in a generation.
    pub fn population(&self) -> usize {
        self.recipe.population()
    }

    /// The first generation's standard deviation, unless the run is to measure it.
    pub fn spread(&self) -> Option<f64> {
        self.recipe.common.spread
    }

    /// Whether a search that has stalled may start again.
    pub fn restarts(&self) -> bool {
        self.run.restarts
    }

    /// The whole games, or runs of another objective, for each candidate.
    pub fn games(&self) -> u64 {
        self.scoring.games
    }

    /// The most pieces that one candidate's games can take at the usual effort, if it plays whole games of Tetris.
    pub fn most_pieces_per_candidate(&self) -> Option<u64> {
        let rules = self.rules().filter(|_| self.scoring.fitness == Method::Games)?;
        let sides = if self.opponent.is_some() { 2 } else { 1 };
        Some(rules.most_pieces().unwrap_or(u64::MAX).min(self.scoring.cap).saturating_mul(sides * self.games()))
    }

    /// The most that a candidate's effort can grow to.
    pub fn max_effort(&self) -> f64 {
        self.scoring.max_effort
    }

    /// When the run stops.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// What the user should know about how the settings were read.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes.0
    }

    /// The objective's own settings, from the table named after it.
    pub fn options(&self) -> Options {
        Options(self.options.clone())
    }

    /// What a score counts: `lines`, `points`, `attack`, `wins` or `score`.
    pub fn unit(&self) -> String {
        self.player.as_ref().map_or("score".into(), |player| player.rules().aim().to_string())
    }

    /// What a score is, in a few words: `mean lines`, or `win rate against the start`.
    pub fn score_name(&self) -> String {
        let name = self.rules().map_or("mean score", |rules| rules.aim().score_name());
        self.opponent_name().map_or(name.into(), |opponent| format!("{name} against {opponent}"))
    }

    /// The Tetris player with these weights, under the experiment's rules and search.
    pub fn player(&self, weights: &[f64]) -> Result<Player, FindError> {
        let player = self.player.as_ref().ok_or_else(|| FindError::NotTetris(self.objective().to_owned()))?;
        if self.trains_a_net() {
            return Err(FindError::NoWeights);
        }
        let terms = player.weights().terms().cloned();
        let weights = Weights::new(terms.zip(weights.iter().copied())).map_err(PlayerError::from)?;
        Ok(player.with_weights(weights).expect("the terms are the player's own"))
    }

    /// The name that plots give the run.
    pub fn title(&self) -> String {
        self.run.name.clone().unwrap_or_else(|| self.optimizer())
    }

    /// The lower boards on which its first generations play.
    pub fn low_boards(&self) -> &LowBoards {
        &self.scoring.low_boards
    }

    /// The rows of the board on which a generation's candidates play, if the run has any low boards.
    pub fn board_rows_in(&self, generation: u64) -> Option<u32> {
        let real = self.rules().filter(|_| self.low_boards().generations() > 0)?.size().height();
        Some(self.low_boards().rows_in(generation).unwrap_or(real))
    }

    /// All the settings as TOML, which [`parse`](Self::parse) reads back to the same run.
    pub fn to_toml(&self) -> String {
        self.keys().to_toml()
    }

    /// The same settings, each with its text, as [`ExperimentBuilder::set`](crate::ExperimentBuilder::set) takes them.
    pub fn entries(&self) -> Vec<(String, String)> {
        self.keys().to_dotted()
    }

    fn keys(&self) -> Keys {
        let lacking = match &self.player {
            None => Some(Need::Tetris),
            Some(_) => (!self.has_candidates()).then_some(Need::Candidates),
        };
        let rows = [RunSettings::ALL, OptimizerSettings::ALL, ScoringSettings::ALL].concat();
        let idle: Vec<&str> = match (lacking, self.scoring.fitness) {
            (Some(need), _) => rows.iter().filter(|row| row.has(need)).map(|row| row.key).collect(),
            _ if self.opponent.is_some() => vec!["budget", "cap"],
            (_, Method::Games) => vec!["budget"],
            _ => vec!["games", "cap"],
        };
        let mut general = self.run.settings().entries();
        general.extend(self.recipe.common.entries());
        general.extend(self.limits.entries());
        general.extend(self.scoring.settings().entries());
        general.retain(|(key, value)| !idle.contains(key) && (*key, value) != ("absolute_noise", &Value::Bool(false)));
        general
            .retain(|(key, _)| *key != "features" || self.discovery_plan.as_ref().is_none_or(|plan| plan.has_a_start));
        if let Some(player) = &self.player {
            general.extend(RuleSettings::from(player.rules()).entries());
            general.extend(spelled_search(player).entries());
        }

        let mut keys = Keys::of(general);
        let own = self.net_plan.as_ref().map(|plan| plan.settings.settings().entries());
        let own = own.or(self.discovery_plan.as_ref().map(|plan| plan.settings.settings().entries()));
        let own = Keys::of(own.unwrap_or_else(|| self.recipe.own_entries()));
        for (name, table) in [(self.optimizer().as_str(), own), (self.objective(), self.options.clone())] {
            if !table.is_empty() {
                keys.overlay(table.in_table(name));
            }
        }
        let formulas_of =
            |player: &Player| player.net().map_or_else(|| player.weights().formulas(), |net| net.formulas());
        if let Some(formulas) = self.player.as_ref().map(formulas_of).filter(|own| !own.is_empty()) {
            let texts = formulas.entries().into_iter().map(|(name, formula)| (name, Value::Text(formula)));
            keys.overlay(Keys::of(texts).in_table("formulas"));
        }
        // Reading a list trims its names, so only the table can keep such a name as it is.
        let has_padding = self.features().iter().any(|name| name.is_empty() || name != name.trim());
        if !self.trains_a_net() && (self.run.from.is_some() || self.known_start().is_some() || has_padding) {
            let weights = self.features().iter().zip(self.start.iter().copied().map(Value::Number));
            keys.overlay(Keys::of(weights).in_table("start"));
        }
        keys
    }
}

/// With a preview a run has a search of its own by default, so the greedy player's values are spelled out.
fn spelled_search(player: &Player) -> SearchSettings {
    let own = player.search_settings();
    if !player.rules().is_guideline() {
        let ignores_a_preview = player.rules().preview() > 0 && own == SearchSettings::default();
        return if ignores_a_preview { own.lookahead(false) } else { own };
    }
    let mut spelled = SearchSettings::default().path_value(PathValue::Sum).fill_slots(false);
    if own.lookahead.is_none() {
        spelled = spelled.beam_width(1).beam_depth(1);
    }
    spelled.overlay(&own);
    spelled
}
