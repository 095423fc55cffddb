//! What a study holds.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::{Axis, Chart, Checkpoint, Error, groups_of};

use crate::failure::Failure;

/// Every pair of groups is compared, and every group has a line in a chart.
pub const MOST_GROUPS: usize = 256;

/// A run as it stands.
pub struct Member {
    /// Where it is kept, unless only in memory.
    pub folder: Option<PathBuf>,
    /// Its state.
    pub checkpoint: Checkpoint,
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
    /// There is at least one.
    pub groups: Vec<Group>,
    /// For a sweep, the command that repeats it.
    pub command: Option<String>,
    /// The runs of a sweep that have not finished, and are left out.
    pub unfinished: usize,
}

impl Study {
    /// One run, under its own name or its folder's.
    pub(crate) fn of_one(run: &Arc<Member>) -> Self {
        let experiment = run.checkpoint.experiment();
        let has_a_name = experiment.title() != experiment.optimizer();
        let name = run.folder.as_deref().filter(|_| !has_a_name).map_or(experiment.title(), |folder| tail(folder, 1));
        let group = Group { label: experiment.title(), settings: Vec::new(), runs: vec![(name.clone(), run.clone())] };
        Self { title: name, groups: vec![group], command: None, unfinished: 0 }
    }

    /// Named runs, grouped by their settings.
    pub(crate) fn of_runs(runs: &[(String, Arc<Member>)]) -> Result<Self, Failure> {
        let found = groups_of(&runs.iter().map(|(_, run)| run.checkpoint.experiment()).collect::<Vec<_>>());
        if found.len() > MOST_GROUPS {
            let count = found.len();
            return Err(Failure::Input(format!(
                "the runs have {count} different settings; give at most {MOST_GROUPS}"
            )));
        }
        let group = |(label, indices): (String, Vec<usize>)| Group {
            label,
            settings: Vec::new(),
            runs: indices.into_iter().map(|index| runs[index].clone()).collect(),
        };
        Ok(Self {
            title: format!("{} runs", runs.len()),
            groups: found.into_iter().map(group).collect(),
            command: None,
            unfinished: 0,
        })
    }

    /// Every run with its name, group by group.
    pub fn runs(&self) -> impl Iterator<Item = &(String, Arc<Member>)> {
        self.groups.iter().flat_map(|group| &group.runs)
    }

    /// What its scores are called.
    pub(crate) fn score_name(&self) -> &'static str {
        let rules = self.runs().next().and_then(|(_, run)| run.checkpoint.experiment().rules());
        rules.map_or("mean score", |rules| rules.aim().score_name())
    }

    /// Whether its runs count their wins against different players.
    pub(crate) fn has_several_opponents(&self) -> bool {
        let opponents: Vec<_> = self.runs().filter_map(|(_, run)| run.checkpoint.experiment().opponent()).collect();
        opponents.windows(2).any(|pair| pair[1].under(pair[0].rules()).ok().as_ref() != Some(pair[0]))
    }

    /// What its scores count. It is an error if the runs count different things.
    pub(crate) fn unit(&self) -> Result<String, Failure> {
        let mut units = self.runs().map(|(name, run)| (name.as_str(), run.checkpoint.experiment().unit()));
        let (first, unit) = units.next().unwrap_or_default();
        match units.find(|(_, own)| *own != unit) {
            Some((other, own)) => Err(Failure::Input(format!(
                "{first} counts {unit} and {other} counts {own}, which cannot be compared; leave one out"
            ))),
            None => Ok(unit),
        }
    }

    /// Each group's curve, averaged over those of its runs that have one.
    pub fn averaged(&self, axis: Axis) -> Result<Chart, Error> {
        let mut groups: Vec<(String, Vec<&Checkpoint>)> = Vec::new();
        for group in &self.groups {
            let runs = group.runs.iter().map(|(_, run)| &run.checkpoint);
            groups.push((group.label.clone(), runs.filter(|run| !run.history().is_empty()).collect()));
        }
        groups.retain(|(_, runs)| !runs.is_empty());
        Chart::of_groups(&groups, axis)
    }
}

/// The last parts of a path, with `/` between them on every system.
pub(super) fn tail(path: &Path, count: usize) -> String {
    let is_named = matches!(path.components().next_back(), Some(Component::Normal(_)));
    let whole = if is_named { path.to_owned() } else { path.canonicalize().unwrap_or_else(|_| path.to_owned()) };
    let parts: Vec<_> = whole.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(count)..].join("/")
}
