//! A sweep's runs, all checked before the first is trained.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::{Checkpoint, Experiment};
use linesmith_settings::{Code, Diagnostic, flag, message};

use super::equal_work::EqualWork;
use super::groups::{PlannedGroup, check_groups, keep_earlier_defaults, make_comparable};
use super::request::{Request, entries_of};
use super::saved::is_past_the_limits;
use crate::destinations::Force;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::runs::Member;
use crate::sources::read_run;
use crate::study::{Manifest, Record, holds_a_sweep, labels_of};
use crate::text::plural;

pub struct SweepPlan<'a> {
    request: &'a Request<'a>,
    pub(super) groups: Vec<PlannedGroup>,
    /// Seed by seed, so that a sweep which is cut short has all its groups about equally far.
    pub(super) runs: Vec<Planned>,
}

pub(super) struct Planned {
    /// Its index among the manifest's groups.
    pub(super) group: usize,
    pub(super) name: String,
    pub(super) experiment: Experiment,
    pub(super) folder: Option<PathBuf>,
    /// How far it has come already.
    pub(super) saved: Option<Arc<Member>>,
}

impl<'a> SweepPlan<'a> {
    pub fn new(request: &'a Request<'a>, lab: &Lab) -> Result<Self, Failure> {
        let manifest = &request.record.manifest;
        let (varied, seeds) = (manifest.groups(), &manifest.seeds.0);
        let progress = lab.progress("checking the sweep's runs");
        let mut groups = Vec::new();
        for (label, settings) in labels_of(&varied).into_iter().zip(varied.clone()) {
            lab.monitor.report(0)?;
            let experiment = request.experiment(&label, &settings, seeds[0])?;
            groups.push(PlannedGroup { label, settings, experiment, saved: None });
        }
        let mut found = Vec::new();
        for &seed in seeds {
            for (index, group) in groups.iter_mut().enumerate() {
                lab.monitor.report(0)?;
                let folder = request.out.map(|out| out.join(Manifest::folder_of(&varied[index], seed)));
                let saved = folder
                    .as_deref()
                    .filter(|folder| Checkpoint::exists(folder))
                    .map(|folder| read_run(folder, lab))
                    .transpose()?;
                group.saved = group.saved.take().or(saved.as_ref().map(|run| run.checkpoint.experiment().clone()));
                found.push((seed, index, folder, saved));
            }
        }
        let mut notes: Vec<Diagnostic> = groups.iter().flat_map(|group| group.experiment.notes().to_vec()).collect();
        notes.extend(match request.record.has_other_defaults() {
            true => keep_earlier_defaults(&mut groups, request)?,
            false => make_comparable(&mut groups, &varied, request)?,
        });

        let mut plan = Self { request, groups, runs: Vec::new() };
        let count = found.len() as u64;
        for (seed, group, folder, saved) in found {
            progress.set_count((plan.runs.len() as u64, count, "runs"));
            lab.monitor.report(0)?;
            let PlannedGroup { label, settings, .. } = &plan.groups[group];
            let name = if label.is_empty() { format!("seed {seed}") } else { format!("{label}, seed {seed}") };
            let planned =
                Planned { group, name, experiment: request.experiment(label, settings, seed)?, folder, saved };
            plan.check_what_is_saved(&planned)?;
            plan.runs.push(planned);
        }
        drop(progress);
        notes.extend(check_groups(&plan.groups)?);
        let mut said = HashSet::new();
        notes.iter().filter(|&text| said.insert(text)).for_each(|note| lab.tell(note.clone()));
        Ok(plan)
    }

    /// A saved run must be the planned one, at most not as far along.
    fn check_what_is_saved(&self, planned: &Planned) -> Result<(), Failure> {
        let Some((saved, folder)) = planned.saved.as_ref().zip(planned.folder.as_ref()) else { return Ok(()) };
        let is_past = !self.chooses_the_work() && is_past_the_limits(&saved.checkpoint, &planned.experiment);
        let past = is_past.then(|| "it has trained past this sweep's limits, which can only be raised".to_owned());
        match self.request.conflict(&saved.checkpoint, &planned.experiment).or(past) {
            Some(problem) => Err(Failure::in_file(
                folder,
                message!("{problem}; repeat the earlier settings, or choose another {}", flag("out")),
            )),
            None => Ok(()),
        }
    }

    /// Whether the sweep is to give its groups equal work, in place of their default limits.
    pub(super) fn chooses_the_work(&self) -> bool {
        self.groups.len() > 1 && !self.request.gives_a_limit() && !self.request.record.has_other_defaults()
    }

    /// Makes `work` the limit of every run.
    pub(super) fn limit_to(&mut self, work: EqualWork, lab: &Lab) -> Result<(), Failure> {
        for run in &mut self.runs {
            lab.monitor.report(0)?;
            let PlannedGroup { label, settings, experiment, .. } = &self.groups[run.group];
            let settings = [settings.clone(), entries_of(&work.limits(experiment.limits()))].concat();
            run.experiment = self.request.experiment(label, &settings, run.experiment.seed())?;
        }
        Ok(())
    }

    /// One experiment of each group.
    pub fn experiments(&self) -> impl Iterator<Item = &Experiment> {
        self.groups.iter().map(|group| &group.experiment)
    }

    /// Makes `out` the sweep's folder, unless that would replace someone else's `results`, which are files' names.
    pub fn settle_in(
        &self,
        out: &Path,
        record: &Record,
        results: &[&str],
        force: Force,
        lab: &Lab,
    ) -> Result<(), Failure> {
        if Checkpoint::exists(out) || out.is_file() {
            return Err(Failure::in_file(
                out,
                message!("is a file or holds a single run; choose another {}", flag("out")),
            ));
        }
        force.make_way_for_a_sweep(Record::output(out), Record::read(out).is_ok(), results, lab)?;
        if holds_a_sweep(out) {
            let own: HashSet<PathBuf> = record.manifest.folders().into_iter().collect();
            let earlier = Record::read(out)?.manifest.folders();
            let left = earlier.iter().filter(|run| !own.contains(*run) && Checkpoint::exists(&out.join(run))).count();
            if left > 0 {
                lab.warn(
                    Code::UnevenRuns,
                    format!(
                        "this sweep leaves out {left} run{} of the last one in {}, whose folders stay as they \
                     are; to count them, give their seeds and values too",
                        plural(left as u64),
                        out.display()
                    ),
                );
            }
        }
        std::fs::create_dir_all(out).map_err(|error| {
            Failure::in_file(out, message!("cannot be made: {error}; choose another {}", flag("out")))
        })?;
        record.write(out)
    }
}
