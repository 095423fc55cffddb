//! Each group's mean over its seeds, and which groups differ.

use std::collections::HashSet;

use linesmith_evolve::{Evaluator, Experiment};
use linesmith_play::Figure;

use crate::runs::{Curve, Group, Score, have_one_opponent, is_clearly_more};
use crate::study::statistics::{holm, welch};
use crate::study::work::mean;

/// The chance, in all, of calling some difference real that is not.
const LEVEL: f64 = 0.05;

pub(super) struct Comparison<'a> {
    pub(super) outcomes: Vec<GroupResult<'a>>,
    /// One for each pair of groups.
    pub(super) differences: Vec<Difference>,
}

pub(super) struct GroupResult<'a> {
    pub(super) label: &'a str,
    /// Unless it is of the user's curves.
    pub(super) group: Option<&'a Group>,
    /// Each run's, if that is known.
    pub(super) seeds: Vec<Option<u64>>,
    /// Each run's score, if it has one.
    pub(super) scores: Vec<Option<f64>>,
    /// Over the scores, if every run has one. Those that do are not a fair sample.
    pub(super) figure: Option<Figure>,
    /// Whether some score is only a lower bound.
    pub(super) is_capped: bool,
    /// The mean of the pieces or calls that a run trained on.
    pub(super) work: f64,
}

pub(super) struct Difference {
    /// The indices of the groups, the one with the higher mean first.
    pub(super) pair: [usize; 2],
    /// The p-value, where there is a test.
    pub(super) chance: Option<f64>,
    /// Why there is none.
    pub(super) obstacle: Option<&'static str>,
    /// Whether the first group had clearly more work than the second.
    pub(super) had_more_work: bool,
}

impl Difference {
    pub(super) fn is_real(&self) -> Option<bool> {
        self.chance.map(|chance| chance < LEVEL)
    }
}

impl<'a> GroupResult<'a> {
    /// `runs` has the score and the work of each of the group's runs.
    pub(super) fn new(group: &'a Group, runs: &[(Option<Score>, u64)]) -> Self {
        let seeds = group.runs.iter().map(|(_, run)| Some(run.checkpoint.experiment().seed())).collect();
        Self::of(&group.label, Some(group), seeds, runs)
    }

    /// The user's curves of one name, as they stood nearest to this much work.
    pub(super) fn of_curves(curves: &[&'a Curve], work: u64) -> Self {
        let runs: Vec<_> = curves.iter().map(|curve| curve.at(work)).collect();
        Self::of(&curves[0].name, None, curves.iter().map(|curve| curve.seed).collect(), &runs)
    }

    fn of(label: &'a str, group: Option<&'a Group>, seeds: Vec<Option<u64>>, runs: &[(Option<Score>, u64)]) -> Self {
        let scores: Vec<_> = runs.iter().map(|(score, _)| score.map(|score| score.mean)).collect();
        let mut outcome = Self {
            label,
            group,
            seeds,
            figure: scores.iter().copied().collect::<Option<Vec<f64>>>().map(|all| Figure::of_samples(&all)),
            scores,
            is_capped: runs.iter().any(|(score, _)| score.is_some_and(|score| score.is_capped)),
            work: mean(runs.iter().map(|&(_, work)| work)),
        };
        // The true mean is among the values that a score can have, so the interval loses nothing by ending there.
        let experiment = outcome.experiment();
        let is_external = experiment.is_some_and(|experiment| experiment.objective() == Evaluator::NAME);
        let least = if is_external { f64::NEG_INFINITY } else { 0.0 };
        let most = if experiment.and_then(Experiment::opponent).is_some() { 1.0 } else { f64::INFINITY };
        if let Some(figure) = outcome.figure.as_mut().filter(|figure| (least..=most).contains(&figure.mean)) {
            figure.interval = figure.interval.map(|end| end.clamp(least, most));
        }
        outcome
    }

    fn experiment(&self) -> Option<&'a Experiment> {
        self.group.map(|group| group.runs[0].1.checkpoint.experiment())
    }

    pub(super) fn interval(&self) -> Option<[f64; 2]> {
        self.figure.filter(|_| self.scores.len() > 1).map(|figure| figure.interval)
    }

    pub(super) fn repeats_a_seed(&self) -> bool {
        let mut seen = HashSet::new();
        self.seeds.iter().flatten().any(|seed| !seen.insert(seed))
    }

    pub(super) fn mean(&self) -> Option<f64> {
        self.figure.map(|figure| figure.mean)
    }

    /// Why its scores and the other's measure different things, if they do.
    fn incomparable_with(&self, other: &Self) -> Option<&'static str> {
        let (own, other) = self.experiment().zip(other.experiment())?;
        let other_objective = (own.objective() != other.objective()).then_some("different objectives");
        other_objective.or((!have_one_opponent(own, other)).then_some("different opponents"))
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn new(outcomes: Vec<GroupResult<'a>>) -> Self {
        let mut differences = Vec::new();
        for first in 0..outcomes.len() {
            differences.extend((first + 1..outcomes.len()).map(|second| difference(&outcomes, [first, second])));
        }
        let raised = holm(&differences.iter().filter_map(|one| one.chance).collect::<Vec<_>>());
        for (chance, raised) in differences.iter_mut().filter_map(|one| one.chance.as_mut()).zip(raised) {
            *chance = raised;
        }
        Self { outcomes, differences }
    }

    /// Why not all the groups' scores measure the same thing, if they do not.
    pub(super) fn incomparable(&self) -> Option<&'static str> {
        self.outcomes.windows(2).find_map(|pair| pair[0].incomparable_with(&pair[1]))
    }

    /// The index of the group with the highest mean, and among equals the first.
    pub(super) fn highest(&self) -> Option<usize> {
        let means = self.outcomes.iter().enumerate().filter_map(|(index, outcome)| Some((index, outcome.mean()?)));
        let highest = means.reduce(|best, next| if next.1 > best.1 { next } else { best });
        highest.filter(|_| self.incomparable().is_none()).map(|(index, _)| index)
    }

    /// The same, unless another group may be higher still, as it has only a lower bound or no figure.
    pub(super) fn best(&self) -> Option<usize> {
        let is_known = |outcome: &GroupResult| outcome.figure.is_some() && !outcome.is_capped;
        let others = |best| self.outcomes.iter().enumerate().filter(move |&(index, _)| index != best);
        self.highest().filter(|&best| others(best).all(|(_, outcome)| is_known(outcome)))
    }
}

fn difference(outcomes: &[GroupResult], mut pair: [usize; 2]) -> Difference {
    if outcomes[pair[1]].mean() > outcomes[pair[0]].mean() {
        pair.reverse();
    }
    let [higher, lower] = pair.map(|index| &outcomes[index]);
    let scores = |outcome: &GroupResult| outcome.scores.iter().flatten().copied().collect::<Vec<f64>>();
    let tested = match welch(&scores(higher), &scores(lower)) {
        _ if higher.figure.is_none() || lower.figure.is_none() => Err("unresolved"),
        // A capped mean is a lower bound, so it can show only that its group is the better.
        _ if lower.is_capped => Err("games were capped"),
        _ if higher.repeats_a_seed() || lower.repeats_a_seed() => Err("a seed is repeated"),
        None => Err("one seed"),
        Some(chance) => Ok(chance),
    };
    let tested = higher.incomparable_with(lower).map_or(tested, Err);
    let had_more_work = is_clearly_more(higher.work, lower.work);
    Difference { pair, chance: tested.ok(), obstacle: tested.err(), had_more_work }
}
