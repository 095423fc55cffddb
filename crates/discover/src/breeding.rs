//! Breeding candidates for each place among a fit's terms, and ranking them by the screen.

use std::collections::HashSet;
use std::sync::Arc;

use linesmith_features::Term;
use linesmith_play::Error;
use linesmith_sim::Stream;
use rayon::prelude::*;

use crate::candidate::Candidate;
use crate::fit::{Fit, Sample};
use crate::formula::{Breeder, Tree};
use crate::screen::{Prospect, Screen, contested};

/// The positions that every candidate is screened on. The best are then screened on all.
const FIRST_SCREEN: usize = 3000;
/// The candidates that are kept for a new place, and for that of each term.
const KEPT_FOR_A_NEW_PLACE: usize = 16;
const KEPT_FOR_EACH_TERM: usize = 3;
/// One candidate in this many owes nothing to the kept ones.
const RANDOM_ONE_IN: usize = 4;

/// What a term must save to earn its place, as shares of the loss.
#[derive(Clone, Copy)]
pub(crate) struct Prices {
    pub(crate) word: f64,
    pub(crate) instruction: f64,
}

/// A place for a candidate: that of the term with this index, or a new one.
pub(crate) type Place = Option<usize>;

/// A candidate that has been screened.
pub(crate) struct Screened {
    pub(crate) candidate: Arc<Candidate>,
    price: f64,
    pub(crate) prospect: Prospect,
}

/// A search for better terms on one sample.
pub(crate) struct Breeding<'a> {
    pub(crate) sample: Sample<'a>,
    pub(crate) breeder: &'a Breeder,
    pub(crate) prices: Prices,
    /// The terms that stay.
    pub(crate) kept: Vec<Term>,
    /// Whether a new term may not read the move.
    pub(crate) board_only: bool,
    /// The best candidates of the last breeding.
    pub(crate) runners_up: Vec<Arc<Candidate>>,
    pub(crate) stream: Stream,
}

/// The candidates that one fit has been screened against.
pub(crate) struct Ranking {
    pub(crate) screen: Screen,
    loss: f64,
    /// Each place, with the price of the term that has it.
    pub(crate) places: Vec<(Place, f64)>,
    pub(crate) best: Vec<Screened>,
}

impl Ranking {
    /// What a candidate would save in a place, as a share of the loss, with the prices allowed for.
    pub(crate) fn worth(&self, screened: &Screened, (place, refund): (Place, f64)) -> f64 {
        let Prospect { gain, drops, .. } = &screened.prospect;
        (gain - place.map_or(0.0, |term| drops[term])) / self.loss - screened.price + refund
    }

    /// Those of `all` that are among the best for some place. Of those that count the same, the cheapest stays.
    fn best_of(&self, all: Vec<Screened>) -> Vec<Screened> {
        let mut is_kept = vec![false; all.len()];
        for &place in &self.places {
            let mut order: Vec<(f64, usize)> = all.iter().map(|one| self.worth(one, place)).zip(0..).collect();
            order.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut seen = HashSet::new();
            // Formulas that count the same have the same gain, but for rounding.
            let distinct =
                order.into_iter().filter(|&(_, index)| seen.insert((all[index].prospect.gain as f32).to_bits() >> 8));
            let count = if place.0.is_none() { KEPT_FOR_A_NEW_PLACE } else { KEPT_FOR_EACH_TERM };
            distinct.take(count).for_each(|(_, index)| is_kept[index] = true);
        }
        all.into_iter().zip(is_kept).filter_map(|(one, is_kept)| is_kept.then_some(one)).collect()
    }

