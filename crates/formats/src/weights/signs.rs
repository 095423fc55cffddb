//! Changing the signs of weights, and the `--negate` that would mend them.

use linesmith_features::{Error as FeatureError, Sign, Term, Weights};
use linesmith_settings::{Code, Diagnostic, Message, message, switch, switch_with};

use super::choices::{Choices, NEGATE_NONE};
use crate::error::{Error, malformed};

impl Choices<'_> {
    /// The terms of `weights` that a name means, be it the file's name or the feature's.
    pub fn terms_in(&self, weights: &Weights, name: &str) -> Vec<Term> {
        let formulas = weights.formulas();
        let weighted = |name: &str| formulas.term(name).ok().filter(|term| weights.get(term).is_some());
        let renamed: Vec<Term> = self.renamed(name).into_iter().flatten().filter_map(weighted).collect();
        if renamed.is_empty() { weighted(name).into_iter().collect() } else { renamed }
    }

    fn negated_terms(&self, weights: &Weights) -> Vec<Term> {
        match self.negate {
            true => weights.iter().map(|(term, _)| term).collect(),
            false => self.negated.iter().flat_map(|name| self.terms_in(weights, name)).collect(),
        }
    }

    /// `weights` with the signs changed that are asked for.
    pub fn signed(&self, weights: &Weights) -> Result<Weights, FeatureError> {
        let negated = self.negated_terms(weights);
        // Subtracting keeps a weight of 0 from being written as -0.
        Weights::new(
            weights
                .iter()
                .map(|(term, weight)| (term.clone(), if negated.contains(&term) { 0.0 - weight } else { weight })),
        )
    }

    /// The flag to give in place of any `--negate`, for these terms of the weights as read to change sign.
    /// There is none if the file's own signs are the right ones.
    pub fn negate_flag(&self, weights: &Weights, flipped: &[Term]) -> Option<Message> {
        let negated = self.negated_terms(weights);
        let weighted = || weights.iter().filter(|&(_, weight)| weight != 0.0).map(|(term, _)| term);
        let wanted = weighted().filter(|term| negated.contains(term) != flipped.contains(term));
        let names: Vec<String> = wanted.map(|term| term.to_string()).collect();
        let list = names.join(",");
        match names.len() {
            0 => None,
            count if count == weighted().count() => Some(switch("negate")),
            _ if list.contains('*') => Some(switch_with("negate", format!("\"{list}\""))),
            _ => Some(switch_with("negate", &list)),
        }
    }

    /// Many bots store each penalty's size and subtract it in code, or take the least sum.
    ///
    /// Such weights are refused if they surely come from another program, until the user has spoken of their signs.
    /// Others get a warning, as linesmith's own files can hold any signs and must keep their meaning.
    pub fn check_signs(&self, weights: &Weights, is_from_another_program: bool) -> Result<Option<Diagnostic>, Error> {
        let Some(doubt) = self.doubt_about_signs(weights) else { return Ok(None) };
        if self.negated.iter().any(|name| name == NEGATE_NONE) {
            Ok(None)
        } else if is_from_another_program && !self.negate && self.negated.is_empty() {
            malformed(message!(
                "{}. If the signs are meant as written, add {}",
                doubt,
                switch_with("negate", NEGATE_NONE)
            ))
        } else {
            Ok(Some(Diagnostic::warning(Code::OddWeights, doubt).about("negate")))
        }
    }

    fn doubt_about_signs(&self, weights: &Weights) -> Option<Message> {
        let weighted = || weights.iter().filter(|&(_, weight)| weight != 0.0);
        let usual_sign = |term: &Term| match term.factors().collect::<Vec<_>>()[..] {
            [feature] => feature.usual_sign(),
            _ => Sign::Either,
        };
        let of_sign = |sign: Sign| weighted().filter(move |(term, _)| usual_sign(term) == sign);
        let positive_of = |sign: Sign| of_sign(sign).filter(|&(_, weight)| weight > 0.0).map(|(term, _)| term);
        let positive: Vec<Term> = positive_of(Sign::Negative).collect();
        if 3 * positive.len() <= 2 * of_sign(Sign::Negative).count() {
            return None;
        }
        let names: Vec<String> = positive.iter().map(Term::to_string).collect();
        let fix = match self.negate_flag(weights, &positive) {
            _ if self.negate => message!("leave out {} unless your bot takes the least", switch("negate")),
            None => {
                message!("leave out {}, unless it is to write them for a bot that subtracts them", switch("negate"))
            }
            Some(flag) if !self.negated.is_empty() => message!("use {} if your bot subtracts these too", flag),
            Some(_) => message!(
                "add {} if your bot takes the least, or {} if it subtracts only these",
                switch("negate"),
                switch_with("negate", names.join(","))
            ),
        };
        let unjudged: Vec<String> = positive_of(Sign::Either).map(|term| term.to_string()).collect();
        let caveat = match unjudged[..] {
            [] => String::new(),
            _ => format!(
                ". The signs of defined features, products and others with no usual sign were not judged, so add to \
                 that list any of these that it subtracts: {}",
                unjudged.join(", ")
            ),
        };
        Some(message!(
            "the weights of {} are positive, but these are usually penalties; the greatest sum wins here, so {}{caveat}",
            names.join(", "),
            fix
        ))
    }
}
