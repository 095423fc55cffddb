//! How to read a player, and which of those options were of no use.

use linesmith_features::{Formulas, Term, Weights};
use linesmith_formats::{Choices, NEGATE_NONE, Pick};
use linesmith_settings::words::{quote, same};
use linesmith_settings::{Idle, Message, flag, message};
use linesmith_sim::RuleSettings;

use crate::SearchSettings;

/// What a weights file cannot say for itself.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The set or comma-separated features that a bare list of numbers is for. `_` skips a number.
    pub features: Option<String>,
    /// Names in the file, each with the feature to read it as.
    pub renames: Vec<(String, String)>,
    /// Which of the file's sets of weights to take, if it holds several.
    pub pick: Option<Pick>,
    /// Names whose weights are left out.
    pub ignore: Vec<String>,
    /// Whether every weight changes its sign, as for a bot that takes the least sum.
    pub negate: bool,
    /// Names, as in the file or as features, whose weights change their sign. `negate` covers them all, and the name
    /// `none` says that the signs are meant as written.
    pub negated: Vec<String>,
    /// Names, each with the formula that defines it. They go over the player's own.
    pub formulas: Vec<(String, String)>,
    /// Changes to the rules that the file records.
    pub rules: RuleSettings,
    /// Changes to the search that the file records.
    pub search: SearchSettings,
    /// For a run: the generation whose mean weights are wanted, in place of the champion.
    pub generation: Option<u64>,
    /// For a run that discovers features: the size of the player that is wanted, in place of the champion.
    pub terms: Option<usize>,
}

/// What the options found to work on.
#[derive(Default)]
pub(crate) struct FoundInThePlayer<'a> {
    /// The names in a weights file, of which a bare list has none.
    pub(crate) names: Option<&'a [String]>,
    pub(crate) has_several_sets: bool,
    /// Those of `ignore` that matched a name.
    pub(crate) ignored: &'a [String],
    /// The weights that came of it.
    pub(crate) weights: Option<&'a Weights>,
}

impl ReadOptions {
    /// Whether they may give a preset or a run other weights than its own.
    pub fn changes_weights(&self) -> bool {
        self.negate || !self.negated.is_empty() || !self.ignore.is_empty() || !self.formulas.is_empty()
    }

    /// Those about weights that are of no use where no player is loaded, beside a file with these names or none.
    /// A bare list has no names.
    pub fn idle_beside(&self, names: Option<&[String]>) -> Vec<Idle> {
        self.idle_for(&FoundInThePlayer { names, ..FoundInThePlayer::default() })
    }

    /// Those that choose among a run's players, and so are of no use for a player that is no run.
    pub fn idle_without_a_run(&self) -> Vec<Idle> {
        let terms = self.terms.map(|_| Idle::new("terms", "only a run of discover has players of several sizes"));
        self.generation
            .map(|_| Idle::new("generation", "only a run has generations"))
            .into_iter()
            .chain(terms)
            .collect()
    }

    /// The entries of `features` as they are meant for a bare list: renamed, and with `_` for each that is no weight.
    pub fn listed_features(&self) -> Vec<String> {
        self.choices().listed_features().into_iter().map(str::to_owned).collect()
    }

    pub(crate) fn idle_for(&self, found: &FoundInThePlayer) -> Vec<Idle> {
        let mut idle = Vec::new();
        if self.features.is_some() && !found.names.is_some_and(<[String]>::is_empty) {
            let reason = "it names a bare list of numbers, and these weights have names of their own";
            idle.push(Idle::new("features", reason));
        }
        let names: Vec<&str> = match found.names {
            Some([]) => self.choices().listed_names(),
            names => names.unwrap_or_default().iter().map(String::as_str).collect(),
        };
        for (old, _) in self.renames.iter().filter(|(old, _)| !names.iter().any(|name| same(old, name))) {
            idle.push(Idle::value("rename", quote(old), "no weights file that was read has that name"));
        }
        if self.pick.is_some() && !found.has_several_sets {
            idle.push(Idle::new("pick", "no file with several sets of weights was read"));
        }
        for name in self.ignore.iter().filter(|name| !found.ignored.contains(name)) {
            idle.push(Idle::value("ignore", quote(name), "no weight that was read has that name"));
        }
        if self.negate && found.weights.is_none() {
            idle.push(Idle::new("negate", "no player's weights were read"));
        }
        let is_found = |name: &str| {
            found
                .weights
                .is_some_and(|weights| name == NEGATE_NONE || !self.choices().terms_in(weights, name).is_empty())
        };
        for name in self.negated.iter().filter(|name| !is_found(name)) {
            idle.push(Idle::value("negate", quote(name), "no weight that was read has that name"));
        }
        let used = found.weights.map(|weights| weights.formulas().entries()).unwrap_or_default();
        for (name, _) in self.formulas.iter().filter(|(name, _)| !used.iter().any(|(other, _)| same(name, other))) {
            idle.push(Idle::value("define", quote(name), "no weight uses that name"));
        }
        idle
    }

    pub(crate) fn choices(&self) -> Choices<'_> {
        Choices {
            features: self.features.as_deref(),
            renames: &self.renames,
            ignore: &self.ignore,
            formulas: &self.formulas,
            pick: self.pick,
            negate: self.negate,
            negated: &self.negated,
        }
    }

    /// The command line's `--negate` that would change the sign of these terms, of weights read with these options.
    pub fn negate_flag(&self, weights: &Weights, flipped: &[Term]) -> Option<Message> {
        self.choices().negate_flag(weights, flipped)
    }

    /// `weights` without the terms that `ignore` names, and the names that matched one.
    pub(crate) fn without_ignored(
        &self,
        weights: &Weights,
        formulas: &Formulas,
    ) -> Result<(Weights, Vec<String>), linesmith_features::Error> {
        let mut kept: Vec<(Term, f64)> = weights.iter().collect();
        let mut ignored = Vec::new();
        for name in &self.ignore {
            if let Some(unwanted) = formulas.term(name).ok().filter(|term| weights.get(term).is_some()) {
                kept.retain(|(term, _)| *term != unwanted);
                ignored.push(name.clone());
            }
        }
        if kept.is_empty() {
            return Err(linesmith_features::Error::Invalid(message!(
                "{} leaves no weight; ignore fewer names",
                flag("ignore")
            )));
        }
        Ok((Weights::new(kept)?, ignored))
    }
}