    pub(crate) fn first_for(&self, place: (Place, f64)) -> Option<(&Screened, f64)> {
        self.best.iter().map(|one| (one, self.worth(one, place))).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Breeding<'_> {
    pub(crate) fn price(&self, candidate: &Candidate) -> f64 {
        self.prices.word * candidate.words as f64
            + self.prices.instruction * candidate.cost(self.sample.game.rules().size())
    }

    /// What a search lowers.
    pub(crate) fn priced_loss(&self, fit: &Fit) -> f64 {
        libm::log(fit.loss()) + fit.members.iter().map(|member| self.price(&member.candidate)).sum::<f64>()
    }

    pub(crate) fn free_terms(&self, fit: &Fit) -> Vec<usize> {
        (0..fit.members.len()).filter(|&term| !self.kept.contains(&fit.members[term].candidate.term)).collect()
    }

    /// Breeds for this many generations of that many formulas each, and then simplifies the best.
    pub(crate) fn breed(&mut self, fit: &Fit, generations: usize, population: usize) -> Result<Ranking, Error> {
        let positions = contested(&self.sample, fit);
        let stride = positions.len().div_ceil(FIRST_SCREEN).max(1);
        let first = Screen::new(
            positions.iter().skip(self.stream.below(stride)).step_by(stride).cloned().collect(),
            &self.sample,
            fit,
        )?;
        let of_a_term = |term: usize| (Some(term), self.price(&fit.members[term].candidate));
        let mut ranking = Ranking {
            screen: Screen::new(positions, &self.sample, fit)?,
            loss: fit.loss(),
            places: [(None, 0.0)].into_iter().chain(self.free_terms(fit).into_iter().map(of_a_term)).collect(),
            best: Vec::new(),
        };
        let own: Vec<Tree> = fit.members.iter().filter_map(|member| member.candidate.tree.clone()).collect();
        let mut seen: HashSet<String> = own.iter().map(Tree::to_string).collect();
        let mut known = std::mem::take(&mut self.runners_up);
        known.retain(|one| one.tree.as_ref().is_some_and(|tree| seen.insert(tree.to_string())));
        known.extend(self.unseen(self.breeder.simplest().collect(), &mut seen));
        self.admit(&mut ranking, known, None)?;
        if generations > 0 {
            // A term that has become simpler beside the others gets its chance too.
            let simpler = own.iter().flat_map(|tree| self.breeder.trimmings(tree)).collect();
            self.admit(&mut ranking, self.unseen(simpler, &mut seen), Some(&first))?;
        }
        for _ in 0..generations {
            let parents: Vec<&Tree> =
                own.iter().chain(ranking.best.iter().filter_map(|one| one.candidate.tree.as_ref())).collect();
            let child = |_| {
                let [one, other] = [(); 2].map(|()| parents.get(self.stream.below(parents.len())));
                match one.zip(other).filter(|_| self.stream.below(RANDOM_ONE_IN) > 0) {
                    Some((one, other)) => self.breeder.mutation(one, other, &mut self.stream),
                    None => self.breeder.random(&mut self.stream),
                }
            };
            let children = (0..population).map(child).collect();
            self.admit(&mut ranking, self.unseen(children, &mut seen), Some(&first))?;
        }
        if generations > 0 {
            self.simplify(&mut ranking, &first, &mut seen)?;
        }
        self.runners_up = ranking.best.iter().map(|one| one.candidate.clone()).collect();
        Ok(ranking)
    }

    /// Tries the neighbours of each place's leader, until no leader has one left. One that counts the same in fewer
    /// words has a lower price, and so takes the lead.
    fn simplify(&self, ranking: &mut Ranking, first: &Screen, seen: &mut HashSet<String>) -> Result<(), Error> {
        loop {
            let leaders = ranking
                .places
                .iter()
                .filter_map(|&place| ranking.first_for(place).filter(|&(_, worth)| worth > 0.0 || place.0.is_none()));
            let trees = leaders.filter_map(|(one, _)| one.candidate.tree.as_ref());
            let neighbours = self.unseen(trees.flat_map(|tree| self.breeder.neighbours(tree)).collect(), seen);
            if neighbours.is_empty() {
                return Ok(());
            }
            self.admit(ranking, neighbours, Some(first))?;
        }
    }

    /// Those of `trees` that are allowed, and have not been `seen`.
    fn unseen(&self, mut trees: Vec<Tree>, seen: &mut HashSet<String>) -> Vec<Arc<Candidate>> {
        trees.retain(|tree| seen.insert(tree.to_string()));
        let board_only = self.board_only;
        let candidates = trees.into_par_iter().filter_map(Candidate::of_tree);
        candidates.filter(|one| !(board_only && one.term.reads_the_move())).map(Arc::new).collect()
    }

    /// Screens `candidates`, or those that pass a `first` screen, and keeps the best.
    fn admit(
        &self,
        ranking: &mut Ranking,
        mut candidates: Vec<Arc<Candidate>>,
        first: Option<&Screen>,
    ) -> Result<(), Error> {
        if let Some(first) = first {
            let prospects = first.prospects(&candidates, &self.sample)?;
            let screened = |(candidate, prospect): (Arc<Candidate>, _)| Screened {
                price: self.prices.word * candidate.words as f64,
                candidate,
                prospect,
            };
            let best = ranking.best_of(candidates.into_iter().zip(prospects).map(screened).collect());
            candidates = best.into_iter().map(|one| one.candidate).collect();
        }
        let prospects = ranking.screen.prospects(&candidates, &self.sample)?;
        let mut all = std::mem::take(&mut ranking.best);
        all.par_extend(candidates.into_par_iter().zip(prospects).map(|(candidate, prospect)| Screened {
            price: self.price(&candidate),
            candidate,
            prospect,
        }));
        ranking.best = ranking.best_of(all);
        Ok(())
    }
}
