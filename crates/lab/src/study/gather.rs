//! From the folders that a user names to a study.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::Checkpoint;
use linesmith_settings::{Code, flag, message};

use super::labels::labels_of;
use super::manifest::{MOST_RUNS, Manifest};
use super::record::{Record, holds_a_sweep};
use super::work::WorkUnit;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::runs::{Group, MOST_GROUPS, Member, Study, tail};
use crate::sources::{RunSource, read_run};
use crate::text::plural;

/// Each source is a run, a sweep, a folder of runs, or a curve of the user's. A lone sweep keeps its groups.
pub fn gather(sources: &[RunSource], lab: &Lab) -> Result<Study, Failure> {
    let study = gather_for_a_plot(sources, lab)?;
    match study.groups.is_empty() {
        true => Err(Failure::input("there is no run to tell of; give a run or a sweep too, or plot the curves alone")),
        false => Ok(study),
    }
}

/// The same where there may be only curves.
pub fn gather_for_a_plot(sources: &[RunSource], lab: &Lab) -> Result<Study, Failure> {
    let (mut curves, mut ours) = (Vec::new(), Vec::new());
    for source in sources {
        match source {
            RunSource::Curve(curve) => curves.push(curve.clone()),
            RunSource::Sweep(_, study) => curves.extend_from_slice(&study.curves),
            _ => {}
        }
        ours.extend((!matches!(source, RunSource::Curve(_))).then(|| source.clone()));
    }
    if let Some(curve) = curves.iter().find(|curve| curve.points.is_empty()) {
        return Err(Failure::input(format!("the curve {:?} has no points; add one", curve.name)));
    }
    let study = Study { curves, ..gather_runs(&ours, lab)? };
    if !study.curves.is_empty() && study.work_unit() != WorkUnit::Pieces {
        return Err(Failure::input(
            "curves are compared by their pieces, which an objective does not count; leave them out",
        ));
    }
    if study.groups_of_curves().len() > MOST_GROUPS {
        return Err(Failure::input(format!("the curves have too many names; give at most {MOST_GROUPS}")));
    }
    Ok(study)
}

fn gather_runs(sources: &[RunSource], lab: &Lab) -> Result<Study, Failure> {
    // Each with its name, unless its folder gives that.
    let mut runs: Vec<(Option<String>, Arc<Member>)> = Vec::new();
    for source in sources {
        let (name, sweep) = match source {
            RunSource::Run(name, run) => {
                runs.push((Some(name.clone()), run.clone()));
                continue;
            }
            RunSource::Curve(_) => continue,
            RunSource::Sweep(name, study) => (name.clone(), Study::clone(study)),
            RunSource::Folder(path) if holds_a_sweep(path) => (tail(path, 1), read_sweep(path, lab)?),
            RunSource::Folder(path) => {
                for folder in runs_in(path, lab)? {
                    runs.push((None, read_run(&folder, lab).map_err(|failure| of_another_file(&folder, failure))?));
                }
                continue;
            }
        };
        if sources.len() == 1 {
            return Ok(sweep);
        }
        runs.extend(sweep.runs().map(|(own, run)| (Some(format!("{name}: {own}")), run.clone())));
    }
    match &named(without_repeats(runs, lab))[..] {
        [] => Ok(Study::new(String::new(), Vec::new(), None, 0)),
        [(_, only)] => Ok(Study::of_one(only)),
        several => Study::of_runs(several),
    }
}

/// The advice about a damaged checkpoint does not suit a plot or an export.
fn of_another_file(path: &Path, failure: Failure) -> Failure {
    match path.is_file() && path.extension().is_some_and(|ending| ending != "bin") {
        true => Failure::in_file(path, "is no run; give the folder of a run, or of a sweep"),
        false => failure,
    }
}

/// `path`, or if that is no run but has runs in it, those. Windows' shells do not expand `runs/*`.
fn runs_in(path: &Path, lab: &Lab) -> Result<Vec<PathBuf>, Failure> {
    let entries = path.read_dir().into_iter().flatten().flatten().filter(|_| !Checkpoint::exists(path));
    let mut inside: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|entry| Checkpoint::exists(entry)).collect();
    inside.sort();
    match inside.len() {
        0 => Ok(vec![path.to_owned()]),
        count if count > MOST_RUNS => Err(Failure::in_file(path, format!("holds over {MOST_RUNS} runs; name fewer"))),
        count => {
            lab.say(format!("taking the {count} run{} in {}", plural(count as u64), path.display()));
            Ok(inside)
        }
    }
}

