//! Runs as they stand, alone or in groups.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::charts::{Axis, Chart, groups_of};
use linesmith_evolve::{Checkpoint, Error, Experiment, Verdict, charts};
use linesmith_sim::RuleSettings;

use crate::failure::Failure;

/// Every pair of groups is compared, and every group has a line in a chart.
pub const MOST_GROUPS: usize = 256;

/// Work counts as equal up to this ratio, since a run stops only between generations.
const MOST_RATIO_OF_EQUALS: f64 = 1.25;

pub(crate) fn is_clearly_more(work: f64, other: f64) -> bool {
    work > MOST_RATIO_OF_EQUALS * other
}

/// A run as it stands.
pub struct Member {
    /// Where it is kept, unless only in memory.
    pub folder: Option<PathBuf>,
    /// Its state.
    pub checkpoint: Checkpoint,
}

/// One run's score.
#[derive(Clone, Copy)]
pub struct Score {
    /// Its mean.
    pub mean: f64,
    /// Whether some games were cut short. In place of the mean it then has the least that the mean can be.
    pub is_capped: bool,
}

impl Score {
    pub(crate) fn of(verdict: &Verdict) -> Option<Self> {
        let is_capped = verdict.capped > 0;
        verdict.figure.map(|figure| Self { mean: if is_capped { figure.interval[0] } else { figure.mean }, is_capped })
    }
}

/// Each under a key that says what was measured.
pub type Scores = BTreeMap<String, Score>;

/// One run of the user's own algorithm. Those of one name are a group.
#[derive(Clone)]
pub struct Curve {
    /// What the algorithm is called.
    pub name: String,
    /// Its seed, if that is known.
    pub seed: Option<u64>,
    /// The pieces that it had trained on, rising, each with its score then. The last is its result.
    pub points: Vec<(u64, Score)>,
    /// The rules that it was scored under, if those are known.
    pub rules: Option<RuleSettings>,
}

impl Curve {
    /// Its score at the point that is nearest to this much work, and the work there. No point counts that had clearly more.
    pub(crate) fn at(&self, work: u64) -> (Option<Score>, u64) {
        let fair = self.points.iter().filter(|(pieces, _)| !is_clearly_more(*pieces as f64, work as f64));
        let nearest = fair.min_by_key(|(pieces, _)| pieces.abs_diff(work));
        nearest.map_or((None, 0), |&(pieces, score)| (Some(score), pieces))
    }

    /// The same at its end.
    pub(crate) fn end(&self) -> (Option<Score>, u64) {
        self.at(u64::MAX)
    }
}

/// Runs that differ only in their seeds.
#[derive(Clone)]
pub struct Group {
    /// How it differs from the other groups.
    pub label: String,
    /// In a sweep, the keys that are varied, with this group's values.
    pub settings: Vec<(String, String)>,
    /// Each with a name that tells it from all the study's other runs. There is at least one.
    pub runs: Vec<(String, Arc<Member>)>,
}

/// One run, several, or a sweep.
#[derive(Clone)]
pub struct Study {
    /// What it is called.
    pub title: String,
    /// There is at least one, but in a plot of only curves.
    pub groups: Vec<Group>,
    /// The user's own, which stand beside the groups.
    pub curves: Vec<Arc<Curve>>,
    /// For a sweep, the command that repeats it.
    pub command: Option<String>,
    /// The runs of a sweep that have not finished, and are left out.
    pub unfinished: usize,
    /// Whether it is a sweep that began with other default settings, so that its command now gives other runs.
    pub(crate) has_other_defaults: bool,
    /// Those that have been measured.
    pub(crate) scores_at_equal_work: Scores,
}

/// Whether the two count their wins against the same player, or count no wins.
pub fn have_one_opponent(first: &Experiment, second: &Experiment) -> bool {
    first
        .opponent()
        .zip(second.opponent())
        .is_none_or(|(own, other)| other.under(own.rules()).is_ok_and(|other| other == *own))
}

impl Study {
    /// The study of these groups, which is a sweep if it has a command.
    pub fn new(title: String, groups: Vec<Group>, command: Option<String>, unfinished: usize) -> Self {
        let (curves, scores_at_equal_work) = (Vec::new(), Scores::new());
        Self { title, groups, curves, command, unfinished, has_other_defaults: false, scores_at_equal_work }
    }

    /// One run, under its own name or its folder's.
    pub(crate) fn of_one(run: &Arc<Member>) -> Self {
        let experiment = run.checkpoint.experiment();
        let has_a_name = experiment.title() != experiment.optimizer();
        let name = run.folder.as_deref().filter(|_| !has_a_name).map_or(experiment.title(), |folder| tail(folder, 1));
        let group = Group { label: experiment.title(), settings: Vec::new(), runs: vec![(name.clone(), run.clone())] };
        Self::new(name, vec![group], None, 0)
    }

