//! Changing a fit's terms. A change stands only if it holds up once the weights are fitted on all the positions.

use std::sync::Arc;

use linesmith_play::Error;

use crate::algebra::inverse;
use crate::breeding::{Breeding, Place, Ranking, Screened};
use crate::candidate::Candidate;
use crate::fit::Fit;
use crate::screen::without;

/// The best few by the screen are tried for a new place, or for being dropped.
const TRIALS: usize = 2;
/// The replacements that are tried after one breeding: this many, and one more for every few terms.
const REPLACEMENTS: usize = 3;
const TERMS_PER_REPLACEMENT: usize = 6;

impl Breeding<'_> {
    /// `fit` with the best candidate for a new place, if there is one that it lacks.
    pub(crate) fn with_one_more(&self, fit: &Fit, ranking: &Ranking) -> Result<Option<Fit>, Error> {
        let mut order: Vec<&Screened> = ranking.best.iter().filter(|one| lacks(fit, &one.candidate)).collect();
        order.sort_by(|a, b| ranking.worth(b, (None, 0.0)).total_cmp(&ranking.worth(a, (None, 0.0))));
        let with = |one: &Screened| {
            let members = [fit.members.clone(), self.sample.members(std::slice::from_ref(&one.candidate))].concat();
            self.sample.fit(members, ranking.screen.weights(&one.prospect, None))
        };
        self.best_fit(order.into_iter().take(TRIALS).map(with))
    }

    /// `fit` after those of the most promising replacements that hold up on all the positions.
    pub(crate) fn with_replacements(&self, fit: &Fit, ranking: &Ranking) -> Result<Fit, Error> {
        let leader =
            |&place: &(Place, f64)| Some((place.0?, ranking.first_for(place).filter(|&(_, worth)| worth > 0.0)?));
        let mut leaders: Vec<_> = ranking.places.iter().filter_map(leader).collect();
        leaders.sort_by(|(_, (_, a)), (_, (_, b))| b.total_cmp(a));
        let mut best = fit.clone();
        let mut is_changed = false;
        for (term, (one, _)) in leaders.into_iter().take(REPLACEMENTS + fit.members.len() / TERMS_PER_REPLACEMENT) {
            let old = &fit.members[term].candidate;
            let Some(place) = best.members.iter().position(|member| Arc::ptr_eq(&member.candidate, old)) else {
                continue;
            };
            if !lacks(&best, &one.candidate) {
                continue;
            }
            let mut members = best.members.clone();
            members.remove(place);
            members.extend(self.sample.members(std::slice::from_ref(&one.candidate)));
            let mut weights = ranking.screen.weights(&one.prospect, Some(term));
            if is_changed {
                let own = weights[weights.len() - 1];
                weights = best.weights.clone();
                weights.remove(place);
                weights.push(own);
            }
            let trial = self.sample.fit(members, weights)?;
            if self.priced_loss(&trial) < self.priced_loss(&best) {
                (best, is_changed) = (trial, true);
            }
        }
        Ok(best)
    }

    /// `fit` without the term whose loss costs least, unless all must stay.
    pub(crate) fn without_one(&self, fit: &Fit) -> Result<Option<Fit>, Error> {
        let inverse = inverse(&fit.derivatives.curvature);
        let cost = |term: usize| {
            let loss = fit.weights[term].powi(2) / (2.0 * inverse[term][term]).max(f64::MIN_POSITIVE);
            (loss / fit.loss() - self.price(&fit.members[term].candidate), term)
        };
        let mut order: Vec<(f64, usize)> = self.free_terms(fit).into_iter().map(cost).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let less = |(_, term): (f64, usize)| {
            let mut members = fit.members.clone();
            members.remove(term);
            self.sample.fit(members, without(&fit.weights, term, &inverse[term]))
        };
        self.best_fit(order.into_iter().take(TRIALS).map(less))
    }

    fn best_fit(&self, fits: impl Iterator<Item = Result<Fit, Error>>) -> Result<Option<Fit>, Error> {
        let mut best: Option<Fit> = None;
        for fit in fits {
            let fit = fit?;
            best = Some(best.filter(|best| self.priced_loss(best) <= self.priced_loss(&fit)).unwrap_or(fit));
        }
        Ok(best)
    }
}

fn lacks(fit: &Fit, candidate: &Candidate) -> bool {
    let is_it = |own: &Candidate| own.term == candidate.term || (own.tree.is_some() && own.tree == candidate.tree);
    !fit.members.iter().any(|member| is_it(&member.candidate))
}