/// A run that counted twice would narrow its group's interval.
fn without_repeats(mut runs: Vec<(Option<String>, Arc<Member>)>, lab: &Lab) -> Vec<(Option<String>, Arc<Member>)> {
    let mut seen = HashSet::new();
    runs.retain(|(_, run)| {
        let Some(folder) = &run.folder else { return true };
        let is_new = seen.insert((folder.canonicalize().unwrap_or(folder.clone()), run.checkpoint.history().len()));
        if !is_new {
            lab.warn(Code::UnevenRuns, format!("{} is named twice, and is taken once", folder.display()));
        }
        is_new
    });
    runs
}

/// A run without a name gets as much of its folder's path as it takes to tell all apart.
fn named(runs: Vec<(Option<String>, Arc<Member>)>) -> Vec<(String, Arc<Member>)> {
    let names_of = |parts: usize| -> Vec<String> {
        let of_folder = |run: &Member| run.folder.as_deref().map(|folder| tail(folder, parts)).unwrap_or_default();
        runs.iter().map(|(name, run)| name.clone().unwrap_or_else(|| of_folder(run))).collect()
    };
    let deepest = runs.iter().filter_map(|(_, run)| Some(run.folder.as_ref()?.iter().count())).max().unwrap_or(1);
    let are_distinct = |names: &Vec<String>| names.iter().collect::<HashSet<_>>().len() == names.len();
    let names = (1..=deepest)
        .map(names_of)
        .find(are_distinct)
        .unwrap_or_else(|| (1..).zip(names_of(1)).map(|(number, name)| format!("{name} ({number})")).collect());
    names.into_iter().zip(runs).map(|(name, (_, run))| (name, run)).collect()
}

/// The sweep in a folder, with those of its runs that have finished.
pub fn read_sweep(folder: &Path, lab: &Lab) -> Result<Study, Failure> {
    if !holds_a_sweep(folder) {
        return Err(Failure::in_file(
            folder,
            message!("holds no sweep; give the folder that was a sweep's {}", flag("out")),
        ));
    }
    let record = Record::read(folder)?;
    let manifest = &record.manifest;
    let mut groups = Vec::new();
    for settings in manifest.groups() {
        let mut runs = Vec::new();
        for &seed in &manifest.seeds.0 {
            let path = folder.join(Manifest::folder_of(&settings, seed));
            if Checkpoint::exists(&path) {
                runs.push(read_run(&path, lab)?);
            }
        }
        runs.retain(|run| run.checkpoint.verdict().is_some());
        groups.push(runs);
    }
    let study = Study::of_sweep(Some(folder), &record, groups);
    let finished = study.runs().count();
    let all = finished + study.unfinished;
    if finished == 0 {
        return Err(Failure::in_file(folder, "no run of this sweep has finished; wait for it, or repeat its command"));
    }
    if finished < all {
        lab.warn(
            Code::UnevenRuns,
            format!("only {finished} of the sweep's {all} runs have finished, and the others are left out"),
        );
    }
    Ok(study)
}

impl Study {
    /// A sweep, with the finished runs of each of its groups. A group that has none is left out.
    pub(crate) fn of_sweep(folder: Option<&Path>, record: &Record, runs: Vec<Vec<Arc<Member>>>) -> Self {
        let settings = record.manifest.groups();
        let unfinished = record.manifest.folders().len() - runs.iter().map(Vec::len).sum::<usize>();
        let mut groups = Vec::new();
        for ((label, settings), runs) in labels_of(&settings).into_iter().zip(settings).zip(runs) {
            let Some(first) = runs.first() else { continue };
            let label = if settings.is_empty() { first.checkpoint.experiment().title() } else { label };
            let named = |run: Arc<Member>| (format!("{label}, seed {}", run.checkpoint.experiment().seed()), run);
            groups.push(Group { runs: runs.into_iter().map(named).collect(), label, settings });
        }
        let title = folder.map_or("sweep".into(), |folder| tail(folder, 1));
        Self {
            has_other_defaults: record.has_other_defaults(),
            scores_at_equal_work: record.scores_at_equal_work.clone(),
            ..Self::new(title, groups, Some(record.manifest.command.clone()), unfinished)
        }
    }
}
