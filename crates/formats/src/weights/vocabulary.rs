//! What a name in a weights file is likely to be. No spelling hint is computed here, so asking is cheap.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use linesmith_features::Feature;
use linesmith_settings::words::{same, squash};
use linesmith_settings::{Setting, Settings};
use linesmith_sim::RuleSettings;

use super::choices::{Choices, Pick};
use crate::error::{Error, malformed};
use crate::tree::Node;

/// Anything longer is text, and no name.
pub(super) const MAX_NAME_LENGTH: usize = 130;
/// The most different names that are looked into.
const MAX_NAMES: usize = 100_000;
/// The tables that stand beside the weights.
pub(super) const TABLES: [&str; 3] = ["rules", "search", "formulas"];
/// Tables that hold rules among other things.
pub(super) const MIXED_TABLES: [&str; 6] = ["game", "config", "settings", "options", "rule", "env"];
/// What a program adds to a feature's name, to name its weight.
pub(super) const WEIGHT_ENDINGS: [&str; 3] = ["weight", "factor", "multiplier"];

/// Words for a score of which more is better, the surest first.
const SCORES: [&str; 10] =
    ["fitness", "fitnesses", "score", "scores", "best", "reward", "points", "lines", "cleared", "mean"];
/// Words for what else is recorded about a set of weights.
const RECORDS: &str = "id uid index idx no rank name version date time timestamp seconds elapsed duration age seed \
    generation generations gen round epoch iteration iter episode trial run population individual genome candidate \
    fitness score best worst median quartile reward points loss pieces moves games level validated capped effort sigma \
    diversity";
/// Words that are a statistic beside those, and might be a feature on their own.
const MEASURES: &str =
    "mean avg average min max top total std sd upper lower lines cleared played number num of so far";
/// Words for a list or a table of numbers that are no weights.
const SERIES: &str =
    "fitness fitnesses score scores loss losses rewards sigma sigmas std sd variance variances shape size";
/// Settings whose names a log also uses for a count.
const COUNTS: [&str; 5] = ["pieces", "moves", "points", "length", "board"];
/// Rules whose names a log uses for what it records, so they are rules only in the table of that name.
const RULES_ONLY_IN_THEIR_TABLE: [&str; 3] = ["game", "level", "lines"];
/// Settings that take a number, and that no feature is called.
const NUMERIC_SETTINGS: [&str; 4] = ["preview", "beam_width", "beam_depth", "tap_hz"];

/// What a name stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A feature, built in, defined or renamed.
    Feature,
    /// A feature whose name is as often a result, as `lines` is.
    FeatureOrResult,
    /// Something recorded about the weights: `id`, `fitness`.
    Note,
    /// A note if it stands beside others: `mean`, `max`.
    Measure,
    /// The user has it left out.
    Ignored,
    Other,
}

#[derive(Clone, Copy)]
struct Meaning {
    kind: Kind,
    score_rank: Option<usize>,
    is_a_setting: bool,
}

pub(super) struct Vocabulary<'a> {
    choices: &'a Choices<'a>,
    search: &'a [Setting],
    /// The names that formulas define, without case or separators.
    defined: HashSet<String>,
    known: RefCell<HashMap<String, Meaning>>,
}

impl<'a> Vocabulary<'a> {
    /// `defined` are the names that the file itself defines.
    pub(super) fn new(choices: &'a Choices<'a>, search: &'a [Setting], defined: &[&str]) -> Self {
        let defined = choices.formulas.iter().map(|(name, _)| name.as_str()).chain(defined.iter().copied());
        Self { choices, search, defined: defined.map(squash).collect(), known: RefCell::default() }
    }

    pub(super) fn kind(&self, name: &str) -> Kind {
        self.meaning(name).kind
    }

    pub(super) fn is_feature(&self, name: &str) -> bool {
        matches!(self.kind(name), Kind::Feature | Kind::FeatureOrResult)
    }

    /// Whether the name shows that weights are at hand.
    pub(super) fn is_telling(&self, name: &str) -> bool {
        self.kind(name) == Kind::Feature
    }

    pub(super) fn is_ignored(&self, name: &str) -> bool {
        self.choices.ignores(name)
    }

    /// The names to ignore that it was asked about.
    pub(super) fn ignored_names(&self) -> Vec<String> {
        let known = self.known.borrow();
        known.iter().filter(|(_, meaning)| meaning.kind == Kind::Ignored).map(|(name, _)| name.clone()).collect()
    }

    /// Whether a formula defines this name.
    pub(super) fn is_defined(&self, name: &str) -> bool {
        let name = squash(name);
        let stems = WEIGHT_ENDINGS.map(|ending| name.strip_suffix(ending));
        self.defined.contains(&name) || stems.iter().flatten().any(|&stem| self.defined.contains(stem))
    }

    /// Whether the set with the best score is wanted.
    pub(super) fn needs_scores(&self) -> bool {
        self.choices.pick == Some(Pick::Best)
    }

    /// How surely the name is a score's, from 0 for the surest.
    pub(super) fn score_rank(&self, name: &str) -> Option<usize> {
        self.meaning(name).score_rank
    }

