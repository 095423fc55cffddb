//! A genetic algorithm with elitism. Survivors are asked for again with their
//! children, so one lucky score keeps nobody on top.

use linesmith_settings::{Settings, choice, settings};
use rand::Rng as _;
use rand::distr::weighted::WeightedIndex;
use serde::{Deserialize, Serialize};

use super::normal::normal;
use super::operators::keys_where;
use super::population::{MAX_POPULATION, Member, Problem, Rng, USUAL_SPREAD, all_finite, centroid, length};

/// A blended gene may lie this share of its parents' distance beyond either: BLX-0.5 (Eshelman and Schaffer 1993).
const BLEND_REACH: f64 = 0.5;
/// The algorithm's mean is that of the best one in this many.
const MEAN_OF_ONE_IN: usize = 4;
/// A spread of this share of the start's length is a coarse one.
const COARSE_SHARE: f64 = 0.1;

choice! {
    /// How a child's parents are picked.
    pub enum Selection as "selection" {
        /// The best two of a few members, drawn at random.
        Tournament = "tournament",
        /// Each with a chance in proportion to its score.
        Roulette = "roulette" | "roulette-wheel",
        /// Each with a chance in proportion to its rank, where the worst has 1.
        Rank = "rank",
        /// By a function of the user's.
        Function = "function",
    }
}

choice! {
    /// What a mutation does to a gene.
    pub enum Mutation as "mutation" {
        /// It adds normal noise.
        Gaussian = "gaussian" | "normal",
        /// It draws the gene afresh, as for the first generation.
        Reset = "reset" | "resetting" | "random-resetting",
        /// A function of the user's changes the child.
        Function = "function",
    }
}

choice! {
    /// How a child's genes come from its parents'.
    pub enum Crossover as "crossover" {
        /// Each from either parent.
        Uniform = "uniform",
        /// Anywhere between them, or up to half their distance beyond.
        Blend = "blend",
        /// Their mean, weighted by score.
        FitnessWeighted = "fitness-weighted" | "weighted",
        /// From one parent up to a random cut, and from the other after it.
        OnePoint = "one-point" | "single-point",
        /// From one parent, but for those between two random cuts.
        TwoPoint = "two-point" | "two-points",
        /// By a function of the user's.
        Function = "function",
    }
}

settings! {
    /// The settings of the genetic algorithm.
    pub struct GeneticSettings in "genetic", filled as pub(super) GeneticValues {
        /// The share of the population that lives on unchanged.
        elite: f64 = 0.1, in 0.0..=0.95;
        /// How parents are picked: tournament, roulette or rank [default: tournament].
        selection: Selection;
        /// A tournament's parents are the best two of this many members, drawn at random.
        tournament: usize = 8, in 2..=MAX_POPULATION;
        /// How genes are mixed: uniform, blend, fitness-weighted, one-point or two-point.
        crossover: Crossover = Crossover::Blend;
        /// What a mutation does to a gene: gaussian adds noise, and reset draws it afresh [default: gaussian].
        mutation: Mutation;
        /// Each gene's chance of mutating.
        mutation_rate: f64 = 0.1, in 0.0..=1.0;
        /// A gaussian mutation's standard deviation, as a share of the vector's length. It shrinks with a fine spread.
        mutation_size: f64 = 0.05, in 0.0..=10.0;
        /// Whether all vectors are given the same length, for objectives that ignore scale [default: true for Tetris].
        normalize: bool = false;
    }
}

