//! Changing the signs of weights, and the `--negate` that would mend them.

use linesmith_features::{Error as FeatureError, Sign, Term, Weights};
use linesmith_settings::words::same;

use super::choices::Choices;

impl Choices<'_> {
    /// The term of `weights` that a name means, be it the file's name or the feature's.
    pub fn term_in(&self, weights: &Weights, name: &str) -> Option<Term> {
        let renamed = self.renames.iter().find(|(old, _)| same(old, name)).map(|(_, feature)| feature.as_str());
        let formulas = weights.formulas();
        let mut terms = renamed.into_iter().chain([name]).filter_map(|name| formulas.term(name).ok());
        terms.find(|&term| weights.get(term).is_some())
    }

    fn negated_terms(&self, weights: &Weights) -> Vec<Term> {
        match self.negate {
            true => weights.iter().map(|(term, _)| term).collect(),
            false => self.negated.iter().filter_map(|name| self.term_in(weights, name)).collect(),
        }
    }

    /// `weights` with the signs changed that are asked for.
    pub fn signed(&self, weights: &Weights) -> Result<Weights, FeatureError> {
        let negated = self.negated_terms(weights);
        // Subtracting keeps a weight of 0 from being written as -0.
        Weights::new(
            weights.iter().map(|(term, weight)| (term, if negated.contains(&term) { 0.0 - weight } else { weight })),
        )
    }

    /// The flag to give in place of any `--negate`, for these terms of the weights as read to change sign.
    /// There is none if the file's own signs are the right ones.
    pub fn negate_flag(&self, weights: &Weights, flipped: &[Term]) -> Option<String> {
        let negated = self.negated_terms(weights);
        let weighted = || weights.iter().filter(|&(_, weight)| weight != 0.0).map(|(term, _)| term);
        let wanted = weighted().filter(|term| negated.contains(term) != flipped.contains(term));
        let names: Vec<String> = wanted.map(|term| term.to_string()).collect();
        let list = names.join(",");
        match names.len() {
            0 => None,
            count if count == weighted().count() => Some("--negate".into()),
            _ if list.contains('*') => Some(format!("--negate=\"{list}\"")),
            _ => Some(format!("--negate={list}")),
        }
    }

    /// Many bots store each penalty's size and subtract it in code, or take the least sum.
    pub(super) fn sign_warning(&self, weights: &Weights) -> Option<String> {
        let is_penalty = |term: Term| term.factors().map(|feature| feature.usual_sign()).eq([Sign::Negative]);
        let penalties = || weights.iter().filter(|&(term, weight)| is_penalty(term) && weight != 0.0);
        let positive: Vec<Term> = penalties().filter(|&(_, weight)| weight > 0.0).map(|(term, _)| term).collect();
        if 3 * positive.len() <= 2 * penalties().count() {
            return None;
        }
        let names: Vec<String> = positive.iter().map(Term::to_string).collect();
        let fix = match self.negate_flag(weights, &positive) {
            _ if self.negate => "leave out --negate unless your bot takes the least".to_owned(),
            None => "leave out --negate, unless it is to write them for a bot that subtracts them".to_owned(),
            Some(flag) if !self.negated.is_empty() => format!("use {flag} if your bot subtracts these too"),
            Some(_) => format!(
                "add --negate if your bot takes the least, or --negate={} if it subtracts only these",
                names.join(",")
            ),
        };
        Some(format!(
            "warning: the weights of {} are positive, but these are usually penalties; the greatest sum wins here, \
             so {fix}",
            names.join(", ")
        ))
    }
}