    /// Named runs, grouped by their settings.
    pub(crate) fn of_runs(runs: &[(String, Arc<Member>)]) -> Result<Self, Failure> {
        let found = groups_of(&runs.iter().map(|(_, run)| run.checkpoint.experiment()).collect::<Vec<_>>());
        if found.len() > MOST_GROUPS {
            let count = found.len();
            return Err(Failure::input(format!(
                "the runs have {count} different settings; give at most {MOST_GROUPS}"
            )));
        }
        let group = |(label, indices): (String, Vec<usize>)| Group {
            // Where the settings would not fit, the first run's name says more than their beginning.
            label: if label.contains('…') { runs[indices[0]].0.clone() } else { label },
            settings: Vec::new(),
            runs: indices.into_iter().map(|index| runs[index].clone()).collect(),
        };
        Ok(Self::new(format!("{} runs", runs.len()), found.into_iter().map(group).collect(), None, 0))
    }

    /// Every run with its name, group by group.
    pub fn runs(&self) -> impl Iterator<Item = &(String, Arc<Member>)> {
        self.groups.iter().flat_map(|group| &group.runs)
    }

    /// The user's curves by name, in the order that the names first come.
    pub(crate) fn groups_of_curves(&self) -> Vec<Vec<&Curve>> {
        let mut groups: Vec<Vec<&Curve>> = Vec::new();
        for curve in &self.curves {
            match groups.iter_mut().find(|group| group[0].name == curve.name) {
                Some(group) => group.push(curve),
                None => groups.push(vec![curve]),
            }
        }
        groups
    }

    fn experiments(&self) -> impl Iterator<Item = &Experiment> {
        self.groups.iter().map(|group| group.runs[0].1.checkpoint.experiment())
    }

    /// What its scores are called. A win rate names its opponent.
    pub(crate) fn score_name(&self) -> String {
        if self.has_several_opponents() {
            return "win rate against its own opponent".into();
        }
        // One group's start may be the opponent of the others, which have a name for it.
        let names_its_opponent =
            |experiment: &&Experiment| experiment.entries().iter().any(|(key, _)| key == "opponent");
        let named = self.experiments().find(names_its_opponent).or(self.experiments().next());
        named.map(Experiment::score_name).unwrap_or_default()
    }

    /// Whether its runs count their wins against different players.
    pub(crate) fn has_several_opponents(&self) -> bool {
        self.experiments().zip(self.experiments().skip(1)).any(|(first, second)| !have_one_opponent(first, second))
    }

    /// What its scores count. It is an error if the runs count different things.
    pub(crate) fn unit(&self) -> Result<String, Failure> {
        let mut units = self.runs().map(|(name, run)| (name.as_str(), run.checkpoint.experiment().unit()));
        let (first, unit) = units.next().unwrap_or_default();
        match units.find(|(_, own)| *own != unit) {
            Some((other, own)) => Err(Failure::input(format!(
                "{first} counts {unit} and {other} counts {own}, which cannot be compared; leave one out"
            ))),
            None => Ok(unit),
        }
    }

    /// The axis on which the groups' curves compare fairly: pieces, unless the objective counts none.
    pub fn fair_axis(&self) -> Axis {
        let counts_pieces = |run: &Checkpoint| run.history().is_empty() || run.training_pieces() > 0;
        if self.runs().all(|(_, run)| counts_pieces(&run.checkpoint)) { Axis::Pieces } else { Axis::Generations }
    }

    /// Each group's curve, averaged over those of its runs that have one. Along pieces, the user's are drawn too.
    pub fn averaged(&self, axis: Axis) -> Result<Chart, Error> {
        let mut groups: Vec<(String, Vec<&Checkpoint>)> = Vec::new();
        for group in &self.groups {
            let runs = group.runs.iter().map(|(_, run)| &run.checkpoint);
            groups.push((group.label.clone(), runs.filter(|run| !run.history().is_empty()).collect()));
        }
        groups.retain(|(_, runs)| !runs.is_empty());
        if axis != Axis::Pieces || self.curves.is_empty() {
            return charts::of_groups(&groups, axis);
        }
        let points = |curve: &&Curve| curve.points.iter().map(|(pieces, score)| (*pieces as f64, score.mean)).collect();
        let own = self.groups_of_curves();
        let own: Vec<_> = own.iter().map(|curves| (&*curves[0].name, curves.iter().map(points).collect())).collect();
        charts::with_curves(&groups, &own)
    }

    /// Whether its runs and the user's curves are known to have been scored under different rules.
    pub(crate) fn has_several_rules(&self) -> bool {
        let ours: Vec<_> = self.experiments().map(Experiment::rules).collect();
        let recorded = ours.first().copied().flatten().map(|rules| {
            let mut recorded = RuleSettings::from(rules);
            recorded.sequence = None;
            recorded
        });
        let known: Vec<_> = recorded.iter().chain(self.curves.iter().flat_map(|curve| &curve.rules)).collect();
        ours.windows(2).any(|pair| pair[0] != pair[1]) || known.windows(2).any(|pair| pair[0] != pair[1])
    }
}

/// The last parts of a path, with `/` between them on every system.
pub(crate) fn tail(path: &Path, count: usize) -> String {
    let is_named = matches!(path.components().next_back(), Some(Component::Normal(_)));
    let whole = if is_named { path.to_owned() } else { path.canonicalize().unwrap_or_else(|_| path.to_owned()) };
    let parts: Vec<_> = whole.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(count)..].join("/")
}