impl GeneticSettings {
    /// The keys of the operators that are the user's [functions](super::Operators).
    pub fn functions(&self) -> Vec<&'static str> {
        keys_where([
            self.selection == Some(Selection::Function),
            self.crossover == Some(Crossover::Function),
            self.mutation == Some(Mutation::Function),
        ])
    }

    /// The keys of those that are given and belong to another operator than the chosen one, each with the reason.
    pub(crate) fn replaced(&self) -> Vec<(&'static str, String)> {
        let selection = self.selection.filter(|&selection| selection != Selection::Tournament);
        let mutation = self.mutation.filter(|&mutation| mutation != Mutation::Gaussian);
        let function = mutation.filter(|&mutation| mutation == Mutation::Function);
        let reasons = [
            ("tournament", self.tournament.and(selection).map(|other| format!("the selection is {other}"))),
            ("mutation_size", self.mutation_size.and(mutation).map(|other| format!("the mutation is {other}"))),
            ("mutation_rate", self.mutation_rate.and(function).map(|_| "your function mutates every child".into())),
        ];
        reasons.into_iter().filter_map(|(key, reason)| Some((key, reason?))).collect()
    }

    /// With the default of each setting that its operators use.
    pub(super) fn completed(&self) -> Self {
        let mut all = self.clone().filled().settings();
        let replaced = all.replaced();
        all.retain(&|row| replaced.iter().all(|(key, _)| *key != row.key));
        all
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Genetic {
    /// The last generation with its scores, best first. Empty before the first.
    ranked: Vec<Member>,
}

/// The share of their full size that mutations have. A search that begins with steps much smaller than its start is
/// a fine one, which they would wreck.
fn mutation_scale(problem: Problem) -> f64 {
    let full_at = USUAL_SPREAD.min(COARSE_SHARE * length(problem.start));
    if problem.absolute_noise { 1.0 } else { (problem.spread / full_at).min(1.0) }
}

impl Genetic {
    pub(super) fn is_sound(&self, problem: Problem) -> bool {
        [0, problem.population].contains(&self.ranked.len())
            && self.ranked.iter().all(|(genes, _)| all_finite(genes, problem.start.len()))
    }

    /// It gives too few members if one of the user's operators is missing or fails.
    pub(super) fn ask(&self, settings: &GeneticValues, problem: Problem, rng: &mut Rng) -> Vec<Vec<f64>> {
        let Problem { start, population, should_stop, .. } = problem;
        let survivors = ((population as f64 * settings.elite).ceil() as usize).min(population - 1);
        let mut members: Vec<Vec<f64>> = self.ranked.iter().take(survivors).map(|(genes, _)| genes.clone()).collect();
        if self.ranked.is_empty() && length(start) > 0.0 {
            members.push(start.to_vec());
        }
        let breeder = Breeder::new(&self.ranked, settings, problem);
        while members.len() < population && !should_stop() {
            let genes = if self.ranked.is_empty() { Some(breeder.newcomer(rng)) } else { breeder.child(rng) };
            let Some(genes) = genes else { break };
            members.push(genes);
        }
        members
    }

    pub(super) fn told(ranked: Vec<Member>) -> Self {
        Self { ranked }
    }

    pub(super) fn mean(&self, problem: Problem) -> Vec<f64> {
        match self.ranked.len() {
            0 => problem.start.to_vec(),
            members => centroid(&self.ranked[..members.div_ceil(MEAN_OF_ONE_IN)]),
        }
    }
}

/// What makes the new members of one generation.
struct Breeder<'a> {
    /// The last generation, best first.
    ranked: &'a [Member],
    settings: &'a GeneticValues,
    problem: Problem<'a>,
    /// Scores count from 0, or from the worst if that is lower.
    floor: f64,
    /// Each member's chance of being a parent by roulette or rank, unless all have the same.
    wheel: Option<WeightedIndex<f64>>,
}

impl<'a> Breeder<'a> {
    fn new(ranked: &'a [Member], settings: &'a GeneticValues, problem: Problem<'a>) -> Self {
        let floor = ranked.last().map_or(0.0, |(_, worst)| worst.min(0.0));
        // As shares of the best's, in halves, so that no difference or sum overflows.
        let above = |(_, score): &Member| score / 2.0 - floor / 2.0;
        let wheel = match settings.selection {
            Some(Selection::Roulette) => {
                WeightedIndex::new(ranked.iter().map(|one| above(one) / above(&ranked[0]))).ok()
            }
            Some(Selection::Rank) => WeightedIndex::new((1..=ranked.len()).rev().map(|rank| rank as f64)).ok(),
            _ => None,
        };
        Self { ranked, settings, problem, floor, wheel }
    }

    /// A member of the first generation.
    fn newcomer(&self, rng: &mut Rng) -> Vec<f64> {
        self.normalized(self.problem.start.iter().map(|gene| gene + self.problem.spread * normal(rng)).collect())
    }

