//! Each group's mean over its seeds, and which groups differ.

mod data;
mod words;

use std::collections::HashSet;

use linesmith_evolve::{Figure, Verdict};

use super::groups::{Group, Study};
use super::statistics::{holm, welch};
use crate::failure::Failure;

/// The chance, in all, of calling some difference real that is not.
const LEVEL: f64 = 0.05;

pub struct Results<'a> {
    study: &'a Study,
    unit: String,
    outcomes: Vec<Outcome<'a>>,
    /// One for each pair of groups.
    differences: Vec<Difference>,
}

struct Outcome<'a> {
    group: &'a Group,
    /// Each run's final score, if it has one.
    scores: Vec<Option<f64>>,
    /// Over the scores, if every run has one. Those that do are not a fair sample.
    figure: Option<Figure>,
    /// Whether some score is only a lower bound.
    is_capped: bool,
    /// The mean of the pieces that a run trained on.
    pieces: f64,
}

struct Difference {
    /// The indices of the groups, the one with the higher mean first.
    pair: [usize; 2],
    /// The p-value, where there is a test.
    chance: Option<f64>,
    /// Why there is none.
    obstacle: Option<&'static str>,
}

impl Difference {
    fn is_real(&self) -> Option<bool> {
        self.chance.map(|chance| chance < LEVEL)
    }
}

impl<'a> Outcome<'a> {
    fn of(group: &'a Group) -> Self {
        let runs = || group.runs.iter().map(|(_, run)| &run.checkpoint);
        let verdicts: Vec<Option<&Verdict>> = runs().map(|run| run.verdict()).collect();
        let scores: Vec<_> = verdicts.iter().map(|verdict| Some((*verdict)?.figure?.mean)).collect();
        let all: Option<Vec<f64>> = scores.iter().copied().collect();
        let mut figure = all.map(|all| Figure::of_samples(&all));
        if let Some(rate) = figure.as_mut().filter(|_| runs().all(|run| run.experiment().opponent().is_some())) {
            rate.interval = rate.interval.map(|end| end.clamp(0.0, 1.0));
        }
        Self {
            group,
            figure,
            scores,
            is_capped: verdicts.iter().flatten().any(|verdict| verdict.capped > 0),
            pieces: runs().map(|run| run.training_pieces() as f64).sum::<f64>() / group.runs.len() as f64,
        }
    }

    fn interval(&self) -> Option<[f64; 2]> {
        self.figure.filter(|_| self.scores.len() > 1).map(|figure| figure.interval)
    }

    fn repeats_a_seed(&self) -> bool {
        let seeds: HashSet<u64> = self.group.runs.iter().map(|(_, run)| run.checkpoint.experiment().seed()).collect();
        seeds.len() < self.group.runs.len()
    }

    fn mean(&self) -> Option<f64> {
        self.figure.map(|figure| figure.mean)
    }
}

impl<'a> Results<'a> {
    pub fn of(study: &'a Study) -> Result<Self, Failure> {
        let outcomes: Vec<Outcome> = study.groups.iter().map(Outcome::of).collect();
        let mut differences = Vec::new();
        for first in 0..outcomes.len() {
            differences.extend((first + 1..outcomes.len()).map(|second| difference(&outcomes, [first, second])));
        }
        let raised = holm(&differences.iter().filter_map(|one| one.chance).collect::<Vec<_>>());
        for (chance, raised) in differences.iter_mut().filter_map(|one| one.chance.as_mut()).zip(raised) {
            *chance = raised;
        }
        Ok(Self { study, unit: study.unit()?, outcomes, differences })
    }

    /// The index of the group with the highest mean, and among equals the first.
    fn best(&self) -> Option<usize> {
        let means = self.outcomes.iter().enumerate().filter_map(|(index, outcome)| Some((index, outcome.mean()?)));
        means.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
    }

    /// Each group's mean with its interval.
    pub fn figures(&self) -> Vec<Option<Figure>> {
        self.outcomes.iter().map(|outcome| outcome.figure).collect()
    }
}

fn difference(outcomes: &[Outcome], mut pair: [usize; 2]) -> Difference {
    if outcomes[pair[1]].mean() > outcomes[pair[0]].mean() {
        pair.reverse();
    }
    let [higher, lower] = pair.map(|index| &outcomes[index]);
    let scores = |outcome: &Outcome| outcome.scores.iter().flatten().copied().collect::<Vec<f64>>();
    let tested = match welch(&scores(higher), &scores(lower)) {
        _ if higher.figure.is_none() || lower.figure.is_none() => Err("unresolved"),
        // A capped mean is a lower bound, so it can show only that its group is the better.
        _ if lower.is_capped => Err("games were capped"),
        _ if higher.repeats_a_seed() || lower.repeats_a_seed() => Err("a seed is repeated"),
        None => Err("one seed"),
        Some(chance) => Ok(chance),
    };
    Difference { pair, chance: tested.ok(), obstacle: tested.err() }
}