    /// Whether this is a rule or a setting of the search, even among weights.
    pub(super) fn is_setting(&self, name: &str, value: &Node) -> bool {
        self.is_setting_beside_weights(name, value)
            && (value.number().is_none() || NUMERIC_SETTINGS.iter().any(|key| same(key, name)))
    }

    /// The same, where a number cannot be a weight.
    pub(super) fn is_setting_beside_weights(&self, name: &str, value: &Node) -> bool {
        let is_a_count = || value.number().is_some() && COUNTS.iter().any(|key| same(key, name));
        self.meaning(name).is_a_setting && !matches!(value, Node::Null | Node::Map(_)) && !is_a_count()
    }

    /// Fails if it was asked about too many names to answer for them all.
    pub(super) fn check_size(&self) -> Result<(), Error> {
        if self.is_full() {
            return malformed(format!(
                "it has more than the limit of {MAX_NAMES} different names; keep only the weights"
            ));
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.known.borrow().len() > MAX_NAMES
    }

    fn meaning(&self, name: &str) -> Meaning {
        if name.len() > MAX_NAME_LENGTH || self.is_full() {
            return Meaning { kind: Kind::Other, score_rank: None, is_a_setting: false };
        }
        if let Some(&meaning) = self.known.borrow().get(name) {
            return meaning;
        }
        let words = words(name);
        let rules = RuleSettings::ALL.iter().filter(|rule| !RULES_ONLY_IN_THEIR_TABLE.contains(&rule.key));
        let mut settings = rules.chain(self.search);
        let is_a_setting = settings.any(|setting| names_setting(name, setting)) && !self.is_ignored(name);
        let kind = self.kind_of(name, &words);
        let score_rank = score_rank(&words).filter(|_| kind != Kind::Feature);
        let meaning = Meaning { kind, score_rank, is_a_setting };
        self.known.borrow_mut().insert(name.to_owned(), meaning);
        meaning
    }

    fn kind_of(&self, name: &str, words: &[String]) -> Kind {
        let is_known = |factor: &str| self.is_defined(factor) || Feature::named(factor).is_some();
        if name.is_empty() {
            Kind::Other
        } else if self.is_ignored(name) {
            Kind::Ignored
        } else if self.choices.renamed(name).is_some() || self.is_defined(name) {
            Kind::Feature
        } else if name.split(['*', '×']).all(is_known) {
            let is_a_result = Feature::named(name) == Feature::named("rows_cleared") || same(name, "diversity");
            if is_a_result && !is_a_weights_key(name) { Kind::FeatureOrResult } else { Kind::Feature }
        } else if words.is_empty()
            || is_a_features_reward(words)
            || !words.iter().all(|word| has(RECORDS, word) || has(MEASURES, word))
        {
            Kind::Other
        } else if words.iter().any(|word| has(RECORDS, word)) {
            Kind::Note
        } else {
            Kind::Measure
        }
    }
}

/// Whether a name such as `LINES_REWARD` gives a feature its worth, though each of its words could be a note's.
fn is_a_features_reward(words: &[String]) -> bool {
    let (worth, rest): (Vec<&str>, Vec<&str>) =
        words.iter().map(String::as_str).partition(|word| has("reward points score", word));
    !worth.is_empty() && Feature::named(&rest.concat()).is_some()
}

/// Whether this is the setting's key, or the name that other bots have for it.
pub(super) fn names_setting(name: &str, setting: &Setting) -> bool {
    same(setting.key, name) || (setting.key == "pieces" && same("randomizer", name))
}

/// Whether the key says that it holds weights.
pub(super) fn is_a_weights_key(key: &str) -> bool {
    let key = squash(key);
    ["weight", "genes", "coefficients"].iter().any(|word| key.contains(word))
}

/// Whether the key says that its numbers are no weights.
pub(super) fn is_a_series_key(key: &str) -> bool {
    key.len() <= MAX_NAME_LENGTH && words(key).iter().any(|word| has(SERIES, word))
}

/// Whether the key says that its numbers are what clears are worth, as `clearReward` and `line_weights` do.
pub(super) fn is_about_clears(key: &str) -> bool {
    let words = words(key);
    let has_any = |list: &str| words.iter().any(|word| has(list, word));
    has_any("clear clears line lines") && has_any("weight weights reward rewards bonus bonuses value values")
}

/// The words of `bestFitness` or `Best fitness`, in lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        spaced.extend(if letter.is_alphanumeric() { letter } else { ' ' }.to_lowercase());
        follows_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether `word` is in a list with spaces between its words.
pub(super) fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Of `fitness`, `best_fitness` and `mean_fitness`, each is less surely the score of the weights beside it.
fn score_rank(words: &[String]) -> Option<usize> {
    const NO_SCORE: &str = "worst min lower std sd limit target loss cost error gen generation id index time weight";
    let has_any = |list: &str| words.iter().any(|word| has(list, word));
    let surest = SCORES.iter().position(|score| has_any(score)).filter(|_| !has_any(NO_SCORE))?;
    let vagueness = [words.len() > 1, has_any("mean avg average median total")];
    Some(surest * (vagueness.len() + 1) + vagueness.iter().filter(|&&is_vague| is_vague).count())
}