    fn normalized(&self, mut genes: Vec<f64>) -> Vec<f64> {
        let wanted = Some(length(self.problem.start)).filter(|&length| length > 0.0).unwrap_or(self.problem.spread);
        let factor = wanted / length(&genes);
        if self.settings.normalize && factor.is_finite() {
            genes.iter_mut().for_each(|gene| *gene *= factor);
        }
        genes
    }

    fn child(&self, rng: &mut Rng) -> Option<Vec<f64>> {
        let is_sound = |genes: &Vec<f64>| all_finite(genes, self.problem.start.len());
        let [first, second] = self.parents(rng)?.map(|index| self.ranked.get(index));
        let crossed = self.cross(first?, second?, rng).filter(is_sound)?;
        Some(self.normalized(self.mutate(crossed, rng).filter(is_sound)?))
    }

    fn parents(&self, rng: &mut Rng) -> Option<[usize; 2]> {
        let population = self.ranked.len();
        match self.settings.selection.unwrap_or(Selection::Tournament) {
            Selection::Tournament => {
                let size = self.settings.tournament.min(population);
                let mut entrants = rand::seq::index::sample(rng, population, size).into_vec();
                entrants.sort_unstable();
                Some([entrants[0], entrants[1]])
            }
            Selection::Roulette | Selection::Rank => Some([(); 2].map(|()| match &self.wheel {
                Some(wheel) => rng.sample(wheel),
                None => rng.random_range(0..population as u32) as usize,
            })),
            Selection::Function => {
                let scores: Vec<f64> = self.ranked.iter().map(|&(_, score)| score).collect();
                self.problem.operators?.selection.as_ref()?(&scores, rng.random())
            }
        }
    }

    fn cross(&self, (first, first_score): &Member, (second, second_score): &Member, rng: &mut Rng) -> Option<Vec<f64>> {
        let pairs = first.iter().zip(second);
        Some(match self.settings.crossover {
            Crossover::Uniform => pairs.map(|(first, second)| *if rng.random() { first } else { second }).collect(),
            Crossover::Blend => {
                let shares = -BLEND_REACH..1.0 + BLEND_REACH;
                pairs.map(|(first, second)| first + (second - first) * rng.random_range(shares.clone())).collect()
            }
            Crossover::FitnessWeighted => {
                // Two parents at the floor count equally.
                let share = (second_score - self.floor) / (first_score + second_score - 2.0 * self.floor);
                let share = if share.is_finite() { share } else { 0.5 };
                pairs.map(|(first, second)| first + (second - first) * share).collect()
            }
            Crossover::OnePoint => spliced([first, second], 1, rng),
            Crossover::TwoPoint => spliced([first, second], 2, rng),
            Crossover::Function => self.problem.operators?.crossover.as_ref()?([first, second], rng.random())?,
        })
    }

    fn mutate(&self, mut genes: Vec<f64>, rng: &mut Rng) -> Option<Vec<f64>> {
        let fresh = match self.settings.mutation.unwrap_or(Mutation::Gaussian) {
            Mutation::Gaussian => None,
            Mutation::Reset => Some(self.newcomer(rng)),
            Mutation::Function => return self.problem.operators?.mutation.as_ref()?(&genes, rng.random()),
        };
        let size = mutation_scale(self.problem) * self.settings.mutation_size * length(&genes);
        for (index, gene) in genes.iter_mut().enumerate() {
            if rng.random_bool(self.settings.mutation_rate) {
                *gene = fresh.as_ref().map_or_else(|| *gene + size * normal(rng), |fresh| fresh[index]);
            }
        }
        Some(genes)
    }
}

/// Genes from either parent at first, and from the other after each cut. Too few genes get as many cuts as fit.
fn spliced(parents: [&[f64]; 2], cuts: usize, rng: &mut Rng) -> Vec<f64> {
    let gaps = parents[0].len() - 1;
    let cuts = rand::seq::index::sample(rng, gaps, cuts.min(gaps)).into_vec();
    let first = usize::from(rng.random::<bool>());
    let gene = |index: usize| parents[(first + cuts.iter().filter(|&&gap| gap < index).count()) % 2][index];
    (0..=gaps).map(gene).collect()
}
